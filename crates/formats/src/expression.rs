//! Expressions, in which `GAME(POSITION)` stands for a position: `nogo(3x3) + {1|0} - ^`.

use std::path::Path;

use pspace_rules::Position;
use pspace_values::SyntaxError;

use crate::error::{Result, excerpt};
use crate::graph::graph6;
use crate::lines::{Line, Lines};
use crate::subject::Terms;
use crate::{Case, Cases, Cause, ReadError, Reader, Subject};

/// Whether an expression may name files. Only one that the user typed may.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Files {
    Allowed,
    Forbidden,
}

/// One expression a line.
pub(crate) fn cases(reader: Reader, mut lines: Lines<'_>) -> Result<Cases<'_>> {
    // Most likely every line is a position then, and one message is enough.
    if let Some(Ok(first)) = lines.peek()
        && (crate::formula::is_solver_input(&first.text)
            || read(&reader, &first.text, Files::Forbidden)
                .is_err_and(|e| e.cause == Cause::NoGame))
    {
        return Err(Cause::NoGame.into());
    }
    let is_comment =
        |line: &Line| ["#", "//"].iter().any(|mark| line.text.trim().starts_with(mark));
    Ok(Box::new(lines.filter(move |line| !line.as_ref().is_ok_and(is_comment)).map(move |line| {
        let Line { number, text } = line?;
        let case = read(&reader, &text, Files::Forbidden).map_err(|e| e.on_line(number))?;
        Ok(case.on_line(number))
    })))
}

pub(crate) fn read(reader: &Reader, text: &str, files: Files) -> Result<Case> {
    let mut terms = Terms::default();
    match add(reader, &mut terms, text, files) {
        Ok(()) => Ok(Case::from(terms).written(text.trim())),
        Err(_) if reader.game.is_none() && is_position(reader, text) => Err(Cause::NoGame.into()),
        Err(error) => Err(error),
    }
}

/// Adds the terms of `text`.
pub(crate) fn add(reader: &Reader, terms: &mut Terms, text: &str, files: Files) -> Result<()> {
    let mut names = |name: &str, argument: Option<&str>| {
        let (argument, game) = (argument?, reader.games.find(name)?);
        let found = position(&Reader { game: Some(game), ..reader.clone() }, argument, files);
        let index = found.and_then(|position| terms.mentioned.push(position));
        Some(index.map_err(|error| format!("in {name}(...): {error}")))
    };
    terms.expression.add_terms(text, &mut names).map_err(located)
}

/// Adds a value, which mentions no position, as one term.
pub(crate) fn add_value(terms: &mut Terms, text: &str) -> Result<()> {
    terms.expression.add_term(text).map_err(|SyntaxError { column, message }| {
        ReadError::syntax(format!(
            "in the value {}, at character {column}: {message}",
            excerpt(text)
        ))
    })
}

fn located(SyntaxError { column, message }: SyntaxError) -> ReadError {
    ReadError::syntax(message).in_column(column)
}

fn position(reader: &Reader, text: &str, files: Files) -> Result<Position> {
    let cases: Vec<_> = match files {
        Files::Allowed => reader.file_or_inline(Path::new(text)).take(2).collect::<Result<_>>()?,
        Files::Forbidden => vec![reader.inline(text)?],
    };
    match &cases[..] {
        [Case { subject: Subject::Sum(terms), .. }] if terms.len() == 1 => Ok(terms[0].clone()),
        _ => Err(ReadError::syntax("this must be a single position")),
    }
}

/// Whether `text` would be read if a game had been named.
fn is_position(reader: &Reader, text: &str) -> bool {
    let is_inline = |game| reader.clone().playing(game).is_ok_and(|one| one.inline(text).is_ok());
    // The bar is also the line between a game's options.
    !text.contains('{') && (is_inline("col") || is_inline("sheep"))
        || graph6::decode(reader, text).is_ok()
}
