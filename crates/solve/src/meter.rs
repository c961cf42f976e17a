//! Keeps an engine within its limits, and remembers who wins.

use pspace_rules::Player;

use crate::key::Key;
use crate::table::Table;
use crate::{Limits, Stopped};

const POLL_EFFORT: usize = 1 << 14;

/// Counts an engine's work, and the memory of the nodes on its path.
#[derive(Clone)]
pub struct Meter {
    pub limits: Limits,
    /// The whole budget in bytes.
    pub memory: usize,
    pub nodes: u64,
    reported: u64,
    effort: usize,
    path_bytes: usize,
}

impl Meter {
    pub fn new(limits: &Limits, memory: usize) -> Meter {
        Meter { limits: limits.clone(), memory, nodes: 0, reported: 0, effort: 0, path_bytes: 0 }
    }

    /// Accounts for a node that takes about `effort` steps.
    #[inline]
    pub fn step(&mut self, effort: usize) -> Result<(), Stopped> {
        self.nodes += 1;
        self.effort += effort + 1;
        if self.effort < POLL_EFFORT {
            return Ok(());
        }
        self.effort = 0;
        self.limits.monitor.count(self.nodes - std::mem::replace(&mut self.reported, self.nodes));
        if self.path_bytes > self.memory / 4 { Err(Stopped::Memory) } else { self.limits.check() }
    }
}

/// An engine that recurses.
pub trait Metered: Sized {
    fn meter(&mut self) -> &mut Meter;

    /// Runs one level of recursion, which holds about `bytes`.
    #[inline(always)]
    fn descend<R>(
        &mut self,
        bytes: usize,
        work: impl FnOnce(&mut Self) -> Result<R, Stopped>,
    ) -> Result<R, Stopped> {
        const FRAME_BYTES: usize = 1 << 10;
        self.meter().step(bytes / 8)?;
        self.meter().path_bytes += bytes + FRAME_BYTES;
        let result = stacker::maybe_grow(256 << 10, 4 << 20, || work(self));
        self.meter().path_bytes -= bytes + FRAME_BYTES;
        result
    }
}

/// The winners of the positions met so far.
pub struct Winners(Table);

impl Winners {
    pub fn new(meter: &Meter) -> Winners {
        Winners(Table::new(meter.memory / 2))
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Player> {
        self.0.get(key).map(|winner| Player::BOTH[winner as usize])
    }

    #[inline(always)]
    pub fn put(&self, key: Key, winner: Player, work: u64) {
        self.0.note_new(self.0.put(key, winner as u32, work).into());
    }
}
