//! Infinitesimals: how to weigh them, and how to leave them out.

use std::cmp::Ordering;

use super::Operator;
use crate::{Calculator, Dyadic, Value, ValueError};

impl Calculator {
    /// The reduced canonical form: the simplest game that differs from `value` by an infinitesimal.
    ///
    /// It is the star projection of the game heated by star (Grossman and Siegel, "Reductions of
    /// partizan games"). Reducing the options first leaves far less to heat.
    pub fn reduced(&mut self, value: Value) -> Result<Value, ValueError> {
        let [left, right] = self.store.stops(value);
        if left.number == right.number {
            return Ok(left.number.into());
        }
        self.shifted_image(Operator::Reduction, value, |own, value| {
            let close = own.with_changed_options(value, Calculator::reduced)?;
            let heated = own.heat(close, Value::STAR)?;
            own.star_projection(heated)
        })
    }

    /// The game with every subposition of the form `x + *` replaced by `x`.
    fn star_projection(&mut self, value: Value) -> Result<Value, ValueError> {
        if value.form == Value::STAR.form {
            return Ok(value.centre.into());
        }
        self.shifted_image(Operator::StarProjection, value, |own, value| {
            own.with_changed_options(value, Calculator::star_projection)
        })
    }

    /// About how many ups an all-small game is worth.
    pub fn atomic_weight(&mut self, value: Value) -> Result<Value, ValueError> {
        if !self.store.is_all_small(value) {
            return Err(ValueError::Undefined("only an all-small game has an atomic weight"));
        } else if let Some(up_star) = self.store.as_up_star(value.form) {
            return Ok(up_star.ups.into());
        }
        self.image(Operator::AtomicWeight, value, |own| {
            let less_two = |own: &mut Self, option| own.atomic_weight(option)?.plus((-2).into());
            let sides = own.changed_options(value, less_two)?;
            let weight = own.game_of_sides(sides.clone())?;
            if weight.as_number().and_then(Dyadic::as_integer).is_none() {
                return Ok(weight);
            }
            // Several integers may fit between the options. A remote star picks one.
            Ok(match own.compare(value, Value::nimber(own.store.remote_star(value.form)))? {
                Some(Ordering::Less) => own.least_integer_not_below(&sides[0])?.into(),
                Some(Ordering::Greater) => (-own.least_integer_not_below(&sides[1])?).into(),
                _ => Value::ZERO,
            })
        })
    }

    /// The least integer that is greater than, or confused with, each of the games.
    fn least_integer_not_below(&self, games: &[Value]) -> Result<Dyadic, ValueError> {
        let stop = games.iter().map(|&game| self.store.stops(game)[1]).max();
        let stop = stop.expect("in an all-small game, both sides can move or neither");
        let floor = stop.number.floor();
        floor.plus(i32::from(stop.left_wins_less(floor)).into())
    }
}
