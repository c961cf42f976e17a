//! Bounds on the number of stones that each player can still place.

use pspace_rules::Player;

use super::NoGoState;
use crate::bits::Bits;
use crate::kernel::Survey;
use crate::knob;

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
        let worth = knob('A', 48) as i32 * playable.len() as i32
            + knob('B', 8) as i32 * most
            + knob('C', 0) as i32 * state.safe[player].len() as i32
            + knob('D', 0) as i32 * state.blocks[player].len() as i32
            + knob('E', 0) as i32 * state.liberties(player).len() as i32
            + knob('F', 0) as i32 * playable.minus(theirs).minus(&risky).len() as i32;
        survey.lead += worth * player.sign() as i32;
    }
    survey
}
