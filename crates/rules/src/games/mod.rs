//! The plain rules of the built-in games.

mod b2cl;
mod circuit;
mod colouring;
mod dominoes;
mod fjords;
mod formula;
mod impartial;
mod node_kayles;
mod nogo;
mod sheep;
mod value;

pub use b2cl::B2cl;
pub use circuit::CircuitGame;
pub use colouring::Colouring;
pub use dominoes::{ArcKayles, Domineering, Kayles};
pub use fjords::Fjords;
pub use formula::FormulaGame;
pub use impartial::Impartial;
pub use node_kayles::NodeKayles;
pub use nogo::{Block, Blocks, NoGo};
pub use sheep::Sheep;
pub use value::ValueGame;
