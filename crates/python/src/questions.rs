//! Who wins, what it is worth, how many solutions there are, and what a position holds.

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use pspace::formats::Case;
use pspace::rows::{self, Report};
use pspace::solve::{Limits, Solver};
use pspace::values::{Calculator, Expression, Value, ValueError};
use pspace::{Answer, Appraisal, Change, Counted, Description, Verified, Wanted};
use pyo3::prelude::*;

use crate::error::refusal;
use crate::options::{Options, value};
use crate::waiting::Wait;

/// A position with more cells than this is no small question.
const MOST_SMALL_CELLS: usize = 100;

/// A result as JSON, and for people.
pub type Told = (String, String);

pub fn told(case: &Case, report: &impl Report) -> Told {
    (rows::json(case, report), report.to_string())
}

#[derive(Clone, Copy)]
pub enum Question {
    Solve(Wanted),
    Value(Option<Change>),
    Count(Option<usize>),
    Show,
}

/// Something to do with the function that answers a question.
pub trait Asker {
    type Output;

    fn ask<R: Report>(
        self,
        report: impl Fn(&Case, &Solver, &Limits) -> Result<R, String>,
    ) -> Self::Output;
}

impl Question {
    pub fn new(command: &str, options: &Options) -> PyResult<Question> {
        let cool = value("cool", &options.cool, str::parse)?.map(Change::Cool);
        let heat = value("heat", &options.heat, str::parse)?.map(Change::Heat);
        Ok(match command {
            "solve" => Question::Solve(options.wanted()),
            "value" if cool.and(heat).is_some() => {
                return Err(refusal("give cool or heat, not both"));
            }
            "value" => Question::Value(cool.or(heat)),
            "count" => Question::Count(value("list", &options.list, str::parse)?),
            "show" => Question::Show,
            _ => {
                return Err(refusal(format!(
                    "{command:?} is not one of solve, value, count and show"
                )));
            }
        })
    }

    pub fn put<A: Asker>(self, asker: A) -> A::Output {
        match self {
            Question::Solve(wanted) => asker.ask(|case, solver, limits| {
                Answer::find(solver, case, wanted, limits).map_err(|why| why.to_string())
            }),
            Question::Value(change) => asker.ask(|case, solver, limits| {
                Appraisal::find(solver, &case.subject, change, limits)
                    .map_err(|why| why.to_string())
            }),
            Question::Count(listed) => {
                asker.ask(|case, solver, limits| Counted::find(solver, case, listed, limits))
            }
            Question::Show => asker.ask(Description::find),
        }
    }
}

struct Once<'a>(&'a Case, &'a Solver, &'a Limits);

impl Asker for Once<'_> {
    type Output = Result<Told, String>;

    fn ask<R: Report>(
        self,
        report: impl Fn(&Case, &Solver, &Limits) -> Result<R, String>,
    ) -> Self::Output {
        Ok(told(self.0, &report(self.0, self.1, self.2)?))
    }
}

#[pyfunction]
#[pyo3(signature = (command, game, position, options, poll=None))]
pub fn ask<'py>(
    py: Python<'py>,
    command: &str,
    game: Option<&str>,
    position: &str,
    options: &str,
    poll: Option<Bound<'py, PyAny>>,
) -> PyResult<Told> {
    let options = Options::read(options)?;
    let (question, subject) =
        (Question::new(command, &options)?, options.subject(py, game, position)?);
    let cells: usize = subject.case.positions().iter().map(|term| term.cells().len()).sum();
    let is_small =
        options.certificate.is_none() && cells <= MOST_SMALL_CELLS && subject.case.source.is_none();
    let wait = Wait { py, time_limit: options.time_limit()?, poll };
    let work = move |limits: &Limits| {
        let (case, solver) = (subject.adjusted(limits)?, &subject.solver);
        let Some(path) = &options.certificate else {
            return question.put(Once(&case, solver, limits));
        };
        let answer =
            Answer::find(solver, &case, options.wanted(), limits).map_err(|why| why.to_string())?;
        Ok(told(&case, &answer.certified(&case, path, solver, limits)?))
    };
    if is_small { wait.try_in_place(work) } else { wait.run(work) }
}

#[pyfunction]
pub fn verify(py: Python<'_>, path: PathBuf, options: &str) -> PyResult<Told> {
    let (options, name) = (Options::read(options)?, path.display().to_string());
    let file =
        File::open(&path).map_err(|why| refusal(format!("{name}: cannot be read: {why}")))?;
    let memory = options.solver()?.settings().memory;
    let verified = Wait::new(py, options.time_limit()?).run(move |limits| {
        Verified::find(BufReader::new(file), memory, limits).map_err(|why| format!("{name}, {why}"))
    })?;
    Ok((rows::to_json(&verified), verified.to_string()))
}

fn calculate<T: Send + 'static>(
    py: Python<'_>,
    texts: [&str; 2],
    then: impl Fn(&mut Calculator, Value, Value) -> Result<T, ValueError> + Send + Sync + 'static,
) -> PyResult<T> {
    let [one, other] = texts.map(|text| Expression::read(text).map_err(refusal));
    let (expressions, solver) = ([one?, other?], crate::options::any_solver()?);
    Wait::new(py, None).try_in_place(move |limits| {
        solver.with_values(&[], limits, |calculator, _| {
            let [one, other] = expressions.each_ref().map(|expression| {
                let terms = expression.evaluate(calculator, &[])?.terms;
                calculator.total(&terms)
            });
            then(calculator, one?, other?)
        })
    })
}

/// The sum or the difference of two values.
#[pyfunction]
pub fn combine(py: Python<'_>, one: &str, other: &str, subtracts: bool) -> PyResult<String> {
    calculate(py, [one, other], move |calculator, one, other| {
        let total = calculator.sum(one, other.negated_if(subtracts))?;
        Ok(calculator.store().notation(total))
    })
}

/// The sign of their difference, unless they are confused.
#[pyfunction]
pub fn compare(py: Python<'_>, one: &str, other: &str) -> PyResult<Option<i8>> {
    calculate(py, [one, other], |calculator, one, other| {
        Ok(calculator.compare(one, other)?.map(|ordering| ordering as i8))
    })
}
