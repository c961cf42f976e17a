//! What can be said about a value, and the operators that turn it into another.

mod birthday;
mod infinitesimal;
mod temperature;
mod thermograph;
mod trajectory;

pub use thermograph::{Point, Thermograph};

use std::sync::Arc;

use crate::memo::Memo;
use crate::{Calculator, Value, ValueError};

/// A map from values to values that is defined by recursion over the options.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operator {
    Cooling(Value),
    Heating(Value),
    StarProjection,
    Reduction,
    AtomicWeight,
}

/// One thread's memory of past results.
pub(crate) struct Measures {
    images: Memo<(Operator, Value), Value>,
    birthdays: Memo<Value, u64>,
    thermographs: Memo<Value, Arc<Thermograph>>,
}

impl Measures {
    pub(crate) fn new(budget: usize) -> Measures {
        Measures {
            images: Memo::new(budget / 3),
            birthdays: Memo::new(budget / 6),
            // The walls take about five times the room of the table that points to them.
            thermographs: Memo::new(budget / 8),
        }
    }
}

impl Calculator {
    /// The image of `value`, from memory or else from `find`.
    fn image(
        &mut self,
        operator: Operator,
        value: Value,
        find: impl FnOnce(&mut Self) -> Result<Value, ValueError>,
    ) -> Result<Value, ValueError> {
        if let Some(image) = self.measures.images.get(&(operator, value)) {
            return Ok(image);
        }
        let image = self.descend(find)?;
        self.measures.images.insert((operator, value), image);
        Ok(image)
    }

    /// The same for an operator that leaves numbers alone, and commutes with adding them.
    fn shifted_image(
        &mut self,
        operator: Operator,
        value: Value,
        find: impl FnOnce(&mut Self, Value) -> Result<Value, ValueError>,
    ) -> Result<Value, ValueError> {
        if value.is_number() {
            return Ok(value);
        }
        let form = value.form.min(-value.form);
        let image = self.image(operator, form.into(), |own| find(own, form.into()))?;
        image.negated_if(form != value.form).plus(value.centre)
    }

    /// Left's options and the negatives of Right's, each after `change`.
    fn changed_options<T>(
        &mut self,
        value: Value,
        mut change: impl FnMut(&mut Self, Value) -> Result<T, ValueError>,
    ) -> Result<[Vec<T>; 2], ValueError> {
        let mut side = |value| {
            let options: Vec<_> = self.store.left_options(value).collect();
            options.into_iter().map(|option| change(self, option)).collect::<Result<_, _>>()
        };
        Ok([side(value)?, side(-value)?])
    }

    /// The game whose Left options are those of `value` after `change`, and likewise for Right.
    fn with_changed_options(
        &mut self,
        value: Value,
        change: impl FnMut(&mut Self, Value) -> Result<Value, ValueError>,
    ) -> Result<Value, ValueError> {
        let sides = self.changed_options(value, change)?;
        self.game_of_sides(sides)
    }

    fn game_of_sides(&mut self, sides: [Vec<Value>; 2]) -> Result<Value, ValueError> {
        let [mut lefts, mut rights] = sides;
        rights.iter_mut().for_each(|option| *option = -*option);
        self.game(&mut lefts, &mut rights)
    }
}
