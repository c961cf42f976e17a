//! Exact values of short combinatorial games. This crate knows no particular game.
//!
//! A [`Value`] is a number plus a canonical form. Forms are interned in a [`Store`], which threads
//! share, so equal games are equal values. A [`Calculator`] does the arithmetic for one thread.
//!
//! ```
//! use std::sync::Arc;
//! use pspace_values::{Calculator, Store, Value};
//!
//! let mut calculator = Calculator::new(Arc::new(Store::new(1 << 20)), 1 << 20);
//! let switch = calculator.game(&mut vec![Value::from(3)], &mut vec![Value::from(1)])?;
//! assert_eq!(calculator.sum(switch, switch)?, Value::from(4));
//! # Ok::<(), pspace_values::ValueError>(())
//! ```

mod calculator;
mod canonical;
mod dyadic;
mod measures;
mod memo;
mod notation;
mod order;
mod stop;
mod store;
mod up_star;
mod value;
mod watch;

pub use calculator::Calculator;
pub use dyadic::Dyadic;
pub use measures::{Point, Thermograph};
pub use notation::{
    Evaluated, Expression, MAX_NESTING, MAX_PLAIN_LENGTH, Names, Relation, SyntaxError,
};
pub use stop::Stop;
pub use store::Store;
pub use up_star::UpStar;
pub use value::{Form, Value};

/// Why a value could not be computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ValueError {
    /// A number left the range of [`Dyadic`].
    #[error("a number is too large (the limit is 2^60) or too fine (the limit is 1/2^64)")]
    OutOfRange,
    /// The [`Store`] has used up its budget.
    #[error("the store of values is full")]
    StoreFull,
    /// The calculator's [watch](Calculator::watch) said to stop.
    #[error("the calculation was stopped")]
    Interrupted,
    /// An operation was given something that it is not defined for.
    #[error("{0}")]
    Undefined(&'static str),
}
