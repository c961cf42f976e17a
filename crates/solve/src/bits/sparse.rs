//! A set of any width, which costs memory and time only for its non-empty words.
//!
//! A large board needs a neighbour mask for each cell. Dense masks would take quadratic space.

use smallvec::SmallVec;

use super::Bits;
use crate::key::Key;

/// The non-zero words and their places. The highest place comes first, so `pop` works at the end.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Sparse(SmallVec<[(usize, u64); 2]>);

impl Clone for Sparse {
    fn clone(&self) -> Sparse {
        Sparse(SmallVec::from_slice(&self.0))
    }
}

impl Sparse {
    /// The greatest member.
    pub fn last(&self) -> Option<usize> {
        self.0.first().map(|&(place, word)| 64 * place + word.ilog2() as usize)
    }

    fn find(&self, place: usize) -> Result<usize, usize> {
        self.0.binary_search_by(|(other, _)| place.cmp(other))
    }

    fn word(&self, place: usize) -> u64 {
        self.find(place).map_or(0, |at| self.0[at].1)
    }

    fn set(&mut self, place: usize, bits: u64) {
        match self.find(place) {
            Ok(at) => self.0[at].1 |= bits,
            Err(at) => self.0.insert(at, (place, bits)),
        }
    }

    fn clear(&mut self, place: usize, bits: u64) {
        if let Ok(at) = self.find(place) {
            self.0[at].1 &= !bits;
            if self.0[at].1 == 0 {
                self.0.remove(at);
            }
        }
    }

    fn masked(&self, mask: impl Fn(usize) -> u64) -> Sparse {
        let words = self.0.iter().map(|&(place, word)| (place, word & mask(place)));
        Sparse(words.filter(|&(_, word)| word != 0).collect())
    }
}

impl Bits for Sparse {
    fn byte(&self, place: usize) -> u8 {
        (self.word(place / 8) >> (place % 8 * 8)) as u8
    }

    fn insert(&mut self, index: usize) {
        self.set(index / 64, 1 << (index % 64));
    }

    fn remove(&mut self, index: usize) {
        self.clear(index / 64, 1 << (index % 64));
    }

    fn contains(&self, index: usize) -> bool {
        self.word(index / 64) >> (index % 64) & 1 != 0
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn len(&self) -> usize {
        self.0.iter().map(|(_, word)| word.count_ones() as usize).sum()
    }

    fn first(&self) -> Option<usize> {
        self.0.last().map(|&(place, word)| 64 * place + word.trailing_zeros() as usize)
    }

    fn pop(&mut self) -> Option<usize> {
        let first = self.first()?;
        let (place, word) = self.0.pop()?;
        self.0.extend(Some((place, word & (word - 1))).filter(|&(_, rest)| rest != 0));
        Some(first)
    }

    fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().rev().flat_map(|&(place, word)| members(64 * place, word))
    }

    fn and(&self, other: &Sparse) -> Sparse {
        let (short, long) =
            if self.0.len() < other.0.len() { (self, other) } else { (other, self) };
        short.masked(|place| long.word(place))
    }

    fn minus(&self, other: &Sparse) -> Sparse {
        self.masked(|place| !other.word(place))
    }

    fn add_all(&mut self, other: &Sparse) {
        other.0.iter().for_each(|&(place, word)| self.set(place, word));
    }

    fn remove_all(&mut self, other: &Sparse) {
        other.0.iter().rev().for_each(|&(place, word)| self.clear(place, word));
    }

    fn is_subset(&self, other: &Sparse) -> bool {
        self.0.iter().all(|&(place, word)| word & !other.word(place) == 0)
    }

    fn absorbed_by(&self, key: Key) -> Key {
        let key = key.with(self.0.len() as u64);
        self.0.iter().fold(key, |key, &(place, word)| key.with(place as u64).with(word))
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }
}

/// The set bits of one word, each plus `base`.
fn members(base: usize, mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (word != 0).then(|| base + word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        index
    })
}
