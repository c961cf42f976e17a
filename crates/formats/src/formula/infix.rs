//! Formulas as people type them: `(!x0 | x3) & (x1 | x2)`.
//!
//! ```text
//! formula := (name ":=" whole ";")* whole
//! whole   := or ("->" or)*
//! or      := and ("|" and)*
//! and     := not ("&" not)*
//! not     := "!" not | "(" whole ")" | "true" | "false" | name
//! ```

use foldhash::{HashMap, HashMapExt};
use pspace_rules::logic::{Connective, Formula, Gates, Literal, Variables};
use pspace_rules::{BoardError, MAX_CELLS};

use super::MAX_FORMULA_NESTING;
use crate::ReadError;
use crate::error::{Result, excerpt};

/// A line that ends or starts with one of these is part of a longer formula.
const JOINERS: [&str; 10] = ["&", "|", "∧", "∨", ";", "/\\", "\\/", "->", "=>", "→"];
const KEYWORDS: [&str; 5] = ["and", "or", "not", "true", "false"];

fn is_joining_word(word: Option<&str>) -> bool {
    word.is_some_and(|word| ["and", "or"].iter().any(|known| known.eq_ignore_ascii_case(word)))
}

/// Whether the line goes on from the one before.
pub(super) fn starts_open(line: &str) -> bool {
    let line = line.trim_start();
    JOINERS.iter().any(|sign| line.starts_with(sign))
        || is_joining_word(line.split(|c| !is_in_name(c)).next())
}

/// Whether the line goes on in the next.
pub(super) fn ends_open(line: &str) -> bool {
    let line = line.trim_end();
    JOINERS.iter().any(|sign| line.ends_with(sign))
        || is_joining_word(line.rsplit(|c| !is_in_name(c)).next())
}

/// Subscripts are left out: `x₁` would look like `x1`, but not be numbered like it.
fn is_in_name(c: char) -> bool {
    c.is_alphabetic() || c.is_ascii_digit() || c == '_' || c == '\'' || c == '$'
}

/// Whether `text` can stand for a variable.
pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && text.chars().all(is_in_name)
        && !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(text))
}

/// Reads a formula that starts on `line`. Without `variables`, they are `x0` up to the highest if
/// all names are such, and otherwise the names in alphabetical order, with numbers by their size.
pub(crate) fn read(text: &str, line: usize, variables: Option<Variables>) -> Result<Formula> {
    let mut parser = Parser {
        text,
        line,
        rest: text,
        depth: 0,
        gates: Gates::default(),
        meanings: HashMap::new(),
        names: Vec::new(),
        operands: Vec::new(),
    };
    let root = parser.all()?;
    let Parser { gates: unsorted, names, .. } = parser;
    let variables = variables.unwrap_or_else(|| in_order(&names));
    if variables.count() > MAX_CELLS {
        return Err(BoardError::TooManyCells.into());
    }
    let places: HashMap<&str, usize> =
        variables.names().into_iter().flatten().map(String::as_str).zip(0..).collect();
    let place = |name: &&str| {
        let numbered =
            || Variables::number_of(name).filter(|&k| places.is_empty() && k < variables.count());
        let found = places.get(name).copied().or_else(numbered);
        found.ok_or_else(|| {
            ReadError::syntax(format!("{} is not among the variables", excerpt(name)))
        })
    };
    let (places, mut gates) =
        (names.iter().map(place).collect::<Result<Vec<_>>>()?, Gates::default());
    let root = gates.copy(&unsorted, root, |variable| Literal::new(places[variable], true));
    Ok(Formula { variables, gates, root, owners: None })
}

fn in_order(names: &[&str]) -> Variables {
    if let Some(count) = names
        .iter()
        .try_fold(0, |count, name| Some(Variables::number_of(name)?.saturating_add(1).max(count)))
    {
        return Variables::numbered(count);
    }
    let mut names = names.to_vec();
    names.sort_by_cached_key(|&name| {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        (stem.to_lowercase(), name.len(), name)
    });
    Variables::named(names.into_iter().map(str::to_owned).collect())
}

struct Parser<'a> {
    text: &'a str,
    line: usize,
    rest: &'a str,
    depth: usize,
    gates: Gates,
    meanings: HashMap<&'a str, Literal>,
    /// The variables, in the order in which they were met.
    names: Vec<&'a str>,
    /// A stack that the gates being read share.
    operands: Vec<Literal>,
}

