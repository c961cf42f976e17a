//! Families by size: `path:1..40` and `2x1..12` stand for each of their members in turn.

use std::iter::once;
use std::ops::RangeInclusive;

use pspace_rules::MAX_CELLS;

use crate::ReadError;
use crate::error::{Result, excerpt};

const MAX_RANGES: usize = 8;

type Members = Box<dyn Iterator<Item = String> + Send>;

/// The text of each member, with the last range running fastest; `None` if `text` has no range.
pub(crate) fn members(text: &str) -> Result<Option<Members>> {
    let (mut members, mut rest, mut ranges): (Members, _, _) =
        (Box::new(once(String::new())), text, 0);
    while let Some((before, range, after)) = first_range(rest) {
        ranges += 1;
        if range.is_empty() || *range.end() > MAX_CELLS || ranges > MAX_RANGES {
            return Err(ReadError::syntax(format!(
                "{} must have at most {MAX_RANGES} ranges, each running upwards to at most {MAX_CELLS}",
                excerpt(text)
            )));
        }
        let before = before.to_owned();
        members = Box::new(members.flat_map(move |start| {
            let start = start + &before;
            range.clone().map(move |number| format!("{start}{number}"))
        }));
        rest = after;
    }
    let end = rest.to_owned();
    Ok((ranges > 0).then(|| Box::new(members.map(move |start| start + &end)) as Members))
}

fn first_range(text: &str) -> Option<(&str, RangeInclusive<usize>, &str)> {
    text.match_indices("..").find_map(|(at, dots)| {
        let (start, end) = (&text[..at], &text[at + dots.len()..]);
        let before = start.trim_end_matches(|c: char| c.is_ascii_digit());
        let after = end.trim_start_matches(|c: char| c.is_ascii_digit());
        let [from, to] = [&start[before.len()..], &end[..end.len() - after.len()]];
        Some((before, crate::inline::number(from)?..=crate::inline::number(to)?, after))
    })
}
