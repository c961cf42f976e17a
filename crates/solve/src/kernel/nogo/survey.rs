//! Bounds on the number of stones that each player can still place.

use pspace_rules::Player;

use super::NoGoState;
use crate::bits::Bits;
use crate::kernel::{Guess, Survey};

#[inline(always)]
pub fn survey<B: Bits>(state: &NoGoState<B>) -> Survey {
    let mut survey = Survey::default();
    for player in Player::BOTH {
        let (playable, theirs) = (&state.playable[player], &state.playable[!player]);
        // A player can never fill all the liberties of an opposing block.
        let (mut unspent, mut most) = (playable.clone(), playable.len() as i32);
        for block in &state.blocks[!player] {
            if block.is_subset(&unspent) {
                unspent.remove_all(block);
                most -= 1;
            }
        }
        // These could become the last liberty of an opposing block.
        let risky =
            state.board.neighbours.image(&state.mortal(!player)).or(&state.liberties(!player));
        // The opponent can take these away only by filling them.
        let sound = state.safe[player].minus(&risky);
        let (private, shared) = (sound.minus(theirs).len() as i32, sound.and(theirs).len() as i32);
        survey.most[player] = most;
        survey.sure[player] = private + shared / 2;
        survey.sure_first[player] = private + (shared + 1) / 2;
        let (own, safe) = (playable.minus(theirs), &state.safe[player]);
        let liberties = state.liberties(player);
        survey.guess += Guess::of(
            player,
            [
                (playable.len(), 103, 38),
                (most as usize, 4, -18),
                (private as usize, 31, -2),
                (shared as usize, -5, 6),
                (own.and(safe).len(), 47, 16),
                (own.and(&risky).len(), -9, 14),
                (own.minus(safe).minus(&liberties).len(), 15, -3),
                (safe.and(theirs).len(), 33, -18),
                (state.blocks[player].len(), 56, -11),
                (liberties.len(), -3, 11),
            ],
        );
    }
    survey
}
