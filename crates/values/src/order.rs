//! The partial order of games.

use std::cmp::Ordering;

use crate::memo::Memo;
use crate::watch::{Watch, deeper};
use crate::{Dyadic, Form, Stop, Store, Value};

/// Below this product of weights, comparing afresh is quicker than looking the answer up.
const WORTH_REMEMBERING: u64 = 36;

/// Compares values, and remembers the comparisons that took work.
///
/// Once the watch has stopped, answers mean nothing: check it before keeping any.
pub(crate) struct Order {
    known: Memo<(Form, Form, Dyadic), bool>,
    pub(crate) watch: Watch,
}

impl Order {
    pub(crate) fn new(budget: usize) -> Order {
        Order { known: Memo::new(budget), watch: Watch::default() }
    }

    pub(crate) fn compare(&mut self, store: &Store, a: Value, b: Value) -> Option<Ordering> {
        if a == b {
            Some(Ordering::Equal)
        } else if self.at_most(store, a, b) {
            Some(Ordering::Less)
        } else {
            self.at_most(store, b, a).then_some(Ordering::Greater)
        }
    }

    /// Whether `a <= b`.
    #[inline]
    pub(crate) fn at_most(&mut self, store: &Store, a: Value, b: Value) -> bool {
        if a.form == b.form {
            return a.centre <= b.centre;
        }
        at_most_by_stops(store.stops(a), store.stops(b))
            .unwrap_or_else(|| self.at_most_by_play(store, a, b))
    }

    fn at_most_by_play(&mut self, store: &Store, a: Value, b: Value) -> bool {
        if let (Some(a), Some(b)) = (store.as_up_star(a.form), store.as_up_star(b.form)) {
            return b.plus(-a).is_at_least_zero();
        }
        let play = |order: &mut Order| {
            !store.left_options(a).any(|option| order.at_most(store, b, option))
                && !store.right_options(b).any(|option| order.at_most(store, option, a))
        };
        if u64::from(store.weight(a.form)) * u64::from(store.weight(b.form)) <= WORTH_REMEMBERING {
            return play(self);
        }
        // `a <= b` and `-b <= -a` are one question.
        let (first, second) = (a.form, b.form).min((-b.form, -a.form));
        let key = (first, second, b.centre.offset(-a.centre));
        if let Some(answer) = self.known.get(&key) {
            return answer;
        }
        // After a stop, "yes" is the answer that ends the callers' loops.
        let answer = self.watch.step().is_err() || deeper(|| play(self));
        if self.watch.check().is_ok() {
            self.known.insert(key, answer);
        }
        answer
    }
}

/// Whether one game is at most another, if their stops settle it. They do when either is a number.
#[inline]
pub(crate) fn at_most_by_stops(a: [Stop; 2], b: [Stop; 2]) -> Option<bool> {
    if a[0] > b[0] || a[1] > b[1] {
        Some(false)
    } else {
        // Then some number lies between them.
        (a[0] < b[1]).then_some(true)
    }
}
