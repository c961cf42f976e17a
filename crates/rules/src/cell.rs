//! What a cell of a board can hold.

use crate::Player;

/// The content of one cell, or vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Cell {
    /// Empty, and open to both players.
    Free,
    /// Empty, and open to this player alone.
    Tinted(Player),
    /// Painted in this player's colour.
    Stone(Player),
    /// A stack of this many tokens, at least one.
    Stack(Player, u64),
    /// Missing, removed or covered: it takes no part in the game.
    Blocked,
}

impl Cell {
    /// Whether the cell is empty and `player` is allowed to use it.
    pub fn is_open_to(self, player: Player) -> bool {
        self == Cell::Free || self == Cell::Tinted(player)
    }

    /// What cells of this kind are called in messages.
    pub fn kind(self) -> &'static str {
        match self {
            Cell::Free => "free",
            Cell::Tinted(_) => "tinted",
            Cell::Stone(_) => "painted",
            Cell::Stack(..) => "a stack of tokens",
            Cell::Blocked => "blocked",
        }
    }
}
