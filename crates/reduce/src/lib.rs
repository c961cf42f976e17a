//! Reductions between games.
//!
//! A [`Reduction`] turns an [`Instance`] into an [`Image`]: a position of another game with the same
//! winner, and the line of play there that stands for each move here. The [`Catalogue`] finds a
//! [`Route`] of them, a [`Chain`] follows it, and a [`Checker`] solves both ends and compares.
//! Boards are put together from [`gadget`]s, and a [`Strategy`] plays them by solving only the source.
//!
//! ```
//! use pspace_reduce::{Catalogue, Instance, Options};
//! use pspace_rules::{Board, Player, Position, Registry, Setup};
//!
//! let snort = Registry::built_in().find("snort").unwrap();
//! let position = Position::new(snort, Setup::empty(Board::square(2, 2)?))?;
//! let route = Catalogue::built_in().route(&["snort", "by-player-anywhere-same"])?;
//! let chain = route.apply(Instance::new(position, Player::Left), Options::default())?;
//! assert_eq!(chain.target().position.cells().len(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assembly;
mod catalogue;
mod chain;
mod check;
mod counterparts;
pub mod gadget;
mod hex;
mod layout;
mod netlist;
mod reduction;
mod reductions;
mod strategy;

pub use assembly::{Assembly, Piece, Wire};
pub use catalogue::{Catalogue, NoRoute, Route};
pub use chain::{Chain, Play, Stray};
pub use check::{Checker, Comparison, Evidence, Fault, Mismatch, Plan, Survey};
pub use netlist::{Netlist, Part, PartKind};
pub use reduction::{Image, Instance, Options, Reduction, Refusal, SolutionMap};
pub use reductions::isolation::isolated;
pub use reductions::own_kit::OWN_CREDIT;
pub use strategy::Strategy;
