//! The canonical forms met so far, each stored once. Threads read it without locks.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use smallvec::SmallVec;

use crate::{Dyadic, Form, Stop, Value, ValueError};

const SHARDS: usize = 16;

type Options = SmallVec<[Value; 16]>;

/// One of a form and its negative.
struct Entry {
    /// Left's options, then the negatives of Right's, each list sorted. So a form's negative is
    /// the same two lists, swapped.
    options: Box<[Value]>,
    lefts: u32,
    /// The Left stop, and the negative of the Right stop.
    spread: Dyadic,
    /// For Left and for Right: whether that player, starting, makes the last move to the stop.
    moves_last: [bool; 2],
    is_nimber: bool,
    weight: u32,
}

impl Entry {
    #[inline]
    fn side(&self, right: bool) -> &[Value] {
        let (lefts, rights) = self.options.split_at(self.lefts as usize);
        if right { rights } else { lefts }
    }
}

/// Holds the forms that [`Value`]s refer to, within a memory budget. Nothing is ever removed.
pub struct Store {
    entries: boxcar::Vec<Entry>,
    shards: [Mutex<HashTable<(u32, Form)>>; SHARDS],
    bytes: AtomicUsize,
    budget: usize,
}

impl Store {
    /// An empty store that may grow to about `budget` bytes.
    pub fn new(budget: usize) -> Store {
        let zero = Entry {
            options: Box::new([]),
            lefts: 0,
            spread: Dyadic::ZERO,
            moves_last: [false; 2],
            is_nimber: true,
            weight: 1,
        };
        Store { entries: boxcar::vec![zero], shards: Default::default(), bytes: 0.into(), budget }
    }

    /// Whether the store has used up its budget, and takes no new forms.
    pub fn is_full(&self) -> bool {
        self.bytes.load(Relaxed) >= self.budget || self.entries.count() >= Form::CAPACITY / 2
    }

    #[inline]
    fn entry(&self, form: Form) -> &Entry {
        &self.entries[form.index()]
    }

    /// Left's options in the canonical form of `value`.
    #[inline]
    pub fn left_options(&self, value: Value) -> impl Iterator<Item = Value> + '_ {
        let of_number = if value.is_number() { value.centre.left_option() } else { None };
        let shift =
            move |option: &Value| Value { centre: option.centre.offset(value.centre), ..*option };
        let of_form = self.entry(value.form).side(value.form.is_negated()).iter().map(shift);
        of_form.chain(of_number.map(Value::from))
    }

    /// Right's options in the canonical form of `value`.
    #[inline]
    pub fn right_options(&self, value: Value) -> impl Iterator<Item = Value> + '_ {
        self.left_options(-value).map(|option| -option)
    }

    /// The Left stop and the Right stop.
    #[inline]
    pub fn stops(&self, value: Value) -> [Stop; 2] {
        let (spread, moves_last) = if value.is_number() {
            (Dyadic::ZERO, [false; 2])
        } else {
            let entry = self.entry(value.form);
            (entry.spread, entry.moves_last)
        };
        let negated = usize::from(value.form.is_negated());
        [
            Stop { number: value.centre.offset(spread), left_moved_last: moves_last[negated] },
            Stop {
                number: value.centre.offset(-spread),
                left_moved_last: !moves_last[1 - negated],
            },
        ]
    }

    /// The `n` for which the form is `*n`, if there is one.
    #[inline]
    pub fn as_nimber(&self, form: Form) -> Option<u32> {
        let entry = self.entry(form);
        entry.is_nimber.then_some(entry.lefts)
    }

    /// The size of the form written out in full, with numbers and nimbers counting as 1. The work
    /// of adding or comparing two forms grows with the product of their weights.
    #[inline]
    pub fn weight(&self, form: Form) -> u32 {
        self.entry(form).weight
    }

    /// The value whose canonical form, which is no number, has these stops, Left options and
    /// negated Right options.
    pub(crate) fn intern(
        &self,
        stops: [Stop; 2],
        sides: [&[Value]; 2],
    ) -> Result<Value, ValueError> {
        let centre = stops[0].number.midpoint(stops[1].number)?;
        let centred = |options: &[Value], shift: Dyadic| {
            let shifted = options.iter().map(|option| option.plus(shift));
            let mut options = shifted.collect::<Result<Options, _>>()?;
            options.sort_unstable();
            Ok(options)
        };
        let (mut first, mut second) = (centred(sides[0], -centre)?, centred(sides[1], centre)?);
        let mut moves_last = [stops[0].left_moved_last, !stops[1].left_moved_last];
        let negate = first > second;
        if negate {
            std::mem::swap(&mut first, &mut second);
            moves_last.reverse();
        }
        let spread = stops[0].number.offset(-centre);
        let form = self.find_or_add(&first, &second, spread, moves_last)?;
        Ok(Value { form: if negate { -form } else { form }, centre })
    }

    fn find_or_add(
        &self,
        lefts: &[Value],
        rights: &[Value],
        spread: Dyadic,
        moves_last: [bool; 2],
    ) -> Result<Form, ValueError> {
        let full_hash = FixedState::default().hash_one((lefts, rights));
        let hash = (full_hash >> 32) as u32;
        let widen = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let shard = &self.shards[full_hash as usize % SHARDS];
        let mut shard = shard.lock().unwrap_or_else(PoisonError::into_inner);
        let is_same = |&(other_hash, form): &(u32, Form)| {
            other_hash == hash
                && [false, true].map(|right| self.entry(form).side(right)) == [lefts, rights]
        };
        if let Some(&(_, form)) = shard.find(widen(hash), is_same) {
            return Ok(form);
        }
        if self.is_full() {
            return Err(ValueError::StoreFull);
        }
        let options: Box<[Value]> = [lefts, rights].concat().into();
        let is_heap =
            |option: &Value| option.centre == Dyadic::ZERO && self.entry(option.form).is_nimber;
        let is_nimber = lefts == rights && lefts.iter().all(is_heap);
        let weights = options.iter().map(|option| self.weight(option.form));
        let weight = if is_nimber { 1 } else { weights.fold(1, u32::saturating_add) };
        // The entry, its options, and about 48 bytes of index and allocator overhead.
        self.bytes.fetch_add(size_of::<Entry>() + size_of_val(&*options) + 48, Relaxed);
        let entry =
            Entry { options, lefts: lefts.len() as u32, spread, moves_last, is_nimber, weight };
        let form = Form::new(self.entries.push(entry), lefts == rights);
        shard.insert_unique(widen(hash), (hash, form), |&(hash, _)| widen(hash));
        Ok(form)
    }
}
