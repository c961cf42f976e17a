//! A row as the cells of a table.

use std::borrow::Cow;
use std::collections::HashMap;

use serde_json::value::RawValue;

use crate::rows::Status;

/// The columns that hold the user's own text, or names taken from it.
const USERS_TEXT: [&str; 7] = ["input", "move", "moves", "error", "options", "expected", "example"];

/// A row's cells by name.
pub enum Fields<'a> {
    Json(HashMap<&'a str, &'a RawValue>),
    Csv(HashMap<&'a str, String>),
}

impl<'a> Fields<'a> {
    pub fn of_json(row: &'a str) -> Option<Fields<'a>> {
        serde_json::from_str(row).ok().map(Fields::Json)
    }

    pub fn of_csv(columns: &[&'a str], row: &str) -> Option<Fields<'a>> {
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .buffer_capacity(1 << 10)
            .from_reader(row.as_bytes());
        let record =
            reader.records().next()?.ok().filter(|record| record.len() == columns.len())?;
        let cells = columns.iter().zip(&record).filter(|(_, cell)| !cell.is_empty());
        Some(Fields::Csv(
            cells.map(|(&name, cell)| (name, cell.trim_start_matches('\'').into())).collect(),
        ))
    }

    /// The text of a cell, unless it is missing or null. A list of names has spaces between them.
    pub fn get(&self, column: &str) -> Option<Cow<'_, str>> {
        let keys = match self {
            Fields::Json(keys) => keys,
            Fields::Csv(cells) => return cells.get(column).map(Cow::from),
        };
        if let Some((outer, inner)) = column.split_once('.') {
            return Some(Fields::of_json(keys.get(outer)?.get())?.get(inner)?.into_owned().into());
        }
        let json = keys.get(column)?.get();
        Some(match json.as_bytes()[0] {
            b'n' => return None,
            b'"' if !json.contains('\\') => json.trim_matches('"').into(),
            b'"' => serde_json::from_str::<String>(json).ok()?.into(),
            b'[' => serde_json::from_str::<Vec<String>>(json)
                .map_or(json.into(), |names| names.join(" ").into()),
            _ => json.into(),
        })
    }

    /// Fails if the row has no such key. A condition or a count on it would mislead.
    pub fn require(&self, column: &str) -> Result<(), String> {
        let key = column.split('.').next().unwrap_or(column);
        match self {
            Fields::Json(keys)
                if !keys.contains_key(key) && !["stopped", "error"].contains(&key) =>
            {
                Err(format!("this row has no column {column}; --json shows those that it has"))
            }
            _ => Ok(()),
        }
    }

    pub fn status(&self) -> Status {
        let agrees = self.get("agrees").map(|agrees| agrees == "true");
        self.get("error")
            .map_or_else(|| Status::of(agrees, self.get("stopped").is_some()), |_| Status::BadInput)
    }

    /// One line of CSV, without its ending.
    pub fn csv(&self, columns: &[&str]) -> String {
        csv_line(columns.iter().map(|column| {
            let cell = self.get(column).unwrap_or_default();
            // A spreadsheet would take such a cell for a formula.
            let is_unsafe = cell.starts_with(['=', '+', '-', '@'])
                && column.split('.').any(|part| USERS_TEXT.contains(&part));
            if is_unsafe || cell.contains(char::is_control) {
                format!(
                    "{}{}",
                    if is_unsafe { "'" } else { "" },
                    cell.replace(char::is_control, " ").trim_start()
                )
                .into()
            } else {
                cell
            }
        }))
    }
}

/// The cells as one line of CSV, without its ending.
pub fn csv_line(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(1 << 9).from_writer(Vec::new());
    let written = cells.into_iter().try_for_each(|cell| writer.write_field(cell.as_ref()));
    written.and_then(|()| writer.write_record(None::<&[u8]>)).expect("a vector takes any bytes");
    let mut line = writer.into_inner().expect("a vector takes any bytes");
    line.pop();
    String::from_utf8(line).expect("the cells are text")
}
