//! The plain rules of the built-in games.

mod colouring;
mod dominoes;
mod fjords;
mod impartial;
mod node_kayles;
mod nogo;
mod sheep;
mod value;

pub use colouring::Colouring;
pub use dominoes::{ArcKayles, Domineering, Kayles};
pub use fjords::Fjords;
pub use impartial::Impartial;
pub use node_kayles::NodeKayles;
pub use nogo::{Block, Blocks, NoGo};
pub use sheep::Sheep;
pub use value::ValueGame;
