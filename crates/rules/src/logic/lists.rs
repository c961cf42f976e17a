//! Many short lists in one allocation.

use std::ops::Index;

/// A list of lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lists<T> {
    items: Vec<T>,
    /// List `i` is `items[starts[i]..starts[i + 1]]`.
    starts: Vec<usize>,
}

impl<T> Default for Lists<T> {
    fn default() -> Lists<T> {
        Lists { items: Vec::new(), starts: vec![0] }
    }
}

impl<T> Lists<T> {
    /// Adds a list.
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len());
    }

    /// The number of lists.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Whether there are no lists.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The items of all the lists.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// The lists, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator + Clone {
        self.starts.windows(2).map(|ends| &self.items[ends[0]..ends[1]])
    }

    /// For each key below `keys`, the indices of the lists that have an item with that key.
    pub fn inverted(&self, keys: usize, key: impl Fn(&T) -> usize) -> Lists<u32> {
        let mut starts = vec![0; keys + 1];
        self.items.iter().for_each(|item| starts[key(item)] += 1);
        (1..=keys).for_each(|key| starts[key] += starts[key - 1]);
        let mut items = vec![0; self.items.len()];
        for (index, list) in self.iter().enumerate().rev() {
            for item in list {
                starts[key(item)] -= 1;
                items[starts[key(item)]] = index as u32;
            }
        }
        Lists { items, starts }
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, index: usize) -> &[T] {
        &self.items[self.starts[index]..self.starts[index + 1]]
    }
}

impl<T, L: IntoIterator<Item = T>> FromIterator<L> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = L>>(lists: I) -> Lists<T> {
        let mut all = Lists::default();
        lists.into_iter().for_each(|list| all.push(list));
        all
    }
}
