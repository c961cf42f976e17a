//! DIMACS CNF and QDIMACS. The file's variable k is called x(k-1).

use pspace_rules::logic::{Clauses, Formula, Literal, Variables};
use pspace_rules::{BoardError, MAX_CELLS, Player};

use super::infix;
use crate::ReadError;
use crate::error::{Result, excerpt};
use crate::lines::Document;

/// Whether a stream with this first line is DIMACS, rather than a formula on `c` or `p`.
pub(super) fn could_begin(line: &str) -> bool {
    let lower_case = line.to_lowercase();
    match lower_case.split_whitespace().take(2).collect::<Vec<_>>()[..] {
        ["p", "cnf"] | ["c"] => true,
        // A comment may start in any way, so it is whatever cannot begin a formula.
        [first, ..] if first.starts_with('c') => {
            let opened = line.matches('(').count().saturating_sub(line.matches(')').count());
            let ending =
                if infix::ends_open(line) || line.trim_end().ends_with('(') { " x" } else { "" };
            let whole = format!("{line}{ending}{}", ")".repeat(opened));
            !line.contains(":=") && infix::read(&whole, 1, None).is_err()
        }
        _ => false,
    }
}

/// Why a plain count would not answer the file: a comment asks for a projected or a weighted one.
pub(super) fn other_count(document: &Document) -> Option<String> {
    let mut comments =
        document.lines().filter(|(_, text)| text.trim_start().starts_with(['c', 'C']));
    comments.find_map(|(line, text)| {
        let kind = match text.to_lowercase().split_whitespace().take(3).collect::<Vec<_>>()[..] {
            ["c", "t", "pmc" | "pwmc"] | ["c", "p", "show"] | ["c", "ind", ..] => "projected",
            ["c", "t", "wmc"] | ["c", "p", "weight"] | ["c", "weights", ..] => "weighted",
            _ => return None,
        };
        Some(format!("line {line} asks for a {kind} count, which pspace does not do; remove such comments for the plain count"))
    })
}

#[derive(Default)]
struct File {
    /// The header's line and its number of clauses.
    header: Option<(usize, usize)>,
    is_bound: Vec<bool>,
    prefix: Vec<(usize, Player)>,
    has_prefix: bool,
    clauses: Clauses,
    clause: Vec<Literal>,
}

/// If `is_qbf`, a file with no prefix is wholly existential. Otherwise it is a plain formula.
pub(super) fn read(document: &Document, is_qbf: bool) -> Result<Formula> {
    let mut file = File { has_prefix: is_qbf, ..File::default() };
    // SATLIB's files end with the lines `%` and `0`.
    for (line, text) in document.lines().take_while(|(_, text)| text.trim() != "%") {
        file.read_line(line, text.trim()).map_err(|error| error.on_line(line))?;
    }
    let File { header, is_bound, prefix, has_prefix, mut clauses, clause } = file;
    let (line, promised) =
        header.ok_or_else(|| ReadError::syntax("the line `p cnf N M` is missing"))?;
    if !clause.is_empty() {
        clauses.push(clause);
    }
    if clauses.len() != promised {
        let message =
            format!("the header's clause count is {promised}, but {} follow", clauses.len());
        return Err(ReadError::syntax(message).on_line(line));
    }
    // Free variables are the outermost, and existential.
    let free =
        (0..is_bound.len()).filter(|&variable| !is_bound[variable]).map(|one| (one, Player::Left));
    let (order, owners): (Vec<_>, Vec<_>) = free.chain(prefix).unzip();
    let mut places = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &variable)| places[variable] = place);
    let variables = match order.is_sorted() {
        true => Variables::numbered(order.len()),
        false => Variables::named(order.iter().map(|variable| format!("x{variable}")).collect()),
    };
    let placed = |literal: &Literal| Literal::new(places[literal.index()], literal.is_positive());
    let formula =
        Formula::of_clauses(variables, clauses.iter().map(|clause| clause.iter().map(placed)));
    Ok(Formula { owners: has_prefix.then_some(owners), ..formula })
}

impl File {
    fn read_line(&mut self, line: usize, text: &str) -> Result<()> {
        let mut words = text.split_whitespace();
        match (text.bytes().next().map(|byte| byte.to_ascii_lowercase()), self.header) {
            (None | Some(b'c' | b'#'), _) => Ok(()),
            (_, None) => self.read_header(line, text),
            (Some(quantifier @ (b'e' | b'a')), _)
                if words.clone().next().is_some_and(|word| word.len() == 1) =>
            {
                if !self.clauses.is_empty() || !self.clause.is_empty() {
                    return Err(ReadError::syntax("the quantifiers must come before the clauses"));
                }
                self.has_prefix = true;
                words
                    .skip(1)
                    .try_for_each(|word| self.bind(word, Player::of_truth(quantifier == b'e')))
            }
            _ => words.try_for_each(|word| {
                match self.literal(word)? {
                    Some(literal) => self.clause.push(literal),
                    None => self.clauses.push(self.clause.drain(..)),
                }
                Ok(())
            }),
        }
    }

    fn read_header(&mut self, line: usize, text: &str) -> Result<()> {
        let lower_case = text.to_ascii_lowercase();
        let counts = match lower_case.split_whitespace().take(5).collect::<Vec<_>>()[..] {
            ["p", "cnf", variables, clauses] => {
                crate::inline::number(variables).zip(crate::inline::number(clauses))
            }
            _ => None,
        };
        let (variables, clauses) = counts.ok_or_else(|| {
            let found = excerpt(text);
            ReadError::syntax(format!(
                "expected `p cnf N M` or a comment that begins with c, but found {found}"
            ))
        })?;
        if variables > MAX_CELLS {
            return Err(BoardError::TooManyCells.into());
        }
        (self.header, self.is_bound) = (Some((line, clauses)), vec![false; variables]);
        Ok(())
    }

    fn bind(&mut self, word: &str, owner: Player) -> Result<()> {
        let Some(literal) = self.literal(word)? else { return Ok(()) };
        if !literal.is_positive() || std::mem::replace(&mut self.is_bound[literal.index()], true) {
            return Err(ReadError::syntax(format!("{word} is negative, or quantified twice")));
        }
        self.prefix.push((literal.index(), owner));
        Ok(())
    }

    /// `None` for the 0 that ends a list.
    fn literal(&self, word: &str) -> Result<Option<Literal>> {
        let variables = self.is_bound.len();
        match word.parse::<i64>() {
            Ok(0) => Ok(None),
            Ok(number) if number.unsigned_abs() <= variables as u64 => {
                Ok(Some(Literal::new(number.unsigned_abs() as usize - 1, number > 0)))
            }
            Ok(_) => Err(ReadError::syntax(format!(
                "there is no variable {word}: the header declares {variables}"
            ))),
            Err(_) => Err(ReadError::syntax(format!("{} is not a literal", excerpt(word)))),
        }
    }
}
