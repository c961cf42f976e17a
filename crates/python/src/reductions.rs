//! Compiles positions, and checks the reductions.

use pspace::reduce::{self as reductions, Checker, Plan, Route};
use pspace::rows::to_json;
use pspace::solve::Limits;
use pspace::{Checked, Reduced};
use pyo3::prelude::*;

use crate::error::refusal;
use crate::options::{Options, value};
use crate::questions::{Told, told};
use crate::waiting::Wait;

fn route(from: &str, to: &str, options: &Options) -> PyResult<(Route, reductions::Options)> {
    let Options { cnf, planar, as_printed, hex, paper_gadgets, .. } = *options;
    let construction = reductions::Options { cnf, planar, as_printed, hex, paper_gadgets };
    let games = [&[from.to_owned()], &options.via[..], &[to.to_owned()]].concat();
    let route =
        pspace::route(&games, construction, options.gadgets.as_deref(), options.isolate.is_some());
    Ok((route.map_err(refusal)?, construction))
}

#[pyfunction]
pub fn reduce(
    py: Python<'_>,
    source: &str,
    target: &str,
    position: &str,
    options: &str,
) -> PyResult<Told> {
    let options = Options::read(options)?;
    let (route, construction) = py.detach(|| route(source, target, &options))?;
    let (subject, seed) = (
        options.subject(py, Some(source), position)?,
        value("isolate", &options.isolate, str::parse)?,
    );
    Wait::new(py, None).run(move |limits| {
        let reduced = Reduced::new(&route, construction, seed, &subject.adjusted(limits)?);
        reduced
            .map(|reduced| (to_json(&reduced), reduced.to_string()))
            .map_err(|why| why.to_string())
    })
}

#[pyfunction]
pub fn check(
    py: Python<'_>,
    source: &str,
    target: &str,
    position: Option<&str>,
    options: &str,
) -> PyResult<Told> {
    let options = Options::read(options)?;
    let (route, construction) = py.detach(|| route(source, target, &options))?;
    let subject = position.map(|text| options.subject(py, Some(source), text)).transpose()?;
    let game = options.reader(None)?.find_game(source).map_err(refusal)?;
    let usual = Plan::default();
    let plan = Plan {
        size: value("size", &options.size, pspace::words::survey_size)?.unwrap_or(usual.size),
        random: value("random", &options.random, str::parse)?.unwrap_or(usual.random),
        seed: value("seed", &options.seed, str::parse)?.unwrap_or(usual.seed),
    };
    let (games, time_limit, solver) =
        (value("games", &options.games, str::parse)?, options.time_limit()?, options.solver()?);
    Wait::new(py, time_limit).run(move |limits| {
        let (mut checker, fresh_limits) = (Checker::new(route, construction, &solver), || {
            Limits::within(time_limit, &limits.monitor)
        });
        checker.games = games;
        let Some(subject) = subject else {
            let checked = Checked::Many(checker.survey(&game, plan, fresh_limits));
            return Ok((to_json(&checked), checked.to_string()));
        };
        let case = subject.adjusted(limits)?;
        Checked::find(&mut checker, &case, fresh_limits).map(|checked| told(&case, &checked))
    })
}
