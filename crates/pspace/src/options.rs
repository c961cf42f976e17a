//! The moves that one side has in a sum, however many they are.

use pspace_rules::{Player, Position};

use crate::notation::in_sum;

/// The most moves that are listed one by one. A tall stack of sheep has more.
pub const MAX_LISTED_MOVES: u128 = 1_000_000;

/// How many moves `player` has.
pub(crate) fn count(sum: &[Position], player: Player) -> u128 {
    sum.iter().flat_map(|term| term.runs(player)).map(|run| u128::from(run.moves)).sum()
}

/// The moves of `player`, with those that differ only in a number under one name.
pub(crate) fn abbreviated(sum: &[Position], player: Player) -> impl Iterator<Item = String> {
    let terms = sum.iter().enumerate();
    terms.flat_map(move |(index, term)| {
        term.runs(player).map(move |run| in_sum(sum, index, run.name))
    })
}

/// The moves of `player`, one by one.
pub(crate) fn in_full(sum: &[Position], player: Player) -> impl Iterator<Item = String> {
    let terms = sum.iter().enumerate();
    terms.flat_map(move |(index, term)| {
        term.moves(player).map(move |mv| in_sum(sum, index, term.move_name(&mv)))
    })
}