impl<'a> Parser<'a> {
    fn error<T>(&self, message: String) -> Result<T> {
        let before = &self.text[..self.text.len() - self.rest.trim_start().len()];
        let column = before.rsplit('\n').next().unwrap_or(before).chars().count() + 1;
        let error = ReadError::syntax(message).in_column(column);
        Err(if self.text.contains('\n') {
            error.on_line(self.line + before.matches('\n').count())
        } else {
            error
        })
    }

    fn expected<T>(&self, what: &str) -> Result<T> {
        let found = match self.rest.trim() {
            "" => "the end".into(),
            rest => excerpt(rest),
        };
        self.error(format!("expected {what}, but found {found}; a formula has ! & | and brackets"))
    }

    fn next_word(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        &self.rest[..self.rest.find(|c| !is_in_name(c)).unwrap_or(self.rest.len())]
    }

    /// Passes one of the symbols, or the word.
    fn take(&mut self, symbols: &[&str], word: &str) -> bool {
        self.rest = self.rest.trim_start();
        let rest = symbols.iter().find_map(|symbol| self.rest.strip_prefix(symbol)).or_else(|| {
            let (start, rest) = self.rest.split_at_checked(word.len())?;
            (!word.is_empty() && start.eq_ignore_ascii_case(word) && !rest.starts_with(is_in_name))
                .then_some(rest)
        });
        rest.inspect(|rest| self.rest = rest).is_some()
    }

    fn all(&mut self) -> Result<Literal> {
        loop {
            let name = self.next_word();
            let Some(rest) = self.rest[name.len()..]
                .trim_start()
                .strip_prefix(":=")
                .filter(|_| !name.is_empty())
            else {
                break;
            };
            let at_name = std::mem::replace(&mut self.rest, rest);
            let meaning = self.implication()?;
            if self.meanings.insert(name, meaning).is_some() {
                self.rest = at_name;
                return self.error(format!("{} is in use already", excerpt(name)));
            } else if !self.take(&[";"], "") {
                return self.expected(";");
            }
        }
        let root = self.implication()?;
        if self.rest.trim().is_empty() { Ok(root) } else { self.expected("& or |") }
    }

    /// `a -> b -> c` is `a -> (b -> c)`.
    fn implication(&mut self) -> Result<Literal> {
        let (mut last, mut premises) = (self.gate(Connective::Or)?, Vec::new());
        while self.take(&["->", "=>", "→"], "") {
            premises.push(!std::mem::replace(&mut last, self.gate(Connective::Or)?));
        }
        Ok(if premises.is_empty() {
            last
        } else {
            self.gates.or(premises.into_iter().chain([last]))
        })
    }

    fn gate(&mut self, connective: Connective) -> Result<Literal> {
        let start = self.operands.len();
        loop {
            let is_or = connective == Connective::Or;
            let operand = if is_or { self.gate(Connective::And)? } else { self.negated()? };
            let goes_on = if is_or {
                self.take(&["||", "|", "∨", "\\/"], "or")
            } else {
                self.take(&["&&", "&", "∧", "/\\"], "and")
            };
            if !goes_on && self.operands.len() == start {
                return Ok(operand);
            }
            self.operands.push(operand);
            if !goes_on {
                return Ok(self.gates.add(connective, self.operands.drain(start..)));
            }
        }
    }

    fn negated(&mut self) -> Result<Literal> {
        let mut is_kept = true;
        while self.take(&["!", "~", "¬", "-"], "not") {
            is_kept = !is_kept;
        }
        Ok(self.atom()?.kept_if(is_kept))
    }

    fn atom(&mut self) -> Result<Literal> {
        if self.take(&["("], "") {
            self.depth += 1;
            if self.depth > MAX_FORMULA_NESTING {
                return self.error(format!(
                    "the nesting is deeper than {MAX_FORMULA_NESTING} levels, which is the limit"
                ));
            }
            let inside = stacker::maybe_grow(64 << 10, 1 << 20, || self.implication())?;
            self.depth -= 1;
            return if self.take(&[")"], "") { Ok(inside) } else { self.expected(")") };
        }
        let name = self.next_word();
        let literal = match self.meanings.get(name) {
            Some(&known) => known,
            None if name.eq_ignore_ascii_case("true") => self.gates.and([]),
            None if name.eq_ignore_ascii_case("false") => self.gates.or([]),
            None if is_name(name) => {
                self.names.push(name);
                *self.meanings.entry(name).or_insert(Literal::new(self.names.len() - 1, true))
            }
            None => return self.expected("a variable"),
        };
        self.rest = &self.rest[name.len()..];
        Ok(literal)
    }
}
