//! The two players, and who wins.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

use pspace_values::{Dyadic, Stop};

/// One of the two players. `!player` is the opponent, and a pair can be indexed by a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Player {
    /// Also called Blue, Black, True, Even and Vertical.
    Left,
    /// Also called Red, White, False, Odd and Horizontal.
    Right,
}

impl Player {
    /// Left, then Right.
    pub const BOTH: [Player; 2] = [Player::Left, Player::Right];

    /// The player that any of the usual words stands for, in any letter case.
    pub fn from_word(word: &str) -> Option<Player> {
        match word.trim().to_ascii_lowercase().as_str() {
            "left" | "blue" | "black" | "true" | "even" | "vertical" => Some(Player::Left),
            "right" | "red" | "white" | "false" | "odd" | "horizontal" => Some(Player::Right),
            _ => None,
        }
    }

    /// Left for true, and Right for false.
    #[inline]
    pub fn of_truth(value: bool) -> Player {
        if value { Player::Left } else { Player::Right }
    }

    /// The name used in files and JSON: `left` or `right`.
    pub fn word(self) -> &'static str {
        ["left", "right"][self]
    }

    /// 1 for Left and -1 for Right: the sign of the values that favour this player.
    #[inline]
    pub fn sign(self) -> i64 {
        1 - 2 * self as i64
    }
}

impl Not for Player {
    type Output = Player;

    #[inline]
    fn not(self) -> Player {
        match self {
            Player::Left => Player::Right,
            Player::Right => Player::Left,
        }
    }
}

impl<T> Index<Player> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, player: Player) -> &T {
        &self[player as usize]
    }
}

impl<T> IndexMut<Player> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self[player as usize]
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["Left", "Right"][*self])
    }
}

/// The outcome class of a position. It displays as its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Left wins, whoever starts.
    L,
    /// Right wins, whoever starts.
    R,
    /// The next player wins.
    N,
    /// The previous player wins.
    P,
}

impl Outcome {
    /// The class of a game with these Left and Right stops.
    pub fn from_stops(stops: [Stop; 2]) -> Outcome {
        let winner = |stop: Stop| {
            if stop.left_wins_less(Dyadic::ZERO) { Player::Left } else { Player::Right }
        };
        Outcome::from_winners(winner(stops[0]), winner(stops[1]))
    }

    /// The class of a position, from its winner when Left starts and when Right starts.
    pub fn from_winners(left_first: Player, right_first: Player) -> Outcome {
        match (left_first, right_first) {
            (Player::Left, Player::Left) => Outcome::L,
            (Player::Right, Player::Right) => Outcome::R,
            (Player::Left, Player::Right) => Outcome::N,
            (Player::Right, Player::Left) => Outcome::P,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
