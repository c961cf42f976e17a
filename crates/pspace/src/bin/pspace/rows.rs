//! The pipeline that commands share: cases in, one row for each out, in order.
//!
//! Making a row ([`render`]) depends on nothing but its case, and only [`run`] writes.

use std::fmt::Display;

use anyhow::Result;
use pspace::formats::Case;
use pspace::solve::Monitor;
use serde::Serialize;

use crate::input::{BadCase, Input};
use crate::output::{Origin, Output, Pipe, Sink};
use crate::progress::Progress;
use crate::status::{Status, Tally};
use crate::tell;

/// What a command says about one case.
pub trait Report: Serialize + Display {
    /// Whether its lines make sense joined into one, as they are in a file of many positions.
    const FITS_ONE_LINE: bool;

    fn status(&self) -> Status;
}

/// A case's result, ready to write.
struct Row {
    status: Status,
    /// For the destination, with its line ending.
    text: Option<String>,
    /// For standard error.
    complaint: Option<String>,
}

/// Writes the report on each case of `input`. `monitor` is the one that the searches count in.
pub fn run<R: Report>(
    input: &Input,
    output: &Output,
    monitor: &Monitor,
    report: impl Fn(&Case) -> R + Sync,
) -> Result<Status> {
    let cases = input.cases()?;
    let progress = Progress::start(!output.quiet && !input.is_typed(), monitor.clone());
    let sink = output.open(input.position(), progress.clone())?;
    let is_json = output.is_json();
    let rows = cases.map(|case| render(case, &report, is_json));
    let written = write(rows, output, &sink, &progress);
    progress.clear();
    let (tally, pipe) = written?;
    if tally.status() == Status::BadInput {
        sink.abandon();
    }
    if (tally.rows() == 0 || tally.rows() > 1 && !is_json) && pipe == Pipe::Open && !output.quiet {
        tell(tally.summary());
    }
    Ok(tally.status())
}

fn write(
    rows: impl Iterator<Item = Row>,
    output: &Output,
    sink: &Sink,
    progress: &Progress,
) -> Result<(Tally, Pipe)> {
    let (mut tally, mut origin) = (Tally::default(), output.origin());
    for Row { status, text, complaint } in rows {
        tally.add(status);
        progress.count_row();
        if let Some(complaint) = complaint {
            progress.suspend(|| tell(format_args!("error: {complaint}")));
        }
        let Some(mut text) = text else { continue };
        if let Some(origin) = origin.take() {
            text = with_origin(&text, &origin, output.is_json());
        }
        if sink.write(&text)? == Pipe::Closed {
            return Ok((tally, Pipe::Closed));
        }
    }
    Ok((tally, Pipe::Open))
}

/// In JSON the origin joins the first row, so that there is still one line for each position.
fn with_origin(row: &str, origin: &Origin, is_json: bool) -> String {
    if is_json {
        let keys = row.strip_suffix("}\n").expect("a JSON row is an object");
        format!("{keys},\"made_by\":{}}}\n", to_json(origin))
    } else {
        format!("# pspace {} {:?}\n{row}", origin.version, origin.arguments)
    }
}

/// A row's keys, after those that say which case it is about.
#[derive(Serialize)]
struct Labelled<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<&'a str>,
    #[serde(flatten)]
    keys: T,
}

#[derive(Serialize)]
struct Refusal<'a> {
    error: &'a str,
}

fn render<R: Report>(
    case: Result<Case, BadCase>,
    report: impl Fn(&Case) -> R,
    is_json: bool,
) -> Row {
    match case {
        Ok(case) => {
            let (line, input, report) = (case.place.line, case.text.as_deref(), report(&case));
            let text = if is_json {
                to_json(&Labelled { line, input, keys: &report })
            } else {
                for_people(&case, &report)
            };
            Row { status: report.status(), text: Some(text + "\n"), complaint: None }
        }
        Err(BadCase { place, cause }) => {
            let error = place.prefixed_to(cause);
            let row = Labelled { line: place.line, input: None, keys: Refusal { error: &error } };
            let text = is_json.then(|| to_json(&row) + "\n");
            Row { status: Status::BadInput, text, complaint: Some(error) }
        }
    }
}

fn for_people<R: Report>(case: &Case, report: &R) -> String {
    let Some(line) = case.place.line else { return report.to_string() };
    let label = match &case.text {
        Some(text) => format!("line {line}, {text}:"),
        None => format!("line {line}:"),
    };
    if R::FITS_ONE_LINE {
        format!("{label} {}", report.to_string().replace('\n', " "))
    } else {
        format!("{label}\n{report}\n")
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results have only strings as keys")
}
