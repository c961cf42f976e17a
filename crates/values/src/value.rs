//! A game's value, as a number plus a form centred on zero.
//!
//! Adding a number to a canonical form that is no number just shifts its options (the number
//! translation theorem). So one stored form serves all its translates, and their negatives too.

use std::ops::Neg;

use crate::{Dyadic, ValueError};

/// A handle on a canonical form whose two stops add up to zero, in some [`Store`](crate::Store).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Form(u32);

/// The low two bits say what the others are. With neither set, they are the size of a nimber.
const TAG: u32 = 3;
/// Set when the handle stands for the negative of the stored form, which may be that form itself.
const NEGATED: u32 = 1;
/// Set when the stored form differs from its negative.
const SIGNED: u32 = 2;

impl Form {
    /// The form of 0, and so of every number.
    pub const ZERO: Form = Form(0);

    pub(crate) const CAPACITY: usize = 1 << 30;

    pub(crate) fn new(index: usize, is_own_negative: bool) -> Form {
        Form((index as u32) << 2 | if is_own_negative { NEGATED } else { SIGNED })
    }

    /// The form's place in its store. Nimbers are not stored, and share place 0.
    #[inline]
    pub(crate) fn index(self) -> usize {
        if self.0 & TAG == 0 { 0 } else { (self.0 >> 2) as usize }
    }

    /// The `n` for which the form is `*n`, if there is one.
    #[inline]
    pub fn as_nimber(self) -> Option<u32> {
        (self.0 & TAG == 0).then_some(self.0 >> 2)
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

    /// The value of the game in which either player can move to zero.
    pub const STAR: Value = Value::nimber(1);

    /// The nimber `*n`.
    ///
    /// # Panics
    /// If `n` is 2^30 or more.
    #[inline]
    pub const fn nimber(n: u32) -> Value {
        assert!((n as usize) < Form::CAPACITY, "the nimber is too large");
        Value { form: Form(n << 2), centre: Dyadic::ZERO }
    }

    /// The least nimber that is not among `options`: the value of an impartial game with them.
    pub fn mex(options: &[Value]) -> Value {
        let mut is_option = smallvec::SmallVec::<[bool; 64]>::from_elem(false, options.len() + 1);
        for heap in options.iter().filter_map(|option| option.as_nimber()) {
            is_option[(heap as usize).min(options.len())] = true;
        }
        Value::nimber(is_option.iter().position(|&seen| !seen).unwrap_or(options.len()) as u32)
    }

    /// The `n` for which the value is `*n`, if there is one.
    #[inline]
    pub fn as_nimber(self) -> Option<u32> {
        self.form.as_nimber().filter(|_| self.centre == Dyadic::ZERO)
    }

    /// The number that the value is, if it is one.
    #[inline]
    pub fn as_number(self) -> Option<Dyadic> {
        self.is_number().then_some(self.centre)
    }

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
