//! Sets of small integers, in the widths that kernels are compiled for.

mod relation;
mod sparse;
mod words;

pub use relation::Relation;
pub use sparse::Sparse;
pub use words::Words;

use crate::key::Key;

/// A set of indices. Kernels are written once against this, and run on the narrowest that fits.
pub trait Bits: Clone + Default + Eq + Send + Sync + 'static {
    /// How many bytes a set has, if they are few enough for look-up tables. Otherwise 0.
    const TABLE_BYTES: usize = 0;

    /// The members from `8 * place` on, as bits, for `place` below [`Self::TABLE_BYTES`].
    fn byte(&self, place: usize) -> u8;
    fn insert(&mut self, index: usize);
    fn remove(&mut self, index: usize);
    fn contains(&self, index: usize) -> bool;
    fn is_empty(&self) -> bool;
    fn len(&self) -> usize;
    /// The least member.
    fn first(&self) -> Option<usize>;
    /// Removes and returns the least member.
    fn pop(&mut self) -> Option<usize>;
    /// The members, in increasing order.
    fn iter(&self) -> impl Iterator<Item = usize>;
    fn and(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    fn add_all(&mut self, other: &Self);
    fn remove_all(&mut self, other: &Self);
    /// `key`, after absorbing the set.
    fn absorbed_by(&self, key: Key) -> Key;

    /// The bytes that the set owns beyond its own size.
    #[inline(always)]
    fn heap_bytes(&self) -> usize {
        0
    }

    #[inline(always)]
    fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::default();
        for member in members {
            set.insert(member);
        }
        set
    }

    /// The numbers below `end`.
    fn below(end: usize) -> Self {
        Self::of((0..end).rev())
    }

    /// Whether the set has fewer than two members.
    #[inline(always)]
    fn is_lone(&self) -> bool {
        self.len() < 2
    }

    #[inline(always)]
    fn or(&self, other: &Self) -> Self {
        let mut union = self.clone();
        union.add_all(other);
        union
    }

    #[inline(always)]
    fn meets(&self, other: &Self) -> bool {
        !self.and(other).is_empty()
    }

    #[inline(always)]
    fn is_subset(&self, other: &Self) -> bool {
        self.minus(other).is_empty()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn agrees_with_a_tree_set<B: Bits>(width: usize) {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let [a, b]: [BTreeSet<_>; 2] =
                [(); 2].map(|()| (0..rng.usize(..12)).map(|_| rng.usize(..width)).collect());
            let [x, y] = [&a, &b].map(|set| B::of(set.iter().copied()));
            let same = |set: &B, plain: BTreeSet<usize>| {
                assert_eq!(set.iter().collect::<Vec<_>>(), Vec::from_iter(plain.clone()));
                assert_eq!(
                    (set.len(), set.is_empty(), set.first()),
                    (plain.len(), plain.is_empty(), plain.first().copied())
                );
                assert!(*set == B::of(plain), "equal sets have one form");
            };
            same(&x.and(&y), &a & &b);
            same(&x.or(&y), &a | &b);
            same(&x.minus(&y), &a - &b);
            let (mut rest, mut one_by_one) = (x.clone(), x.clone());
            rest.remove_all(&y);
            b.iter().for_each(|&member| one_by_one.remove(member));
            same(&one_by_one, &a - &b);
            assert_eq!(std::iter::from_fn(|| rest.pop()).collect::<BTreeSet<_>>(), &a - &b);
            assert!(b.iter().all(|member| x.contains(*member) == a.contains(member)));
            assert_eq!(x.absorbed_by(Key::default()) == y.absorbed_by(Key::default()), a == b);
        }
    }

    #[test]
    fn every_width_is_a_set() {
        agrees_with_a_tree_set::<Words<1>>(64);
        agrees_with_a_tree_set::<Words<2>>(128);
        agrees_with_a_tree_set::<Words<8>>(512);
        agrees_with_a_tree_set::<Sparse>(20);
        agrees_with_a_tree_set::<Sparse>(400);
    }
}
