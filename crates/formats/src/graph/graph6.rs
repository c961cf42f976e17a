//! graph6 and sparse6, nauty's formats of one graph a line. Each character holds six bits.

use pspace_rules::{Board, BoardError, MAX_CELLS, Setup};

use super::edges::Edges;
use crate::error::{Result, excerpt};
use crate::lines::{Line, Lines};
use crate::{Cases, Cause, ReadError, Reader};

pub(crate) fn cases(reader: Reader, lines: Lines<'_>) -> Result<Cases<'_>> {
    reader.given_game()?;
    Ok(Box::new(lines.filter_map(move |line| {
        let Line { number, text } = match line {
            Ok(line) => line,
            Err(error) => return Some(Err(error)),
        };
        let code = without_header(&text);
        if code.is_empty() || code.starts_with('#') {
            return None;
        }
        Some(match decode(&reader, code).and_then(|board| reader.case(Setup::empty(board))) {
            Ok(case) => Ok(case.on_line(number).written(code)),
            Err(error) => Err(error.on_line(number)),
        })
    })))
}

/// Files put end to end have headers on any line.
fn without_header(line: &str) -> &str {
    let line = line.trim();
    let headers = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];
    headers.iter().find_map(|header| line.strip_prefix(header)).unwrap_or(line)
}

pub(crate) fn decode(reader: &Reader, code: &str) -> Result<Board> {
    let code = without_header(code);
    let is_directed = code.starts_with('&');
    if is_directed && !reader.takes_arcs() {
        return Err(Cause::Directed.into());
    } else if code.starts_with(';') {
        return Err(Cause::Unsupported("incremental sparse6 is not read".into()).into());
    }
    let is_sparse = code.starts_with(':');
    let mut characters = code.chars().enumerate().skip(usize::from(is_sparse || is_directed));
    if let Some((index, stray)) = characters.find(|(_, c)| !('?'..='~').contains(c)) {
        let message = format!(
            "{} is not graph6 or sparse6, which have no {stray:?}; for other formats give --format",
            excerpt(code)
        );
        return Err(ReadError::syntax(message).in_column(index + 1));
    }
    let mut bits =
        Bits { data: &code.as_bytes()[usize::from(is_sparse || is_directed)..], next: 0 };
    let cut_short = || ReadError::syntax("the graph ends before its number of vertices does");
    let vertices = match usize::try_from(bits.order().ok_or_else(cut_short)?) {
        Ok(vertices) if vertices <= MAX_CELLS => vertices,
        _ => return Err(BoardError::TooManyCells.into()),
    };
    let mut edges = Edges::new(reader);
    if is_sparse {
        read_sparse(bits, vertices, &mut edges)?;
    } else {
        read_dense(bits, vertices, is_directed, &mut edges)?;
    }
    edges.into_graph(vertices)
}

/// One bit for each pair: over the upper triangle by columns, or if directed, over all by rows.
fn read_dense(mut bits: Bits, vertices: usize, is_directed: bool, edges: &mut Edges) -> Result<()> {
    let pairs = if is_directed {
        (vertices as u64).pow(2)
    } else {
        vertices as u64 * (vertices as u64).saturating_sub(1) / 2
    };
    let (has, needs) = (bits.data.len() as u64, bits.next as u64 / 6 + pairs.div_ceil(6));
    if has != needs {
        let fault = if has < needs { "is truncated" } else { "is too long" };
        return Err(ReadError::syntax(format!(
            "the graph6 code {fault}: {vertices} vertices take {needs} characters, but it has {has}"
        )));
    }
    for (a, b) in
        (0..vertices).flat_map(|b| (0..if is_directed { vertices } else { b }).map(move |a| (a, b)))
    {
        if bits.take(1) == Some(1) {
            if is_directed { edges.add_arc(b, a, None)? } else { edges.add(a, b, None)? }
        }
    }
    if std::iter::from_fn(|| bits.take(1)).any(|bit| bit == 1) {
        return Err(ReadError::syntax("the graph6 code has bits set past its last pair"));
    }
    Ok(())
}

/// Steps of one bit, which advances the current vertex, and a number: a later vertex to jump to,
/// or an earlier one to join.
fn read_sparse(mut bits: Bits, vertices: usize, edges: &mut Edges) -> Result<()> {
    let width = vertices.next_power_of_two().trailing_zeros() as usize;
    let mut current = 0;
    while let (Some(advance), Some(other)) = (bits.take(1), bits.take(width)) {
        current += advance as usize;
        if other as usize > current {
            current = other as usize;
        } else if current < vertices {
            edges.add(other as usize, current, None)?;
        }
    }
    Ok(())
}

struct Bits<'a> {
    data: &'a [u8],
    next: usize,
}

impl Bits<'_> {
    fn take(&mut self, count: usize) -> Option<u64> {
        (0..count).try_fold(0, |number, _| {
            let bit = (self.data.get(self.next / 6)? - b'?') >> (5 - self.next % 6) & 1;
            self.next += 1;
            Some(number << 1 | u64::from(bit))
        })
    }

    /// The number of vertices: one character, or three after `~`, or six after `~~`.
    fn order(&mut self) -> Option<u64> {
        let (marks, characters) = match self.data {
            [b'~', b'~', ..] => (2, 6),
            [b'~', ..] => (1, 3),
            _ => (0, 1),
        };
        self.next = 6 * marks;
        self.take(6 * characters)
    }
}
