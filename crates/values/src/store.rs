//! The canonical forms met so far, each stored once. Threads read it without locks.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use smallvec::SmallVec;

use crate::{Dyadic, Form, Stop, UpStar, Value, ValueError};

const SHARDS: usize = 16;

type Options = SmallVec<[Value; 16]>;

/// One of a form and its negative.
#[derive(Default)]
struct Entry {
    /// Left's options, then the negatives of Right's, each list sorted. So a form's negative is
    /// the same two lists, swapped.
    options: Box<[Value]>,
    lefts: u32,
    /// The Left stop, and the negative of the Right stop.
    spread: Dyadic,
    /// For Left and for Right: whether that player, starting, makes the last move to the stop.
    moves_last: [bool; 2],
    weight: u32,
    /// If the form is some ups plus a nimber, their number. Otherwise 0.
    ups: i32,
    /// That nimber; or else, give or take 1, the greatest among the subpositions.
    star: u32,
    /// A bound on how far the numbers among the subpositions lie from the centre.
    reach: u64,
    /// A hash of each list that depends only on the games in it, not on their handles.
    marks: [u32; 2],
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
        let entries = boxcar::vec![Entry { moves_last: [true; 2], ..Entry::default() }];
        Store { entries, shards: Default::default(), bytes: 0.into(), budget }
    }

    /// Whether the store has used up its budget, and takes no new forms.
    pub fn is_full(&self) -> bool {
        self.bytes.load(Relaxed) >= self.budget || self.entries.count() >= Form::CAPACITY / 2
    }

    /// Whether the store holds no forms yet.
    pub fn is_empty(&self) -> bool {
        self.bytes.load(Relaxed) == 0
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
        let heaps = 0..value.form.as_nimber().unwrap_or(0);
        let of_nimber =
            heaps.map(move |heap| Value { centre: value.centre, ..Value::nimber(heap) });
        of_form.chain(of_nimber).chain(of_number.map(Value::from))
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

    /// The form as some ups plus a nimber, if it is that.
    #[inline]
    pub fn as_up_star(&self, form: Form) -> Option<UpStar> {
        if let Some(star) = form.as_nimber() {
            return Some(UpStar { ups: 0, star });
        }
        let &Entry { ups, star, .. } = self.entry(form);
        (ups != 0).then_some(UpStar { ups: if form.is_negated() { -ups } else { ups }, star })
    }

    /// Whether 0 is the only number among the subpositions.
    pub fn is_all_small(&self, value: Value) -> bool {
        value.centre == Dyadic::ZERO && self.entry(value.form).reach == 0
    }

    /// The size of a nimber that is not among the subpositions, nor is any greater one.
    pub(crate) fn remote_star(&self, form: Form) -> u32 {
        (form.as_nimber().unwrap_or(self.entry(form).star) | 1) + 1
    }

    /// About the size of the form written out in full, with numbers counting as 1. The work of
    /// adding or comparing two forms grows with the product of their weights.
    #[inline]
    pub fn weight(&self, form: Form) -> u32 {
        // Two nimbers add at once, however large they are.
        form.as_nimber().map_or_else(|| self.entry(form).weight, |heap| 1 << heap.min(5))
    }

    /// A hash of the form that is the same in every store.
    pub(crate) fn fingerprint(&self, form: Form) -> u64 {
        let (marks, negated) = (self.entry(form).marks, usize::from(form.is_negated()));
        let stored = u64::from(marks[negated]) << 32 | u64::from(marks[1 - negated]);
        form.as_nimber().map_or(stored, u64::from)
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
        if first == second && first.iter().all(|option| option.as_nimber().is_some()) {
            return Ok(Value { centre, ..Value::nimber(first.len() as u32) });
        }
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
        let entry = Entry { spread, moves_last, ..self.summary(lefts, rights)? };
        // The entry, its options, and about 48 bytes of index and allocator overhead.
        self.bytes.fetch_add(size_of::<Entry>() + size_of_val(&*entry.options) + 48, Relaxed);
        let form = Form::new(self.entries.push(entry), lefts == rights);
        shard.insert_unique(widen(hash), (hash, form), |&(hash, _)| widen(hash));
        Ok(form)
    }

    /// The entry with these lists, but for its stops.
    fn summary(&self, lefts: &[Value], rights: &[Value]) -> Result<Entry, ValueError> {
        let mut entry = Entry { lefts: lefts.len() as u32, weight: 1, ..Entry::default() };
        for (side, options) in [lefts, rights].into_iter().enumerate() {
            for &Value { form, centre } in options {
                let (whole, fraction) = centre.scaled(0);
                let mark = [whole as u64, fraction].into_iter().fold(self.fingerprint(form), mix);
                entry.marks[side] = entry.marks[side].wrapping_add((mark >> 32) as u32);
                entry.weight = entry.weight.saturating_add(self.weight(form));
                entry.reach = entry.reach.max(centre.magnitude() + self.entry(form).reach);
                entry.star = entry.star.max(self.remote_star(form) - 1);
            }
        }
        // Options are shifted without a check, which this bound makes safe at any depth.
        if entry.reach > Dyadic::MOST {
            return Err(ValueError::OutOfRange);
        }
        let upwards = UpStar::with_options(self, lefts, rights);
        if let Some(found) = upwards.or_else(|| Some(-UpStar::with_options(self, rights, lefts)?)) {
            (entry.ups, entry.star) = (found.ups, found.star);
        }
        Ok(Entry { options: [lefts, rights].concat().into(), ..entry })
    }
}

/// Written out here because the order of printed options rests on it, and must never change.
fn mix(hash: u64, word: u64) -> u64 {
    let product = (hash ^ 0x2545_f491_4f6c_dd1d).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product.rotate_left(29) ^ word).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}
