//! A game's value, as a number plus a form centred on zero.
//!
//! Adding a number to a canonical form that is no number just shifts its options (the number
//! translation theorem). So one stored form serves all its translates, and their negatives too.

use std::ops::Neg;

use crate::{Dyadic, ValueError};

/// A handle on a canonical form whose two stops add up to zero, in some [`Store`](crate::Store).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Form(u32);

/// Set when the handle stands for the negative of the stored form.
const NEGATED: u32 = 1;
/// Set when the stored form differs from its negative.
const SIGNED: u32 = 2;

impl Form {
    /// The form of 0, and so of every number.
    pub const ZERO: Form = Form(0);

    pub(crate) const CAPACITY: usize = 1 << 30;

    pub(crate) fn new(index: usize, is_own_negative: bool) -> Form {
        Form((index as u32) << 2 | if is_own_negative { 0 } else { SIGNED })
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        (self.0 >> 2) as usize
    }

    #[inline]
    pub(crate) fn is_negated(self) -> bool {
        self.0 & NEGATED != 0
    }

    /// A number that identifies the form within its store.
    #[inline]
    pub fn id(self) -> u32 {
        self.0
    }
}

impl Neg for Form {
    type Output = Form;

    #[inline]
    fn neg(self) -> Form {
        Form(self.0 ^ (self.0 & SIGNED) >> 1)
    }
}

/// The value of a game. Two values of one store are `==` exactly when the games are equal.
///
/// `Ord` is an arbitrary order for sorting. To compare games, use a
/// [`Calculator`](crate::Calculator).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value {
    pub(crate) form: Form,
    pub(crate) centre: Dyadic,
}

impl Value {
    /// The value of the game in which nobody can move.
    pub const ZERO: Value = Value { form: Form::ZERO, centre: Dyadic::ZERO };

    /// The number halfway between the two stops.
    #[inline]
    pub fn centre(self) -> Dyadic {
        self.centre
    }

    /// What is left after subtracting the centre.
    #[inline]
    pub fn form(self) -> Form {
        self.form
    }

    /// Whether the value is a number.
    #[inline]
    pub fn is_number(self) -> bool {
        self.form == Form::ZERO
    }

    /// The value plus a number.
    #[inline]
    pub fn plus(self, number: Dyadic) -> Result<Value, ValueError> {
        Ok(Value { form: self.form, centre: self.centre.plus(number)? })
    }

    /// The value, or its negative if `negate` is set.
    #[inline]
    #[must_use]
    pub fn negated_if(self, negate: bool) -> Value {
        if negate { -self } else { self }
    }
}

impl From<Dyadic> for Value {
    #[inline]
    fn from(number: Dyadic) -> Value {
        Value { form: Form::ZERO, centre: number }
    }
}

impl From<i32> for Value {
    #[inline]
    fn from(integer: i32) -> Value {
        Dyadic::from(integer).into()
    }
}

impl From<Form> for Value {
    #[inline]
    fn from(form: Form) -> Value {
        Value { form, centre: Dyadic::ZERO }
    }
}

impl Neg for Value {
    type Output = Value;

    #[inline]
    fn neg(self) -> Value {
        Value { form: -self.form, centre: -self.centre }
    }
}
