//! Components that only one side can use: each is worth the longest run of moves in it.

use pspace_rules::Player;

use super::{Halt, Searcher};
use crate::kernel::{Kernel, Listing, Survey};

impl<K: Kernel> Searcher<'_, K> {
    /// The most moves that `player` can make, by branch and bound.
    #[inline(never)]
    pub(super) fn longest_run(
        &mut self,
        state: &K,
        player: Player,
        survey: &Survey,
    ) -> Result<i32, Halt> {
        let mut best = survey.sure[player].max(survey.sure_first[player]);
        let start = self.actions.len();
        if best < survey.most[player] {
            Self::list(&mut self.actions, state, player, Listing::Solo);
        }
        while best < survey.most[player] && self.actions.len() > start {
            let action = self.actions.pop().expect("the stack is not empty");
            self.spend(state.size())?;
            let (next, banked) = state.play(player, action);
            if next.survey().most[player] < best - banked.abs() {
                continue;
            }
            let rest = self.value_after(state, player, action)?.centre().as_integer();
            let run = 1 + rest.expect("one player's moves are worth an integer").abs() as i32;
            if !action.is_range() {
                best = best.max(run);
            } else if run > best {
                self.actions.extend(action.halves());
            }
        }
        Ok(best)
    }
}
