//! Multiples of up plus a nimber. They add and compare without any search.

use std::fmt;
use std::ops::Neg;

use crate::{Calculator, Dyadic, Store, Value, ValueError};

/// The game `ups * ^ + *star`. It displays in CGSuite's notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UpStar {
    /// The number of ups; negative for downs.
    pub ups: i32,
    /// The size of the nimber.
    pub star: u32,
}

impl UpStar {
    /// The most ups, and the largest nimber, that may be written.
    pub const MOST: u32 = 100_000;

    #[inline]
    pub(crate) fn plus(self, other: UpStar) -> UpStar {
        UpStar { ups: self.ups + other.ups, star: self.star ^ other.star }
    }

    #[inline]
    pub(crate) fn is_at_least_zero(self) -> bool {
        matches!((self.ups, self.star), (0, 0) | (1, 0 | 2..) | (2.., _))
    }

    /// The game with at least one up whose canonical form has these sorted Left options and negated
    /// Right options, if there is one.
    pub(crate) fn with_options(store: &Store, lefts: &[Value], rights: &[Value]) -> Option<UpStar> {
        let one_more = UpStar { ups: 1, star: 1 };
        match (lefts, rights) {
            ([Value::ZERO, Value::STAR], [Value::ZERO]) => Some(one_more),
            ([Value::ZERO], [right]) if right.centre == Dyadic::ZERO => {
                let less = store.as_up_star(-right.form).filter(|less| less.ups >= 0)?;
                Some(less.plus(one_more))
            }
            _ => None,
        }
    }
}

impl Calculator {
    /// The value of some ups plus a nimber.
    pub fn up_star(&mut self, UpStar { ups, star }: UpStar) -> Result<Value, ValueError> {
        // Each step from G to {0|G} adds an up and a star, but for the step from 0.
        let mut value = Value::nimber(star ^ (ups.unsigned_abs() % 2));
        for _ in 0..ups.unsigned_abs() {
            let mut lefts = vec![Value::ZERO];
            lefts.extend((value == Value::ZERO).then_some(Value::STAR));
            value = self.game(&mut lefts, &mut vec![value])?;
        }
        Ok(value.negated_if(ups < 0))
    }
}

impl Neg for UpStar {
    type Output = UpStar;

    #[inline]
    fn neg(self) -> UpStar {
        UpStar { ups: -self.ups, ..self }
    }
}

impl fmt::Display for UpStar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arrow = if self.ups > 0 { '^' } else { 'v' };
        match self.ups.unsigned_abs() {
            0 if self.star == 0 => f.write_str("0")?,
            0 => {}
            1 => write!(f, "{arrow}")?,
            2 => write!(f, "{arrow}{arrow}")?,
            count => write!(f, "{arrow}{count}")?,
        }
        match self.star {
            0 => Ok(()),
            1 => f.write_str("*"),
            star => write!(f, "*{star}"),
        }
    }
}
