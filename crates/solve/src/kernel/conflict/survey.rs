//! Bounds on the number of moves that each player gets.

use pspace_rules::Player::{self, Left, Right};

use super::Conflict;
use crate::bits::Bits;
use crate::kernel::{Guess, Survey};

/// What an open move adds to its player's lead and to the worth of the turn. It spoils 1 to 5 or
/// more of the player's own moves, itself included, and 0 to 2 or more of the opponent's.
const WORTH: [[(i64, i64); 3]; 5] = [
    [(0, 0), (47, -5), (23, 7)],
    [(55, -6), (40, 13), (-2, 33)],
    [(30, -6), (8, 5), (15, 20)],
    [(37, 12), (-24, -3), (-24, -3)],
    [(-18, 23), (-23, 10), (-23, 10)],
];

#[inline(always)]
pub fn survey<B: Bits>(state: &Conflict<B>) -> Survey {
    if state.board.is_impartial {
        let moves = state.open[Left].len() as i32;
        return Survey { most: [moves; 2], ..Survey::default() };
    }
    let mut survey = Survey::default();
    for player in [Left, Right] {
        let most = cliques(state, player);
        let (safe, exposed) = reserved(state, player);
        survey.most[player] = most;
        survey.sure[player] = safe + exposed / 2;
        survey.sure_first[player] = safe + (exposed + 1) / 2;
        let mut worth = (0, 0);
        for index in state.open[player].iter() {
            let own = state.spoiled(player, index, player).len().clamp(1, 5);
            let theirs = state.spoiled(player, index, !player).len().min(2);
            let (lead, tempo) = WORTH[own - 1][theirs];
            worth = (worth.0 + lead, worth.1 + tempo);
        }
        survey.guess += Guess::of(
            player,
            [
                (1, worth.0, worth.1),
                (most as usize, 13, 23),
                (safe as usize, 81, 15),
                (exposed as usize, 13, -3),
            ],
        );
    }
    survey
}

/// Covers the player's moves with sets of which at most one move each can be made, and counts them.
#[inline(always)]
fn cliques<B: Bits>(state: &Conflict<B>, player: Player) -> i32 {
    let spoils = &state.board.spoils[player][player];
    let (mut rest, mut cliques) = (state.open[player].clone(), 0);
    while let Some(first) = rest.pop() {
        cliques += 1;
        let mut candidates = spoils[first].and(&rest);
        while let Some(next) = candidates.pop() {
            rest.remove(next);
            candidates = candidates.and(&spoils[next]);
        }
    }
    cliques
}

/// Picks moves that can all be made together. Counts those that the opponent cannot spoil, and
/// those that the opponent can spoil only one at a time.
#[inline(always)]
fn reserved<B: Bits>(state: &Conflict<B>, player: Player) -> (i32, i32) {
    let spoils = &state.board.spoils;
    let mut rest = state.open[player].clone();
    let mut unspoilable = rest.minus(&spoils[!player][player].image(&state.open[!player]));
    let (mut safe, mut exposed) = (0, 0);
    while let Some(index) = unspoilable.first() {
        safe += 1;
        unspoilable.remove_all(&spoils[player][player][index]);
        rest.remove_all(&spoils[player][player][index]);
    }
    let mut threats = B::default();
    while let Some(index) = rest.pop() {
        let own_threats = state.spoiled(player, index, !player);
        if !own_threats.meets(&threats) {
            exposed += 1;
            threats.add_all(&own_threats);
            rest.remove_all(&spoils[player][player][index]);
        }
    }
    (safe, exposed)
}
