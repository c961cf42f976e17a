//! Cooling and heating.

use super::Operator;
use crate::{Calculator, Dyadic, Value, ValueError};

impl Calculator {
    /// The game in which each move is taxed by `tax`, which must be above -1.
    pub fn cool(&mut self, value: Value, tax: Dyadic) -> Result<Value, ValueError> {
        if tax <= Dyadic::MINUS_ONE {
            return Err(ValueError::Undefined("a game is cooled by a number above -1"));
        } else if tax == Dyadic::ZERO {
            return Ok(value);
        }
        let thermograph = self.thermograph(value)?;
        if tax > thermograph.temperature() {
            return Ok(thermograph.mean().into());
        }
        self.image(Operator::Cooling(tax.into()), value, |own| {
            own.with_changed_options(value, |own, option| own.cool(option, tax)?.plus(-tax))
        })
    }

    /// The game in which each move earns `bonus`, until a number is reached.
    pub fn heat(&mut self, value: Value, bonus: Value) -> Result<Value, ValueError> {
        self.shifted_image(Operator::Heating(bonus), value, |own, value| {
            own.with_changed_options(value, |own, option| {
                let heated = own.heat(option, bonus)?;
                own.sum(heated, bonus)
            })
        })
    }
}
