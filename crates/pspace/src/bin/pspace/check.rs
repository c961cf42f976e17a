//! `pspace check`.

use anyhow::Result;
use clap::Args;
use pspace::Checked;
use pspace::reduce::{Checker, Plan};

use crate::census::{Census, Job};
use crate::input::Input;
use crate::origin::Origin;
use crate::output::Output;
use crate::reduce::Construction;
use crate::rows::Report;
use crate::search::Search;
use crate::status::Status;

const EXAMPLES: &str = "\
With no position, it tries every small one and then random ones, and shrinks the first failure.

Examples:
  pspace check qbf circuit
  pspace check positive-cnf sheep \"(x0 | x1) & (x1 | x2)\"
  pspace check qbf either-local-same formula.qdimacs
  pspace check snort by-player-anywhere-same --as-printed";

#[derive(Args)]
#[command(override_usage = "pspace check [OPTIONS] FROM TO [POSITION]", after_help = EXAMPLES)]
pub struct Check {
    /// Try all with up to N variables and N-1 clauses or gates, or up to N+1 vertices
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(0..=6))]
    size: u8,
    /// Then try this many larger ones
    #[arg(long, value_name = "N", default_value_t = 500)]
    random: usize,
    /// The seed for those
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many games the carried strategy plays on each board [default: up to 1000, or 3 with no position]
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    construction: Construction,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    search: Search,
}

impl Check {
    pub fn run(self, origin: Origin) -> Result<Status> {
        let Check { size, random, seed, games, mut input, construction, output, search } = self;
        let (route, options) = construction.route(&mut input, false)?;
        let (game, plan) = (input.take_lone_game()?, Plan { size: size.into(), random, seed });
        let (census, settings, each) = (Census::default(), search.settings(), search.clone());
        Job { input, output, census, search, settings, origin }.run(move |case, solver, limits| {
            let (mut checker, fresh_limits) =
                (Checker::new(route.clone(), options, solver), || each.limits(&limits.monitor));
            checker.games = games;
            if let Some(game) = &game {
                return Ok(Checked::Many(checker.survey(game, plan, fresh_limits)));
            }
            let compared =
                pspace::instance(case).and_then(|instance| checker.compare(&instance, limits));
            let mut comparison = compared.map_err(|error| error.to_string())?;
            comparison.mismatch =
                comparison.mismatch.map(|found| checker.shrunk(found, fresh_limits));
            Ok(Checked::One(comparison))
        })
    }
}

impl Report for Checked {
    const COLUMNS: &[&str] = &[
        "holds",
        "winner",
        "count",
        "exhaustive.left",
        "exhaustive.right",
        "random.left",
        "random.right",
        "evidence",
        "games",
        "counterexample",
        "after",
    ];

    fn status(&self) -> Status {
        Status::of(self.holds(), self.stopped().is_some())
    }

    fn one_line(&self) -> Option<String> {
        Some(self.to_string()).filter(|text| !text.contains('\n'))
    }
}
