//! Opens a rules file.

use std::io::BufRead;
use std::path::Path;
use std::sync::Arc;

use pspace_rules::Ruleset;
use pspace_rules::language::RulesGame;

use crate::error::Result;
use crate::lines::{Document, lines};
use crate::{Cause, ReadError};

const EXTENSION: &str = ".rules";

/// Whether a game's name is that of a file.
pub(crate) fn is_file_name(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(EXTENSION) || name.contains(std::path::is_separator)
}

/// What the game in a file is called. The extension keeps it apart from the built-in games.
pub(crate) fn game_name(path: &str) -> String {
    format!(
        "{}{EXTENSION}",
        stem(&Path::new(path).file_name().unwrap_or_default().to_string_lossy())
    )
}

pub(crate) fn stem(name: &str) -> &str {
    let cut = name.len().saturating_sub(EXTENSION.len());
    if name.get(cut..).is_some_and(|end| end.eq_ignore_ascii_case(EXTENSION)) {
        &name[..cut]
    } else {
        name
    }
}

pub(crate) fn open(path: &Path) -> Result<Arc<dyn Ruleset>> {
    let name = path.to_string_lossy();
    let file = std::fs::File::open(path)
        .map_err(|error| ReadError::from(Cause::from(error)).in_file(&name))?;
    read_rules(std::io::BufReader::new(file), &name)
}

/// Reads the rules in a stream, which comes from the file with this name.
pub fn read_rules(input: impl BufRead + Send, name: &str) -> Result<Arc<dyn Ruleset>> {
    if game_name(name).contains(char::is_control) {
        return Err(ReadError::syntax("a game's name cannot hold control characters"));
    }
    let mut lines = lines(input);
    let document = lines
        .peek()
        .is_some()
        .then(|| Document::read(lines))
        .transpose()
        .map_err(|error| error.in_file(name))?;
    let text = document.map_or(String::new(), |Document { text, first_line, .. }| {
        "\n".repeat(first_line - 1) + &text
    });
    match RulesGame::new(&game_name(name), &text) {
        Ok(game) => Ok(Arc::new(game)),
        Err(error) => Err(ReadError::syntax(error.message)
            .on_line(error.line)
            .in_column(error.column)
            .in_file(name)),
    }
}
