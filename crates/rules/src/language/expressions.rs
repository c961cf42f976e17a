//! Reads sets of cells, directions and numbers.

use super::syntax::{Compass, Kinds, MAX_TOKENS, Number, Set, Ways};
use super::words::{Result, Words};
use crate::Player;
use crate::geometry::DIRECTIONS;

const FUNCTIONS: [&str; 9] =
    ["neighbours", "neighbors", "step", "ray", "end", "group", "opposite", "count", "tokens"];

#[derive(Clone)]
pub enum Term {
    Set(Set),
    Ways(Ways),
    Number(Number),
}

/// The names that can be used at one point of a move.
pub struct Scope {
    names: Vec<(String, Term)>,
    /// Every direction that has been named.
    pub compass: Compass,
    pub has_tokens: bool,
}

impl Scope {
    pub fn new(player: Player) -> Scope {
        let sets = [
            ("free", Kinds::FREE),
            ("blocked", Kinds::BLOCKED),
            ("stones", Kinds::STONES),
            ("tall", Kinds::TALL),
            ("all", Kinds::ALL),
            ("own", Kinds::of_player(player)),
            ("enemy", Kinds::of_player(!player)),
            ("left", Kinds::of_player(Player::Left)),
            ("right", Kinds::of_player(Player::Right)),
        ];
        let ways = [
            ("sides", Compass::SIDES.0),
            ("diagonals", 0xaa),
            ("compass", 0xff),
            ("forward", [1, 16][player]),
        ];
        let ways =
            ways.into_iter().chain((0..).zip(DIRECTIONS).map(|(way, name)| (name, 1 << way)));
        let names =
            sets.into_iter().map(|(name, kinds)| (name.to_owned(), Term::Set(Set::Holding(kinds))));
        let names = names.chain(
            ways.map(|(name, bits)| (name.to_owned(), Term::Ways(Ways::Fixed(Compass(bits))))),
        );
        Scope { names: names.collect(), compass: Compass::default(), has_tokens: false }
    }

