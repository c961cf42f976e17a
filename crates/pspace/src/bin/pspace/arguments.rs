//! Reads the values of arguments.

use std::convert::Infallible;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{OsStringValueParser, TypedValueParser};
use pspace::formats::Format;
use pspace::rules::Player;
use pspace::solve::Pruning;
use pspace::values::{Dyadic, ValueError};

/// No argument can hold this character, so it is never mistaken for the user's own.
const SHIELD: char = '\0';

/// Hides the minus sign of a board such as `-8 0 8`, or of a value, from clap.
/// Letting clap accept any hyphen would instead make a position of every mistyped option.
pub fn shield(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if text.strip_prefix('-').is_some_and(is_negated) => {
            format!("{SHIELD}{text}").into()
        }
        _ => argument,
    }
}

/// Whether a minus sign before `text` belongs to a board or a value. No option starts with `v`.
fn is_negated(text: &str) -> bool {
    let name = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '-');
    let is_call = !text.starts_with('-') && name.starts_with('(');
    is_call || text.starts_with(|c: char| c == 'v' || !c.is_ascii_alphabetic() && c != '-')
}

/// The text that the user typed.
pub fn unshielded(text: &str) -> &str {
    text.trim_start_matches(SHIELD)
}

pub fn path() -> impl TypedValueParser<Value = PathBuf> {
    OsStringValueParser::new().map(|path| {
        path.to_str().map(unshielded).map_or_else(|| PathBuf::from(&path), PathBuf::from)
    })
}

pub fn text(text: &str) -> Result<String, Infallible> {
    Ok(unshielded(text).to_owned())
}

pub fn number(text: &str) -> Result<Dyadic, ValueError> {
    unshielded(text).parse()
}

pub fn player(text: &str) -> Result<Player, &'static str> {
    Player::from_word(text).ok_or(
        "give left (or blue, black, true, even, vertical) or right (red, white, false, odd, \
         horizontal)",
    )
}

pub fn format(text: &str) -> Result<Format, String> {
    Format::from_name(text).ok_or_else(|| format!("the formats are {}", Format::choices()))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let seconds = seconds.ok_or("give a number of seconds above 0, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

pub fn threads(text: &str) -> Result<usize, &'static str> {
    let count = text.parse().ok().filter(|count| (1..=4096).contains(count));
    count.ok_or("give a whole number from 1 to 4096")
}

pub fn bytes(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    let enough = bytes.filter(|&bytes| bytes >= 1 << 20);
    enough.ok_or("give a size of at least 1M with its unit, such as 512M or 4G")
}

pub fn pruning(text: &str) -> Result<Pruning, String> {
    let found = Pruning::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(text));
    found.ok_or_else(|| format!("the prunings are {}", pruning_names()))
}

pub fn pruning_names() -> String {
    Pruning::ALL.map(Pruning::name).join(", ")
}
