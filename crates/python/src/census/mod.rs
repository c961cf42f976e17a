//! A census that Python drives step by step, so that it can show progress and be interrupted.

mod answerer;
mod items;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pspace::census::{
    Ledger, Numbered, Origin, Parcel, ResultFile, Results, Row, Shard, common_fault, in_order,
    numbered,
};
use pspace::formats::Cases;
use pspace::rows::{Style, to_json};
use pspace::rules::language::RulesGame;
use pyo3::prelude::*;

use self::answerer::Engine;
pub use self::answerer::answer_parcel;
use self::items::Failure;
use crate::error::refusal;
use crate::waiting::{CancelOnDrop, POLL};

/// How far the reading may run ahead of the rows.
const AHEAD: u64 = 4000;

/// A file or a family by name, or the items of a Python iterator.
#[derive(FromPyObject)]
pub enum Positions {
    Named(String),
    Items(Py<PyAny>),
}

#[pyclass]
pub struct Census(Mutex<Option<Run>>);

struct Run {
    engine: Arc<Engine>,

    cases: Box<dyn Iterator<Item = Numbered> + Send>,
    /// If so, only the caller's thread reads them.
    is_from_python: bool,
    failure: Failure,
    /// How many have been read.
    taken: u64,
    ledger: Ledger,
    file: Option<ResultFile>,
    threads: Option<Threads>,
    _guard: CancelOnDrop,
}

struct Threads {
    /// Takes the cases that come from Python, until they end.
    cases: Option<Sender<Numbered>>,
    rows: Results<Row>,
}

#[pymethods]
impl Census {
    /// `output` has a result file, and the input and the options to record in it.
    #[new]
    fn new(
        py: Python<'_>,
        question: answerer::Spec,
        positions: Positions,
        output: Option<(PathBuf, Vec<String>, Vec<String>)>,
        resume: bool,
        overwrite: bool,
    ) -> PyResult<Census> {
        let origin =
            output.clone().map(|(_, input, options)| Origin::new(&question.0, input, options));
        let path = output.map(|output| output.0);
        let is_csv = path
            .as_deref()
            .and_then(Path::extension)
            .is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
        let engine = Arc::new(Engine::new(
            &question,
            if is_csv { Style::Csv } else { Style::Json },
            origin,
        )?);
        let (worker, failure) = (&engine.worker, Failure::default());
        let is_from_python = matches!(positions, Positions::Items(_));
        let (input, cases): (PathBuf, Cases) = match positions {
            Positions::Named(name) => {
                let mut cases = worker.reader.file_or_inline(name.as_ref()).peekable();
                // A pipe could keep this waiting, deaf to Ctrl-C.
                if Path::new(&name).metadata().ok().is_none_or(|file| file.is_file()) {
                    py.detach(|| common_fault(cases.peek())).map_err(refusal)?;
                }
                (name.into(), Box::new(cases))
            }
            Positions::Items(batches) => {
                (PathBuf::new(), items::cases(batches, worker.reader.clone(), failure.clone()))
            }
        };
        let (mut cases, mut ledger) =
            (numbered(cases, Shard::WHOLE, path.is_some()).fuse(), Ledger::default());
        let file = py.detach(|| {
            let replay = |file: &_| ledger.replay(file, worker, cases.by_ref().map(|(at, _)| at));
            path.map(|path| ResultFile::open(&path, &[&input], overwrite, resume.then_some(replay)))
                .transpose()
        });
        failure.check()?;
        let (file, _guard) = (file.map_err(refusal)?, CancelOnDrop(worker.monitor.clone()));
        let (taken, cases) = (ledger.tally.rows(), Box::new(cases));
        Ok(Census(Mutex::new(Some(Run {
            engine,
            cases,
            is_from_python,
            failure,
            taken,
            ledger,
            file,
            threads: None,
            _guard,
        }))))
    }

    /// The text of the game's rules file, as it was when the census began.
    fn rules(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.step(py, |run| {
            let game = run.engine.worker.reader.game.as_deref().and_then(RulesGame::of);
            Ok(game.filter(|game| !game.is_in_library()).map(|game| game.text().to_owned()))
        })
    }

