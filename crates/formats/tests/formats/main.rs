//! Every reader, through the public interface.

mod boards;
mod damage;
mod drawings;
mod graph6;
mod inline;
mod json;
mod lists;
mod mcgs;
mod puzzles;

use pspace_formats::{Case, Format, ReadError, Reader, cell_letter};
use pspace_rules::Position;

/// A reader for `game` and `format`. Either may be empty, to leave it to the input.
fn reader(game: &str, format: &str) -> Reader {
    let reader = Reader { format: Format::from_name(format), ..Reader::default() };
    if game.is_empty() { reader } else { reader.playing(game).unwrap() }
}

fn cases(reader: &Reader, text: &str) -> Vec<Result<Case, ReadError>> {
    reader.stream(text.as_bytes(), "in").collect()
}

#[track_caller]
fn only(reader: &Reader, text: &str) -> Result<Case, ReadError> {
    let [case] = cases(reader, text).try_into().expect("one case");
    case
}

/// The cells' letters, then the edges by name: `X.. 0-1 1-2`.
fn sketch(position: &Position) -> String {
    let board = position.board();
    let letters = position.cells().iter().map(|&cell| cell_letter(cell).unwrap_or('s'));
    let edges = board.edges().map(|(a, b)| format!(" {}-{}", board.name(a), board.name(b)));
    letters.collect::<String>() + &edges.collect::<String>()
}

#[track_caller]
fn assert_reads(reader: &Reader, text: &str, expected: &str) {
    let found = only(reader, text).map(|case| sketch(&case.positions()[0]));
    assert_eq!(found.as_deref(), Ok(expected), "{text}");
}

#[track_caller]
fn assert_refuses(reader: &Reader, text: &str, expected: &str) {
    let message = only(reader, text).expect_err(text).to_string();
    assert!(message.contains(expected), "{message}");
}
