//! Reads the values of options, as users write them. An error says what to write instead.

use std::time::Duration;

use crate::formats::Format;
use crate::rules::Player;
use crate::solve::Pruning;

/// A player.
pub fn player(text: &str) -> Result<Player, &'static str> {
    Player::from_word(text).ok_or(
        "give left (or blue, black, true, even, vertical) or right (red, white, false, odd, \
         horizontal)",
    )
}

/// A file format.
pub fn format(text: &str) -> Result<Format, String> {
    Format::from_name(text).ok_or_else(|| format!("the formats are {}", Format::choices()))
}

/// A time limit.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let seconds = seconds.ok_or("give a number of seconds above 0, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// A number of threads.
pub fn threads(text: &str) -> Result<usize, &'static str> {
    let count = text.parse().ok().filter(|count| (1..=4096).contains(count));
    count.ok_or("give a whole number from 1 to 4096")
}

/// The size up to which a reduction is tried on every position.
pub fn survey_size(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&size| size <= 6).ok_or("give a whole number from 0 to 6")
}

/// A size with its unit, in powers of 1024.
pub fn bytes(text: &str) -> Result<u64, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    let enough = bytes.filter(|&bytes| bytes >= 1 << 20);
    enough.ok_or("give a size of at least 1M with its unit, such as 512M or 4G")
}

/// A pruning.
pub fn pruning(text: &str) -> Result<Pruning, String> {
    let found = Pruning::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(text));
    found.ok_or_else(|| format!("the prunings are {}", pruning_names()))
}

/// The names of all prunings.
pub fn pruning_names() -> String {
    Pruning::ALL.map(Pruning::name).join(", ")
}
