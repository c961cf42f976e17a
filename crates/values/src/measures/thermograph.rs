//! Thermographs: the stops of a game as it is cooled, from the temperature -1 up.

use std::sync::Arc;

use super::trajectory::Trajectory;
use crate::{Calculator, Dyadic, Value, ValueError};

/// A corner of a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    /// The stop.
    pub value: Dyadic,
    /// The tax on each move.
    pub temperature: Dyadic,
}

/// The two walls of a game, which meet in its mast.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thermograph {
    /// The Left wall, and the negative of the Right wall.
    walls: [Trajectory; 2],
    temperature: Dyadic,
    mean: Dyadic,
}

impl Thermograph {
    /// Where the mast starts. That is -1 for an integer, and `-1/2^k` for a number with the
    /// denominator `2^k`.
    pub fn temperature(&self) -> Dyadic {
        self.temperature
    }

    /// The value of the mast.
    pub fn mean(&self) -> Dyadic {
        self.mean
    }

    /// The corners of the Left and the Right wall. Each starts at the temperature -1, and rises
    /// straight up from its last corner.
    pub fn corners(&self) -> [Vec<Point>; 2] {
        [0, 1].map(|side| {
            let corners = self.walls[side].0.iter().map(|segment| {
                let value = segment.at(segment.from);
                Point { value: if side == 0 { value } else { -value }, temperature: segment.from }
            });
            corners.collect()
        })
    }
}

impl Calculator {
    /// The thermograph of the canonical form.
    pub fn thermograph(&mut self, mut value: Value) -> Result<Arc<Thermograph>, ValueError> {
        if value.form.as_nimber().is_some_and(|heap| heap > 1) {
            value.form = Value::STAR.form;
        }
        if let Some(known) = self.measures.thermographs.get(&value) {
            return Ok(known);
        }
        let thermograph = Arc::new(self.descend(|own| own.new_thermograph(value))?);
        self.measures.thermographs.insert(value, thermograph.clone());
        Ok(thermograph)
    }

    fn new_thermograph(&mut self, value: Value) -> Result<Thermograph, ValueError> {
        if let Some(mean) = value.as_number().filter(|number| number.as_integer().is_some()) {
            let walls = [mean, -mean].map(Trajectory::constant);
            return Ok(Thermograph { walls, temperature: Dyadic::MINUS_ONE, mean });
        }
        let moves = self.changed_options(value, |own, option| {
            // A game and its negative share one entry, with the walls swapped.
            let stored = option.min(-option);
            Ok(own.thermograph(stored)?.walls[usize::from(stored == option)].after_move())
        })?;
        let [left, right] = moves.map(|mut moves| {
            let last = moves.pop().expect("only in an integer does a side have no move");
            moves.iter().try_fold(last, |best, next| best.max(next))
        });
        let (left, right) = (left?, right?);
        let (temperature, mean) = left.meeting(&right)?;
        let walls = [left.with_mast(temperature, mean), right.with_mast(temperature, -mean)];
        Ok(Thermograph { walls, temperature, mean })
    }
}
