//! How often each move has won lately: anywhere, and as the reply to a given move.
//!
//! Besides finding good moves, this keeps the winner to the same few, so that more lines of play
//! meet in the table.

use pspace_rules::Player;

use crate::kernel::Action;

const MOVES: usize = 1 << 12;
const REPLIES: usize = 1 << 16;

/// A hash of a move, which ignores its amount.
#[derive(Clone, Copy, Default)]
pub struct Label(usize);

impl Label {
    #[inline(always)]
    pub fn new(player: Player, action: Action) -> Label {
        Label(2 * (action.index as usize + 65 * action.target as usize) + player as usize)
    }
}

/// Moving averages, as fractions of 2^16.
pub struct History {
    moves: Vec<u16>,
    replies: Vec<u16>,
}

impl Default for History {
    fn default() -> History {
        History { moves: vec![0; MOVES], replies: vec![0; REPLIES] }
    }
}

#[inline(always)]
fn places(previous: Label, label: Label) -> (usize, usize) {
    (label.0 % MOVES, (previous.0 * 257 + label.0) % REPLIES)
}

impl History {
    /// The move's record, scaled so that always winning is worth `most`.
    #[inline(always)]
    pub fn bonus(&self, previous: Label, label: Label, most: i64) -> i64 {
        let (own, reply) = places(previous, label);
        ((5 * i64::from(self.moves[own]) + 3 * i64::from(self.replies[reply])) * most) >> 19
    }

    #[inline(always)]
    pub fn note(&mut self, previous: Label, label: Label, wins: bool) {
        let follow = |average: &mut u16, slowness: u32| {
            *average += if wins { !*average >> slowness } else { 0 };
            *average -= if wins { 0 } else { *average >> slowness };
        };
        let (own, reply) = places(previous, label);
        follow(&mut self.moves[own], 6);
        follow(&mut self.replies[reply], 4);
    }
}
