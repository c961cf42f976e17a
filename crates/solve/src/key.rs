//! 128-bit fingerprints of positions.
//!
//! Keys add, so the key of an unordered collection (the parts of a sum, the blocks on a board) is
//! the sum of its members' keys.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub};

use pspace_rules::Cell;

/// A fingerprint in two independent 64-bit lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub u64, pub u64);

/// Both halves of a product, folded together: every bit of `word` reaches every bit of the result.
#[inline(always)]
fn fold(word: u64, multiplier: u64) -> u64 {
    let product = u128::from(word) * u128::from(multiplier);
    product as u64 ^ (product >> 64) as u64
}

/// A 64-bit hash, for uses in which a collision costs only time.
#[inline(always)]
pub fn scramble(word: u64) -> u64 {
    fold(word ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15)
}

impl Key {
    /// Absorbs one word.
    #[inline(always)]
    #[must_use]
    pub fn with(self, word: u64) -> Key {
        Key(
            scramble(self.0 ^ word),
            fold((self.1 ^ 0x1319_8a2e_0370_7344).wrapping_add(word), 0xd6e8_feb8_6659_fd93),
        )
    }

    /// Absorbs the contents of a board.
    #[must_use]
    pub fn with_cells(self, cells: &[Cell]) -> Key {
        cells.iter().fold(self, |key, cell| match *cell {
            Cell::Free => key.with(0),
            Cell::Blocked => key.with(1),
            Cell::Tinted(player) => key.with(2 + player as u64),
            Cell::Stone(player) => key.with(4 + player as u64),
            Cell::Stack(player, height) => key.with(6 + player as u64).with(height),
        })
    }

    /// Mixes once more. One multiplication is too close to linear for keys that will be added.
    #[inline(always)]
    #[must_use]
    pub fn sealed(self) -> Key {
        Key(fold(self.0, 0xbf58_476d_1ce4_e5b9), fold(self.1, 0x94d0_49bb_1331_11eb))
    }
}

impl Add for Key {
    type Output = Key;

    #[inline(always)]
    fn add(self, other: Key) -> Key {
        Key(self.0.wrapping_add(other.0), self.1.wrapping_add(other.1))
    }
}

impl Sub for Key {
    type Output = Key;

    #[inline(always)]
    fn sub(self, other: Key) -> Key {
        Key(self.0.wrapping_sub(other.0), self.1.wrapping_sub(other.1))
    }
}

impl AddAssign for Key {
    #[inline(always)]
    fn add_assign(&mut self, other: Key) {
        *self = *self + other;
    }
}

impl Sum for Key {
    #[inline(always)]
    fn sum<I: Iterator<Item = Key>>(keys: I) -> Key {
        keys.fold(Key::default(), Key::add)
    }
}
