//! Guesses at who is ahead. They order the moves, so a bad one costs only time.
//!
//! The kernels' weights were fitted to node counts on random boards: see `docs/search.md`.

use std::ops::{Add, AddAssign};

use pspace_rules::Player;

/// A guess at a game's worth, in hundredths of a move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Guess {
    /// How far Left is ahead.
    lead: i64,
    /// What having the turn is worth.
    tempo: i64,
}

impl Guess {
    pub const MOVE: i64 = 100;
    pub const ZERO: Guess = Guess { lead: 0, tempo: 0 };

    /// Weighs some of `player`'s assets. Each is a count, and what one adds to the player's lead
    /// and to the worth of the turn.
    #[inline(always)]
    pub fn of<const N: usize>(player: Player, assets: [(usize, i64, i64); N]) -> Guess {
        let mut guess = Guess::ZERO;
        for (count, lead, tempo) in assets {
            guess += Guess { lead: count as i64 * lead, tempo: count as i64 * tempo };
        }
        Guess { lead: guess.lead * player.sign(), ..guess }
    }

    /// Left is ahead by this many moves.
    #[inline(always)]
    pub fn of_moves(moves: i32) -> Guess {
        Guess { lead: i64::from(moves) * Guess::MOVE, tempo: 0 }
    }

    /// The guess with these scores for Left and for Right.
    #[inline(always)]
    pub fn of_scores([left, right]: [i64; 2]) -> Guess {
        Guess { lead: (left - right) / 2, tempo: (left + right) / 2 }
    }

    /// How far `mover` is ahead, given the turn.
    #[inline(always)]
    pub fn score(self, mover: Player) -> i64 {
        self.lead * mover.sign() + self.tempo
    }
}

impl Add for Guess {
    type Output = Guess;

    #[inline(always)]
    fn add(self, other: Guess) -> Guess {
        Guess { lead: self.lead + other.lead, tempo: self.tempo + other.tempo }
    }
}

impl AddAssign for Guess {
    #[inline(always)]
    fn add_assign(&mut self, other: Guess) {
        *self = *self + other;
    }
}
