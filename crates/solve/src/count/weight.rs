//! Whole numbers of any size, which cost little while they are small.

use num_bigint::BigUint;

use crate::{Limits, Stopped};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Weight {
    Small(u64),
    /// Too large for the other.
    Large(Box<BigUint>),
}

impl Weight {
    pub const ZERO: Weight = Weight::Small(0);
    pub const ONE: Weight = Weight::Small(1);

    #[inline]
    pub fn add(&mut self, other: &Weight) {
        *self = self.combined(other, u64::checked_add, |a, b| a + b);
    }

    #[inline]
    pub fn times(&self, other: &Weight) -> Weight {
        self.combined(other, u64::checked_mul, |a, b| a * b)
    }

    #[inline(always)]
    fn combined(
        &self,
        other: &Weight,
        small: fn(u64, u64) -> Option<u64>,
        large: fn(BigUint, BigUint) -> BigUint,
    ) -> Weight {
        #[cold]
        fn slowly(a: &Weight, b: &Weight, large: fn(BigUint, BigUint) -> BigUint) -> Weight {
            let result = large(a.clone().into(), b.clone().into());
            u64::try_from(&result).map_or_else(|_| Weight::Large(result.into()), Weight::Small)
        }
        match (self, other) {
            (&Weight::Small(a), &Weight::Small(b)) => {
                small(a, b).map_or_else(|| slowly(self, other, large), Weight::Small)
            }
            _ => slowly(self, other, large),
        }
    }

    /// By halves, since one factor at a time would take quadratic time.
    pub fn product(factors: &[Weight], limits: &Limits) -> Result<Weight, Stopped> {
        if factors.len() <= 64 {
            return Ok(factors.iter().fold(Weight::ONE, |product, factor| product.times(factor)));
        }
        limits.check()?;
        let (low, high) = factors.split_at(factors.len() / 2);
        Ok(Weight::product(low, limits)?.times(&Weight::product(high, limits)?))
    }

    /// The bytes that it owns beyond its own size.
    pub fn heap_bytes(&self) -> usize {
        if let Weight::Large(large) = self { large.bits() as usize / 8 } else { 0 }
    }
}

impl From<Weight> for BigUint {
    fn from(weight: Weight) -> BigUint {
        match weight {
            Weight::Small(small) => small.into(),
            Weight::Large(large) => *large,
        }
    }
}
