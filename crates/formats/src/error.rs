//! Why an input could not be read, and where.

use std::fmt;
use std::sync::Arc;

use pspace_rules::{BoardError, IllegalPosition};

use crate::{JSON_FORMAT, MAX_BYTES, MAX_NESTING};

pub(crate) type Result<T> = std::result::Result<T, ReadError>;

/// A place in an input. Lines and columns count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The name of the file or stream.
    pub file: Option<Arc<str>>,
    /// The member of a family, such as `path:7` of `path:1..40`.
    pub member: Option<Arc<str>>,
    /// The line.
    pub line: Option<usize>,
    /// The column in that line.
    pub column: Option<usize>,
}

/// What is wrong with an input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The system could not deliver the bytes.
    #[error("cannot be read: {0}")]
    Io(String),
    /// The bytes are not UTF-8.
    #[error("this is not UTF-8 text; save the file as UTF-8")]
    Encoding,
    /// More than [`MAX_BYTES`] in one line or document.
    #[error("the text is longer than {} MiB, which is the limit", MAX_BYTES >> 20)]
    TooLong,
    /// Nesting past [`MAX_NESTING`].
    #[error("the nesting is deeper than {MAX_NESTING} levels, which is the limit")]
    TooDeep,
    /// The text breaks its format's rules.
    #[error("{0}")]
    Syntax(String),
    /// The text could mean two things. The message says how to settle it.
    #[error("{0}")]
    Ambiguous(String),
    /// The text is well formed, but asks for something that pspace does not do.
    #[error("{0}")]
    Unsupported(String),
    /// The graph has arcs.
    #[error("the graph is directed, and the game is played on undirected graphs")]
    Directed,
    /// An edge joins the named vertex to itself.
    #[error("vertex {0} has a self-loop; --drop-loops leaves loops out")]
    SelfLoop(String),
    /// The position JSON has this `format` number, which is past [`JSON_FORMAT`].
    #[error("this is format {0}, but this version of pspace reads only format {JSON_FORMAT}")]
    NewerFormat(u64),
    /// Neither the caller nor the input names a game.
    #[error("no game is named; give one before the position, as in `pspace solve nogo 4x5`")]
    NoGame,
    /// No game has this name.
    #[error("there is no game called {}; {advice}", excerpt(.name))]
    UnknownGame {
        /// What was given.
        name: String,
        /// The nearest name, or all of them.
        advice: String,
    },
    /// The caller names one game and the input another.
    #[error("this is a position of {found}, not of {asked}; leave the game out to use the file's")]
    OtherGame {
        /// The caller's game.
        asked: String,
        /// The input's game.
        found: String,
    },
    /// The board cannot be built.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The game does not accept the position.
    #[error(transparent)]
    Illegal(#[from] IllegalPosition),
}

/// An input, or one case in it, that could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// Where.
    pub place: Place,
    /// Why.
    pub cause: Cause,
}

impl ReadError {
    pub(crate) fn syntax(message: impl Into<String>) -> ReadError {
        Cause::Syntax(message.into()).into()
    }

    /// Adds the line, unless a more exact one is known already.
    pub(crate) fn on_line(mut self, line: usize) -> ReadError {
        self.place.line.get_or_insert(line);
        self
    }

    /// The same error in this file, unless it is known to lie in another.
    pub(crate) fn in_file(mut self, name: &str) -> ReadError {
        self.place.file.get_or_insert_with(|| name.into());
        self
    }

    pub(crate) fn in_column(mut self, column: usize) -> ReadError {
        self.place.column = Some(column);
        self
    }
}

impl Cause {
    pub(crate) fn on_line(self, line: usize) -> ReadError {
        ReadError::from(self).on_line(line)
    }
}

impl<C: Into<Cause>> From<C> for ReadError {
    fn from(cause: C) -> ReadError {
        ReadError { place: Place::default(), cause: cause.into() }
    }
}

impl From<std::io::Error> for Cause {
    fn from(error: std::io::Error) -> Cause {
        Cause::Io(error.to_string())
    }
}

impl std::error::Error for ReadError {}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.place.prefixed_to(&self.cause))
    }
}

impl Place {
    /// `message`, after whatever is known of the place: `a.g6, line 3: message`.
    pub fn prefixed_to(&self, message: impl fmt::Display) -> String {
        let parts = [
            self.file.as_deref().map(str::to_owned),
            self.member.as_deref().map(str::to_owned),
            self.line.map(|line| format!("line {line}")),
            self.column.map(|column| format!("column {column}")),
        ];
        match parts.into_iter().flatten().collect::<Vec<_>>().join(", ") {
            place if place.is_empty() => message.to_string(),
            place => format!("{place}: {message}"),
        }
    }
}

/// The user's text for a message: quoted, escaped, and cut if it is long.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// A parser's own message, which may quote any amount of the input, as one short line.
pub(crate) fn one_line(message: &str) -> String {
    message.chars().take(300).map(|c| if c.is_control() { ' ' } else { c }).collect()
}
