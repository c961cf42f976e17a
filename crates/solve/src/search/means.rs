//! Settles a sum of many small hot parts, whose value and whose game tree are both far too large.
//!
//! Cooling by t is additive, moves a stop by at most t, and leaves of a part that is no hotter only its
//! mean (Milnor, Hanner). So the mover gets at least the sum of the means, and the other player at
//! least that less the greatest temperature.

use pspace_rules::Player;
use pspace_values::{Dyadic, Value};

use super::estimate::Estimate;
use super::sum::Sum;
use super::{Halt, Searcher};
use crate::Pruning;
use crate::kernel::{Action, Kernel};

/// A sum with fewer small hot parts is simply searched.
const FEWEST_PARTS: usize = 6;
/// Each so many of them make it worth valuing larger parts, by the size that the search itself values.
const PARTS_FOR_A_STEP: usize = 10;

/// What the means show.
pub enum Reckoning {
    /// The mover wins with this action, in the part at this place.
    Wins(usize, Action),
    Loses,
}

impl<K: Kernel> Searcher<'_, K> {
    /// `None` if the means leave the winner open.
    pub(super) fn reckon(&mut self, sum: &Sum, mover: Player) -> Result<Option<Reckoning>, Halt> {
        if sum.parts.len() < FEWEST_PARTS
            || !self.uses(Pruning::Values)
            || !self.uses(Pruning::Bounds)
        {
            return Ok(None);
        }
        match self.by_means(sum, mover) {
            // A search does without the values that it cannot have.
            Err(Halt::Value(_)) => Ok(None),
            result => result,
        }
    }

    fn by_means(&mut self, sum: &Sum, mover: Player) -> Result<Option<Reckoning>, Halt> {
        let mut hot = 0;
        for place in sum.parts.clone() {
            let part = self.parts[place].clone();
            if self.is_small(&part.state) {
                let value = self.value_of(&part.state, part.key)?;
                let [left, right] = self.knowledge.store.stops(value);
                hot += usize::from(left.number > right.number);
            }
        }
        if hot < FEWEST_PARTS {
            return Ok(None);
        }
        let steps = sum.parts.clone().map(|place| {
            self.parts[place].size.div_ceil(self.parts[place].state.small_size().max(1))
        });
        let last = steps.max().unwrap_or(0).clamp(2, 2 + (hot / PARTS_FOR_A_STEP) as u32);
        (2..=last).find_map(|factor| self.valuing(sum, mover, factor).transpose()).transpose()
    }

    /// Values the parts up to `factor` times the small size, and takes the bounds of the others.
    fn valuing(
        &mut self,
        sum: &Sum,
        mover: Player,
        factor: u32,
    ) -> Result<Option<Reckoning>, Halt> {
        let given = self.workspace.calculator.thermograph(sum.value)?;
        let (mut total, mut heat) = (given.mean(), given.temperature().max(Dyadic::ZERO));
        let (mut large, mut hottest) = (Estimate::ZERO, None);
        for place in sum.parts.clone() {
            let part = self.parts[place].clone();
            if part.size > factor * part.state.small_size() || part.state.is_impartial() {
                large = large + part.estimate;
                continue;
            }
            let value = self.value_of(&part.state, part.key)?;
            let thermograph = self.workspace.calculator.thermograph(value)?;
            total = total.plus(thermograph.mean())?;
            if thermograph.temperature() > heat {
                (heat, hottest) = (thermograph.temperature(), Some((place, thermograph.mean())));
            }
        }
        // Whether `player` wins moving second, if cooling leaves the small parts with this stop.
        let is_ahead = |searcher: &Self, player: Player, stop: Dyadic| {
            let least = stop.plus(if player == Player::Left { -heat } else { heat })?;
            // The number is a stop, and the game may fall short of it by an infinitesimal.
            let estimate =
                large + Estimate::of_value(&searcher.knowledge.store, Value::STAR.plus(least)?);
            Ok::<_, Halt>(estimate.verdict(!player) == Some(false))
        };
        if is_ahead(self, !mover, total)? {
            return Ok(Some(Reckoning::Loses));
        }
        let Some((place, mean)) = hottest else { return Ok(None) };
        let (state, mut actions) = (self.parts[place].state.clone(), Vec::new());
        state.actions(mover, self.listing(), &mut actions);
        for action in actions
            .into_iter()
            .flat_map(|range| (range.least..=range.most).map(move |amount| range.only(amount)))
        {
            let option = self.value_after(&state, mover, action)?;
            let cooled = self.workspace.calculator.cool(option, heat)?;
            let stop = self.knowledge.store.stops(cooled)[!mover].number;
            if is_ahead(self, mover, total.plus(-mean)?.plus(stop)?)? {
                return Ok(Some(Reckoning::Wins(place, action)));
            }
        }
        Ok(None)
    }
}
