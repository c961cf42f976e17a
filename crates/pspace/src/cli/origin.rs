//! Records the command line that made a result file.

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

use crate::census::Origin;
use crate::cli::arguments::unshielded;

/// The options that have no bearing on what a row says.
const UNRECORDED: [&str; 8] =
    ["output", "overwrite", "resume", "quiet", "json", "csv", "threads", "summary"];

pub fn of(program: &Command, matches: &ArgMatches) -> Origin {
    let (name, matches) = matches.subcommand().expect("clap requires a command");
    let (mut input, mut options) = (Vec::new(), Vec::new());
    for argument in program.find_subcommand(name).into_iter().flat_map(Command::get_arguments) {
        let id = argument.get_id().as_str();
        if matches.value_source(id) != Some(ValueSource::CommandLine) || UNRECORDED.contains(&id) {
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
    Origin::new(name, input, options)
}
