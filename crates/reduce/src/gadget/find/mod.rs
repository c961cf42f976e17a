//! Finds a smallest gadget for a contract.
//!
//! The candidates come in levels of growing size, and each level is gone through in full before the
//! next. For a tempo or a value contract a candidate is a whole board. For a count contract it is a
//! set of places, whose tiles are left to a SAT solver.

mod boards;
mod space;
mod symmetry;
mod tiles;

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pspace_formats::{Contract, Gadget, GadgetFile, Unknowns};
use pspace_solve::{Limits, Settings, Solver, Stopped};

use self::space::{Candidate, Level};
use super::{GadgetError, Verdict, check, tempo, value};

/// A thread takes this many boards at a time.
const BATCH: u64 = 64;

/// How far a search has come. Other threads may read it.
#[derive(Default)]
pub struct Progress {
    /// How many candidates there are in this shard, up to the size being tried.
    pub total: AtomicU64,
    /// How many of them have been dealt with.
    pub done: AtomicU64,
    /// How many of those were tested, being the first among their images under symmetry.
    pub tested: AtomicU64,
    /// The size being tried: how many unknown cells or new vertices are used.
    pub size: AtomicU64,
}

/// A gadget that was found, with the verdict of checking its file afresh.
pub struct Found {
    /// Its file.
    pub file: GadgetFile,
    /// Its check.
    pub verdict: Verdict,
}

/// Which of the candidates to try.
#[derive(Clone, Debug)]
pub struct Share {
    /// For `(I, N)`, every Nth batch.
    pub shard: (u64, u64),
    /// Which [`levels`].
    pub levels: Range<usize>,
    /// Which candidates of each, by number.
    pub candidates: Range<u64>,
}

impl Share {
    /// A shard of every level. `(0, 1)` is the whole search.
    pub fn shard(shard: (u64, u64)) -> Share {
        Share { shard, levels: 0..usize::MAX, candidates: 0..u64::MAX }
    }
}

/// Each level's size and its number of candidates, unless that is beyond counting.
pub fn levels(unknowns: &Unknowns) -> impl Iterator<Item = (usize, Option<u64>)> {
    space::levels(unknowns).map(|level| (level.size(), level.count()))
}

/// The first gadget among the share's candidates, or `None` if none will do.
pub fn find(
    unknowns: &Unknowns,
    share: &Share,
    solver: &Solver,
    limits: &Limits,
    progress: &Progress,
) -> Result<Option<Found>, GadgetError> {
    let symmetries = symmetry::of_region(unknowns);
    for level in space::levels(unknowns).take(share.levels.end).skip(share.levels.start) {
        progress.size.store(level.size() as u64, Relaxed);
        let Some(gadget) = search(unknowns, &level, &symmetries, share, solver, limits, progress)?
        else {
            continue;
        };
        let file = unknowns.filled_with(&gadget.position);
        let verdict = check(&file, solver, limits)?;
        assert!(verdict.refutation.is_none(), "a gadget that was found passes its check");
        return Ok(Some(Found { file, verdict }));
    }
    Ok(None)
}

/// The level's first gadget. For tiles it is whichever is found first, since one candidate can take long.
fn search(
    unknowns: &Unknowns,
    level: &Level,
    symmetries: &[Vec<usize>],
    Share { shard: (own, shards), candidates, .. }: &Share,
    solver: &Solver,
    limits: &Limits,
    progress: &Progress,
) -> Result<Option<Gadget>, GadgetError> {
    let (count, batch) = (
        level.count().ok_or(Stopped::Memory)?.min(candidates.end),
        if unknowns.tiles.is_empty() { BATCH } else { 1 },
    );
    progress.total.fetch_add(count.saturating_sub(candidates.start) / shards, Relaxed);
    let (next, end, first) = (AtomicU64::new(0), AtomicU64::new(count), Mutex::new(None));
    let renumberings = level.renumberings(symmetries);
    let Settings { threads, memory, .. } = *solver.settings();
    let is_settled = || end.load(Relaxed) < count;
    let work = || loop {
        let start = (next.fetch_add(1, Relaxed) * shards + own)
            .saturating_mul(batch)
            .saturating_add(candidates.start);
        for index in start..start.saturating_add(batch) {
            limits.check()?;
            if index >= end.load(Relaxed) {
                return Ok(());
            }
            let candidate = level.candidate(index);
            if candidate.is_first_of(&renumberings) {
                progress.tested.fetch_add(1, Relaxed);
                if let Some(gadget) =
                    test(unknowns, &candidate, &is_settled, solver, memory / threads, limits)?
                {
                    let mut first = first.lock().expect("nothing panics with the lock");
                    if end.fetch_min(index, Relaxed) > index {
                        *first = Some(gadget);
                    }
                }
            }
            progress.done.fetch_add(1, Relaxed);
        }
    };
    std::thread::scope(|scope| {
        let workers =
            Vec::from_iter((0..threads).map(|_| {
                scope.spawn(|| work().inspect_err(|_: &GadgetError| end.store(0, Relaxed)))
            }));
        workers.into_iter().try_for_each(|worker| worker.join().expect("a search does not panic"))
    })?;
    Ok(first.into_inner().expect("nothing panics with the lock"))
}

fn test(
    unknowns: &Unknowns,
    candidate: &Candidate,
    is_settled: &dyn Fn() -> bool,
    solver: &Solver,
    memory: usize,
    limits: &Limits,
) -> Result<Option<Gadget>, GadgetError> {
    let Some(gadget) = boards::gadget(unknowns, candidate) else { return Ok(None) };
    let holds = match &gadget.contract {
        Contract::Count(rows) => {
            return Ok(tiles::filled(unknowns, &gadget, rows, is_settled, limits)?);
        }
        Contract::Tempo(contract) => tempo::holds(&gadget, contract, memory, limits),
        Contract::Value(cases) => value::holds(&gadget, cases, solver, limits),
    }?;
    Ok(holds.then_some(gadget))
}
