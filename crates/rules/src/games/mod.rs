//! The plain rules of the built-in games.

mod colouring;
mod dominoes;
mod fjords;
mod node_kayles;
mod nogo;
mod sheep;

pub use colouring::Colouring;
pub use dominoes::{ArcKayles, Domineering};
pub use fjords::Fjords;
pub use node_kayles::NodeKayles;
pub use nogo::{Block, Blocks, NoGo};
pub use sheep::Sheep;
