//! Turns cases into rows, here or on a cluster's worker.

use pspace::census::{Checkpoint, Filter, Layout, Numbered, Origin, Parcel, Row, Worker};
use pspace::formats::{Case, ReadError};
use pspace::rows::{self, Report, Style, to_json};
use pspace::solve::{Limits, Monitor, Solver};
use pyo3::prelude::*;

use crate::error::refusal;
use crate::options::Options;
use crate::questions::{Asker, Question};
use crate::waiting::Wait;

/// The command, the game and the options.
#[derive(FromPyObject)]
pub struct Spec(pub String, Option<String>, String);

pub struct Engine {
    pub worker: Worker,
    question: Question,
}

struct Columns;

impl Asker for Columns {
    type Output = Vec<&'static str>;

    fn ask<R: Report>(
        self,
        _: impl Fn(&Case, &Solver, &Limits) -> Result<R, String>,
    ) -> Self::Output {
        rows::columns::<R>()
    }
}

struct RowOf<'a>(&'a Worker, Checkpoint, Result<Case, ReadError>);

impl Asker for RowOf<'_> {
    type Output = Row;

    fn ask<R: Report>(self, report: impl Fn(&Case, &Solver, &Limits) -> Result<R, String>) -> Row {
        self.0.row(self.1, self.2, report)
    }
}

impl Engine {
    pub fn new(
        Spec(command, game, options): &Spec,
        style: Style,
        origin: Option<Origin>,
    ) -> PyResult<Engine> {
        let options = Options::read(options)?;
        let question = Question::new(command, &options)?;
        let columns = question.put(Columns);
        let worker = Worker {
            reader: options.reader(game.as_deref())?,
            adjustments: options.adjustments()?,
            time_limit: options.time_limit()?,
            solver: options.solver()?,
            monitor: Monitor::default(),
            filter: Filter::new(&options.r#where, &columns).map_err(refusal)?,
            layout: Layout { style, columns, origin },
            summed_up_by: None,
            writes_rows: true,
            has_remarks: false,
            is_quiet: true,
        };
        Ok(Engine { worker, question })
    }

    pub fn row(&self, (at, case): Numbered) -> Row {
        self.question.put(RowOf(&self.worker, at, case))
    }
}

/// The rows of a parcel, for [`Census::accept`](super::Census).
#[pyfunction]
pub fn answer_parcel<'py>(
    py: Python<'py>,
    question: Spec,
    is_csv: bool,
    parcel: String,
    poll: Option<Bound<'py, PyAny>>,
) -> PyResult<String> {
    let mut engine = Engine::new(&question, if is_csv { Style::Csv } else { Style::Json }, None)?;
    Wait { py, time_limit: None, poll }.run(move |limits| {
        engine.worker.monitor = limits.monitor.clone();
        let cases = serde_json::from_str::<Parcel>(&parcel)?.unpack(&engine.worker.reader);
        Ok::<_, serde_json::Error>(to_json(&Vec::from_iter(cases.map(|case| engine.row(case)))))
    })
}
