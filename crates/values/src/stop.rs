//! Stops, which settle every comparison of a game with a number.

use std::ops::Neg;

use crate::Dyadic;

/// The number at which a game stops when a given player starts, and who made the last move.
///
/// The order is Left's preference. A game's Left stop is the greatest Right stop of its Left
/// options, and a number `x` has the Left stop `(x, false)` and the Right stop `(x, true)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stop {
    /// The number reached.
    pub number: Dyadic,
    /// Whether it is Right's turn on reaching it.
    pub left_moved_last: bool,
}

impl Stop {
    /// Whether Left wins after `handicap` is subtracted from the game.
    #[inline]
    pub fn left_wins_less(self, handicap: Dyadic) -> bool {
        self >= Stop { number: handicap, left_moved_last: true }
    }
}

impl Neg for Stop {
    type Output = Stop;

    #[inline]
    fn neg(self) -> Stop {
        Stop { number: -self.number, left_moved_last: !self.left_moved_last }
    }
}
