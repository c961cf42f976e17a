//! How rows are laid out in a result file, so that it says what made it and can be resumed.
//!
//! Each row ends with its [`Checkpoint`], and the first also holds the [`Origin`].

use super::checkpoint::Checkpoint;
use super::origin::Origin;
use crate::rows::{Fields, Style, csv_line, to_json};

pub const CHECKPOINT: &str = "checkpoint";
pub const MADE_BY: &str = "made_by";

/// How the rows of one run are written.
pub struct Layout {
    /// Their style.
    pub style: Style,
    /// The columns of a table.
    pub columns: Vec<&'static str>,
    /// Present if the rows go to a file.
    pub origin: Option<Origin>,
}

impl Layout {
    /// The names in a CSV header.
    pub(super) fn all_columns(&self) -> Vec<&'static str> {
        let own = self.origin.iter().flat_map(|_| [CHECKPOINT, MADE_BY]);
        self.columns.iter().copied().chain(own).collect()
    }

    /// What comes before the first row.
    pub(super) fn header(&self) -> String {
        match (self.style, &self.origin) {
            (Style::Csv, _) => csv_line(self.all_columns()) + "\n",
            (Style::People, Some(origin)) => format!("# made by pspace: {}\n", to_json(origin)),
            _ => String::new(),
        }
    }

    /// Adds a row, with what a file needs beside it, and its line ending.
    pub(super) fn append(&self, text: &mut String, row: &str, at: Checkpoint, is_first: bool) {
        let made_by = self.origin.as_ref().filter(|_| is_first).map(to_json);
        text.push_str(&match (self.style, made_by) {
            (Style::People, _) => format!("{row}\n"),
            (Style::Export(_), _) => row.into(),
            _ if self.origin.is_none() => format!("{row}\n"),
            (Style::Csv, None) => format!("{row},{at},\n"),
            (Style::Csv, Some(origin)) => format!("{row},{at},{}\n", csv_line([origin])),
            (Style::Json, origin) => {
                let origin =
                    origin.map(|origin| format!("\"{MADE_BY}\":{origin},")).unwrap_or_default();
                format!("{{{origin}{},\"{CHECKPOINT}\":\"{at}\"}}\n", &row[1..row.len() - 1])
            }
        });
    }

    /// What every result file of this layout starts with.
    pub(super) fn opening(&self) -> String {
        if self.style == Style::Json { format!("{{\"{MADE_BY}\":") } else { self.header() }
    }

    pub(super) fn fields<'a>(&self, line: &'a str) -> Option<Fields<'a>> {
        match self.style {
            Style::Csv => Fields::of_csv(&self.all_columns(), line),
            _ => Fields::of_json(line),
        }
    }
}
