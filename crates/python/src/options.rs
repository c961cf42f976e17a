//! A call's keyword arguments, and the solver that they ask for.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use pspace::formats::{Case, Reader, read_rules};
use pspace::solve::{Limits, Prunings, Settings, Solver};
use pspace::{Adjustments, Wanted, memory_budget, words};
use pyo3::prelude::*;
use serde::Deserialize;

use crate::error::refusal;

/// Each is the command line's option of the same name. Python says which a function takes.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The text of the game's rules file, which a cluster's workers are sent.
    rules: Option<String>,
    pub certificate: Option<PathBuf>,
    first: Option<String>,
    after: Option<String>,
    impartial: bool,
    plus: Option<String>,
    format: Option<String>,
    variables: Option<String>,
    drop_loops: bool,
    ignore_colours: bool,
    threads: Option<String>,
    time_limit: Option<String>,
    memory: Option<String>,
    without: Vec<String>,
    misere: bool,
    moves: bool,
    pub cool: Option<String>,
    pub heat: Option<String>,
    pub list: Option<String>,
    pub r#where: Vec<String>,
    pub via: Vec<String>,
    pub gadgets: Option<PathBuf>,
    pub cnf: bool,
    pub planar: bool,
    pub as_printed: bool,
    pub hex: bool,
    pub paper_gadgets: bool,
    pub isolate: Option<String>,
    pub size: Option<String>,
    pub random: Option<String>,
    pub seed: Option<String>,
    pub games: Option<String>,
}

/// The last solver. Calls in a row share what it has learnt, and one memory budget.
static SOLVER: Mutex<Option<Arc<Solver>>> = Mutex::new(None);

static DEFAULTS: LazyLock<Settings> = LazyLock::new(|| Settings {
    threads: std::thread::available_parallelism().map_or(1, usize::from),
    memory: memory_budget(None),
    ..Settings::default()
});

#[pyfunction]
pub fn forget() {
    SOLVER.lock().unwrap_or_else(PoisonError::into_inner).take();
}

/// A solver for arithmetic, which need not displace the one in use.
pub fn any_solver() -> PyResult<Arc<Solver>> {
    let last = SOLVER.lock().unwrap_or_else(PoisonError::into_inner).clone();
    last.map_or_else(|| Options::default().solver(), Ok)
}

/// The value of the option `name`, if it was given.
pub fn value<T, E: std::fmt::Display>(
    name: &str,
    text: &Option<String>,
    read: impl Fn(&str) -> Result<T, E>,
) -> PyResult<Option<T>> {
    text.as_deref()
        .map(|text| {
            read(text).map_err(|why| refusal(format!("invalid value {text:?} for {name}: {why}")))
        })
        .transpose()
}

impl Options {
    pub fn read(json: &str) -> PyResult<Options> {
        serde_json::from_str(json).map_err(refusal)
    }

    pub fn reader(&self, game: Option<&str>) -> PyResult<Reader> {
        let reader = Reader {
            format: value("format", &self.format, words::format)?,
            variables: value("variables", &self.variables, str::parse)?,
            drop_loops: self.drop_loops,
            ignore_colours: self.ignore_colours,
            ..Reader::with_files()
        };
        let Some(game) = game else { return Ok(reader) };
        match &self.rules {
            Some(text) => {
                read_rules(text.as_bytes(), game).map(|game| Reader { game: Some(game), ..reader })
            }
            None => reader.playing(game),
        }
        .map_err(refusal)
    }

    pub fn adjustments(&self) -> PyResult<Adjustments> {
        let first = value("first", &self.first, words::player)?;
        Ok(Adjustments {
            first,
            after: self.after.clone(),
            impartial: self.impartial,
            plus: self.plus.clone(),
        })
    }

    pub fn wanted(&self) -> Wanted {
        if self.moves { Wanted::EveryMove } else { Wanted::OneMove }
    }

    pub fn time_limit(&self) -> PyResult<Option<Duration>> {
        value("time_limit", &self.time_limit, words::seconds)
    }

    pub fn solver(&self) -> PyResult<Arc<Solver>> {
        let mut off = self.without.iter().map(|name| words::pruning(name).map_err(refusal));
        let settings = Settings {
            threads: value("threads", &self.threads, words::threads)?.unwrap_or(DEFAULTS.threads),
            memory: value("memory", &self.memory, words::bytes)?
                .map_or(DEFAULTS.memory, |limit| memory_budget(Some(limit)))
// A proof needs the other half.
/ (1 + usize::from(self.certificate.is_some())),
            prunings: off
                .try_fold(Prunings::default(), |all, one| one.map(|one| all.without(one)))?,
            misere: self.misere,
        };
        let mut last = SOLVER.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|solver| *solver.settings() != settings.sound());
        Ok(last.get_or_insert_with(|| Solver::new(settings).into()).clone())
    }

    /// Reads the one position that a call is about.
    pub fn subject(&self, py: Python<'_>, game: Option<&str>, position: &str) -> PyResult<Subject> {
        let reader = self.reader(game)?;
        let case = py.detach(|| reader.single(Path::new(position))).map_err(refusal)?;
        Ok(Subject { case, reader, adjustments: self.adjustments()?, solver: self.solver()? })
    }
}

/// A position as it was read, and all that it takes to ask about it.
pub struct Subject {
    pub case: Case,
    reader: Reader,
    adjustments: Adjustments,
    pub solver: Arc<Solver>,
}

impl Subject {
    /// The case after the options that change it. That may take a search.
    pub fn adjusted(&self, limits: &Limits) -> Result<Case, String> {
        let mut case = self.case.clone();
        self.adjustments.apply(&mut case, &self.reader, &self.solver, limits).map(|()| case)
    }
}
