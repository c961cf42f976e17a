//! Colours. The hues are Okabe and Ito's, which colour-blind readers can tell apart.

use pspace_rules::Player;

use crate::scene::Pen;

/// How pictures look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// Black, white and grey only. Left is black and Right is white.
    pub is_mono: bool,
    /// Leave out the names of cells.
    pub is_bare: bool,
}

/// Red, green and blue, a byte each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rgb(pub u32);

pub const INK: Rgb = Rgb(0x1a1a1a);
pub const MUTED: Rgb = Rgb(0x666666);
pub const GREY: Rgb = Rgb(0xb0b0b0);
pub const PALE: Rgb = Rgb(0xf2f2f2);
pub const PAPER: Rgb = Rgb(0xffffff);
pub const YELLOW: Rgb = Rgb(0xf0e442);
pub const GREEN: Rgb = Rgb(0x009e73);

impl std::fmt::Display for Rgb {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

impl Style {
    /// The fill of a player's pieces.
    pub(crate) fn fill(self, player: Player) -> Rgb {
        if self.is_mono { [INK, PAPER][player] } else { [Rgb(0x0072b2), Rgb(0xd55e00)][player] }
    }

    /// The colour of text on that fill.
    pub(crate) fn on(self, player: Player) -> Rgb {
        if self.fill(player) == PAPER { INK } else { PAPER }
    }

    /// The fill of a free cell. In monochrome it has to differ from Right's.
    pub(crate) fn free(self) -> Rgb {
        if self.is_mono { Rgb(0xd9d9d9) } else { PAPER }
    }

    /// A line that belongs to a player.
    pub(crate) fn line(self, player: Player, width: f64) -> Pen {
        match (self.is_mono, player) {
            (true, Player::Right) => Pen::new(INK, width).dashed(0.14, 0.08),
            _ => Pen::new(self.fill(player), width),
        }
    }
}
