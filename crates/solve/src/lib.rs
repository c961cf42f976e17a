//! Says who wins a position, or a sum of positions.

mod limits;
mod settings;
mod solver;

pub use limits::{Limits, Monitor, Stopped};
pub use settings::{Pruning, Prunings, Settings};
pub use solver::{Solver, SumMove};
