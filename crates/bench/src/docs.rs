//! Rewrites the generated part of a docs page, which lies between two marker comments.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

const START: &str = "<!-- bench:start -->";
const END: &str = "<!-- bench:end -->";

/// Fails if `page` lacks the markers, which is better learnt before a long run than after it.
pub fn check(page: &Path) -> Result<()> {
    updated(page, "").map(drop)
}

/// Puts `report` between the markers of `page`.
pub fn rewrite(page: &Path, report: &str) -> Result<()> {
    fs::write(page, updated(page, report)?)
        .with_context(|| format!("cannot write {}", page.display()))
}

fn updated(page: &Path, report: &str) -> Result<String> {
    let text =
        fs::read_to_string(page).with_context(|| format!("cannot read {}", page.display()))?;
    splice(&text, report)
        .with_context(|| format!("{} needs {START} and then {END}", page.display()))
}

fn splice(text: &str, report: &str) -> Option<String> {
    let (before, rest) = text.split_once(START)?;
    let (_, after) = rest.split_once(END)?;
    Some(format!("{before}{START}\n\n{report}\n{END}{after}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_marked_part_changes() {
        let page = splice(&format!("a\n{START}old{END}\nb"), "new\n").unwrap();
        assert_eq!(page, format!("a\n{START}\n\nnew\n\n{END}\nb"));
        assert_eq!(splice(&page, "new\n").unwrap(), page);
        assert_eq!(splice(&format!("{END}{START}"), "new\n"), None);
    }
}
