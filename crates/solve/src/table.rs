//! A lossy hash table that threads share without locks, and that grows only with need.
//!
//! An entry holds 96 bits of key and 32 bits of data in two words. The first is stored XORed with
//! the second, so an entry torn by two writers matches no key. Any race can therefore only lose
//! an entry, which is also why the table can double while it is in use.

use std::ptr::null_mut;
use std::sync::Mutex;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicU64, AtomicUsize};

use memmap2::MmapMut;

use crate::key::Key;

/// The bits of data that callers may use. The rest hold the entry's priority.
pub const DATA_BITS: u32 = 27;
const FIRST_BUCKETS: usize = 1 << 8;
const WAYS: usize = 4;

#[repr(align(64))]
struct Bucket([[AtomicU64; 2]; WAYS]);

/// Maps keys to [`DATA_BITS`] bits. When a bucket is full, the entry of least priority goes.
pub struct Table {
    /// Segment 0 holds the first [`FIRST_BUCKETS`] buckets, and each later one doubles the table.
    segments: [AtomicPtr<Bucket>; usize::BITS as usize],
    /// Owns the segments' memory. Whoever holds the lock may grow the table.
    memory: Mutex<Vec<MmapMut>>,
    buckets: AtomicUsize,
    most_buckets: usize,
    entries: AtomicUsize,
}

impl Table {
    /// An empty table that will never take much more than `budget` bytes.
    pub fn new(budget: usize) -> Table {
        let table = Table {
            segments: [const { AtomicPtr::new(null_mut()) }; usize::BITS as usize],
            memory: Mutex::default(),
            buckets: FIRST_BUCKETS.into(),
            most_buckets: budget / size_of::<Bucket>(),
            entries: 0.into(),
        };
        let added =
            table.add_segment(&mut table.memory.lock().expect("not yet shared"), FIRST_BUCKETS);
        added.expect("16 KiB of memory is available");
        table
    }

    fn add_segment(&self, memory: &mut Vec<MmapMut>, buckets: usize) -> std::io::Result<()> {
        let mut segment = MmapMut::map_anon(buckets * size_of::<Bucket>())?;
        #[cfg(target_os = "linux")]
        {
            // Both are only hints: fewer page faults, and fewer misses in the address cache.
            segment.advise(memmap2::Advice::HugePage).ok();
            segment.advise(memmap2::Advice::PopulateWrite).ok();
        }
        self.segments[memory.len()].store(segment.as_mut_ptr().cast(), Release);
        memory.push(segment);
        Ok(())
    }

    /// The bucket at `index`, whose segment must have been added.
    #[inline(always)]
    fn bucket(&self, index: usize) -> &Bucket {
        let segment = (usize::BITS - (index / FIRST_BUCKETS).leading_zeros()) as usize;
        let start = ((FIRST_BUCKETS / 2) << segment) & !(FIRST_BUCKETS - 1);
        // SAFETY: callers pass indices below a size whose segments are all mapped, and stay so
        // until the table drops. Mappings are page-aligned, and zeroed memory is a valid bucket.
        unsafe { &*self.segments[segment].load(Relaxed).add(index - start) }
    }

    #[inline(always)]
    fn home(&self, key: Key) -> &Bucket {
        self.bucket(key.0 as usize & (self.buckets.load(Acquire) - 1))
    }

    /// Starts loading the key's bucket, so that a later look-up need not wait for memory.
    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        let _bucket: *const Bucket = self.home(key);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch has no effect on the program, and every x86-64 processor has it.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_bucket.cast());
        }
    }

    /// The data last stored for `key`, unless it has been lost.
    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<u32> {
        for entry in &self.home(key).0 {
            let (check, word) = read(entry);
            if check == key.0 && word >> 32 == key.1 >> 32 {
                return Some(word as u32 & ((1 << DATA_BITS) - 1));
            }
        }
        None
    }

    /// Stores `data`, which took `work` to find. Returns whether the key is new to the table.
    #[inline(always)]
    pub fn put(&self, key: Key, data: u32, work: u64) -> bool {
        let priority_of = |word: u64| word as u32 >> DATA_BITS;
        let entries = &self.home(key).0;
        let mut priority = ((work + 1).ilog2() + 1).min(u32::MAX >> DATA_BITS);
        let (mut victim, mut least, mut is_new) = (0, u32::MAX, true);
        for (way, entry) in entries.iter().enumerate() {
            let (check, word) = read(entry);
            if check == key.0 {
                (victim, is_new, priority) = (way, false, priority.max(priority_of(word)));
                break;
            }
            if priority_of(word) < least {
                (victim, least) = (way, priority_of(word));
            }
        }
        write(&entries[victim], key.0, key.1 >> 32 << 32 | u64::from(priority << DATA_BITS | data));
        is_new
    }

    /// Records that `count` new keys were put, and doubles the table if it is getting crowded.
    pub fn note_new(&self, count: usize) {
        let entries = self.entries.fetch_add(count, Relaxed) + count;
        let is_crowded = |buckets| entries > buckets * WAYS / 2 && 2 * buckets <= self.most_buckets;
        if is_crowded(self.buckets.load(Relaxed))
            && let Ok(mut memory) = self.memory.try_lock()
        {
            let buckets = self.buckets.load(Relaxed);
            if is_crowded(buckets) && self.add_segment(&mut memory, buckets).is_ok() {
                self.spread_over(buckets);
            }
        }
    }

    /// Moves about half of the entries to a new segment, which is as large as all the others.
    fn spread_over(&self, buckets: usize) {
        let each_mover = |visit: &dyn Fn(usize, usize, u64, u64)| {
            for index in 0..buckets {
                for (way, entry) in self.bucket(index).0.iter().enumerate() {
                    let (check, word) = read(entry);
                    if check as usize & buckets != 0 {
                        visit(index, way, check, word);
                    }
                }
            }
        };
        // Copy, switch, then clear: other threads find their entries throughout.
        each_mover(&|index, way, check, word| {
            write(&self.bucket(index + buckets).0[way], check, word)
        });
        self.buckets.store(2 * buckets, Release);
        each_mover(&|index, way, _, _| write(&self.bucket(index).0[way], 0, 0));
    }
}

#[inline(always)]
fn read([first, second]: &[AtomicU64; 2]) -> (u64, u64) {
    let word = second.load(Relaxed);
    (first.load(Relaxed) ^ word, word)
}

#[inline(always)]
fn write([first, second]: &[AtomicU64; 2], check: u64, word: u64) {
    first.store(check ^ word, Relaxed);
    second.store(word, Relaxed);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(table: &Table, keys: u32) -> usize {
        let key = |n: u32| Key::default().with(n.into()).sealed();
        for n in 0..keys {
            table.note_new(table.put(key(n), n, 0).into());
        }
        let found = (0..keys).filter_map(|n| Some((n, table.get(key(n))?)));
        found.inspect(|(n, data)| assert_eq!(n, data)).count()
    }

    #[test]
    fn growing_keeps_most_entries() {
        assert!(fill(&Table::new(1 << 30), 100_000) > 90_000);
    }

    #[test]
    fn the_budget_caps_the_entries() {
        assert_eq!(fill(&Table::new(1 << 16), 100_000), (1 << 16) / 16);
    }
}
