//! The day on which a value is born.

use crate::{Calculator, Value, ValueError};

impl Calculator {
    /// The height of the game tree of the canonical form.
    pub fn birthday(&mut self, value: Value) -> Result<u64, ValueError> {
        if let Some(heap) = value.form.as_nimber() {
            return Ok(value.centre.magnitude() + u64::from(value.centre.exponent() + heap));
        }
        let value = value.min(-value);
        if let Some(birthday) = self.measures.birthdays.get(&value) {
            return Ok(birthday);
        }
        let earlier = self.descend(|own| own.changed_options(value, Calculator::birthday))?;
        let birthday = 1 + earlier.into_iter().flatten().max().unwrap_or(0);
        self.measures.birthdays.insert(value, birthday);
        Ok(birthday)
    }
}
