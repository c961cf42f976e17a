//! Lets arguments begin with a minus sign.

use std::convert::Infallible;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{OsStringValueParser, TypedValueParser};

use crate::values::{Dyadic, ValueError};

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
