//! A map of past results that forgets everything when it reaches its budget.

use std::hash::Hash;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

pub(crate) struct Memo<K, V> {
    map: HashMap<K, V, FixedState>,
    most: usize,
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub(crate) fn new(budget: usize) -> Memo<K, V> {
        // A table may be half empty, and holds its old copy while it grows.
        Memo { map: HashMap::default(), most: (budget / (3 * size_of::<(K, V)>())).max(1 << 10) }
    }

    #[inline]
    pub(crate) fn get(&self, key: &K) -> Option<V> {
        self.map.get(key).cloned()
    }

    pub(crate) fn insert(&mut self, key: K, value: V) {
        if self.map.len() >= self.most {
            self.map.clear();
        }
        self.map.insert(key, value);
    }
}
