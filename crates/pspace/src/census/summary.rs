//! `--summary`: how many rows have each value.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::rows::{Fields, Style, csv_line, to_json};

/// People are shown this many characters of a value.
const MAX_SHOWN: usize = 200;

/// What one row adds.
pub struct Entry {
    /// `None` if it is unknown.
    value: Option<String>,
    column: &'static str,
    example: String,
}

impl Entry {
    /// Counts the row by the first of `columns` that it has.
    pub fn new(row: &Fields, columns: &[&'static str]) -> Entry {
        let found =
            columns.iter().find_map(|&column| Some((column, row.get(column)?.into_owned())));
        let example = row.get("input").map(String::from);
        let example = example.or_else(|| Some(format!("line {}", row.get("line")?)));
        let column = found.as_ref().map_or(columns[0], |(column, _)| column);
        Entry { value: found.map(|(_, value)| value), column, example: example.unwrap_or_default() }
    }
}

/// How many rows have each entry.
#[derive(Default)]
pub struct Summary {
    /// For each value: its count, its place in the order of first appearance, and its first case.
    counts: HashMap<Option<String>, (u64, usize, String)>,
    column: Option<&'static str>,
}

impl Summary {
    pub(super) fn add(&mut self, Entry { value, column, example }: Entry) {
        self.column = self.column.or(value.as_ref().map(|_| column));
        let place = self.counts.len();
        self.counts.entry(value).or_insert((0, place, example)).0 += 1;
    }

    /// A line for each value, the commonest first.
    pub fn text(self, style: Style) -> String {
        let column = self.column.unwrap_or("value").replace('.', "_");
        let mut counts: Vec<_> = self.counts.into_iter().collect();
        counts.sort_by_key(|&(_, (count, place, _))| (Reverse(count), place));
        let width =
            counts.iter().map(|(_, (.., example))| example.len()).max().unwrap_or(0).clamp(7, 24);
        let columns = [&column, "count", "example"];
        let header = match style {
            Style::People | Style::Export(_) => {
                Some(format!("{:>9}  {:width$}  {column}", "count", "example"))
            }
            Style::Json => None,
            Style::Csv => Some(csv_line(columns)),
        };
        let lines = counts.into_iter().map(|(value, (count, _, example))| {
            let [known, first] = [to_json(&value), to_json(&example)];
            let json = format!(r#"{{"{column}":{known},"count":{count},"example":{first}}}"#);
            match style {
                Style::Json => json,
                Style::Csv => Fields::of_json(&json).expect("it is an object").csv(&columns),
                Style::People | Style::Export(_) => {
                    let value = value.unwrap_or("(none)".into());
                    let cut = if value.chars().count() > MAX_SHOWN { "..." } else { "" };
                    format!("{count:>9}  {example:width$}  {value:.MAX_SHOWN$}{cut}")
                }
            }
        });
        header.into_iter().chain(lines).map(|line| line + "\n").collect()
    }
}
