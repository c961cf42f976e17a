//! Who wins a sum: the look-ups and simplifications around the expansion of a node.

use pspace_rules::Player;

use super::knowledge::Slot;
use super::sum::{Digest, Sum};
use super::{Halt, Searcher};
use crate::Pruning;
use crate::kernel::{Kernel, Listing};

impl<K: Kernel> Searcher<'_, K> {
    #[inline(always)]
    pub(super) fn known_outcome(&self, slot: Slot) -> Option<bool> {
        if self.uses(Pruning::Table) { self.knowledge.outcome(slot) } else { None }
    }

    #[inline(always)]
    fn remember_outcome(&mut self, slot: Slot, wins: bool, work: u64) {
        if self.uses(Pruning::Table) {
            self.unreported.outcomes += usize::from(self.knowledge.set_outcome(slot, wins, work));
        }
    }

    #[inline(always)]
    pub(super) fn digest(&self, sum: &Sum) -> Digest {
        Digest::EMPTY.with(&self.parts[sum.parts.clone()])
    }

    /// Whether `mover` wins `sum`, whose parts may be shuffled.
    #[inline(never)]
    pub(super) fn wins(&mut self, sum: Sum, mover: Player) -> Result<bool, Halt> {
        self.descend(|searcher| {
            let digest = searcher.digest(&sum);
            let slot = digest.slot(sum.value, mover);
            if let Some(wins) = searcher
                .verdict(&digest, sum.value, mover)
                .0
                .or_else(|| searcher.known_outcome(slot))
            {
                return Ok(wins);
            }
            let start = searcher.nodes;
            let wins = if searcher.is_shared(digest.size) {
                searcher.share(slot, |searcher| searcher.wins_afresh(sum, digest.size, mover))?
            } else {
                searcher.wins_afresh(sum, digest.size, mover)?
            };
            searcher.remember_outcome(slot, wins, searcher.nodes - start);
            Ok(wins)
        })
    }

    fn wins_afresh(&mut self, mut sum: Sum, size: u32, mover: Player) -> Result<bool, Halt> {
        let start = self.nodes;
        let parts = sum.parts.len();
        let mut shape_slot = None;
        if self.uses(Pruning::Symmetry) && self.shapes.is_worthwhile(size) {
            let slot = *shape_slot.insert(self.shape_slot(&mut sum, mover));
            let known = self.known_outcome(slot);
            self.shapes.note_look_up(size, known.is_some());
            if let Some(wins) = known {
                return Ok(wins);
            }
        }
        if sum.parts.len() > 1 {
            self.absorb_all_but_largest(&mut sum)?;
        }
        let wins = if sum.parts.len() < parts {
            self.wins(sum, mover)?
        } else {
            let wins = self.is_misere && self.is_stuck(&sum, mover)
                || self.winning_choice(&sum, mover)?.is_some();
            self.shapes.note_work(size, self.nodes - start + 1);
            wins
        };
        if let Some(slot) = shape_slot {
            self.remember_outcome(slot, wins, self.nodes - start);
        }
        Ok(wins)
    }

    /// Whether `mover` has no move in the parts of `sum`.
    pub(super) fn is_stuck(&mut self, sum: &Sum, mover: Player) -> bool {
        sum.parts.clone().all(|place| {
            let actions =
                Self::list(&mut self.actions, &self.parts[place].state, mover, Listing::Every);
            self.actions.truncate(actions.start);
            actions.is_empty()
        })
    }

    /// Turns the lesser impartial parts into nimbers, so that only the largest is left to search.
    fn absorb_all_but_largest(&mut self, sum: &mut Sum) -> Result<(), Halt> {
        if !self.uses(Pruning::Values) {
            return Ok(());
        }
        let largest = sum.parts.clone().max_by_key(|&index| self.parts[index].size);
        self.parts.swap(sum.parts.start, largest.unwrap_or(sum.parts.start));
        for index in sum.parts.clone().skip(1).rev() {
            if self.parts[index].state.is_impartial() {
                let part = self.parts[index].clone();
                if self.absorb(&mut sum.value, |searcher| searcher.nimber_of(&part))? {
                    sum.parts.end -= 1;
                    self.parts.swap(index, sum.parts.end);
                }
            }
        }
        Ok(())
    }
}
