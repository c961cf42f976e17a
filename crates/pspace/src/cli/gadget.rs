//! `pspace gadget`.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::GadgetChecked;
use crate::cli::memory::MONITOR;
use crate::cli::search::Search;
use crate::cli::{arguments, tell};
use crate::files::{Pipe, deliver};
use crate::formats::{GadgetFile, Reader};
use crate::reduce::gadget::{LIBRARY, built_in};
use crate::rows::{Status, Tally, to_json};
use crate::solve::Solver;

const EXAMPLES: &str = "\
Examples:
  pspace gadget check
  pspace gadget check sheep/and col/or
  pspace gadget show sheep/and > mine.toml; pspace gadget check mine.toml";

#[derive(Subcommand)]
pub enum Gadget {
    /// Check contracts exhaustively; with no file, those of the whole built-in library
    #[command(after_help = EXAMPLES)]
    Check(Check),
    /// Fill in a gadget's unknown cells with as few as will do
    Find(crate::cli::find::Find),
    /// Print a built-in gadget's file; with no name, list them
    Show {
        /// Such as sheep/and
        name: Option<String>,
    },
}

#[derive(Args)]
pub struct Check {
    /// A gadget file, - for standard input, or the name of a built-in gadget
    #[arg(value_name = "FILE", value_parser = arguments::path())]
    files: Vec<PathBuf>,
    /// Print one JSON object for each gadget, a line each
    #[arg(long)]
    json: bool,
    /// Print no tables, and no count of gadgets
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    search: Search,
}

impl Gadget {
    pub fn run(self) -> Result<Status> {
        let text = match self {
            Gadget::Check(check) => return check.run(),
            Gadget::Find(find) => return find.run(),
            Gadget::Show { name: None } => {
                LIBRARY.iter().flat_map(|&(name, _)| [name, "\n"]).collect()
            }
            Gadget::Show { name: Some(name) } => {
                let found = LIBRARY.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
                found
                    .with_context(|| {
                        format!(
                            "no built-in gadget is called {name:?}; `pspace gadget show` lists them"
                        )
                    })?
                    .1
                    .to_owned()
            }
        };
        deliver(&mut io::stdout(), &text).map(|_| Status::Answered)
    }
}

pub fn open(path: &Path) -> Result<GadgetFile, String> {
    let read = if path == Path::new("-") {
        GadgetFile::read(&Reader::with_files(), io::BufReader::new(io::stdin()), "standard input")
    } else {
        crate::open_gadget(path)
    };
    read.map_err(|error| error.to_string())
}

impl Check {
    fn run(self) -> Result<Status> {
        let (solver, mut tally) = (Solver::new(self.search.settings()), Tally::default());
        let library =
            LIBRARY.iter().filter(|_| self.files.is_empty()).filter_map(|(name, _)| built_in(name));
        for file in library.map(Ok).chain(self.files.iter().map(|path| open(path))) {
            let checked = file.and_then(|file| {
                GadgetChecked::find(&file, &solver, &self.search.limits(&MONITOR))
            });
            tally.add(
                checked
                    .as_ref()
                    .map_or(Status::BadInput, |one| Status::of(one.holds(), one.verdict.is_err())),
            );
            let row = match checked {
                Ok(checked) if self.json => to_json(&checked),
                Ok(checked) if self.quiet || self.files.is_empty() => checked.headline(),
                Ok(checked) => checked.to_string(),
                Err(error) if self.json => json!({"error": error}).to_string(),
                Err(error) => {
                    tell(format_args!("error: {error}"));
                    continue;
                }
            };
            if deliver(&mut io::stdout(), &(row + "\n"))? == Pipe::Closed {
                return Ok(tally.status());
            }
        }
        if tally.rows() > 1 && !self.quiet && !self.json {
            tell(tally.summary());
        }
        Ok(tally.status())
    }
}
