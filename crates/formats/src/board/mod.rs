//! Boards drawn as rows of text: square grids and sheep boards.

pub(crate) mod grid;
pub(crate) mod sheep;

use std::iter::once;

use pspace_rules::{BoardError, BoardKind, MAX_CELLS, Setup};

use crate::error::Result;
use crate::lines::{Line, Lines, nothing_to_read};
use crate::{Cases, Cause, MAX_BYTES, ReadError, Reader};

/// A row's text, and its line if it has one to itself.
pub(crate) type Row<'a> = (Option<usize>, &'a str);

/// A cell's content from a grid's letter, or from a stack's height, which is negative for Right.
pub fn read_cell(text: &str) -> Option<pspace_rules::Cell> {
    text.parse().ok().and_then(grid::letter_cell).or_else(|| sheep::stack(text.parse().ok()?).ok())
}

/// A file has one board with a row on each line, or a board on each line with `|` between rows.
pub(crate) fn cases(reader: Reader, lines: Lines<'_>) -> Result<Cases<'_>> {
    let kind = reader.board_kind()?;
    let mut lines = lines.peekable();
    while lines.next_if(|line| line.as_ref().is_ok_and(is_comment)).is_some() {}
    let first = lines.peek().ok_or_else(nothing_to_read)?;
    if !first.as_ref().is_ok_and(|line| line.text.contains('|')) {
        let rows = adjacent_rows(lines)?;
        let setup = read_rows(kind, rows.iter().map(|row| (Some(row.number), &*row.text)))?;
        return Ok(Box::new(once(reader.case(setup))));
    }
    let boards = lines.filter(|line| !line.as_ref().is_ok_and(is_comment));
    Ok(Box::new(boards.map(move |line| {
        let Line { number, text } = line?;
        let case = read_line(kind, &text).and_then(|setup| reader.case(setup));
        Ok(case.map_err(|error| error.on_line(number))?.on_line(number).written(text.trim()))
    })))
}

/// A `#` is also a missing cell, so it opens a comment only before a space and a word.
fn is_comment(line: &Line) -> bool {
    let text = line.text.trim_start();
    let has_word =
        |rest: &str| rest.split_whitespace().any(|word| word.len() > 1 && !grid::could_be(word));
    text.starts_with("//") || text.strip_prefix("# ").is_some_and(has_word)
}

fn adjacent_rows(lines: impl Iterator<Item = Result<Line>>) -> Result<Vec<Line>> {
    let (mut rows, mut bytes) = (Vec::<Line>::new(), 0);
    let (mut last_line, mut blank_line) = (None, None);
    for line in lines {
        let line = line?;
        let expected = last_line.replace(line.number).map(|last| last + 1);
        blank_line = blank_line.or(expected.filter(|&expected| expected != line.number));
        if is_comment(&line) {
            continue;
        }
        // Leave the message to the rows if the trouble is a title above the blank line.
        if let Some(blank) = blank_line.filter(|_| !rows[0].text.contains(is_prose)) {
            let message = "a blank line splits the board; remove it, or for several boards write \
                           each on one line with | between its rows";
            return Err(Cause::Ambiguous(message.into()).on_line(blank));
        }
        bytes += line.text.len();
        if bytes > MAX_BYTES {
            return Err(Cause::TooLong.on_line(line.number));
        } else if rows.len() == MAX_CELLS {
            return Err(BoardError::TooManyCells.into());
        }
        rows.push(line);
    }
    Ok(rows)
}

fn is_prose(c: char) -> bool {
    c.is_alphabetic() && grid::letter_cell(c).is_none()
}

/// Reads a board that has `|` between its rows. No text at all is the board with no cells.
pub(crate) fn read_line(kind: BoardKind, text: &str) -> Result<Setup> {
    let text = text.trim();
    let text = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text);
    let rows = text.split(['|', '\n']).filter(|_| !text.is_empty());
    read_rows(kind, rows.map(|row| (None, row)))
}

pub(crate) fn read_rows<'a>(kind: BoardKind, rows: impl Iterator<Item = Row<'a>>) -> Result<Setup> {
    let mut rows = rows.peekable();
    if kind != BoardKind::Hex {
        return grid::read(rows);
    } else if !rows.peek().is_some_and(|row| grid::could_be(row.1)) {
        return sheep::read(rows);
    }
    let Setup { board, cells } = grid::read(rows)?;
    Ok(Setup {
        board: pspace_rules::Board::hex(
            board.cells().filter_map(|cell| board.coordinates(cell)).collect(),
        )?,
        cells,
    })
}

/// The cells of a rectangle, row by row.
struct Rectangle<T> {
    rows: usize,
    columns: usize,
    cells: Vec<T>,
}

impl<T> Rectangle<T> {
    /// `split` finds a row's cells, and `read_cell` reads one or says what is wrong with it.
    fn read<'a, I: Iterator<Item = &'a str>>(
        rows: impl Iterator<Item = Row<'a>>,
        split: impl Fn(&'a str) -> I,
        read_cell: impl Fn(&str) -> std::result::Result<T, String>,
    ) -> Result<Rectangle<T>> {
        let mut all = Rectangle { rows: 0, columns: 0, cells: Vec::new() };
        for (line, text) in rows {
            all.rows += 1;
            let (row, start) = (all.rows, all.cells.len());
            let fault = |message: String| {
                let mut error = ReadError::syntax(format!("row {row}{message}"));
                error.place.line = line;
                error
            };
            for (column, cell) in (1..).zip(split(text.trim())) {
                if all.cells.len() == MAX_CELLS {
                    return Err(BoardError::TooManyCells.into());
                }
                let cell = read_cell(cell);
                all.cells.push(cell.map_err(|why| fault(format!(", column {column}: {why}")))?);
            }
            let (has, wanted) = (all.cells.len() - start, all.columns);
            if has == 0 {
                return Err(fault(" is empty; a | belongs only between two rows".into()));
            } else if row > 1 && has != wanted {
                return Err(fault(format!(" has length {has}, but row 1 has length {wanted}")));
            }
            all.columns = has;
        }
        Ok(all)
    }
}

/// The fields of a row, apart at spaces, tabs, commas or semicolons. Nothing between two commas
/// is an empty field, lest a spreadsheet's blank cell shift its neighbours.
fn fields(row: &str) -> impl Iterator<Item = &str> {
    row.split_terminator([',', ';']).flat_map(|part| {
        let blank = part.trim().is_empty().then_some("");
        part.split_whitespace().chain(blank)
    })
}
