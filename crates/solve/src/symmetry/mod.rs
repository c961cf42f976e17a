//! Symmetry, found from the position itself so that it serves any board.

mod involutions;
mod shape;

pub use involutions::involutions;
pub use shape::{Shape, ShapeKey};
