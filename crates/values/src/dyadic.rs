//! Numbers: fractions whose denominator is a power of two.

use std::fmt;
use std::num::IntErrorKind;
use std::ops::Neg;
use std::str::FromStr;

use crate::ValueError;

const FRACTION_BITS: u32 = 64;
const ONE: i128 = 1 << FRACTION_BITS;
/// Leaves room to add a few numbers without a check.
const LIMIT: i128 = ONE << 60;

/// An exact multiple of 1/2^64, of size at most 2^60. Arithmetic fails rather than rounds.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(Rust, packed(4))]
pub struct Dyadic(i128);

impl Dyadic {
    /// Zero.
    pub const ZERO: Dyadic = Dyadic(0);

    pub(crate) const MINUS_ONE: Dyadic = Dyadic(-ONE);
    /// The largest magnitude.
    pub(crate) const MOST: u64 = (LIMIT >> FRACTION_BITS) as u64;

    /// The number `numerator / 2^exponent`.
    pub fn new(numerator: i128, exponent: u32) -> Result<Dyadic, ValueError> {
        let spare = numerator.trailing_zeros().min(exponent).min(127);
        let shift = FRACTION_BITS.checked_sub(exponent - spare).ok_or(ValueError::OutOfRange)?;
        Dyadic::checked((numerator >> spare).saturating_mul(1 << shift))
    }

    #[inline]
    fn checked(raw: i128) -> Result<Dyadic, ValueError> {
        if (-LIMIT..=LIMIT).contains(&raw) { Ok(Dyadic(raw)) } else { Err(ValueError::OutOfRange) }
    }

    /// The sum.
    #[inline]
    pub fn plus(self, other: Dyadic) -> Result<Dyadic, ValueError> {
        Dyadic::checked(self.0 + other.0)
    }

    /// The sum, where the caller knows it to be within a few times the limit, and keeps it only
    /// for comparisons or knows it to be in range.
    #[inline]
    pub(crate) fn offset(self, other: Dyadic) -> Dyadic {
        Dyadic(self.0 + other.0)
    }

    /// The number halfway to `other`.
    pub fn midpoint(self, other: Dyadic) -> Result<Dyadic, ValueError> {
        let sum = self.0 + other.0;
        if sum % 2 == 0 { Ok(Dyadic(sum / 2)) } else { Err(ValueError::OutOfRange) }
    }

    /// The number times `2^bits`, rounded down, and the bits of the fraction that this drops.
    #[inline]
    pub fn scaled(self, bits: u32) -> (i128, u64) {
        (self.0 >> (FRACTION_BITS - bits), (self.0 as u64) << bits)
    }

    /// The nearest floating-point number.
    pub fn approximate(self) -> f64 {
        self.0 as f64 / ONE as f64
    }

    /// The number itself, if it is an integer.
    pub fn as_integer(self) -> Option<i64> {
        (self.0 % ONE == 0).then_some((self.0 >> FRACTION_BITS) as i64)
    }

    /// The greatest integer that is at most the number.
    pub(crate) fn floor(self) -> Dyadic {
        Dyadic(self.0 & -ONE)
    }

    /// The number's size, rounded up.
    pub(crate) fn magnitude(self) -> u64 {
        ((self.0.abs() + ONE - 1) >> FRACTION_BITS) as u64
    }

    /// The `k` for which the denominator is `2^k`.
    pub(crate) fn exponent(self) -> u32 {
        FRACTION_BITS - { self.0 }.trailing_zeros().min(FRACTION_BITS)
    }

    /// Left's option in the number's canonical form.
    #[inline]
    pub fn left_option(self) -> Option<Dyadic> {
        match self.0 as u64 {
            0 => (self.0 > 0).then_some(Dyadic(self.0 - ONE)),
            fraction => Some(Dyadic(self.0 - (1 << fraction.trailing_zeros()))),
        }
    }

    /// The simplest number between two bounds, each given with whether it is itself allowed.
    /// A missing bound is no limit. Gives `None` when nothing lies between them.
    pub(crate) fn simplest(
        low: Option<(Dyadic, bool)>,
        high: Option<(Dyadic, bool)>,
    ) -> Result<Option<Dyadic>, ValueError> {
        if let (Some((low, with_low)), Some((high, with_high))) = (low, high)
            && (low > high || low == high && !(with_low && with_high))
        {
            return Ok(None);
        }
        let least = low.map_or(-2 * LIMIT, |(bound, allowed)| bound.0 + i128::from(!allowed));
        let most = high.map_or(2 * LIMIT, |(bound, allowed)| bound.0 - i128::from(!allowed));
        let simplest = if least > most {
            return Err(ValueError::OutOfRange);
        } else if least > 0 {
            simplest_positive(least, most)
        } else if most < 0 {
            -simplest_positive(-most, -least)
        } else {
            0
        };
        Dyadic::checked(simplest).map(Some)
    }
}

/// The least integer in `least..=most`, or else the fraction with the smallest denominator.
fn simplest_positive(least: i128, most: i128) -> i128 {
    let integer = (least + ONE - 1) & -ONE;
    if integer <= most { integer } else { most & -(1 << ((least - 1) ^ most).ilog2()) }
}

impl From<i32> for Dyadic {
    #[inline]
    fn from(integer: i32) -> Dyadic {
        Dyadic(i128::from(integer) * ONE)
    }
}

impl Neg for Dyadic {
    type Output = Dyadic;

    #[inline]
    fn neg(self) -> Dyadic {
        Dyadic(-self.0)
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numerator = self.0 >> (FRACTION_BITS - self.exponent());
        match self.exponent() {
            0 => write!(f, "{numerator}"),
            exponent => write!(f, "{numerator}/{}", 1u128 << exponent),
        }
    }
}

/// Reads an integer, a fraction or a decimal: `-3`, `5/4`, `0.75`.
impl FromStr for Dyadic {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Dyadic, ValueError> {
        let integer = |digits: &str| {
            digits.trim().parse::<i128>().map_err(|error| match error.kind() {
                IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => ValueError::OutOfRange,
                _ => ValueError::Undefined("a number is written as in -3, 5/4 or 0.75"),
            })
        };
        let (numerator, denominator) = match (text.split_once('/'), text.split_once('.')) {
            (Some((above, below)), _) => (integer(above)?, integer(below)?),
            (_, Some((whole, digits))) => (
                integer(&format!("{whole}{digits}"))?,
                integer(&format!("1{}", "0".repeat(digits.trim().len())))?,
            ),
            _ => (integer(text)?, 1),
        };
        let exponent = denominator.trailing_zeros();
        if denominator <= 0 || numerator % (denominator >> exponent) != 0 {
            return Err(ValueError::Undefined("a denominator must be a power of 2"));
        }
        Dyadic::new(numerator / (denominator >> exponent), exponent)
    }
}

impl fmt::Debug for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
