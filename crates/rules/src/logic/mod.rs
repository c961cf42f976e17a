//! What the formula games and constraint logic are played on.

mod circuit;
mod clauses;
mod constraints;
mod evaluation;
mod formula;
mod lists;
mod variables;

pub use circuit::{Circuit, CircuitError, Gate, GateKind, Wire};
pub use clauses::Clauses;
pub use constraints::{Constraint, ConstraintGraph};
pub use evaluation::Evaluation;
pub use formula::{Connective, Formula, Gates, Literal, Node, truth};
pub use lists::Lists;
pub use variables::Variables;