    /// How many rows are done.
    fn done(&self, py: Python<'_>) -> PyResult<u64> {
        self.step(py, |run| Ok(run.ledger.tally.rows()))
    }

    /// Works here for a moment. Returns any rows that go to no file, or `None` at the end.
    fn advance(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.step(py, Run::advance)
    }

    /// Up to so many cases for another machine, or `None` at the end.
    fn parcel(&self, py: Python<'_>, most: usize) -> PyResult<Option<String>> {
        self.step(py, |run| {
            let parcel = Parcel::new(run.cases.by_ref().take(most));
            run.failure.check().map(|()| (parcel.size() > 0).then(|| to_json(&parcel)))
        })
    }

    /// Takes the rows of the next parcel, and returns any that go to no file.
    fn accept(&self, py: Python<'_>, rows: &str) -> PyResult<String> {
        self.step(py, |run| {
            let (rows, mut text): (Vec<Row>, _) =
                (serde_json::from_str(rows).map_err(refusal)?, String::new());
            rows.into_iter().for_each(|row| run.ledger.enter(row, &run.engine.worker, &mut text));
            run.write(text)
        })
    }

    /// Stops the threads and lets go of the file.
    fn close(&self, py: Python<'_>, is_whole: bool) -> PyResult<()> {
        let Some(Run { file: Some(mut file), ledger, engine, .. }) =
            py.detach(|| self.0.lock().ok()?.take())
        else {
            return Ok(());
        };
        if !is_whole {
            file.abandon();
            return Ok(());
        }
        file.write(&ledger.closing(&engine.worker).unwrap_or_default()).map_err(refusal)?;
        file.finish(!ledger.tally.has_only_errors()).map_err(refusal)
    }
}

impl Census {
    fn step<T: Send>(
        &self,
        py: Python<'_>,
        step: impl FnOnce(&mut Run) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        py.detach(|| {
            let mut run = self.0.lock().map_err(refusal)?;
            step(run.as_mut().ok_or_else(|| refusal("the census is closed"))?)
        })
    }
}

impl Run {
    fn advance(&mut self) -> PyResult<Option<String>> {
        let (start, done, mut text) = (Instant::now(), self.ledger.tally.rows(), String::new());
        let threads = self.threads.get_or_insert_with(|| {
            let (sender, receiver) = channel();
            let (feed, cases): (_, Box<dyn Iterator<Item = Numbered> + Send>) =
                if self.is_from_python {
                    (Some(sender), Box::new(receiver.into_iter()))
                } else {
                    (None, std::mem::replace(&mut self.cases, Box::new(std::iter::empty())))
                };
            let (engine, count) =
                (self.engine.clone(), self.engine.worker.solver.settings().threads);
            Threads { cases: feed, rows: in_order(cases, count, move |case| engine.row(case)) }
        });
        let mut nap = Duration::from_micros(50);
        while start.elapsed() < POLL {
            while let Some(row) = threads.rows.ready() {
                self.ledger.enter(row, &self.engine.worker, &mut text);
            }
            let answered = self.ledger.tally.rows();
            while let Some(sender) = threads
                .cases
                .as_ref()
                .filter(|_| self.taken < answered + AHEAD && start.elapsed() < POLL)
            {
                match self.cases.next() {
                    Some(case) => self.taken += u64::from(sender.send(case).is_ok()),
                    None => threads.cases = None,
                }
            }
            if threads.rows.is_over() {
                break;
            }
            // Being woken for each row would cost as much as a small row does.
            std::thread::sleep(nap);
            nap = (2 * nap).min(Duration::from_millis(4));
        }
        let is_over = self.ledger.tally.rows() == done && threads.rows.is_over();
        let text = self.write(text)?;
        self.failure.check().map(|()| (!is_over).then_some(text))
    }

    /// Returns the text if there is no file to take it.
    fn write(&mut self, text: String) -> PyResult<String> {
        match &mut self.file {
            Some(file) if !text.is_empty() => {
                file.write(&text).map(|_| String::new()).map_err(refusal)
            }
            _ => Ok(text),
        }
    }
}
