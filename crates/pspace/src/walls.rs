//! A thermograph in JSON and in text.

use std::fmt;

use pspace_values::Point;
use serde::ser::{Serialize, SerializeMap, Serializer};

/// The corners of the Left and the Right wall, each as its value and then its temperature.
pub(crate) struct Walls<'a>(pub &'a [Vec<Point>; 2]);

/// Serialises as the string that it displays as.
pub(crate) struct Text<T>(pub T);

impl<T: fmt::Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl Serialize for Walls<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(2))?;
        for (side, wall) in ["left", "right"].into_iter().zip(self.0) {
            let corners = wall.iter().map(|corner| [corner.value, corner.temperature].map(Text));
            map.serialize_entry(side, &corners.collect::<Vec<_>>())?;
        }
        map.end()
    }
}

/// As MCGS writes it.
impl fmt::Display for Walls<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (side, wall) in ["L:", " R:"].into_iter().zip(self.0) {
            f.write_str(side)?;
            wall.iter().try_for_each(|at| write!(f, " ({}, {})", at.value, at.temperature))?;
        }
        Ok(())
    }
}
