//! The nodes of the search, and how small components are absorbed into their value.

use std::ops::Range;

use pspace_rules::Player;
use pspace_values::Value;

use super::estimate::Estimate;
use super::knowledge::Slot;
use super::{Halt, Searcher};
use crate::Pruning;
use crate::kernel::{Kernel, Survey};
use crate::key::Key;
use crate::symmetry::ShapeKey;

/// Adding two values takes about the product of their weights. Past this, searching is cheaper.
const MOST_SUM_WEIGHT: u64 = 2000;

/// A component that is still to be searched.
#[derive(Clone)]
pub struct Part<K> {
    pub state: K,
    pub key: Key,
    pub size: u32,
    pub estimate: Estimate,
    /// Worked out only where it pays.
    pub shape: Option<ShapeKey>,
}

/// Some parts on the searcher's stack, plus a value.
#[derive(Clone)]
pub struct Sum {
    pub parts: Range<usize>,
    pub value: Value,
}

/// What the search needs to know of several parts together.
#[derive(Clone, Copy)]
pub struct Digest {
    pub estimate: Estimate,
    key: Key,
    pub size: u32,
    is_impartial: bool,
}

impl Digest {
    pub const EMPTY: Digest =
        Digest { estimate: Estimate::ZERO, key: Key(0, 0), size: 0, is_impartial: true };

    #[inline(always)]
    pub fn with<'p, K: Kernel + 'p>(
        mut self,
        parts: impl IntoIterator<Item = &'p Part<K>>,
    ) -> Digest {
        for part in parts {
            self.estimate = self.estimate + part.estimate;
            self.key += part.key;
            self.size += part.size;
            self.is_impartial &= part.state.is_impartial();
        }
        self
    }

    #[inline(always)]
    pub fn slot(&self, value: Value, mover: Player) -> Slot {
        let turn = u64::from(mover == Player::Right && !self.is_impartial);
        Slot::new(self.key + Key(turn, turn), value.negated_if(mover == Player::Right))
    }
}

impl<K: Kernel> Searcher<'_, K> {
    #[inline(always)]
    pub(super) fn estimate(&self, state: &K, survey: &Survey) -> Estimate {
        let mut estimate = Estimate::of_survey(survey);
        if self.uses(Pruning::Mirror) {
            for player in Player::BOTH {
                if state.mirrors(player) {
                    estimate.secure(player);
                }
            }
        }
        estimate
    }

    /// Whether `mover` wins some parts plus a value, if that can be told without looking closer.
    #[inline(always)]
    pub(super) fn verdict(
        &self,
        parts: &Digest,
        value: Value,
        mover: Player,
    ) -> (Option<bool>, Estimate) {
        let store = &self.knowledge.store;
        let estimate = parts.estimate + Estimate::of_value(store, value);
        let verdict = if parts.size == 0 {
            let stop = store.stops(value.negated_if(mover == Player::Right))[0];
            Some(self.is_misere || stop.left_wins_less(Default::default()))
        } else {
            estimate.verdict(mover).filter(|_| self.uses(Pruning::Bounds))
        };
        (verdict, estimate)
    }

    /// Splits `state`, adds its small components to `value`, and pushes the others as parts.
    #[inline(always)]
    pub(super) fn take_apart(&mut self, state: K, value: &mut Value) -> Result<(), Halt> {
        let start = self.pieces.len();
        let is_split = self.uses(Pruning::Components) && state.split(&mut self.pieces);
        let mut whole = (!is_split).then_some(state);
        while let Some(piece) =
            if self.pieces.len() > start { self.pieces.pop() } else { whole.take() }
        {
            self.take_in(piece, value)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn take_in(&mut self, state: K, value: &mut Value) -> Result<(), Halt> {
        let (size, key) = (state.size(), state.key());
        if size == 0
            || self.is_small(&state)
                && self.absorb(value, |searcher| searcher.value_of(&state, key))?
        {
            return Ok(());
        }
        let survey = state.survey();
        if self.is_solo(&state, &survey)
            && self.absorb(value, |searcher| searcher.value_of(&state, key))?
        {
            return Ok(());
        }
        if state.is_impartial()
            && self.uses(Pruning::Values)
            && let Some(nimber) = self.known_value(key)
            && self.absorb(value, |_| Ok(nimber))?
        {
            return Ok(());
        }
        self.parts.push(Part {
            estimate: self.estimate(&state, &survey),
            state,
            key,
            size,
            shape: None,
        });
        Ok(())
    }

    #[inline(always)]
    pub(super) fn is_small(&self, state: &K) -> bool {
        self.uses(Pruning::Values) && state.size() <= state.small_size()
    }

    #[inline(always)]
    pub(super) fn is_solo(&self, state: &K, survey: &Survey) -> bool {
        self.uses(Pruning::Solo) && survey.soloist().is_some() && state.size() <= state.solo_size()
    }

    /// Adds a component's value to `total`, unless it cannot be had or the sum would be unwieldy.
    #[inline(always)]
    pub(super) fn absorb(
        &mut self,
        total: &mut Value,
        value: impl FnOnce(&mut Self) -> Result<Value, Halt>,
    ) -> Result<bool, Halt> {
        let value = match value(self) {
            Err(Halt::Value(_)) => return Ok(false),
            value => value?,
        };
        let weight = |value: Value| u64::from(self.knowledge.store.weight(value.form()));
        if !value.is_number()
            && !total.is_number()
            && weight(value) * weight(*total) > MOST_SUM_WEIGHT
        {
            return Ok(false);
        }
        Ok(self.workspace.calculator.sum(*total, value).map(|sum| *total = sum).is_ok())
    }
}
