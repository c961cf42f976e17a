//! A set held in a fixed number of machine words.

use std::array::from_fn;

use super::Bits;
use crate::key::Key;

/// A set of indices below `64 * N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Words<const N: usize>([u64; N]);

impl<const N: usize> Words<N> {
    pub const WIDTH: usize = 64 * N;
}

impl<const N: usize> Default for Words<N> {
    #[inline(always)]
    fn default() -> Self {
        Words([0; N])
    }
}

// `% N` never changes an index; it spares the bounds check.
impl<const N: usize> Bits for Words<N> {
    const TABLE_BYTES: usize = if N <= 2 { 8 * N } else { 0 };

    #[inline(always)]
    fn byte(&self, place: usize) -> u8 {
        (self.0[place / 8 % N] >> (place % 8 * 8)) as u8
    }

    #[inline(always)]
    fn insert(&mut self, index: usize) {
        self.0[index / 64 % N] |= 1 << (index % 64);
    }

    #[inline(always)]
    fn remove(&mut self, index: usize) {
        self.0[index / 64 % N] &= !(1 << (index % 64));
    }

    #[inline(always)]
    fn contains(&self, index: usize) -> bool {
        self.0[index / 64 % N] >> (index % 64) & 1 != 0
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    fn first(&self) -> Option<usize> {
        self.clone().pop()
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        for (place, word) in self.0.iter_mut().enumerate() {
            if *word != 0 {
                let index = 64 * place + word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(index);
            }
        }
        None
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = usize> {
        let mut rest = *self;
        std::iter::from_fn(
            #[inline(always)]
            move || rest.pop(),
        )
    }

    #[inline(always)]
    fn and(&self, other: &Self) -> Self {
        Words(from_fn(|place| self.0[place] & other.0[place]))
    }

    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        Words(from_fn(|place| self.0[place] & !other.0[place]))
    }

    #[inline(always)]
    fn add_all(&mut self, other: &Self) {
        self.0 = from_fn(|place| self.0[place] | other.0[place]);
    }

    #[inline(always)]
    fn remove_all(&mut self, other: &Self) {
        *self = self.minus(other);
    }

    #[inline(always)]
    fn absorbed_by(&self, key: Key) -> Key {
        self.0.iter().fold(key, |key, &word| key.with(word))
    }
}
