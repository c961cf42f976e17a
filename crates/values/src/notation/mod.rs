//! Values as text, in CGSuite's notation.

mod expression;
mod function;
mod read;
mod write;

pub use expression::{Evaluated, Expression, Relation};
pub use read::{MAX_NESTING, Names, SyntaxError};
pub use write::MAX_PLAIN_LENGTH;
