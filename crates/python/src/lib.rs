//! `pspace._native`: the library's face, as functions from text to text.
//!
//! Positions, options and results cross as the JSON that the command line reads and prints. The
//! classes that users see are in `python/pspace`.

mod census;
mod error;
mod gadgets;
mod options;
mod positions;
mod questions;
mod reductions;
mod split;
mod waiting;

use pyo3::prelude::*;

/// A census makes millions of small allocations, and frees many in another thread.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        census::{Census, answer_parcel},
        error::Error,
        gadgets::{
            check_gadget, draw_gadget, find_gadget, gadget_levels, gadget_names, gather_gadget,
            open_gadget, save_gadget,
        },
        options::forget,
        positions::{cell_names, draw, games, graph, paint, read, save, save_position, takes_arcs},
        questions::{ask, combine, compare, verify},
        reductions::{check, reduce},
        split::{Split, split},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| pspace::cli::main(arguments.into_iter()))
    }
}
