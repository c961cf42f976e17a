//! What all threads have learned: who wins which sums, and the values of components.

use std::sync::{Arc, Mutex, PoisonError};

use pspace_values::{Calculator, Store, Value};

use super::Workspace;
use super::history::History;
use crate::key::Key;
use crate::symmetry::Shape;
use crate::table::{DATA_BITS, Table};
use crate::{Limits, Settings};

/// Sums that differ by a multiple of 1/2^4 share an entry.
const GRID_BITS: u32 = 4;
const THRESHOLD_BITS: u32 = 13;
const THRESHOLD_MASK: u32 = (1 << THRESHOLD_BITS) - 1;

/// Where the outcome of a sum is kept.
///
/// Adding a positive number never hurts, so an entry holds two thresholds: the least number with
/// which the mover is known to win, and the greatest with which the mover is known to lose.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slot {
    pub key: Key,
    /// This sum's number, shifted to lie strictly between 0 and [`THRESHOLD_MASK`].
    number: u32,
}

impl Slot {
    /// The slot of some parts plus a value, both as the mover sees them.
    #[inline(always)]
    pub fn new(parts: Key, value: Value) -> Slot {
        let (whole, fraction) = value.centre().scaled(GRID_BITS);
        let key = parts.with(fraction).with(value.form().id().into());
        let middle = THRESHOLD_MASK / 2;
        if whole.unsigned_abs() < middle.into() {
            Slot { key, number: middle.wrapping_add_signed(whole as i32) }
        } else {
            Slot { key: key.with(whole as u64).with((whole >> 64) as u64), number: middle }
        }
    }

    #[inline(always)]
    fn read(self, entry: u32) -> Option<bool> {
        if self.number >= entry >> THRESHOLD_BITS {
            Some(true)
        } else {
            (self.number <= entry & THRESHOLD_MASK).then_some(false)
        }
    }

    #[inline(always)]
    fn write(self, entry: Option<u32>, wins: bool) -> u32 {
        let (winning, losing) = entry
            .map_or((THRESHOLD_MASK, 0), |entry| (entry >> THRESHOLD_BITS, entry & THRESHOLD_MASK));
        if wins {
            winning.min(self.number) << THRESHOLD_BITS | losing
        } else {
            winning << THRESHOLD_BITS | losing.max(self.number)
        }
    }
}

/// The shared tables. Between them they keep within the memory budget.
pub struct Knowledge {
    outcomes: Table,
    /// From the key of a component, or of a value, to an index into `values`.
    indices: Table,
    /// Far fewer than the components, so they tend to stay in the processor's cache.
    values: boxcar::Vec<Value>,
    room_for_values: usize,
    pub store: Arc<Store>,
    #[allow(clippy::vec_box, reason = "a workspace is large, and moves twice for each question")]
    idle: Mutex<Vec<Box<Workspace>>>,
    memo_budget: usize,
}

impl Knowledge {
    pub fn new(settings: &Settings) -> Knowledge {
        let share = settings.memory / 16;
        Knowledge {
            outcomes: Table::new(8 * share),
            indices: Table::new(2 * share),
            values: boxcar::Vec::new(),
            room_for_values: (share / 2 / size_of::<Value>()).min(1 << DATA_BITS),
            store: Arc::new(Store::new(2 * share)),
            idle: Mutex::default(),
            memo_budget: 3 * share / 2 / settings.threads.max(1),
        }
    }

    /// Whether no more values can be kept.
    pub fn is_full(&self) -> bool {
        self.store.is_full() || self.values.count() >= self.room_for_values
    }

    /// Whether any values are kept.
    pub fn is_used(&self) -> bool {
        !self.store.is_empty() || self.values.count() > 0
    }

    /// Lends a thread a workspace, which obeys `limits`.
    pub fn with_workspace<R>(&self, limits: &Limits, work: impl FnOnce(&mut Workspace) -> R) -> R {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut workspace = idle().pop().unwrap_or_else(|| {
            Box::new(Workspace {
                calculator: Calculator::new(self.store.clone(), self.memo_budget),
                shape: Shape::default(),
                history: History::default(),
            })
        });
        limits.bind(&mut workspace.calculator);
        let result = work(&mut workspace);
        idle().push(workspace);
        result
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: Slot) {
        self.outcomes.prefetch(slot.key);
    }

    /// Whether the mover wins, if that is known.
    #[inline(always)]
    pub fn outcome(&self, slot: Slot) -> Option<bool> {
        slot.read(self.outcomes.get(slot.key)?)
    }

    /// Returns whether the entry is new.
    #[inline(always)]
    pub fn set_outcome(&self, slot: Slot, wins: bool, work: u64) -> bool {
        self.outcomes.put(slot.key, slot.write(self.outcomes.get(slot.key), wins), work)
    }

    #[inline(always)]
    pub fn value(&self, key: Key) -> Option<Value> {
        self.values.get(self.indices.get(key)? as usize).copied()
    }

    /// Returns the number of new entries.
    pub fn set_value(&self, key: Key, value: Value, work: u64) -> usize {
        let (whole, fraction) = value.centre().scaled(0);
        let own_key = Key::default()
            .with(value.form().id().into())
            .with(whole as u64)
            .with(fraction)
            .sealed();
        if let Some(index) = self.indices.get(own_key) {
            return self.indices.put(key, index, work).into();
        } else if self.values.count() >= self.room_for_values {
            return 0;
        }
        let index = self.values.push(value);
        let put =
            |key| usize::from(index >> DATA_BITS == 0 && self.indices.put(key, index as u32, work));
        put(own_key) + put(key)
    }

    /// Lets the tables grow, given how many entries have been added to each.
    pub fn note_new(&self, outcomes: usize, values: usize) {
        self.outcomes.note_new(outcomes);
        self.indices.note_new(values);
    }
}
