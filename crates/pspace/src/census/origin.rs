//! What a result file says about the run that made it.

use serde::{Deserialize, Serialize};

/// A run, in the words of the command line.
#[derive(Clone, Serialize, Deserialize)]
pub struct Origin {
    version: String,
    command: String,
    /// The game, if it was given, and the position or the name of the file.
    input: Vec<String>,
    options: Vec<String>,
}

impl Origin {
    /// A run of this version. Each option is written as `--name` or `--name=value`.
    pub fn new(command: &str, input: Vec<String>, options: Vec<String>) -> Origin {
        Origin {
            version: env!("CARGO_PKG_VERSION").into(),
            command: command.into(),
            input,
            options,
        }
    }

    /// What a run must share with another to go on with its file. The input is checked row by row.
    pub(super) fn question(&self) -> String {
        let options = self.options.iter().filter(|option| !option.starts_with("--memory="));
        let mut words = Vec::from_iter([&self.command].into_iter().chain(options).cloned());
        // An option that is repeated keeps its order.
        words[1..].sort_by(|a, b| a.split('=').next().cmp(&b.split('=').next()));
        words.join(" ")
    }
}
