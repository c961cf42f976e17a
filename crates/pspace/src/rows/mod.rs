//! A case's row: for people, as JSON, or as CSV.
//!
//! JSON is the one definition of a row. CSV, filters and summaries all read their [`Fields`] off it.

mod fields;
mod reports;
mod status;

use std::fmt::Display;

pub(crate) use fields::{Fields, csv_line};
use serde::Serialize;
pub use status::{Status, Tally};

use crate::formats::{Case, Format, Place, Subject};
use crate::rules::Position;

/// A case that is longer than this is not echoed in JSON, or for people.
const MAX_ECHO: [usize; 2] = [10_000, 100];

/// What a command says about one case.
pub trait Report: Serialize + Display {
    /// Its keys, as the columns of a table. A dot leads into an object.
    const COLUMNS: &[&str];
    /// The columns that a summary counts by: the first of these that a row has.
    const SUMMED_UP_BY: &[&str] = &[];
    /// Whether its JSON is a position file.
    const IS_POSITION: bool = false;

    /// How it turned out.
    fn status(&self) -> Status;

    /// What people are shown in a run of many cases, if it fits on one line.
    fn one_line(&self) -> Option<String> {
        None
    }

    /// The board that people are shown after the report on a lone case, if it is small.
    fn board(&self, _case: &Case) -> Option<Position> {
        None
    }

    /// What people are told when the row itself goes to a file or a pipe.
    fn remark(&self) -> Option<String> {
        None
    }

    /// Its position, as a file of another program.
    fn export(&self, _format: Format) -> Result<String, String> {
        Err("a result is no formula; write it as .json, .csv or .txt".into())
    }
}

/// How rows are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// As sentences.
    People,
    /// An object a line.
    Json,
    /// As a table with a header.
    Csv,
    /// One formula, for other solvers.
    Export(Format),
}

/// All the columns of a command's rows.
pub fn columns<R: Report>() -> Vec<&'static str> {
    let sizes: &[_] = if R::IS_POSITION { &[] } else { &["vertices", "edges", "degree"] };
    [&["line", "input"], sizes, R::COLUMNS, &["stopped", "error"]].concat()
}

/// A row's keys, after those that say which case it is about.
#[derive(Serialize)]
struct Labelled<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<&'a str>,
    #[serde(flatten)]
    sizes: Option<Sizes>,
    #[serde(flatten)]
    keys: T,
}

/// The board's, for conjectures to refer to.
#[derive(Serialize)]
struct Sizes {
    vertices: usize,
    edges: usize,
    /// The greatest.
    degree: usize,
}

impl Sizes {
    /// Those of the only position that the case mentions.
    fn of(subject: &Subject) -> Option<Sizes> {
        let [position] = subject.positions() else { return None };
        let board = Some(position.board()).filter(|board| board.layout().is_graph())?;
        let degree = board.cells().map(|cell| board.neighbours(cell).len()).max().unwrap_or(0);
        Some(Sizes { vertices: board.cells().len(), edges: board.edge_count(), degree })
    }
}

/// The row as one line of JSON.
pub fn json<R: Report>(case: &Case, report: &R) -> String {
    // A position file that echoed its source would double with each pass.
    let is_echoed =
        |text: &&str| text.len() <= MAX_ECHO[0] && !(R::IS_POSITION && text.contains('"'));
    let input = case.text.as_deref().filter(is_echoed);
    let sizes = Sizes::of(&case.subject).filter(|_| !R::IS_POSITION);
    to_json(&Labelled { line: case.place.line, input, sizes, keys: report })
}

pub(crate) fn json_of_error(place: &Place, error: &str) -> String {
    #[derive(Serialize)]
    struct Refusal<'a> {
        error: &'a str,
    }
    let input = place.member.as_deref();
    to_json(&Labelled { line: place.line, input, sizes: None, keys: Refusal { error } })
}

pub(crate) fn for_people(case: &Case, report: &impl Report, is_quiet: bool) -> String {
    let text =
        case.text.as_deref().filter(|text| text.len() <= MAX_ECHO[1] && !text.contains('\n'));
    let label = match (case.place.line, text, &case.place.member) {
        (Some(line), Some(text), _) => format!("line {line}, {text}:"),
        (Some(line), ..) => format!("line {line}:"),
        (.., Some(member)) => format!("{member}:"),
        _ => {
            let board =
                report.board(case).filter(|_| !is_quiet).as_ref().and_then(crate::small_board);
            return board
                .map_or_else(|| report.to_string(), |board| format!("{report}\n\n{board}"));
        }
    };
    match report.one_line() {
        Some(line) => format!("{label} {line}"),
        None => format!("{label}\n{report}\n"),
    }
}

/// Any result as one line of JSON.
pub fn to_json(value: &impl Serialize) -> String {
    let mut text = Vec::with_capacity(512);
    serde_json::to_writer(&mut text, value).expect("results have only strings as keys");
    String::from_utf8(text).expect("JSON is text")
}
