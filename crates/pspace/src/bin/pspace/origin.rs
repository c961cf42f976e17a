//! What a result file says about the run that made it.

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};
use serde::{Deserialize, Serialize};

use crate::arguments::unshielded;

/// The options that have no bearing on what a row says.
const UNRECORDED: [&str; 8] =
    ["output", "overwrite", "resume", "quiet", "json", "csv", "threads", "summary"];

#[derive(Clone, Serialize, Deserialize)]
pub struct Origin {
    pub version: String,
    pub command: String,
    /// The game, if it was given, and the position or the name of the file.
    pub input: Vec<String>,
    /// In the order in which the command lists them.
    pub options: Vec<String>,
}

impl Origin {
    pub fn new(program: &Command, matches: &ArgMatches) -> Origin {
        let (name, matches) = matches.subcommand().expect("clap requires a command");
        let (mut input, mut options) = (Vec::new(), Vec::new());
        for argument in program.find_subcommand(name).into_iter().flat_map(Command::get_arguments) {
            let id = argument.get_id().as_str();
            if matches.value_source(id) != Some(ValueSource::CommandLine)
                || UNRECORDED.contains(&id)
            {
                continue;
            }
            let values = matches.get_raw(id).into_iter().flatten();
            let values = values.map(|value| unshielded(&value.to_string_lossy()).to_owned());
            match argument.get_long() {
                None => input.extend(values),
                Some(long) if !argument.get_action().takes_values() => {
                    options.push(format!("--{long}"))
                }
                Some(long) => options.extend(values.map(|value| format!("--{long}={value}"))),
            }
        }
        Origin { version: env!("CARGO_PKG_VERSION").into(), command: name.into(), input, options }
    }

    /// What a run must share with another to go on with its file. The input is checked row by row.
    pub fn question(&self) -> String {
        let options = self.options.iter().filter(|option| !option.starts_with("--memory="));
        [&self.command].into_iter().chain(options).cloned().collect::<Vec<_>>().join(" ")
    }
}
