//! Reads expressions: what CGSuite reads, what it prints, and cgt-tools' plain braces.
//!
//! ```text
//! expression := (name ":=" sum ";")* sum (relation sum)?
//! sum        := signed (("+" | "-" | "+-") signed)*
//! signed     := ("+" | "-" | "+-") signed | atom ("." function ("(" sum ")")?)*
//! atom       := number atom? | ups? star? | "{" list (bars list)+ "}" | "(" sum ")"
//!             | function "(" list ")" | name | name "(" text ")"
//! ```

use std::collections::HashMap;

use super::expression::{Expression, Id, Relation, Step};
use super::function::{FUNCTIONS, Function};
use crate::UpStar;
use crate::watch::deeper;

/// How deep an expression may nest.
pub const MAX_NESTING: usize = 10_000;

/// The longest name with hyphens in it.
const MAX_NAME: usize = 64;

/// Looks up a name that the notation lacks, with the text in the brackets after it, if any. Gives
/// the index of the value that the caller will supply for it, or `None` if it does not know it.
pub type Names<'a> =
    &'a mut dyn FnMut(&str, Option<&str>) -> Option<std::result::Result<usize, String>>;

/// Why a text is no expression.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    /// The character at which it goes wrong, from 1.
    pub column: usize,
    /// What is wrong there.
    pub message: String,
}

type Result<T> = std::result::Result<T, SyntaxError>;

impl Expression {
    /// Reads an expression that refers to nothing outside it.
    pub fn read(text: &str) -> Result<Expression> {
        let mut expression = Expression::default();
        expression.add_terms(text, &mut |_, _| None)?;
        Ok(expression)
    }

    /// Reads `text`, and adds its terms and its comparison.
    pub fn add_terms(&mut self, text: &str, names: Names) -> Result<()> {
        let (defined, rest) = (HashMap::new(), text.trim_start());
        Parser { expression: self, names, defined, text, rest, depth: 0 }.all()
    }

    /// Reads `text`, which refers to nothing outside it and is no comparison, as one more term.
    pub fn add_term(&mut self, text: &str) -> Result<()> {
        let start = self.terms.len();
        self.add_terms(text, &mut |_, _| None)?;
        if self.comparison.is_some() {
            return Err(SyntaxError { column: 1, message: "a comparison is not a value".into() });
        }
        let terms = self.terms.split_off(start);
        let total = self.total(terms);
        self.terms.push(total);
        Ok(())
    }

    fn total(&mut self, terms: Vec<Id>) -> Id {
        terms.into_iter().reduce(|a, b| self.push(Step::Sum([a, b]))).expect("a sum has a term")
    }
}

struct Parser<'a, 'n> {
    expression: &'a mut Expression,
    names: Names<'n>,
    defined: HashMap<&'a str, Id>,
    text: &'a str,
    rest: &'a str,
    depth: usize,
}

