//! Exact values of components.

use pspace_rules::Player;
use pspace_values::{Value, ValueError};

use super::sum::{Part, Sum};
use super::{Halt, Searcher};
use crate::Pruning;
use crate::kernel::{Action, Kernel, Listing};
use crate::key::Key;
use crate::tuned::tuned;

impl<K: Kernel> Searcher<'_, K> {
    #[inline(always)]
    pub(super) fn known_value(&self, key: Key) -> Option<Value> {
        self.knowledge.value(key)
    }

    pub(super) fn remember_value(&mut self, key: Key, value: Value, work: u64) {
        self.unreported.values += self.knowledge.set_value(key, value, work);
    }

    /// The value of the component with this key.
    #[inline(always)]
    pub(super) fn value_of(&mut self, state: &K, key: Key) -> Result<Value, Halt> {
        match self.known_value(key) {
            Some(value) => Ok(value),
            None => self.new_value(state, key),
        }
    }

    #[inline(never)]
    fn new_value(&mut self, state: &K, key: Key) -> Result<Value, Halt> {
        self.descend(|searcher| {
            let start = searcher.nodes;
            let survey = tuned(
                #[inline(always)]
                || state.survey(),
            );
            let value =
                if let Some(player) = survey.soloist().filter(|_| searcher.uses(Pruning::Solo)) {
                    (searcher.longest_run(state, player, &survey)? * player.sign() as i32).into()
                } else if searcher.uses(Pruning::Symmetry) {
                    let shape = searcher.workspace.shape_key(state);
                    let is_negated = shape.viewpoint == Some(Player::Right);
                    if let Some(value) = searcher.known_value(shape.key) {
                        value.negated_if(is_negated)
                    } else {
                        let value = searcher.value_from_options(state)?;
                        searcher.remember_value(
                            shape.key,
                            value.negated_if(is_negated),
                            searcher.nodes - start,
                        );
                        value
                    }
                } else {
                    searcher.value_from_options(state)?
                };
            searcher.remember_value(key, value, searcher.nodes - start);
            Ok(value)
        })
    }

    fn value_from_options(&mut self, state: &K) -> Result<Value, Halt> {
        if self.knowledge.is_full() {
            return Err(ValueError::StoreFull.into());
        }
        let mut options = [Vec::new(), Vec::new()];
        for player in Player::BOTH.into_iter().take(if state.is_impartial() { 1 } else { 2 }) {
            let listing = self.listing();
            let actions = Self::list(&mut self.actions, state, player, listing);
            options[player].reserve(actions.len());
            for index in actions {
                let action = self.actions[index];
                for amount in action.least..=action.most {
                    options[player].push(self.value_after(state, player, action.only(amount))?);
                }
            }
        }
        let [mut lefts, mut rights] = options;
        let calculator = &mut self.workspace.calculator;
        Ok(if state.is_impartial() {
            calculator.mex(&lefts)?
        } else {
            calculator.game(&mut lefts, &mut rights)?
        })
    }

    #[inline(always)]
    pub(super) fn listing(&self) -> Listing {
        if self.uses(Pruning::Domination) { Listing::Undominated } else { Listing::Every }
    }

    /// The value of `state` after an action.
    #[inline(never)]
    pub(super) fn value_after(
        &mut self,
        state: &K,
        player: Player,
        action: Action,
    ) -> Result<Value, Halt> {
        tuned(
            #[inline(always)]
            || {
                self.spend(state.size())?;
                let (next, banked) = state.play(player, action);
                let (start, mut total) = (self.pieces.len(), Value::from(banked));
                if !(self.uses(Pruning::Components) && next.split(&mut self.pieces))
                    && next.size() > 0
                {
                    self.pieces.push(next);
                }
                while self.pieces.len() > start {
                    let piece = self.pieces.pop().expect("the stack is not empty");
                    let value = self.value_of(&piece, piece.key())?;
                    total = self.workspace.calculator.sum(total, value)?;
                }
                Ok(total)
            },
        )
    }

    /// The value of an impartial part: the one nimber that makes it a loss for the mover.
    ///
    /// Unlike the least excluded option, this leaves most options' nimbers unknown (Lemoine and
    /// Viennot, "Nimbers are inevitable").
    pub(super) fn nimber_of(&mut self, part: &Part<K>) -> Result<Value, Halt> {
        let start = self.nodes;
        for heap in 0.. {
            if let Some(value) = self.known_value(part.key) {
                return Ok(value);
            }
            let value = self.workspace.calculator.nimber(heap)?;
            let top = self.parts.len();
            self.parts.push(part.clone());
            let wins = self.wins(Sum { parts: top..top + 1, value }, Player::Left);
            self.parts.truncate(top);
            if !wins? {
                self.remember_value(part.key, value, self.nodes - start);
                return Ok(value);
            }
        }
        unreachable!("a nimber is at most the number of moves")
    }
}
