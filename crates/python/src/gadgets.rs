//! Checks, finds and draws gadgets.

use std::borrow::Cow;
use std::path::PathBuf;

use pspace::formats::{GadgetFile, Reader};
use pspace::reduce::gadget::LIBRARY;
use pspace::reduce::gadget::find::{self, Found, Progress, Share};
use pspace::rows::to_json;
use pspace::solve::Stopped;
use pspace::{Drawing, GadgetChecked, Sought, moved_gadget};
use pyo3::prelude::*;

use crate::error::refusal;
use crate::options::Options;
use crate::questions::Told;
use crate::waiting::Wait;

/// A gadget's name, the folder that its rules file is found from, and its text.
#[derive(FromPyObject)]
pub struct Source(String, PathBuf, String);

impl Source {
    fn read(&self) -> PyResult<GadgetFile> {
        let reader = Reader { folder: Some(self.1.clone()), ..Reader::default() };
        GadgetFile::read(&reader, self.2.as_bytes(), &self.0).map_err(refusal)
    }
}

#[pyfunction]
pub fn gadget_names() -> Vec<&'static str> {
    LIBRARY.iter().map(|&(name, _)| name).collect()
}

/// The text of a file or of a built-in gadget.
#[pyfunction]
pub fn open_gadget(path: PathBuf) -> PyResult<String> {
    Ok(pspace::open_gadget(&path).map_err(refusal)?.text().to_owned())
}

#[pyfunction]
pub fn save_gadget(py: Python<'_>, path: PathBuf, gadget: Source) -> PyResult<()> {
    let text = moved_gadget(&gadget.2, &gadget.1.join("gadget"), &path);
    crate::positions::save(py, path, text.as_bytes())
}

#[pyfunction]
pub fn check_gadget(py: Python<'_>, gadget: Source, options: &str) -> PyResult<Told> {
    let (file, options) = (gadget.read()?, Options::read(options)?);
    let solver = options.solver()?;
    let checked = Wait::new(py, options.time_limit()?)
        .run(move |limits| GadgetChecked::find(&file, &solver, limits))?;
    Ok((to_json(&checked), checked.to_string()))
}

#[pyfunction]
pub fn draw_gadget(
    py: Python<'_>,
    gadget: Source,
    drawing: &str,
    options: &str,
) -> PyResult<Cow<'static, [u8]>> {
    let (file, options) = (gadget.read()?, Options::read(options)?);
    let (solver, drawing): (_, Drawing) =
        (options.solver()?, serde_json::from_str(drawing).map_err(refusal)?);
    Wait::new(py, options.time_limit()?)
        .run(move |limits| drawing.of_gadget(&file, &solver, limits).map(|(_, bytes)| bytes.into()))
}

/// Each level's size and number of candidates.
#[pyfunction]
pub fn gadget_levels(gadget: Source) -> PyResult<Vec<(usize, Option<u64>)>> {
    Ok(find::levels(&gadget.read()?.unknowns().map_err(refusal)?).collect())
}

/// Searches everything, or a level's candidates from one number up to another.
#[pyfunction]
#[pyo3(signature = (gadget, options, portion=None, poll=None))]
pub fn find_gadget<'py>(
    py: Python<'py>,
    gadget: Source,
    options: &str,
    portion: Option<(usize, u64, u64)>,
    poll: Option<Bound<'py, PyAny>>,
) -> PyResult<Told> {
    let (file, options, whole) = (gadget.read()?, Options::read(options)?, Share::shard((0, 1)));
    let share = portion.map_or(whole.clone(), |(level, start, end)| Share {
        levels: level..level + 1,
        candidates: start..end,
        ..whole
    });
    let (solver, wait) = (options.solver()?, Wait { py, time_limit: options.time_limit()?, poll });
    let sought =
        wait.run(move |limits| Sought::find(&file, share, &solver, limits, &Progress::default()))?;
    Ok((to_json(&sought), sought.to_string()))
}

/// The result of a search that was made in portions. A gadget that one found is checked afresh.
#[pyfunction]
pub fn gather_gadget(
    py: Python<'_>,
    found: Option<Source>,
    size: u64,
    tested: u64,
    stopped: Option<&str>,
    options: &str,
) -> PyResult<Told> {
    let (file, solver, stopped) = (
        found.map(|found| found.read()).transpose()?,
        Options::read(options)?.solver()?,
        stopped.map(limit),
    );
    let found = Wait::new(py, None).run(move |limits| {
        let Some(file) = file else { return Ok(stopped.map_or(Ok(None), Err)) };
        let verdict = GadgetChecked::find(&file, &solver, limits)?.verdict;
        Ok::<_, String>(verdict.map(|verdict| Some(Found { file, verdict })))
    })?;
    let sought = Sought { found, size, tested, shard: (0, 1) };
    Ok((to_json(&sought), sought.to_string()))
}

/// The limit that a result's `stopped` names.
pub fn limit(word: &str) -> Stopped {
    if word == Stopped::Memory.word() { Stopped::Memory } else { Stopped::Time }
}
