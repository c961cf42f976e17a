//! `pspace verify`.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Error, Result};
use clap::Args;

use crate::cli::arguments;
use crate::cli::memory::{MONITOR, Memory};
use crate::files::deliver;
use crate::rows::{Status, to_json};
use crate::solve::Limits;
use crate::{Verified, words};

#[derive(Args)]
#[command(
    after_help = "Example:\n  pspace solve nogo 3x4 --certificate nogo.proof && pspace verify nogo.proof"
)]
pub struct Verify {
    /// The file that `pspace solve --certificate` wrote, or - for standard input
    #[arg(value_parser = arguments::path())]
    certificate: PathBuf,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = words::seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    memory: Memory,
}

impl Verify {
    pub fn run(self) -> Result<Status> {
        let (name, input): (_, Box<dyn Read + Send>) = match self.certificate.to_string_lossy() {
            name if name == "-" => ("standard input".into(), Box::new(io::stdin())),
            name => (
                name.clone(),
                Box::new(
                    File::open(&self.certificate)
                        .with_context(|| format!("{name}: cannot be read"))?,
                ),
            ),
        };
        let limits = Limits::within(self.time_limit, &MONITOR);
        let verified = Verified::find(BufReader::new(input), self.memory.hold(), &limits);
        let verified = verified.map_err(|why| Error::msg(format!("{name}, {why}")))?;
        deliver(
            &mut io::stdout(),
            &(if self.json { to_json(&verified) } else { verified.to_string() } + "\n"),
        )?;
        Ok(Status::of(verified.holds(), verified.steps.is_err()))
    }
}
