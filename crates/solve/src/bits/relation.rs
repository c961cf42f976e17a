//! A set for each index, such as a vertex's neighbours, and fast unions of them.

use std::ops::Index;

use super::Bits;

/// A row for each index.
pub struct Relation<B> {
    rows: Vec<B>,
    /// For narrow sets: the union of the rows that each value of each byte selects.
    unions: Vec<[B; 256]>,
}

impl<B: Bits> Relation<B> {
    pub fn new(rows: Vec<B>) -> Relation<B> {
        let tabulate = |rows: &[B]| {
            let mut unions: [B; 256] = std::array::from_fn(|_| B::default());
            for (bit, row) in rows.iter().enumerate() {
                let (without, with) = unions.split_at_mut(1 << bit);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = without.or(row));
            }
            unions
        };
        Relation { unions: rows.chunks(8).take(B::TABLE_BYTES).map(tabulate).collect(), rows }
    }

    /// The relation with these lists as its rows.
    pub fn of<L: AsRef<[usize]>>(lists: &[L]) -> Relation<B> {
        Relation::new(lists.iter().map(|list| B::of(list.as_ref().iter().copied())).collect())
    }

    /// The union of the rows of the members of `set`.
    #[inline(always)]
    pub fn image(&self, set: &B) -> B {
        let mut image = B::default();
        if B::TABLE_BYTES == 0 {
            set.iter().for_each(|member| image.add_all(&self.rows[member]));
        }
        for (place, unions) in (0..B::TABLE_BYTES).zip(&self.unions) {
            image.add_all(&unions[usize::from(set.byte(place))]);
        }
        image
    }

    /// Removes from `within` all that paths inside it reach from `seeds`, and returns that.
    #[inline(always)]
    pub fn flood(&self, seeds: &B, within: &mut B) -> B {
        let mut reached = B::default();
        let mut edge = seeds.and(within);
        while !edge.is_empty() {
            reached.add_all(&edge);
            within.remove_all(&edge);
            edge = self.image(&edge).and(within);
        }
        reached
    }
}

impl<B> Index<usize> for Relation<B> {
    type Output = B;

    #[inline(always)]
    fn index(&self, index: usize) -> &B {
        &self.rows[index]
    }
}
