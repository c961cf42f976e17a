//! `pspace games`.

use std::io;

use anyhow::Result;
use clap::Args;

use crate::GameEntry;
use crate::files::deliver;
use crate::rows::{Status, to_json};
use crate::rules::Registry;

#[derive(Args)]
pub struct Games {
    /// Print one JSON object for each game, a line each
    #[arg(long)]
    json: bool,
}

impl Games {
    pub fn run(self) -> Result<Status> {
        let registry = Registry::built_in();
        let entries = registry.games().iter().map(|game| GameEntry::new(&**game));
        let lines =
            entries.map(|entry| if self.json { to_json(&entry) } else { entry.to_string() } + "\n");
        deliver(&mut io::stdout(), &lines.collect::<String>())?;
        Ok(Status::Answered)
    }
}
