//! The positions that a Python iterator yields.

use std::sync::{Arc, Mutex, PoisonError};

use pspace::formats::{Case, Cases, Cause, ReadError, Reader};
use pyo3::prelude::*;

/// The exception that ended an iterator early.
#[derive(Clone, Default)]
pub struct Failure(Arc<Mutex<Option<PyErr>>>);

impl Failure {
    pub fn check(&self) -> PyResult<()> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }
}

/// `batches` is called for lists of texts, until it gives an empty one. Each text counts as a line,
/// and comes with whether it is a position, or else says why there is none.
pub fn cases(batches: Py<PyAny>, reader: Reader, failure: Failure) -> Cases<'static> {
    let texts = std::iter::from_fn(move || {
        let batch = Python::attach(|py| {
            py.check_signals().and_then(|()| batches.call0(py)?.extract::<Vec<(bool, String)>>(py))
        });
        let batch = batch.map_err(|error| {
            *failure.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(error)
        });
        batch.ok().filter(|batch| !batch.is_empty())
    });
    let numbered = (1..).zip(texts.fuse().flatten());
    Box::new(numbered.map(move |(line, (is_position, text))| {
        let mut read =
            if is_position { reader.item(text.trim()) } else { Err(Cause::Syntax(text).into()) };
        let (Ok(Case { place, .. }) | Err(ReadError { place, .. })) = &mut read;
        place.line = Some(line);
        read
    }))
}
