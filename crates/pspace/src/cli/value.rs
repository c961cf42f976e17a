//! `pspace value`.

use anyhow::Result;
use clap::Args;

use crate::census::Origin;
use crate::cli::arguments;
use crate::cli::input::Input;
use crate::cli::job::{Census, Job};
use crate::cli::output::Output;
use crate::cli::search::Search;
use crate::rows::Status;
use crate::values::Dyadic;
use crate::{Appraisal, Change};

const USAGE: &str =
    "pspace value [OPTIONS] [GAME] POSITION\n       pspace value [OPTIONS] EXPRESSION";

const EXAMPLES: &str = "\
An expression is in CGSuite's notation: 3/4 ^^ v3* *2 +-1 {3||2|1} Tiny(2) Cool(G,t) Heat(G,t).
GAME(POSITION) stands for a position. Compare two with < <= == != >= > or <> (confused); <=> asks which.

Examples:
  pspace value domineering 3x4
  pspace value \"{2|0} + 1/2 - ^*\"
  pspace value \"snort(path:4) <=> +-2\"
  pspace value nogo 1x1..12 --impartial
  geng -c 8 | pspace value snort - -o snort8.csv --resume
  geng -c 7 | pspace value snort - --where \"temperature > degree\"
  geng -c 7 | pspace value col - --summary";

#[derive(Args)]
#[command(override_usage = USAGE, after_help = EXAMPLES)]
pub struct Value {
    /// Cool the value by this number
    #[arg(long, value_name = "T", value_parser = arguments::number)]
    cool: Option<Dyadic>,
    /// Heat the value by this number
    #[arg(long, value_name = "T", value_parser = arguments::number, conflicts_with = "cool")]
    heat: Option<Dyadic>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    census: Census,
    #[command(flatten)]
    search: Search,
}

impl Value {
    pub fn run(self, origin: Origin) -> Result<Status> {
        let Value { cool, heat, input, output, census, search } = self;
        let (change, settings) =
            (cool.map(Change::Cool).or(heat.map(Change::Heat)), search.settings());
        Job { input, output, census, search, settings, origin }.run(move |case, solver, limits| {
            Appraisal::find(solver, &case.subject, change, limits)
                .map_err(|error| error.to_string())
        })
    }
}
