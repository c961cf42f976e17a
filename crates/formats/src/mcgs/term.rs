//! The games of an MCGS file: boards, rows of pins, and basic values.

use std::fmt::Write;

use pspace_rules::{Board, MAX_CELLS, Position, Setup};
use pspace_values::Dyadic;

use super::MoveNotation;
use crate::error::{Result, excerpt};
use crate::subject::Terms;
use crate::{Cause, ReadError, Reader, board, expression, inline};

/// Each section of basic values, and an example of one.
const BASIC_VALUES: [(&str, &str); 5] = [
    ("integer_game", "-3"),
    ("dyadic_rational", "5/4"),
    ("switch_game", "(2, -1/2)"),
    ("up_star", "(-2 *)"),
    ("nimber", "4"),
];

pub(super) struct Section {
    name: String,
    is_impartial: bool,
}

impl Section {
    pub fn new(title: &str) -> Section {
        let title = title.trim().to_lowercase();
        let partisan = title.strip_prefix("impartial").map(str::trim_start);
        Section { name: partisan.unwrap_or(&title).to_owned(), is_impartial: partisan.is_some() }
    }
}

/// A sum that is being read.
#[derive(Default)]
pub(super) struct Sum {
    pub terms: Terms,
    pub about: About,
}

/// What commands need to know of a sum.
#[derive(Default)]
pub(super) struct About {
    /// The terms as they were written.
    pub text: String,
    pub notation: MoveNotation,
    pub has_partisan_term: bool,
    /// Whether a term is a value that MCGS plays in a form of its own.
    pub has_basic_value: bool,
}

impl Sum {
    pub fn add(&mut self, reader: &Reader, section: &Section, text: &str) -> Result<()> {
        let (name, about) = (section.name.as_str(), &mut self.about);
        let prefix = if section.is_impartial { "impartial " } else { "" };
        write!(about.text, "[{prefix}{name}] ({}) ", text.trim()).expect("a string takes any text");
        about
            .notation
            .add_term(name.ends_with("_1xn") || ["elephants", "toppling_dominoes"].contains(&name));
        let Some((_, example)) = BASIC_VALUES.iter().find(|(basic, _)| *basic == name) else {
            let position = position(reader, name, text)?;
            let position = if section.is_impartial { position.impartial() } else { position };
            about.has_partisan_term |= !position.game().is_impartial();
            return self.terms.push(position);
        };
        if name != "nimber" {
            (about.has_partisan_term, about.has_basic_value) = (true, true);
            if section.is_impartial {
                return Err(Cause::Unsupported(format!(
                    "[impartial {name}] depends on how MCGS writes the value, and pspace keeps only \
                     the value"
                ))
                .into());
            }
        }
        let value = basic_value(name, text).ok_or_else(|| {
            ReadError::syntax(format!("{} is no {name}; write it as in {example}", excerpt(text)))
        })?;
        expression::add_value(&mut self.terms, &value)
    }
}

fn position(reader: &Reader, section: &str, text: &str) -> Result<Position> {
    let name = section.trim_end_matches("_1xn");
    if reader.games.find(name).is_none() {
        let message =
            format!("the section {} is not supported: pspace lacks that game", excerpt(section));
        return Err(Cause::Unsupported(message).into());
    }
    let game = reader.named_game(name)?;
    let setup = if name == "kayles" {
        let pins =
            inline::number(text.trim()).filter(|&pins| pins <= MAX_CELLS).ok_or_else(|| {
                ReadError::syntax(format!(
                    "{} is no number of pins up to {MAX_CELLS}",
                    excerpt(text)
                ))
            })?;
        Setup::empty(Board::graph(pins, (1..pins).map(|pin| (pin - 1, pin)))?)
    } else {
        board::read_line(game.board_kind(), text)?
    };
    Ok(Position::new(game, setup)?)
}

/// The value in the notation of expressions.
fn basic_value(section: &str, text: &str) -> Option<String> {
    let joined = text.split('/').map(str::trim).collect::<Vec<_>>().join("/");
    let items: Vec<_> = joined.split([' ', '\t', ',']).filter(|item| !item.is_empty()).collect();
    let fraction = |item: &str| item.parse::<Dyadic>().ok();
    let integer = |item: &str| item.parse::<i64>().ok();
    Some(match (section, &items[..]) {
        ("integer_game", [n]) => integer(n)?.to_string(),
        ("dyadic_rational", [x]) => fraction(x)?.to_string(),
        ("switch_game", [left, right]) => format!("{{{}|{}}}", fraction(left)?, fraction(right)?),
        ("up_star", ["*"]) => "*".into(),
        ("up_star", [n]) => format!("^({})", integer(n)?),
        ("up_star", [n, "*"] | ["*", n]) => format!("^({})*", integer(n)?),
        ("nimber", [n]) => format!("*({})", integer(n)?),
        _ => return None,
    })
}
