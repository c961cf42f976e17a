//! Positions short enough to type as an argument.

use std::iter::{once, once_with};
use std::path::Path;

use pspace_rules::{Board, BoardError, BoardKind, MAX_CELLS, MAX_EDGES, Setup};
use pspace_values::Expression;

use crate::board::{self, grid};
use crate::error::{Result, excerpt};
use crate::expression::{self, Files};
use crate::graph::graph6;
use crate::{Case, Cases, Format, ReadError, Reader, family, formula, json};

const FORMS: &str = "4x5, path:9, cycle:9, complete:5, star:4, hex:3x4, petersen, g6:Bw, \
                     or a grid such as \"X..|.O.|..#\"";

const HEX_FORMS: &str = "4x5, or a board such as \"0 8 1 | 0 0 -8\"";

/// One case, or one for each member of a family.
pub(crate) fn cases(reader: Reader, text: &str) -> Cases<'static> {
    match if is_json(text) { Ok(None) } else { family::members(text) } {
        Ok(None) => {
            let text = text.to_owned();
            Box::new(once_with(move || read(&reader, &text, Files::Allowed)))
        }
        Ok(Some(members)) => Box::new(members.map(move |member| {
            let mut read = read(&reader, &member, Files::Allowed);
            let (Ok(Case { place, .. }) | Err(ReadError { place, .. })) = &mut read;
            place.member = Some(member.into());
            read
        })),
        Err(error) => Box::new(once(Err(error))),
    }
}

pub(crate) fn needs_json() -> ReadError {
    ReadError::syntax("a constraint graph is given as position JSON, or made by `pspace reduce`")
}

fn is_json(text: &str) -> bool {
    text.strip_prefix('{').is_some_and(|inside| inside.trim_start().starts_with(['"', '\'', '}']))
}

pub(crate) fn read(reader: &Reader, text: &str, files: Files) -> Result<Case> {
    if is_json(text) || text.starts_with('{') && reader.game.is_some() {
        return json::read_case(reader, text, 1);
    } else if reader.game.is_none() {
        return expression::read(reader, text, files);
    }
    let kind = match reader.board_kind()? {
        BoardKind::Formula | BoardKind::Circuit => {
            return Ok(formula::case(reader, formula::infix::read(text, 1, None)?)?.written(text));
        }
        BoardKind::Constraints => return Err(needs_json()),
        BoardKind::Tiles => return Ok(reader.case(crate::tiles::read_text(text)?)?.written(text)),
        kind => kind,
    };
    let setup = if let Some((family, size)) = text.split_once(':') {
        Setup::empty(family_member(reader, family.trim(), size.trim())?)
    } else if text.eq_ignore_ascii_case("petersen") {
        let edges = (0..5).flat_map(|v| [(v, (v + 1) % 5), (v, v + 5), (v + 5, (v + 2) % 5 + 5)]);
        Setup::empty(Board::graph(10, edges)?)
    } else if let Some((rows, columns)) = dimensions(text) {
        let build = if kind == BoardKind::Hex { Board::rhombus } else { Board::square };
        Setup::empty(build(rows, columns)?)
    } else if is_drawn(kind, text) {
        board::read_line(kind, text)?
    } else {
        let text = excerpt(text);
        let forms = if kind == BoardKind::Hex { HEX_FORMS } else { FORMS };
        return Err(ReadError::syntax(format!("{text} is neither a file nor one of {forms}")));
    };
    Ok(reader.case(setup)?.written(text))
}

/// Whether `text` looks enough like a board for a message about one of its cells to help.
fn is_drawn(kind: BoardKind, text: &str) -> bool {
    match kind {
        BoardKind::Hex => !text.starts_with(char::is_alphabetic) || grid::could_be(text),
        _ => text.contains(['|', '.', '#']) || grid::could_be(text),
    }
}

/// Whether `text`, which names no file, was meant to.
pub(crate) fn is_meant_as_path(reader: &Reader, text: &str) -> bool {
    let is_like_expression = text.contains(['(', '*', '^']) || Expression::read(text).is_ok();
    let is_like_fraction =
        text.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit());
    let path = Path::new(text);
    if reader.game.is_none() && (is_like_expression || is_like_fraction) {
        return Format::of_path(path).is_some();
    }
    let extension = path.extension().and_then(|extension| extension.to_str());
    let has_extension =
        extension.is_some_and(|e| e.len() > 1 && e.chars().all(char::is_alphabetic));
    let is_like_path = has_extension || text.contains('/') || path.is_dir();
    let is_like_board = text.contains(['|', '{', '&'])
        || text.contains("/\\")
        || text.contains("\\/")
        || grid::could_be(&text.replace('/', "|"))
        || text.contains(' ') && !text.contains(char::is_alphabetic);
    Format::of_path(path).is_some() || is_like_path && !is_like_board
}

fn family_member(reader: &Reader, family: &str, size: &str) -> Result<Board> {
    let bad_size = |example| {
        let size = excerpt(size);
        ReadError::syntax(format!("{size} is not a size; write it as in {family}:{example}"))
    };
    let order = || match number(size) {
        Some(order) if order > MAX_CELLS => Err(BoardError::TooManyCells.into()),
        order => order.ok_or_else(|| bad_size("5")),
    };
    let board = match family.to_lowercase().as_str() {
        "g6" | "s6" => return graph6::decode(reader, size),
        "hex" => {
            let (rows, columns) = dimensions(size).ok_or_else(|| bad_size("3x4"))?;
            Board::rhombus(rows, columns)
        }
        "path" => Board::graph(order()?, (1..order()?).map(|v| (v - 1, v))),
        "star" => Board::graph(order()? + 1, (1..=order()?).map(|leaf| (0, leaf))),
        "cycle" => {
            let n = order()?;
            let edges = (0..n).map(|v| (v, (v + 1) % n));
            Board::graph(n, edges.filter(|(a, b)| a != b || !reader.drop_loops))
        }
        "complete" => match order()? {
            n if n.saturating_mul(n.saturating_sub(1)) / 2 > MAX_EDGES => {
                Err(BoardError::TooManyEdges)
            }
            n => Board::graph(n, (0..n).flat_map(|b| (0..b).map(move |a| (a, b)))),
        },
        _ => {
            let family = excerpt(family);
            return Err(ReadError::syntax(format!("{family} is no family of graphs; try {FORMS}")));
        }
    };
    Ok(board?)
}

fn dimensions(text: &str) -> Option<(usize, usize)> {
    let (rows, columns) = text.split_once(['x', 'X', '×'])?;
    Some((number(rows.trim())?, number(columns.trim())?))
}

/// Overflow saturates, so that the size limits give the message.
pub(crate) fn number(text: &str) -> Option<usize> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(usize::MAX))
}
