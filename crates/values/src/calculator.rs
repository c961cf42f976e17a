//! Arithmetic on values, with one thread's memory of past results.

use std::cmp::Ordering;
use std::hash::Hash;
use std::sync::Arc;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use crate::canonical::canonical;
use crate::order::Order;
use crate::{Form, Store, Value, ValueError};

/// A map that forgets everything when it reaches its budget.
pub(crate) struct Memo<K, V> {
    map: HashMap<K, V, FixedState>,
    most: usize,
}

impl<K: Eq + Hash, V: Copy> Memo<K, V> {
    pub(crate) fn new(budget: usize) -> Memo<K, V> {
        // A table may be half empty, and holds its old copy while it grows.
        Memo { map: HashMap::default(), most: (budget / (3 * size_of::<(K, V)>())).max(1 << 10) }
    }

    #[inline]
    pub(crate) fn get(&self, key: &K) -> Option<V> {
        self.map.get(key).copied()
    }

    pub(crate) fn insert(&mut self, key: K, value: V) {
        if self.map.len() >= self.most {
            self.map.clear();
        }
        self.map.insert(key, value);
    }
}

/// Builds, adds and compares the values of one [`Store`]. Each thread needs its own.
pub struct Calculator {
    store: Arc<Store>,
    order: Order,
    sums: Memo<(Form, Form), Value>,
    nimbers: Vec<Value>,
    /// Emptied option lists, kept for their capacity.
    spare: Vec<Vec<Value>>,
}

impl Calculator {
    /// A calculator that remembers about `budget` bytes of past results.
    pub fn new(store: Arc<Store>, budget: usize) -> Calculator {
        Calculator {
            store,
            order: Order::new(budget / 2),
            sums: Memo::new(budget / 2),
            nimbers: vec![Value::ZERO],
            spare: Vec::new(),
        }
    }

    /// The store that the values belong to.
    #[inline]
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Whether `a <= b`.
    pub fn at_most(&mut self, a: Value, b: Value) -> bool {
        self.order.at_most(&self.store, a, b)
    }

    /// How `a` compares with `b`; `None` if they are confused.
    pub fn compare(&mut self, a: Value, b: Value) -> Option<Ordering> {
        self.order.compare(&self.store, a, b)
    }

    /// The value of the game with these options. The lists are used as scratch space.
    pub fn game(
        &mut self,
        lefts: &mut Vec<Value>,
        rights: &mut Vec<Value>,
    ) -> Result<Value, ValueError> {
        canonical(&self.store, &mut self.order, lefts, rights)
    }

    /// The nimber `*n`.
    pub fn nimber(&mut self, n: u32) -> Result<Value, ValueError> {
        while self.nimbers.len() <= n as usize {
            let [left, right] = self.store.stops(Value::ZERO);
            let next = self.store.intern([right, left], [&self.nimbers; 2])?;
            self.nimbers.push(next);
        }
        Ok(self.nimbers[n as usize])
    }

    /// The least nimber that is not among `options`: the value of an impartial game with them.
    pub fn mex(&mut self, options: &[Value]) -> Result<Value, ValueError> {
        let mut is_option = smallvec::SmallVec::<[bool; 64]>::from_elem(false, options.len() + 1);
        for heap in options.iter().filter_map(|option| self.store.as_nimber(option.form)) {
            is_option[(heap as usize).min(options.len())] = true;
        }
        self.nimber(is_option.iter().position(|&seen| !seen).unwrap_or(options.len()) as u32)
    }

    /// The disjunctive sum.
    #[inline]
    pub fn sum(&mut self, a: Value, b: Value) -> Result<Value, ValueError> {
        if a.is_number() {
            b.plus(a.centre)
        } else if b.is_number() {
            a.plus(b.centre)
        } else {
            self.sum_of_forms(a.form, b.form)?.plus(a.centre.plus(b.centre)?)
        }
    }

    fn sum_of_forms(&mut self, a: Form, b: Form) -> Result<Value, ValueError> {
        if a == -b {
            return Ok(Value::ZERO);
        }
        let (a, b) = (a.min(b), a.max(b));
        let (minus_a, minus_b) = ((-a).min(-b), (-a).max(-b));
        if (minus_a, minus_b) < (a, b) {
            return Ok(-self.sum_of_forms(minus_a, minus_b)?);
        }
        if let Some(sum) = self.sums.get(&(a, b)) {
            return Ok(sum);
        }
        let sum = match (self.store.as_nimber(a), self.store.as_nimber(b)) {
            (Some(m), Some(n)) => self.nimber(m ^ n)?,
            _ => {
                let mut lefts = self.left_options_of_sum(a.into(), b.into())?;
                let mut rights = self.left_options_of_sum((-a).into(), (-b).into())?;
                rights.iter_mut().for_each(|option| *option = -*option);
                let sum = self.game(&mut lefts, &mut rights)?;
                self.spare.extend([lefts, rights]);
                sum
            }
        };
        self.sums.insert((a, b), sum);
        Ok(sum)
    }

    fn left_options_of_sum(&mut self, a: Value, b: Value) -> Result<Vec<Value>, ValueError> {
        let mut options = self.spare.pop().unwrap_or_default();
        options.clear();
        for (moved_in, other) in [(a, b), (b, a)] {
            let start = options.len();
            options.extend(self.store.left_options(moved_in));
            for option in &mut options[start..] {
                *option = self.sum(*option, other)?;
            }
        }
        Ok(options)
    }
}
