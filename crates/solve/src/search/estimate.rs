//! Bounds on the value of a sum, from bounds on its terms.
//!
//! A player who is sure of s moves against at most m has a game worth at least s - m.

use std::ops::Add;

use pspace_rules::Player::{self, Left, Right};
use pspace_values::{Stop, Store, Value};

use crate::kernel::{Guess, Survey};

/// Bounds are counted in ticks. One tick less turns "at least" into "more than".
const TICK_BITS: u32 = 16;
/// A value's bounds are cut to this range. The top is below [`Survey::UNBOUNDED`] moves, and no
/// sum of surveys can make up for the bottom.
const LOWEST: i64 = -1 << 58;
const HIGHEST: i64 = 1 << (30 + TICK_BITS);

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// For each player, a number that they could give away and still win when moving second.
    second: [i64; 2],
    /// The same when moving first.
    first: [i64; 2],
    pub guess: Guess,
}

impl Estimate {
    pub const ZERO: Estimate = Estimate { second: [0; 2], first: [-1; 2], guess: Guess::ZERO };

    #[inline(always)]
    pub fn of_survey(survey: &Survey) -> Estimate {
        let margin = |player: Player, sure: i32| {
            (i64::from(sure) - i64::from(survey.most[!player])) << TICK_BITS
        };
        let second = [margin(Left, survey.sure[Left]), margin(Right, survey.sure[Right])];
        let first = |player| margin(player, survey.sure_first[player] - 1).max(second[player] - 1);
        Estimate { second, first: [first(Left), first(Right)], guess: survey.guess }
    }

    #[inline(always)]
    pub fn of_integer(integer: i32) -> Estimate {
        let ticks = i64::from(integer) << TICK_BITS;
        Estimate {
            second: [ticks, -ticks],
            first: [ticks - 1, -ticks - 1],
            guess: Guess::of_moves(integer),
        }
    }

    #[inline(always)]
    pub fn of_value(store: &Store, value: Value) -> Estimate {
        let ticks = |stop: Stop| {
            let ticks = stop.number.scaled(TICK_BITS).0 - i128::from(!stop.left_moved_last);
            ticks.clamp(LOWEST.into(), HIGHEST.into()) as i64
        };
        let [left, right] = store.stops(value);
        let first = [ticks(left), ticks(-right)];
        // Among equal stops, getting the last move counts for a fifth of a move.
        let score = |player: Player, is_last: bool| {
            (first[player] >> 8) * Guess::MOVE / (1 << (TICK_BITS - 8))
                + if is_last { Guess::MOVE / 5 } else { -Guess::MOVE / 5 }
        };
        let scores = [score(Left, left.left_moved_last), score(Right, !right.left_moved_last)];
        Estimate { second: [ticks(right), ticks(-left)], first, guess: Guess::of_scores(scores) }
    }

    /// Notes that `player` wins when moving second.
    #[inline(always)]
    pub fn secure(&mut self, player: Player) {
        self.second[player] = self.second[player].max(0);
        self.first[player] = self.first[player].max(-1);
    }

    /// Whether `mover` wins when moving first, if the bounds settle it.
    #[inline(always)]
    pub fn verdict(&self, mover: Player) -> Option<bool> {
        if self.first[mover] >= 0 {
            Some(true)
        } else {
            (self.second[!mover] >= 0).then_some(false)
        }
    }
}

impl Add for Estimate {
    type Output = Estimate;

    #[inline(always)]
    fn add(self, other: Estimate) -> Estimate {
        let second = |player: Player| self.second[player] + other.second[player];
        let first = |player: Player| {
            (self.first[player] + other.second[player])
                .max(self.second[player] + other.first[player])
        };
        Estimate {
            second: [second(Left), second(Right)],
            first: [first(Left), first(Right)],
            guess: self.guess + other.guess,
        }
    }
}
