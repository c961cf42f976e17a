//! `pspace show`.

use crate::census::{Census, Job};
use crate::input::Input;
use crate::origin::Origin;
use crate::output::Output;
use crate::rows::Report;
use crate::search::Search;
use crate::status::Status;
use anyhow::Result;
use clap::Args;
use pspace::Description;
use pspace::formats::{self, Format, Subject};
use pspace::rules::Player;

const EXAMPLES: &str = "\
With --json, the result is a position file that every command reads.

Examples:
  pspace show nogo \"X..|.O.|..#\"
  pspace show domineering 3x3 --after \"b1-b2 a3-b3\"
  pspace show sheep \"8 0 0 | 0 0 -8\" --after \"0,0>2,0:3\"
  pspace show snort graph.graphml -o position.json
  pspace show qbf circuit.qcir -o clauses.qdimacs";

#[derive(Args)]
#[command(override_usage = "pspace show [OPTIONS] [GAME] POSITION", after_help = EXAMPLES)]
pub struct Show {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
}

impl Show {
    pub fn run(self, origin: Origin) -> Result<Status> {
        let (Show { input, output }, search) = (self, Search::default());
        let (census, settings) = (Census::default(), search.settings());
        Job { input, output, census, search, settings, origin }.run(|case, solver, limits| {
            if let Some(why) = case
                .other_count
                .clone()
                .filter(|_| case.positions().iter().any(|term| term.game().puzzle().is_some()))
            {
                return Err(why);
            }
            let sum = match &case.subject {
                Subject::Sum(terms) if terms.len() == 1 => terms.clone(),
                subject => {
                    pspace::terms(solver, subject, limits).map_err(|error| error.to_string())?
                }
            };
            Ok(Description::new(sum, case.first))
        })
    }
}

impl Report for Description {
    const COLUMNS: &[&str] = &["game", "first", "options.left", "options.right", "components"];
    const IS_POSITION: bool = true;

    fn status(&self) -> Status {
        Status::Answered
    }

    fn export(&self, format: Format) -> Result<String, String> {
        let [position] = &self.sum[..] else {
            return Err("a sum is no formula; write it as .json".into());
        };
        formats::export(position, self.first.unwrap_or(Player::Left), format)
    }
}
