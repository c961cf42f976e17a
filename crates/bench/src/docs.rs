//! Puts a report between its table's markers in a page of the docs.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

/// Fails if the page could not take the table, so that a long run is not wasted.
pub fn check(page: &Path, table: &str) -> Result<()> {
    spliced(&read(page)?, table, "").map(drop)
}

pub fn rewrite(page: &Path, table: &str, report: &str) -> Result<()> {
    let text = spliced(&read(page)?, table, report)?;
    fs::write(page, text).with_context(|| format!("cannot write {}", page.display()))
}

fn read(page: &Path) -> Result<String> {
    fs::read_to_string(page).with_context(|| format!("cannot read {}", page.display()))
}

fn spliced(text: &str, table: &str, report: &str) -> Result<String> {
    let [start, end] = ["start", "end"].map(|edge| format!("<!-- {table}:{edge} -->"));
    let parts =
        text.split_once(&start).and_then(|(before, rest)| Some((before, rest.split_once(&end)?.1)));
    let (before, after) =
        parts.with_context(|| format!("the page needs {start} and then {end}"))?;
    Ok(format!("{before}{start}\n{report}{end}{after}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_text_between_the_markers_changes() {
        let page = |inside| format!("a\n<!-- t:start -->\n{inside}<!-- t:end -->\nb\n");
        assert_eq!(spliced(&page("old\n"), "t", "new\n").unwrap(), page("new\n"));
        assert!(spliced(&page(""), "other", "new\n").is_err());
    }
}
