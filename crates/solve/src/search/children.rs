//! Expands a node: settles the children that need no search, then tries the best of the rest first.

use std::ops::Range;

use pspace_rules::Player;
use pspace_values::Value;

use super::estimate::Estimate;
use super::history::Label;
use super::knowledge::Slot;
use super::sum::{Digest, Sum};
use super::{Halt, Searcher};
use crate::Pruning;
use crate::kernel::{Action, Guess, Kernel};
use crate::tuned::tuned;

/// Children are made this many at a time, so that a huge board need not hold them all.
const BATCH: usize = 256;
/// A range is searched as one move if it is this wide, or if the mover would be this far behind.
/// Otherwise its position flatters the mover too much, and it is simply halved.
const WIDE_RANGE: u64 = 24;
const HOPELESS: i64 = 4 * Guess::MOVE;

/// A move in a sum.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    /// An action in the part at this place on the stack.
    Part(usize, Action),
    /// A move to this option of the sum's value.
    Value(Value),
}

impl Choice {
    #[inline(always)]
    fn range(self) -> Option<(usize, Action)> {
        match self {
            Choice::Part(place, action) if action.is_range() => Some((place, action)),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub struct Child {
    choice: Choice,
    /// What replaces the part moved in, and the new value.
    change: Sum,
    slot: Slot,
    /// Whether the move wins, once that is known.
    wins: Option<bool>,
    promise: i64,
}

impl<K: Kernel> Searcher<'_, K> {
    /// A move with which `mover` wins `sum`.
    pub(super) fn winning_choice(
        &mut self,
        sum: &Sum,
        mover: Player,
    ) -> Result<Option<Choice>, Halt> {
        let (first_child, first_part) = (self.children.len(), self.parts.len());
        for place in sum.parts.clone() {
            let listing = self.listing();
            let actions = Self::list(&mut self.actions, &self.parts[place].state, mover, listing);
            let others = self.others(sum, place);
            for index in actions.clone() {
                let mut found = self.add_child(sum, &others, place, self.actions[index], mover)?;
                if self.children.len() - first_child >= BATCH && found.is_none() {
                    found = self.try_children(sum, first_child, mover)?;
                    self.parts.truncate(first_part);
                }
                if found.is_some() {
                    return Ok(found);
                }
            }
            self.actions.truncate(actions.start);
        }
        if let Some(choice) = self.add_value_options(sum, mover) {
            return Ok(Some(choice));
        }
        self.try_children(sum, first_child, mover)
    }

    #[inline(always)]
    fn others(&self, sum: &Sum, place: usize) -> Digest {
        Digest::EMPTY
            .with(&self.parts[sum.parts.start..place])
            .with(&self.parts[place + 1..sum.parts.end])
    }

    /// Adds the child for an action, unless it is seen to lose. Returns it if it is seen to win.
    #[inline(never)]
    fn add_child(
        &mut self,
        sum: &Sum,
        others: &Digest,
        place: usize,
        action: Action,
        mover: Player,
    ) -> Result<Option<Choice>, Halt> {
        tuned(
            #[inline(always)]
            || {
                let state = &self.parts[place].state;
                let (size, weight) = (state.size(), state.history_weight());
                let (next, banked) = state.play(mover, action);
                self.spend(size)?;
                let start = self.parts.len();
                let mut change = Sum { parts: start..start, value: sum.value };
                let bonus =
                    self.workspace.history.bonus(self.previous, Label::new(mover, action), weight);
                // In misère play, having moves left is a burden.
                let sign = if self.is_misere { -1 } else { 1 };
                let child = |change, slot, verdict: Option<bool>, estimate: Estimate| Child {
                    choice: Choice::Part(place, action),
                    change,
                    slot,
                    wins: verdict.map(|wins| !wins),
                    promise: bonus - sign * estimate.guess.score(!mover),
                };
                if action.is_range() {
                    let estimate = others.estimate
                        + self.estimate(&next, &next.survey())
                        + Estimate::of_integer(banked)
                        + Estimate::of_value(&self.knowledge.store, sum.value);
                    let verdict = if next.is_impartial() {
                        Some(false)
                    } else {
                        self.range_verdict(action, &estimate, mover)
                    };
                    if let Some(verdict) = verdict {
                        return Ok(self.offer(child(
                            change,
                            Slot::default(),
                            Some(verdict),
                            estimate,
                        )));
                    }
                }
                change.value = sum.value.plus(banked.into())?;
                self.take_apart(next, &mut change.value)?;
                change.parts.end = self.parts.len();
                let digest = others.with(&self.parts[start..]);
                let (verdict, estimate) = self.verdict(&digest, change.value, !mover);
                let slot = digest.slot(change.value, !mover);
                Ok(self.offer(child(change, slot, verdict, estimate)))
            },
        )
    }

    /// `Some(true)` if the opponent beats the whole range, and `Some(false)` if it should be halved.
    #[inline(always)]
    fn range_verdict(&self, range: Action, estimate: &Estimate, mover: Player) -> Option<bool> {
        let is_worth_searching = self.uses(Pruning::Ranges)
            && (range.most - range.least >= WIDE_RANGE || estimate.guess.score(!mover) >= HOPELESS);
        let verdict = estimate.verdict(!mover).filter(|_| self.uses(Pruning::Bounds));
        verdict.or((!is_worth_searching).then_some(false))
    }

    #[inline(always)]
    fn add_value_options(&mut self, sum: &Sum, mover: Player) -> Option<Choice> {
        if sum.value == Value::ZERO {
            return None;
        }
        let (digest, is_right) = (self.digest(sum), mover == Player::Right);
        for option in self.knowledge.store.left_options(sum.value.negated_if(is_right)) {
            let value = option.negated_if(is_right);
            let (verdict, estimate) = self.verdict(&digest, value, !mover);
            let found = self.offer(Child {
                choice: Choice::Value(value),
                change: Sum { parts: 0..0, value },
                slot: digest.slot(value, !mover),
                wins: verdict.map(|wins| !wins),
                promise: -estimate.guess.score(!mover),
            });
            if found.is_some() {
                return found;
            }
        }
        None
    }

    #[inline(always)]
    fn offer(&mut self, child: Child) -> Option<Choice> {
        match child.wins {
            Some(true) if child.choice.range().is_none() => return Some(child.choice),
            Some(false) => return None,
            _ => self.knowledge.prefetch(child.slot),
        }
        self.children.push(child);
        None
    }

    /// Searches the children from `first` on, and takes them off the stack if none wins.
    fn try_children(
        &mut self,
        sum: &Sum,
        first: usize,
        mover: Player,
    ) -> Result<Option<Choice>, Halt> {
        let (mut unseen, mut is_first) = (first, true);
        loop {
            for index in (unseen..self.children.len()).rev() {
                let child = &self.children[index];
                match child.wins.or_else(|| self.known_outcome(child.slot).map(|wins| !wins)) {
                    Some(true) if child.choice.range().is_none() => return Ok(Some(child.choice)),
                    Some(false) => drop(self.children.swap_remove(index)),
                    wins => self.children[index].wins = wins,
                }
            }
            if self.children.len() == first {
                return Ok(None);
            }
            let index = self.most_promising(first..self.children.len(), is_first);
            let child = self.children.swap_remove(index);
            unseen = self.children.len();
            is_first &= child.wins.is_some();
            if child.wins.is_none() && !self.child_wins(sum, &child, mover)? {
                continue;
            }
            let Some((place, range)) = child.choice.range() else { return Ok(Some(child.choice)) };
            let others = self.others(sum, place);
            for half in range.halves() {
                if let Some(choice) = self.add_child(sum, &others, place, half, mover)? {
                    return Ok(Some(choice));
                }
            }
        }
    }

    /// The child to try next. After the first, those that another thread is in come last.
    #[inline(always)]
    fn most_promising(&self, among: Range<usize>, is_first: bool) -> usize {
        if !self.uses(Pruning::Ordering) {
            return among.start;
        }
        let avoids_others = !is_first && !self.path.is_empty();
        let mut best = (i64::MIN, among.start);
        for index in among {
            let child = &self.children[index];
            let is_taken = avoids_others && self.team.is_busy(child.slot);
            let promise = child.promise - if is_taken { i64::MAX / 2 } else { 0 };
            if promise > best.0 {
                best = (promise, index);
            }
        }
        best.1
    }

    #[inline(always)]
    fn child_wins(&mut self, sum: &Sum, child: &Child, mover: Player) -> Result<bool, Halt> {
        let start = self.parts.len();
        let moved = if let Choice::Part(place, _) = child.choice { Some(place) } else { None };
        for place in sum
            .parts
            .clone()
            .filter(|&place| Some(place) != moved)
            .chain(child.change.parts.clone())
        {
            self.parts.push(self.parts[place].clone());
        }
        let previous = self.previous;
        if let Choice::Part(_, action) = child.choice {
            self.previous = Label::new(mover, action);
        }
        let wins = !self
            .wins(Sum { parts: start..self.parts.len(), value: child.change.value }, !mover)?;
        if moved.is_some() {
            self.workspace.history.note(previous, self.previous, wins);
        }
        self.previous = previous;
        self.parts.truncate(start);
        Ok(wins)
    }

    /// Tries some actions of one part, apart from the node's other children.
    #[inline(never)]
    pub(super) fn try_actions(
        &mut self,
        sum: &Sum,
        place: usize,
        actions: &[Action],
        mover: Player,
    ) -> Result<Option<Choice>, Halt> {
        self.descend(|searcher| {
            searcher.nodes -= 1;
            let (others, first) = (searcher.others(sum, place), searcher.children.len());
            for &action in actions {
                if let Some(choice) = searcher.add_child(sum, &others, place, action, mover)? {
                    return Ok(Some(choice));
                }
            }
            searcher.try_children(sum, first, mover)
        })
    }
}
