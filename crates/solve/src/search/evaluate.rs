//! Exact values of components.

use pspace_rules::Player;
use pspace_values::{Value, ValueError};

use super::children::Choice;
use super::sum::{Part, Sum};
use super::{Halt, Searcher};
use crate::Pruning;
use crate::kernel::{Action, Kernel, Listing};
use crate::key::{Key, scramble};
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
        match if self.is_by_shape_alone { None } else { self.known_value(key) } {
            Some(value) => Ok(value),
            None => self.new_value(state, key),
        }
    }

    #[inline(never)]
    fn new_value(&mut self, state: &K, key: Key) -> Result<Value, Halt> {
        self.descend(|searcher| {
            let start = searcher.nodes;
            let survey = || {
                tuned(
                    #[inline(always)]
                    || state.survey(),
                )
            };
            let soloist = tuned(
                #[inline(always)]
                || state.soloist(),
            )
            .filter(|_| searcher.uses(Pruning::Solo));
            let value = if let Some(player) = soloist {
                // It has no shape key, and without any key each order of its moves would be tried.
                if searcher.is_by_shape_alone
                    && let Some(value) = searcher.known_value(key)
                {
                    return Ok(value);
                }
                (searcher.longest_run(state, player, &survey())? * player.sign() as i32).into()
            } else if searcher.uses(Pruning::Symmetry) {
                let shape = searcher.workspace.shape_key(state);
                let is_negated = shape.viewpoint == Some(Player::Right);
                if let Some(value) = searcher.known_value(shape.key) {
                    value.negated_if(is_negated)
                } else {
                    let value = searcher.value_from_options(state, shape.viewpoint.is_none())?;
                    searcher.remember_value(
                        shape.key,
                        value.negated_if(is_negated),
                        searcher.nodes - start,
                    );
                    value
                }
            } else {
                searcher.value_from_options(state, false)?
            };
            if !searcher.is_by_shape_alone || soloist.is_some() && searcher.nodes - start > 2 {
                searcher.remember_value(key, value, searcher.nodes - start);
            }
            Ok(value)
        })
    }

    fn value_from_options(&mut self, state: &K, is_own_negative: bool) -> Result<Value, Halt> {
        if self.knowledge.is_full() {
            return Err(ValueError::StoreFull.into());
        }
        if self.uses(Pruning::GiftHorses)
            && !self.is_by_shape_alone
            && state.size() > state.small_size()
            && state.has_tame_values()
            && !state.is_impartial()
        {
            return self.value_by_search(state, is_own_negative);
        }
        let mut lefts = self.options(state, Player::Left)?;
        if state.is_impartial() {
            return Ok(Value::mex(&lefts));
        }
        let mut rights = if is_own_negative {
            lefts.iter().map(|&option| -option).collect()
        } else {
            self.options(state, Player::Right)?
        };
        Ok(self.workspace.calculator.game(&mut lefts, &mut rights)?)
    }

    /// Finds the value from just the options that matter.
    ///
    /// Take the game K with the options valued so far. An option that does not win the difference
    /// of `state` and K can be left out (the gift horse principle), and showing that takes one
    /// search for a winner. When no option wins it, `state` equals K.
    fn value_by_search(&mut self, state: &K, is_own_negative: bool) -> Result<Value, Halt> {
        let place = self.parts.len();
        self.parts.push(self.part(state));
        let players = &Player::BOTH[..if is_own_negative { 1 } else { 2 }];
        let mut options = [Vec::new(), Vec::new()];
        let (mut known, mut settled) = (Value::ZERO, 0);
        for &player in players.iter().cycle() {
            let mut actions = Vec::new();
            Self::list(&mut actions, state, player, self.listing());
            let difference = Sum { parts: place..place + 1, value: -known };
            if let Some(Choice::Part(_, action)) =
                self.try_actions(&difference, place, &actions, player)?
            {
                let option = self.value_after(state, player, action)?;
                options[player].push(option);
                options[!player].extend(is_own_negative.then_some(-option));
                let [mut lefts, mut rights] = options.clone();
                (known, settled) = (self.workspace.calculator.game(&mut lefts, &mut rights)?, 0);
            } else {
                settled += 1;
                if settled == players.len() {
                    break;
                }
            }
        }
        Ok(known)
    }

    /// The values that `player` can move to, but for some that are no better than others.
    fn options(&mut self, state: &K, player: Player) -> Result<Vec<Value>, Halt> {
        let listing = self.listing();
        let actions = Self::list(&mut self.actions, state, player, listing);
        // Every option is needed, so threads share the work just by starting at different ones.
        if self.rank > 0 && !actions.is_empty() {
            let start = scramble(self.nodes ^ (self.rank as u64) << 48) as usize % actions.len();
            self.actions[actions.clone()].rotate_left(start);
        }
        let mut options = Vec::with_capacity(actions.len());
        for index in actions {
            let action = self.actions[index];
            for amount in action.least..=action.most {
                let option = self.value_after(state, player, action.only(amount))?;
                if !options.contains(&option) {
                    options.push(option);
                }
            }
        }
        Ok(options)
    }

    #[inline(always)]
    pub(super) fn listing(&self) -> Listing {
        if self.uses(Pruning::Domination) { Listing::Undominated } else { Listing::Distinct }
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
        let key = if self.uses(Pruning::Symmetry) {
            self.workspace.shape_key(&part.state).key
        } else {
            part.key
        };
        for heap in 0.. {
            if let Some(value) = self.known_value(part.key).or_else(|| self.known_value(key)) {
                self.remember_value(part.key, value, self.nodes - start);
                return Ok(value);
            }
            let value = Value::nimber(heap);
            let top = self.parts.len();
            self.parts.push(part.clone());
            let wins = self.wins(Sum { parts: top..top + 1, value }, Player::Left);
            self.parts.truncate(top);
            if !wins? {
                [part.key, key]
                    .into_iter()
                    .for_each(|key| self.remember_value(key, value, self.nodes - start));
                return Ok(value);
            }
        }
        unreachable!("a nimber is at most the number of moves")
    }
}
