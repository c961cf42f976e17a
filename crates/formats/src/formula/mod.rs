//! Formulas: infix text, DIMACS and QDIMACS, and QCIR.

pub(crate) mod aiger;
mod dimacs;
pub(crate) mod infix;
mod qcir;
mod write;

pub use write::{Span, export, infix_spans, infix_text};

use std::iter::{from_fn, once};

use pspace_rules::logic::{Circuit, Formula};
use pspace_rules::{Board, BoardKind, Setup};

use crate::error::Result;
use crate::lines::{Document, Line, Lines, nothing_to_read};
use crate::{Case, Cases, Cause, Format, ReadError, Reader};

/// How deep a formula may nest.
pub const MAX_FORMULA_NESTING: usize = 10_000;

pub(crate) fn cases(mut reader: Reader, format: Format, mut lines: Lines<'_>) -> Result<Cases<'_>> {
    if reader.game.is_none() && matches!(format, Format::Qdimacs | Format::Qcir) {
        reader = reader.playing("qbf")?;
    }
    let game = reader.given_game()?;
    if !matches!(game.board_kind(), BoardKind::Formula | BoardKind::Circuit) {
        let (name, board) = (game.name(), game.board_kind().description());
        return Err(Cause::Unsupported(format!(
            "this is a formula, but {name} is played on {board}"
        ))
        .into());
    }
    while lines.next_if(|line| line.as_ref().is_ok_and(is_comment)).is_some() {}
    let first = lines.peek().ok_or_else(nothing_to_read)?.as_ref().map_err(Clone::clone)?;
    let is_qbf = match format {
        Format::Text if dimacs::could_begin(&first.text) => reader.is_called_qbf,
        Format::Text if !qcir::could_begin(&first.text) => return Ok(infix_cases(reader, lines)),
        Format::Text | Format::Qcir => {
            return Ok(Box::new(once(case(&reader, qcir::read(&Document::read(lines)?)?))));
        }
        _ => format == Format::Qdimacs && game.name() == "qbf",
    };
    let document = Document::read(lines)?;
    let case = case(&reader, dimacs::read(&document, is_qbf)?)?;
    Ok(Box::new(once(Ok(Case { other_count: dimacs::other_count(&document), ..case }))))
}

/// Whether a stream with this first line is a file of a QBF solver.
pub(crate) fn is_solver_input(line: &str) -> bool {
    let line = line.trim_start().to_lowercase();
    ["p cnf", "c ", "#qcir"].iter().any(|start| line.starts_with(start)) || qcir::could_begin(&line)
}

fn is_comment(line: &Line) -> bool {
    ["#", "//"].iter().any(|mark| line.text.trim_start().starts_with(mark))
}

/// One formula a line, but for lines that are plainly unfinished.
fn infix_cases(reader: Reader, lines: Lines<'_>) -> Cases<'_> {
    let kept = lines.filter(|line| !line.as_ref().is_ok_and(is_comment));
    let mut lines: Lines = (Box::new(kept) as Box<dyn Iterator<Item = _> + Send>).peekable();
    let read = move |first: Result<Line>, lines: &mut Lines| {
        let first = first?;
        let depth_of =
            |text: &str| text.matches('(').count() as i64 - text.matches(')').count() as i64;
        let (mut depth, mut document) = (depth_of(&first.text), Document::starting_with(first));
        while let Some(line) = lines.next_if(|next: &Result<Line>| {
            let is_joined = next.as_ref().is_ok_and(|next| infix::starts_open(&next.text));
            is_joined || depth > 0 || infix::ends_open(&document.text)
        }) {
            let line = line?;
            depth += depth_of(&line.text);
            document.push(&line)?;
        }
        let read = infix::read(&document.text, document.first_line, None)
            .and_then(|one| case(&reader, one));
        let case = read.map_err(|error| error.on_line(document.first_line))?;
        Ok(case.on_line(document.first_line).written(document.text.trim()))
    };
    Box::new(from_fn(move || Some(read(lines.next()?, &mut lines))))
}

/// The unplayed position of the reader's game on `formula`.
pub(crate) fn case(reader: &Reader, mut formula: Formula) -> Result<Case> {
    if let Some(count) = reader.variables {
        let has = formula.variables.count();
        if count < has {
            return Err(ReadError::syntax(format!(
                "--variables is {count}, but the formula has {has}"
            )));
        } else if count > has && formula.owners.is_some() {
            return Err(ReadError::syntax("--variables cannot add to a quantifier prefix"));
        }
        formula.variables = formula.variables.padded(count);
    }
    reader.case(Setup::empty(board(reader.board_kind()?, formula)?))
}

/// The board of this kind for a formula.
pub(crate) fn board(kind: BoardKind, formula: Formula) -> Result<Board> {
    let board = Board::of_formula(formula)?;
    if kind != BoardKind::Circuit {
        return Ok(board);
    }
    let Setup { board, cells } = Setup::empty(board);
    let formula = board.formula().expect("it was just made of one");
    if formula.owners.is_some() {
        return Err(Cause::Unsupported(
            "a circuit has no prefix; `pspace reduce qbf circuit` takes one".into(),
        )
        .into());
    }
    let circuit = Circuit::of_formula(formula, &cells)
        .map_err(|error| ReadError::syntax(error.to_string()))?;
    Ok(Board::of_circuit(circuit)?)
}
