//! Turns one case into its row. Nothing here depends on the other cases.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::checkpoint::Checkpoint;
use super::filter::Filter;
use super::layout::Layout;
use super::summary::Entry;
use crate::Adjustments;
use crate::formats::{Case, Place, ReadError, Reader};
use crate::rows::{self, Fields, Report, Status, Style};
use crate::solve::{Limits, Monitor, Solver};

/// A case's result, ready to write.
#[derive(Serialize, Deserialize)]
pub struct Row {
    /// Its place in the input.
    pub at: Checkpoint,
    pub(super) status: Status,
    /// For the destination, without its line ending.
    pub(super) text: Option<String>,
    /// For standard error.
    pub remark: Option<String>,
    #[serde(skip)]
    pub(super) entry: Option<Entry>,
}

/// What the threads share.
pub struct Worker {
    /// What reads the input.
    pub reader: Reader,
    /// What is done to each case first.
    pub adjustments: Adjustments,
    /// The time that each case may take.
    pub time_limit: Option<Duration>,
    /// What answers them.
    pub solver: Arc<Solver>,
    /// Follows all the searches, and can cancel them.
    pub monitor: Monitor,
    /// How the rows are written.
    pub layout: Layout,
    /// Which are kept.
    pub filter: Filter,
    /// The columns to sum up by, if a summary is wanted.
    pub summed_up_by: Option<Vec<&'static str>>,
    /// Whether the rows themselves are wanted.
    pub writes_rows: bool,
    /// Whether people are told about a row that goes elsewhere.
    pub has_remarks: bool,
    /// Whether small boards are left out.
    pub is_quiet: bool,
}

impl Worker {
    /// The row of a case, on which `report` gives the answer.
    pub fn row<R: Report>(
        &self,
        at: Checkpoint,
        case: Result<Case, ReadError>,
        report: impl Fn(&Case, &Solver, &Limits) -> Result<R, String>,
    ) -> Row {
        let mut case = match case {
            Ok(case) => case,
            Err(ReadError { place, cause }) => return self.refusal(at, &place, &cause.to_string()),
        };
        let limits = self.limits();
        let row = self
            .adjustments
            .apply(&mut case, &self.reader, &self.solver, &limits)
            .and_then(|()| self.answer(at, &case, &report(&case, &self.solver, &limits)?));
        row.unwrap_or_else(|cause| self.refusal(at, &case.place, &cause))
    }

    fn limits(&self) -> Limits {
        Limits::within(self.time_limit, &self.monitor)
    }

    fn answer(&self, at: Checkpoint, case: &Case, report: &impl Report) -> Result<Row, String> {
        let mut row = Row { at, status: report.status(), text: None, remark: None, entry: None };
        row.remark = (self.has_remarks && case.place.line.is_none_or(|line| line == 1))
            .then(|| report.remark())
            .flatten();
        if let Style::Export(format) = self.layout.style {
            if at.cases > 1 {
                return Err(
                    "the file has room for one formula, and this is another; write .jsonl".into()
                );
            }
            return Ok(Row { text: Some(report.export(format)?), ..row });
        }
        let for_people = || rows::for_people(case, report, self.is_quiet);
        if self.filter.is_empty() && self.summed_up_by.is_none() && self.layout.style != Style::Csv
        {
            let is_json = self.layout.style == Style::Json;
            return Ok(Row {
                text: Some(if is_json { rows::json(case, report) } else { for_people() }),
                ..row
            });
        }
        let json = rows::json(case, report);
        let fields = Fields::of_json(&json).expect("a row is an object");
        let named = self.summed_up_by.iter().filter(|columns| columns.len() == 1).flatten();
        self.filter
            .columns()
            .chain(named.copied())
            .try_for_each(|column| fields.require(column))?;
        // A row that is unknown or wrong could be the counterexample, so no filter hides it.
        let keeps = || self.filter.keeps(&fields, &self.solver, &self.limits());
        if row.status != Status::Answered || keeps().map_err(|why| format!("--where: {why}"))? {
            self.fill(&mut row, &json, &fields, || Some(for_people()));
        }
        Ok(row)
    }

    fn refusal(&self, at: Checkpoint, place: &Place, cause: &str) -> Row {
        let error = place.prefixed_to(cause);
        let json = rows::json_of_error(place, &error);
        let mut row = Row {
            at,
            status: Status::BadInput,
            text: None,
            remark: Some(format!("error: {error}")),
            entry: None,
        };
        self.fill(&mut row, &json, &Fields::of_json(&json).expect("a row is an object"), || None);
        row
    }

    fn fill(
        &self,
        row: &mut Row,
        json: &str,
        fields: &Fields,
        for_people: impl FnOnce() -> Option<String>,
    ) {
        row.entry = self.entry(fields);
        row.text = match self.layout.style {
            _ if !self.writes_rows => None,
            Style::Export(_) => None,
            Style::People => for_people(),
            Style::Json => Some(json.to_owned()),
            Style::Csv => Some(fields.csv(&self.layout.columns)),
        };
    }

    pub(super) fn entry(&self, fields: &Fields) -> Option<Entry> {
        self.summed_up_by.as_ref().map(|columns| Entry::new(fields, columns))
    }
}
