//! The library's errors as Python's.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, create_exception};

create_exception!(
    pspace,
    Error,
    PyValueError,
    "Bad input or usage, with the command line's message."
);

pub fn refusal(why: impl Display) -> PyErr {
    Error::new_err(format!("{why:#}"))
}
