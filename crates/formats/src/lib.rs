//! Reads positions from inline text, files and streams, and writes them as JSON.
//!
//! Every input becomes a lazy list of [`Case`]s. One that cannot be read is a [`ReadError`] in its
//! place, and the list goes on wherever the format allows.
//!
//! ```
//! use pspace_formats::Reader;
//!
//! let reader = Reader::default().playing("snort")?;
//! let cases: Vec<_> = reader.stream("A_\nC\nBw\n".as_bytes(), "graphs").collect();
//! assert_eq!(cases[1].as_ref().unwrap_err().place.line, Some(2));
//! assert_eq!(cases[2].as_ref().unwrap().positions()[0].board().edges().count(), 3);
//! # Ok::<(), pspace_formats::ReadError>(())
//! ```

mod board;
mod case;
mod error;
mod expression;
mod family;
mod format;
mod formula;
mod gadget;
mod graph;
mod inline;
mod json;
mod lines;
mod mcgs;
mod reader;
mod rules_file;
mod solution;
mod subject;
mod tiles;

pub use board::grid::cell_letter;
pub use board::read_cell;
pub use case::{Case, Cases};
pub use error::{Cause, Place, ReadError};
pub use format::Format;
pub use formula::{MAX_FORMULA_NESTING, Span, export, infix_spans, infix_text};
pub use gadget::{
    COMPASS, Claim, Contract, CountRow, Gadget, GadgetFile, Parameter, Port, Tempo, Unknowns,
    ValueCase,
};
pub use json::{JSON_FORMAT, PositionJson, Source};
pub use lines::{Line, Lines, lines};
pub use mcgs::{Check, MoveNotation};
pub use reader::Reader;
pub use rules_file::read_rules;
pub use solution::{Proposal, solution_json};
pub use subject::{Calculation, Subject};
pub use tiles::tile_lines;

/// The most bytes in one line of a stream, or in a file that holds a single document.
pub const MAX_BYTES: usize = 256 << 20;

/// How deep DOT subgraphs, XML elements and JSON brackets may nest.
pub const MAX_NESTING: usize = 64;
