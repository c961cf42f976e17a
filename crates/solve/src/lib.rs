//! Says who wins a position, or a sum of positions, and what it is worth.
//!
//! One search (`search/`) runs over any kernel (`kernel/`): a compact, fast form of a game's rules.
//! Games that are won by reaching a goal, such as QBF, have engines of their own (`goal/`), and so do
//! large boards on which the players compete for only a few moves (`contest/`). A puzzle's
//! solutions are counted and listed in `count/`.
//!
//! ```
//! use pspace_rules::{Board, Player, Position, Registry, Setup};
//! use pspace_solve::{Limits, Settings, Solver};
//!
//! let nogo = Registry::built_in().find("nogo").unwrap();
//! let position = Position::new(nogo, Setup::empty(Board::square(3, 4)?))?;
//! let solver = Solver::new(Settings::default());
//! assert_eq!(solver.winner(&[position], Player::Left, &Limits::default())?, Player::Right);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bits;
mod clause_sets;
mod contest;
mod count;
mod cycles;
mod goal;
mod kernel;
mod key;
mod limits;
mod meter;
mod sat;
mod search;
mod settings;
mod solver;
mod symmetry;
mod table;
mod tuned;

pub use cycles::Cycle;
pub use goal::active_wires;
pub use limits::{Failure, Limits, Monitor, Stopped};
pub use num_bigint::BigUint;
pub use sat::Sat;
pub use settings::{Pruning, Prunings, Settings};
pub use solver::{Decision, Solver, SumMove};
