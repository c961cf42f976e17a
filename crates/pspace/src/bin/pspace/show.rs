//! `pspace show`.

use anyhow::Result;
use clap::Args;
use pspace::Description;
use pspace::solve::Monitor;

use crate::input::Input;
use crate::output::Output;
use crate::rows::{self, Report};
use crate::status::Status;

const EXAMPLES: &str = "\
With --json, the result is a position file that every command reads.

Examples:
  pspace show nogo \"X..|.O.|..#\"
  pspace show domineering 3x3 --after \"b1-b2 a3-b3\"
  pspace show sheep \"8 0 0 | 0 0 -8\" --after \"0,0>2,0:3\"
  pspace show snort graph.graphml -o position.json";

#[derive(Args)]
#[command(override_usage = "pspace show [OPTIONS] [GAME] POSITION", after_help = EXAMPLES)]
pub struct Show {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
}

impl Show {
    pub fn run(self) -> Result<Status> {
        rows::run(&self.input, &self.output, &Monitor::default(), |case| Description(case.clone()))
    }
}

impl Report for Description {
    const FITS_ONE_LINE: bool = false;

    fn status(&self) -> Status {
        Status::Answered
    }
}