impl<'a> Parser<'a, '_> {
    fn error<T>(&self, at: &str, message: impl Into<String>) -> Result<T> {
        let column = self.text[..self.text.len() - at.trim_start().len()].chars().count() + 1;
        Err(SyntaxError { column, message: message.into() })
    }

    fn expected<T>(&self, what: &str) -> Result<T> {
        let found = match self.rest.trim_start().chars().next() {
            Some('*') => "'*'; games are added, but not multiplied".into(),
            Some(found) => format!("{found:?}"),
            None => "the end".into(),
        };
        self.error(self.rest, format!("expected {what}, but found {found}"))
    }

    /// Passes any spaces and one of `symbols`, if one is next.
    fn take(&mut self, symbols: &[&str]) -> bool {
        let rest = self.rest.trim_start();
        let found = symbols.iter().find_map(|symbol| rest.strip_prefix(symbol));
        found.inspect(|rest| self.rest = rest).is_some()
    }

    fn close(&mut self, bracket: &str) -> Result<()> {
        if self.take(&[bracket]) { Ok(()) } else { self.expected(bracket) }
    }

    fn take_while(&mut self, mut fits: impl FnMut(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|c| !fits(c)).unwrap_or(self.rest.len()));
        taken
    }

    fn word(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        self.take_while(|c| c.is_ascii_alphanumeric() || c == '_')
    }

    fn all(mut self) -> Result<()> {
        loop {
            let start = self.rest;
            let name = self.word();
            if !name.starts_with(char::is_alphabetic) || !self.take(&[":="]) {
                self.rest = start;
                break;
            } else if is_downs(name) {
                return self.error(start, format!("{name} is a number of downs, and not a name"));
            }
            let value = self.sum()?;
            self.close(";")?;
            self.defined.insert(name, value);
        }
        let terms = self.terms()?;
        self.expression.terms.extend(terms);
        if let Some(relation) = Relation::ALL.into_iter().find(|one| self.take(&[one.symbol])) {
            self.expression.comparison = Some((relation, self.sum()?));
        }
        self.take(&[";"]);
        if self.rest.trim().is_empty() { Ok(()) } else { self.expected("the end") }
    }

    fn terms(&mut self) -> Result<Vec<Id>> {
        let mut terms = vec![self.signed()?];
        while self.rest.trim_start().starts_with(['+', '-', '−', '±']) {
            terms.push(self.signed()?);
        }
        Ok(terms)
    }

    fn sum(&mut self) -> Result<Id> {
        let terms = self.terms()?;
        Ok(self.expression.total(terms))
    }

    /// Sums with commas between them, perhaps none.
    fn list(&mut self) -> Result<Vec<Id>> {
        let mut list = Vec::new();
        if !self.rest.trim_start().starts_with(['|', '}', ')']) {
            list.push(self.sum()?);
            while self.take(&[","]) {
                list.push(self.sum()?);
            }
        }
        Ok(list)
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<Id>) -> Result<Id> {
        if self.depth > MAX_NESTING {
            let message =
                format!("the nesting is deeper than {MAX_NESTING} levels, which is the limit");
            return self.error(self.rest, message);
        }
        self.depth += 1;
        let id = deeper(|| read(self));
        self.depth -= 1;
        id
    }

    fn signed(&mut self) -> Result<Id> {
        self.nested(|parser| {
            if parser.take(&["+-", "±"]) {
                let lefts = parser.switch_options()?;
                let negative = |&id: &Id| parser.expression.push(Step::Negative(id));
                let rights = lefts.iter().map(negative).collect();
                Ok(parser.expression.push(Step::Game(Box::new([lefts, rights]))))
            } else if parser.take(&["+"]) {
                parser.signed()
            } else if parser.take(&["-", "−"]) {
                parser.negative()
            } else {
                let atom = parser.atom()?;
                parser.methods(atom)
            }
        })
    }

    /// What follows a minus sign. In `-1*` or `-1^`, as printed, the sign is the number's alone.
    fn negative(&mut self) -> Result<Id> {
        let operand = if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            let number = self.number(true)?;
            return self.methods(number);
        } else {
            self.signed()?
        };
        Ok(self.expression.push(Step::Negative(operand)))
    }

    /// Left's options in a switch: `+-1`, `+-(1,2*)` or `+-{1,2*}`.
    fn switch_options(&mut self) -> Result<Vec<Id>> {
        if self.take(&["("]) {
            let options = self.list()?;
            self.close(")").map(|()| options)
        } else if self.take(&["{"]) {
            let first = self.list()?;
            if self.take(&["}"]) { Ok(first) } else { Ok(vec![self.braces(first)?]) }
        } else {
            Ok(vec![self.signed()?])
        }
    }

    fn methods(&mut self, mut game: Id) -> Result<Id> {
        while self.take(&["."]) {
            let start = self.rest;
            let Some(function) = function(self.word()) else { return self.unknown(start) };
            game = self.call(function, vec![game], start)?;
        }
        Ok(game)
    }

    fn call(&mut self, function: &'static Function, mut given: Vec<Id>, at: &str) -> Result<Id> {
        if self.take(&["("]) {
            given.extend(self.list()?);
            self.close(")")?;
        }
        if given.len() != function.arguments {
            let example = ["G", "G, t"][function.arguments - 1];
            return self.error(at, format!("write it as in {}({example})", function.name));
        }
        Ok(self.expression.push(Step::Call(function, [given[0], given[given.len() - 1]])))
    }

    fn atom(&mut self) -> Result<Id> {
        self.rest = self.rest.trim_start();
        let start = self.rest;
        if self.take(&["{"]) {
            let first = self.list()?;
            self.braces(first)
        } else if self.take(&["("]) {
            let sum = self.sum()?;
            self.close(")").map(|()| sum)
        } else if start.starts_with(|c: char| c.is_ascii_digit()) {
            self.number(false)
        } else if start.starts_with(UPS) || start.starts_with(STARS) || is_downs(self.word()) {
            self.rest = start;
            self.up_star()
        } else if start.len() > self.rest.len() {
            self.name(start)
        } else {
            self.expected("a value")
        }
    }

    /// A number, and the infinitesimal that is printed right after it.
    fn number(&mut self, is_negative: bool) -> Result<Id> {
        let start = self.rest;
        let is_digit = |c: char| c.is_ascii_digit();
        self.take_while(is_digit);
        if self.take(&["/"]) {
            self.rest = self.rest.trim_start();
        } else if let Some(decimals) =
            self.rest.strip_prefix('.').filter(|rest| rest.starts_with(is_digit))
        {
            self.rest = decimals;
        }
        self.take_while(is_digit);
        let number = match start[..start.len() - self.rest.len()].parse::<crate::Dyadic>() {
            Ok(number) => {
                if is_negative {
                    -number
                } else {
                    number
                }
            }
            Err(error) => return self.error(start, error.to_string()),
        };
        let number = self.expression.push(Step::Number(number));
        let is_followed = self.rest.starts_with(UPS)
            || self.rest.starts_with(STARS)
            || ["v", "Tiny", "Miny", "Pow"].iter().any(|word| self.rest.starts_with(word));
        if !is_followed {
            return Ok(number);
        }
        let infinitesimal = self.nested(Self::atom)?;
        Ok(self.expression.push(Step::Sum([number, infinitesimal])))
    }

    fn up_star(&mut self) -> Result<Id> {
        let arrows = self.take_while(|c| c == 'v' || UPS.contains(&c));
        let steps = arrows.chars().map(|arrow| match arrow {
            '^' | '↑' => 1,
            '⇑' => 2,
            '⇓' => -2,
            _ => -1,
        });
        let mut ups: i64 = steps.sum();
        if arrows.chars().count() == 1 {
            ups *= self.count()?;
        }
        let start = self.rest;
        let mut star = 0;
        if let Some(rest) = start.strip_prefix(STARS) {
            self.rest = rest;
            star = self.count()?;
        }
        let most = i64::from(UpStar::MOST);
        if ups.abs() > most || !(0..=most).contains(&star) {
            return self.error(start, format!("ups and nimbers run from 0 to {most}"));
        }
        Ok(self.expression.push(Step::UpStar(UpStar { ups: ups as i32, star: star as u32 })))
    }

    /// The integer after an arrow or a star, as in `^3` or `^(-3)`; or else 1.
    fn count(&mut self) -> Result<i64> {
        let is_bracketed = self.rest.starts_with('(') && self.take(&["("]);
        let sign = if is_bracketed && self.take(&["-"]) { -1 } else { 1 };
        let digits = self.take_while(|c| c.is_ascii_digit());
        if is_bracketed {
            if digits.is_empty() {
                return self.expected("an integer");
            }
            self.close(")")?;
        }
        Ok(if digits.is_empty() { 1 } else { sign * i64::from(digits.parse().unwrap_or(i32::MAX)) })
    }

    /// The rest of a game in braces. The longest run of bars parts Left's options from Right's.
    fn braces(&mut self, first: Vec<Id>) -> Result<Id> {
        if !self.rest.trim_start().starts_with('|') {
            return self.expected("| or a comma");
        }
        // The lists that wait for their right-hand sides, behind ever shorter runs.
        let (mut waiting, mut last): (Vec<(Vec<Id>, usize)>, _) = (Vec::new(), first);
        loop {
            self.rest = self.rest.trim_start();
            let start = self.rest;
            let bars = self.take_while(|c| c == '|').len();
            while let Some((lefts, before)) = waiting.pop_if(|(_, run)| bars == 0 || *run <= bars) {
                if before == bars {
                    return self
                        .error(start, "these bars are ambiguous; write {3||2|1} or {3|2||1}");
                }
                last = vec![self.expression.push(Step::Game(Box::new([lefts, last])))];
            }
            if bars == 0 {
                return self.close("}").map(|()| last[0]);
            }
            waiting.push((last, bars));
            last = self.list()?;
        }
    }

    /// A function, a defined name or one of the caller's, whose first word has just been passed.
    fn name(&mut self, start: &'a str) -> Result<Id> {
        let word = &start[..start.len() - self.rest.len()];
        if let Some(&id) = self.defined.get(word) {
            return Ok(id);
        }
        let is_called = self.rest.trim_start().starts_with('(');
        if is_called && let Some(function) = function(word) {
            return self.call(function, Vec::new(), start);
        }
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        let (name, after) =
            start.split_at(start.chars().take(MAX_NAME).take_while(|&c| is_in_name(c)).count());
        let mut found = None;
        if let Some(inside) = after.trim_start().strip_prefix('(') {
            let Some((argument, rest)) = split_at_close(inside) else {
                return self.error(after, "this ( has no )");
            };
            found = (self.names)(name, Some(argument.trim().trim_matches(['"', '\''])));
            found.iter().for_each(|_| self.rest = rest);
        }
        match found.or_else(|| (self.names)(word, None)) {
            Some(Ok(index)) => Ok(self.expression.push(Step::Given(index))),
            Some(Err(message)) => self.error(start, message),
            None => self.unknown(start),
        }
    }

    fn unknown<T>(&self, start: &str) -> Result<T> {
        let name: String =
            start[..start.len() - self.rest.len()].trim().chars().take(MAX_NAME).collect();
        let functions = FUNCTIONS.map(|function| function.name).join(", ");
        self.error(start, format!("{name:?} is not a known name; the functions are {functions}"))
    }
}

/// The text before and after the bracket that closes one already open.
fn split_at_close(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    text.split_once(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth < 0
    })
}

const UPS: [char; 5] = ['^', '↑', '↓', '⇑', '⇓'];
const STARS: [char; 2] = ['*', '∗'];

fn function(name: &str) -> Option<&'static Function> {
    FUNCTIONS.iter().find(|function| function.name.eq_ignore_ascii_case(name))
}

/// Whether a word is such as `v`, `vv` or `v3`.
fn is_downs(word: &str) -> bool {
    word.strip_prefix('v').is_some_and(|rest| {
        rest.bytes().all(|byte| byte == b'v') || rest.bytes().all(|byte| byte.is_ascii_digit())
    })
}