    fn known(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|(name, _)| name.as_str()).chain(FUNCTIONS)
    }

    /// Takes a name that is not in use.
    pub fn fresh_name(&self, words: &mut Words) -> Result<String> {
        if !words.peek().starts_with(char::is_alphabetic) {
            return words.unexpected("a name", std::iter::empty());
        } else if self.known().any(|name| name == words.peek()) {
            return words
                .fail(format!("`{}` has a meaning already; choose another name", words.peek()));
        }
        Ok(words.take())
    }

    pub fn define(&mut self, name: String, term: Term) {
        self.names.push((name, term));
    }

    pub fn set(&mut self, words: &mut Words) -> Result<Set> {
        let start = words.next;
        if let Term::Set(set) = self.term(words)? {
            Ok(set)
        } else {
            words.fail_at(start, "this must be a set of cells")
        }
    }

    pub fn number(&mut self, words: &mut Words) -> Result<Number> {
        let start = words.next;
        if let Term::Number(number) = self.term(words)? {
            Ok(number)
        } else {
            words.fail_at(start, "this must be a number; count(...) counts a set")
        }
    }

    fn ways(&mut self, words: &mut Words) -> Result<Ways> {
        let start = words.next;
        if let Term::Ways(ways) = self.term(words)? {
            Ok(ways)
        } else {
            words.fail_at(start, "this must be a direction, such as east or sides")
        }
    }

    pub fn term(&mut self, words: &mut Words) -> Result<Term> {
        self.chain(words, &["|", "-", "+"], |scope, words| scope.chain(words, &["&"], Scope::atom))
    }

    fn chain(
        &mut self,
        words: &mut Words,
        signs: &[&str],
        operand: fn(&mut Scope, &mut Words) -> Result<Term>,
    ) -> Result<Term> {
        let mut whole = operand(self, words)?;
        while signs.contains(&words.peek()) {
            let (place, sign) = (words.next, words.take());
            whole = match (whole, sign.as_str(), operand(self, words)?) {
                (Term::Set(Set::Holding(a)), "&", Term::Set(Set::Holding(b))) => {
                    Term::Set(Set::Holding(a & b))
                }
                (Term::Set(Set::Holding(a)), "|", Term::Set(Set::Holding(b))) => {
                    Term::Set(Set::Holding(a | b))
                }
                (Term::Set(Set::Holding(a)), "-", Term::Set(Set::Holding(b))) => {
                    Term::Set(Set::Holding(a & !b))
                }
                // A kernel forgets walls that cannot matter, so it must say which contents stay.
                (Term::Set(a), "-", Term::Set(Set::Holding(b))) => {
                    Term::Set(Set::And(a.into(), Set::Holding(!b).into()))
                }
                (Term::Set(a), "&", Term::Set(b)) => Term::Set(Set::And(a.into(), b.into())),
                (Term::Set(a), "|", Term::Set(b)) => Term::Set(Set::Or(a.into(), b.into())),
                (Term::Set(a), "-", Term::Set(b)) => Term::Set(Set::Minus(a.into(), b.into())),
                (Term::Ways(Ways::Fixed(a)), "|", Term::Ways(Ways::Fixed(b))) => {
                    Term::Ways(Ways::Fixed(Compass(a.0 | b.0)))
                }
                (Term::Number(a), "+" | "-", Term::Number(b)) => {
                    Term::Number(Number::Sum(a.into(), if sign == "+" { 1 } else { -1 }, b.into()))
                }
                _ => return words.fail_at(
                    place,
                    "sets are joined by &, | and -, numbers by + and -, and fixed directions by |",
                ),
            };
        }
        Ok(whole)
    }

    fn atom(&mut self, words: &mut Words) -> Result<Term> {
        if words.accept("(") {
            let term = self.term(words)?;
            return words.one_of(&[")"]).map(|_| term);
        } else if words.peek().starts_with(|first: char| first.is_ascii_digit()) {
            let Ok(number @ ..=MAX_TOKENS) = words.peek().parse() else {
                return words.fail(format!("a number runs from 0 to {MAX_TOKENS}"));
            };
            words.take();
            return Ok(Term::Number(Number::Constant(number)));
        } else if let Some((_, term)) = self.names.iter().find(|(name, _)| name == words.peek()) {
            self.has_tokens |= words.take() == "tall";
            self.compass.0 |=
                if let Term::Ways(Ways::Fixed(compass)) = term { compass.0 } else { 0 };
            return Ok(term.clone());
        } else if !FUNCTIONS.contains(&words.peek()) {
            return words.unexpected("a set, a direction or a number", self.known());
        }
        let function = words.take();
        words.one_of(&["("])?;
        let term = self.call(&function, words)?;
        words.one_of(&[")"]).map(|_| term)
    }

    fn call(&mut self, function: &str, words: &mut Words) -> Result<Term> {
        if function == "opposite" {
            return Ok(Term::Ways(match self.ways(words)? {
                Ways::Fixed(compass) => Ways::Fixed(compass.opposite()),
                Ways::Picked(index, is_opposite) => Ways::Picked(index, !is_opposite),
            }));
        }
        let from = self.set(words)?;
        self.has_tokens |= function == "tokens";
        Ok(Term::Set(match function {
            "count" => return Ok(Term::Number(Number::Count(from))),
            "tokens" => return Ok(Term::Number(Number::Tokens(from))),
            "neighbours" | "neighbors" => Set::Neighbours(from.into()),
            "group" => {
                Set::Group(from.into(), words.one_of(&[","]).and_then(|_| self.set(words))?.into())
            }
            "step" => Set::Step(from.into(), words.one_of(&[","]).and_then(|_| self.ways(words))?),
            _ => {
                let ways = words.one_of(&[","]).and_then(|_| self.ways(words))?;
                let mut through = vec![words.one_of(&[","]).and_then(|_| self.set(words))?];
                while words.accept(",") {
                    through.push(self.set(words)?);
                }
                if function == "ray" {
                    Set::Ray(from.into(), ways, through)
                } else {
                    Set::End(from.into(), ways, through)
                }
            }
        }))
    }
}
