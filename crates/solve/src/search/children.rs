//! Expands a node: settles the children that need no search, then tries the best of the rest first.

use std::ops::Range;

use pspace_rules::Player;
use pspace_values::Value;

use super::estimate::Estimate;
use super::knowledge::Slot;
use super::sum::{Digest, Sum};
use super::{Halt, Searcher};
use crate::kernel::{Action, Kernel};
use crate::tuned::tuned;
use crate::{Pruning, knob};

/// Children are made this many at a time, so that a huge board need not hold them all.
const BATCH: usize = 256;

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
                let choice = Choice::Part(place, action);
                self.spend(self.parts[place].state.size())?;
                let (next, banked) = self.parts[place].state.play(mover, action);
                let survey = next.survey();
                let start = self.parts.len();
                let mut change = Sum { parts: start..start, value: sum.value };
                let mut estimate = others.estimate
                    + self.estimate(&next, &survey)
                    + Estimate::of_integer(banked)
                    + Estimate::of_value(&self.knowledge.store, sum.value);
                let mut verdict = estimate.verdict(!mover).filter(|_| self.uses(Pruning::Bounds));
                let mut slot = Slot::default();
                if action.is_range() && !self.uses(Pruning::Ranges) {
                    verdict = Some(false);
                } else if verdict.is_none() {
                    change.value = sum.value.plus(banked.into())?;
                    self.take_apart(next, Some(survey), &mut change.value)?;
                    change.parts.end = self.parts.len();
                    let digest = others.with(&self.parts[start..]);
                    let rough = estimate;
                    (verdict, estimate) = self.verdict(&digest, change.value, !mover);
                    if knob('R', 0) == 1 {
                        estimate = rough;
                    }
                    slot = digest.slot(change.value, !mover);
                }
                Ok(self.offer(Child {
                    choice,
                    change,
                    slot,
                    wins: verdict.map(|wins| !wins),
                    promise: estimate.lead(mover) + self.bonus(action, mover),
                }))
            },
        )
    }

    #[inline(always)]
    fn bonus(&self, action: Action, mover: Player) -> i64 {
        self.history[(action.index as usize * 2 + mover as usize) % 4096] as i64 * knob('Y', 0)
            >> 16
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
                promise: estimate.lead(mover) + knob('V', 0),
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
        for index in (first..self.children.len()).rev() {
            let child = &self.children[index];
            match child.wins.or_else(|| self.known_outcome(child.slot).map(|wins| !wins)) {
                Some(true) if child.choice.range().is_none() => return Ok(Some(child.choice)),
                Some(false) => drop(self.children.swap_remove(index)),
                wins => self.children[index].wins = wins,
            }
        }
        let mut tried = 0;
        while self.children.len() > first {
            let index = self.most_promising(first..self.children.len(), tried == 0);
            let child = self.children.swap_remove(index);
            let range = child.choice.range();
            if let Some((place, action)) =
                range.filter(|_| tried < knob('N', 1) && child.wins.is_none())
                && let Some(choice) = self.try_likeliest(sum, place, action, mover)?
            {
                return Ok(Some(choice));
            }
            tried += 1;
            let wins = match child.wins {
                Some(wins) => wins,
                None => self.child_wins(sum, &child, mover)?,
            };
            if knob('Y', 0) != 0
                && let Choice::Part(_, action) = child.choice
            {
                let h = &mut self.history[(action.index as usize * 2 + mover as usize) % 4096];
                *h += ((if wins { 1 << 16 } else { 0 }) - *h) >> knob('Z', 6);
            }
            match range {
                _ if !wins => {}
                None => return Ok(Some(child.choice)),
                Some((place, action)) => {
                    if let Some(choice) = self.narrow(sum, place, action, mover)? {
                        return Ok(Some(choice));
                    }
                }
            }
        }
        Ok(None)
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
        let reply_wins =
            self.wins(Sum { parts: start..self.parts.len(), value: child.change.value }, !mover)?;
        self.parts.truncate(start);
        Ok(!reply_wins)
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

    fn try_likeliest(
        &mut self,
        sum: &Sum,
        place: usize,
        range: Action,
        mover: Player,
    ) -> Result<Option<Choice>, Halt> {
        let likeliest = self.parts[place].state.likeliest(mover, range);
        self.try_actions(sum, place, &[likeliest], mover)
    }

    /// Looks for a winning move in a range that could not be refuted as a whole.
    fn narrow(
        &mut self,
        sum: &Sum,
        place: usize,
        range: Action,
        mover: Player,
    ) -> Result<Option<Choice>, Halt> {
        self.try_actions(sum, place, &range.halves(), mover)
    }
}
