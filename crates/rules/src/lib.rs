//! Boards, positions and each game's plain rules.
//!
//! This crate is the definition of every game. It is written to be read, not to be fast: the
//! solver's kernels are tested against it.
//!
//! ```
//! use pspace_rules::{Board, Player, Position, Registry, Setup};
//!
//! let game = Registry::built_in().find("domineering").unwrap();
//! let position = Position::new(game, Setup::empty(Board::square(2, 3)?))?;
//! assert_eq!(position.moves(Player::Left).count(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod cell;
pub mod games;
pub mod geometry;
pub mod language;
pub mod logic;
mod minimax;
mod moves;
mod pairwise;
mod player;
mod position;
pub mod puzzles;
mod regions;
mod registry;
mod ruleset;

pub use board::{Board, BoardError, CellId, HEX_DIRECTIONS, Layout, MAX_CELLS, MAX_EDGES};
pub use cell::Cell;
pub use minimax::Minimax;
pub use moves::{Move, Moves, Run, Runs};
pub use pairwise::{OpenMoves, Pairwise};
pub use player::{Outcome, Player};
pub use position::{IllegalMove, IllegalPosition, Position, Setup};
pub use regions::Links;
pub use registry::Registry;
pub use ruleset::{BoardKind, Ruleset};
