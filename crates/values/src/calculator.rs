//! Arithmetic on values, with one thread's memory of past results.

use std::cmp::Ordering;
use std::sync::Arc;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use crate::canonical::canonical;
use crate::measures::Measures;
use crate::memo::Memo;
use crate::order::Order;
use crate::watch::{Watch, deeper};
use crate::{Form, Store, Value, ValueError};

/// Builds, adds and compares the values of one [`Store`]. Each thread needs its own.
pub struct Calculator {
    pub(crate) store: Arc<Store>,
    order: Order,
    sums: Memo<(Form, Form), Value>,
    pub(crate) measures: Measures,
    /// Emptied option lists, kept for their capacity.
    spare: Vec<Vec<Value>>,
}

impl Calculator {
    /// A calculator that remembers about `budget` bytes of past results.
    pub fn new(store: Arc<Store>, budget: usize) -> Calculator {
        Calculator {
            store,
            order: Order::new(budget / 2),
            sums: Memo::new(budget / 3),
            measures: Measures::new(budget / 6),
            spare: Vec::new(),
        }
    }

    /// The store that the values belong to.
    #[inline]
    pub fn store(&self) -> &Arc<Store> {
        &self.store
    }

    /// From now on, long calculations ask `should_stop` about every 100 microseconds, and fail with
    /// [`ValueError::Interrupted`] once it says yes.
    pub fn watch(&mut self, should_stop: impl Fn() -> bool + Send + 'static) {
        self.order.watch = Watch::new(should_stop);
    }

    /// Runs one level of a recursion over options.
    #[inline]
    pub(crate) fn descend<R>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<R, ValueError>,
    ) -> Result<R, ValueError> {
        self.order.watch.step()?;
        deeper(|| work(self))
    }

    /// How `a` compares with `b`; `None` if they are confused.
    pub fn compare(&mut self, a: Value, b: Value) -> Result<Option<Ordering>, ValueError> {
        let ordering = self.order.compare(&self.store, a, b);
        self.order.watch.check().map(|()| ordering)
    }

    /// The value of the game with these options. The lists are used as scratch space.
    pub fn game(
        &mut self,
        lefts: &mut Vec<Value>,
        rights: &mut Vec<Value>,
    ) -> Result<Value, ValueError> {
        canonical(&self.store, &mut self.order, lefts, rights)
    }

    /// The value in this store of a value in another.
    pub fn import(&mut self, from: &Store, value: Value) -> Result<Value, ValueError> {
        if std::ptr::eq(from, &*self.store) {
            return Ok(value);
        }
        self.copy(from, value, &mut HashMap::default())
    }

    fn copy(
        &mut self,
        from: &Store,
        value: Value,
        copies: &mut HashMap<Form, Value, FixedState>,
    ) -> Result<Value, ValueError> {
        let centred = Value::from(value.form);
        if value.form.as_nimber().is_some() {
            return Ok(value);
        } else if !copies.contains_key(&value.form) {
            let [lefts, rights] = [centred, -centred].map(|side| {
                let copy = |option| self.descend(|own| own.copy(from, option, copies));
                from.left_options(side).map(copy).collect::<Result<Vec<_>, _>>()
            });
            copies.insert(value.form, self.store.intern(from.stops(centred), [&lefts?, &rights?])?);
        }
        copies[&value.form].plus(value.centre)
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

    /// The sum of all the terms.
    pub fn total(&mut self, terms: &[Value]) -> Result<Value, ValueError> {
        // Light terms first: they tend to cancel, and the heavy ones are then gone through less.
        let mut terms = smallvec::SmallVec::<[Value; 4]>::from_slice(terms);
        terms.sort_by_key(|term| (self.store.weight(term.form), term.form.min(-term.form)));
        terms.into_iter().try_fold(Value::ZERO, |total, term| self.sum(total, term))
    }

    fn sum_of_forms(&mut self, a: Form, b: Form) -> Result<Value, ValueError> {
        if a == -b {
            return Ok(Value::ZERO);
        } else if let (Some(m), Some(n)) = (a.as_nimber(), b.as_nimber()) {
            return Ok(Value::nimber(m ^ n));
        }
        let (a, b) = (a.min(b), a.max(b));
        let (minus_a, minus_b) = ((-a).min(-b), (-a).max(-b));
        if (minus_a, minus_b) < (a, b) {
            return Ok(-self.sum_of_forms(minus_a, minus_b)?);
        }
        if let Some(sum) = self.sums.get(&(a, b)) {
            return Ok(sum);
        }
        let sum = match (self.store.as_up_star(a), self.store.as_up_star(b)) {
            (Some(a), Some(b)) => self.up_star(a.plus(b))?,
            _ => self.descend(|own| {
                let mut lefts = own.left_options_of_sum(a.into(), b.into())?;
                let mut rights = own.left_options_of_sum((-a).into(), (-b).into())?;
                rights.iter_mut().for_each(|option| *option = -*option);
                let sum = own.game(&mut lefts, &mut rights)?;
                own.spare.extend([lefts, rights]);
                Ok(sum)
            })?,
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
