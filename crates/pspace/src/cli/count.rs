//! `pspace count`.

use anyhow::Result;
use clap::Args;

use crate::Counted;
use crate::census::Origin;
use crate::cli::input::Input;
use crate::cli::job::{Census, Job};
use crate::cli::output::Output;
use crate::cli::search::Search;
use crate::rows::Status;

const EXAMPLES: &str = "\
Examples:
  pspace count tantrix puzzle.txt
  pspace count tantrix \"0 0 rrbbyy; 0 1 brybyr\" --list 3
  pspace count sat formula.cnf";

#[derive(Args)]
#[command(override_usage = "pspace count [OPTIONS] [GAME] POSITION", after_help = EXAMPLES)]
pub struct Count {
    /// Also list up to this many solutions
    #[arg(long, value_name = "N")]
    list: Option<usize>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    census: Census,
    #[command(flatten)]
    search: Search,
}

impl Count {
    pub fn run(self, origin: Origin) -> Result<Status> {
        let Count { list, input, output, census, search } = self;
        let settings = search.settings();
        Job { input, output, census, search, settings, origin }
            .run(move |case, solver, limits| Counted::find(solver, case, list, limits))
    }
}
