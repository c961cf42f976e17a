//! `pspace show`.

use anyhow::Result;
use clap::Args;

use crate::Description;
use crate::census::Origin;
use crate::cli::input::Input;
use crate::cli::job::{Census, Job};
use crate::cli::memory::Memory;
use crate::cli::output::Output;
use crate::cli::search::Search;
use crate::rows::Status;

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
    /// Make each component a position of its own, in a sum
    #[arg(long)]
    split: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    memory: Memory,
}

impl Show {
    pub fn run(self, origin: Origin) -> Result<Status> {
        let Show { split, input, output, memory } = self;
        let search = Search::from(memory);
        let (census, settings) = (Census::default(), search.settings());
        Job { input, output, census, search, settings, origin }.run(move |case, solver, limits| {
            let whole = Description::find(case, solver, limits)?;
            if split { whole.split() } else { Ok(whole) }
        })
    }
}
