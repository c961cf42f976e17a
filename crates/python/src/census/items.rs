//! The positions that a Python iterator yields.

use std::sync::{Arc, Mutex, PoisonError};

use pspace::formats::{Case, Cases, ReadError, Reader};
use pyo3::prelude::*;

/// The exception that ended an iterator early.
#[derive(Clone, Default)]
pub struct Failure(Arc<Mutex<Option<PyErr>>>);

impl Failure {
    pub fn check(&self) -> PyResult<()> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }
}

/// `batches` is called for lists of texts, until it gives an empty one. A text counts as a line.
pub fn cases(batches: Py<PyAny>, reader: Reader, failure: Failure) -> Cases<'static> {
    let texts = std::iter::from_fn(move || {
        let batch = Python::attach(|py| {
            py.check_signals().and_then(|()| batches.call0(py)?.extract::<Vec<String>>(py))
        });
        let batch = batch.map_err(|error| {
            *failure.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(error)
        });
        batch.ok().filter(|batch| !batch.is_empty())
    });
    let numbered = (1..).zip(texts.fuse().flatten());
    let is_position = |(_, text): &(usize, String)| !text.trim().is_empty();
    Box::new(numbered.filter(is_position).map(move |(line, text)| {
        let mut read = reader.item(text.trim());
        let (Ok(Case { place, .. }) | Err(ReadError { place, .. })) = &mut read;
        place.line = Some(line);
        read
    }))
}
