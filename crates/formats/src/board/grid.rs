//! Square grids, one letter a cell.

use pspace_rules::{Board, Cell, Player, Setup};

use super::{Rectangle, Row, fields};
use crate::error::{Result, excerpt};

const LETTERS: [(char, Cell); 6] = [
    ('.', Cell::Free),
    ('X', Cell::Stone(Player::Left)),
    ('O', Cell::Stone(Player::Right)),
    ('#', Cell::Blocked),
    ('L', Cell::Tinted(Player::Left)),
    ('R', Cell::Tinted(Player::Right)),
];

/// The letter for `cell` in a grid. A stack has none.
pub fn cell_letter(cell: Cell) -> Option<char> {
    LETTERS.iter().find(|&&(_, known)| known == cell).map(|&(letter, _)| letter)
}

pub(crate) fn letter_cell(letter: char) -> Option<Cell> {
    LETTERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&letter)).map(|&(_, cell)| cell)
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// Whether `text` has only characters that grids have.
pub(crate) fn could_be(text: &str) -> bool {
    text.chars().all(|c| c == '|' || is_separator(c) || letter_cell(c).is_some())
}

pub(crate) fn read<'a>(rows: impl Iterator<Item = Row<'a>>) -> Result<Setup> {
    let Rectangle { rows, columns, cells } = Rectangle::read(rows, split, read_cell)?;
    Ok(Setup { board: Board::square(rows, columns)?, cells })
}

/// Separators stand between all cells or none: `X.. .O.` is not one row of six.
fn split(row: &str) -> Box<dyn Iterator<Item = &str> + '_> {
    if row.contains(is_separator) {
        Box::new(fields(row))
    } else {
        Box::new(row.split_inclusive(|_| true))
    }
}

fn read_cell(text: &str) -> std::result::Result<Cell, String> {
    let cell = text.parse().ok().and_then(letter_cell);
    cell.ok_or_else(|| {
        let advice = if text.starts_with(|c: char| c.is_ascii_digit()) {
            " (for a list of edges give --format edges)"
        } else {
            ""
        };
        format!(
            "{} is not a cell; a grid has . (free), X (Left), O (Right), # (missing), \
             L and R (tinted), with | or a new line between rows{advice}",
            excerpt(text)
        )
    })
}

/// Whether the text is a grid with no free cell, in capitals. From 14 characters on that may be
/// graph6 as well, but is so for fewer than one graph in 10^13.
pub(crate) fn is_full(text: &str) -> bool {
    text.len() > 1 && text.bytes().all(|letter| b"XOLR|".contains(&letter))
}
