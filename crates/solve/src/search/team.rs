//! Several threads on one question.
//!
//! All of them run the same search and share the tables. A thread marks the large nodes that it is
//! in, and the others put those off while they have other children to try (Weill's ABDADA).

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::knowledge::Slot;
use super::{Halt, Knowledge, Searcher};
use crate::kernel::Kernel;
use crate::{Limits, Settings, Stopped};

/// A question that takes less effort than this, about a millisecond, starts no threads.
const EFFORT_ALONE: u64 = 1 << 17;
/// Nodes that usually take fewer nodes than this are not worth marking.
const LEAST_SHARED_WORK: f32 = 8.0;
/// Deeper nodes are not marked either, so that looking along the path stays quick.
const MOST_SHARED_DEPTH: usize = 64;
const MARKS: usize = 1 << 12;

/// What the threads on one question share.
pub struct Team<'a> {
    pub(super) knowledge: &'a Knowledge,
    pub(super) settings: &'a Settings,
    pub(super) limits: &'a Limits,
    /// Empty while one thread works alone.
    marks: Vec<AtomicU64>,
    effort_alone: AtomicU64,
    is_answered: AtomicBool,
}

impl<'a> Team<'a> {
    pub fn new(knowledge: &'a Knowledge, settings: &'a Settings, limits: &'a Limits) -> Team<'a> {
        Team {
            knowledge,
            settings,
            limits,
            marks: Vec::new(),
            effort_alone: 0.into(),
            is_answered: false.into(),
        }
    }

    /// The result of `job`, from whichever thread finishes it first.
    pub(super) fn race<K: Kernel, R: Send>(
        mut self,
        job: impl Fn(&mut Searcher<K>) -> Result<R, Halt> + Sync,
    ) -> Result<R, Stopped> {
        self.limits.check()?;
        let mut results = vec![self.run(&job)];
        if matches!(results[0], Err(Halt::Outgrown)) {
            self.marks = (0..MARKS).map(|_| 0.into()).collect();
            let run = || {
                let result = self.run(&job);
                self.is_answered.store(true, Relaxed);
                result
            };
            results = std::thread::scope(|scope| {
                // If the system refuses a thread, the others do its share.
                let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, run).ok();
                let helpers: Vec<_> = (1..self.settings.threads).map_while(spawn).collect();
                let joined = helpers.into_iter().map(|helper| {
                    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                });
                [run()].into_iter().chain(joined).collect()
            });
        }
        let mut reason = Stopped::Memory;
        for result in results {
            match result {
                Ok(answer) => return Ok(answer),
                Err(Halt::Stopped(stopped)) => reason = stopped,
                Err(_) => {}
            }
        }
        Err(reason)
    }

    fn run<K: Kernel, R>(&self, job: &impl Fn(&mut Searcher<K>) -> R) -> R {
        self.knowledge.with_workspace(|workspace| {
            let mut searcher = Searcher::new(self, workspace);
            let result = job(&mut searcher);
            searcher.report();
            result
        })
    }

    /// Whether a thread that has just spent `effort` should go on.
    pub(super) fn check(&self, effort: u64) -> Result<(), Halt> {
        self.limits.check().map_err(Halt::Stopped)?;
        if self.is_answered.load(Relaxed) {
            Err(Halt::Answered)
        } else if self.marks.is_empty()
            && self.settings.threads > 1
            && self.effort_alone.fetch_add(effort, Relaxed) > EFFORT_ALONE
        {
            Err(Halt::Outgrown)
        } else {
            Ok(())
        }
    }

    /// The bytes that one thread's stacks may take.
    pub(super) fn stack_budget(&self) -> usize {
        self.settings.memory / 8 / self.settings.threads.max(1)
    }

    #[inline(always)]
    fn mark(&self, slot: Slot) -> &AtomicU64 {
        &self.marks[slot.key.1 as usize % MARKS]
    }

    /// Whether some thread seems to be in this node. Only speed depends on the answer.
    #[inline(always)]
    pub(super) fn is_busy(&self, slot: Slot) -> bool {
        self.mark(slot).load(Relaxed) == slot.key.0
    }
}

impl<K: Kernel> Searcher<'_, K> {
    /// Whether other threads should know when this one is in a node of this size.
    #[inline(always)]
    pub(super) fn is_shared(&mut self, size: u32) -> bool {
        !self.team.marks.is_empty()
            && self.shapes.work(size) >= LEAST_SHARED_WORK
            && self.path.len() < MOST_SHARED_DEPTH
    }

    /// Runs `search` on a marked node, and leaves early if another thread solves it.
    pub(super) fn share(
        &mut self,
        slot: Slot,
        search: impl FnOnce(&mut Self) -> Result<bool, Halt>,
    ) -> Result<bool, Halt> {
        let (mark, place) = (self.team.mark(slot), self.path.len());
        mark.store(slot.key.0, Relaxed);
        self.path.push(slot);
        let result = search(self);
        self.path.pop();
        mark.store(0, Relaxed);
        match result {
            Err(Halt::Overtaken(overtaken, wins)) if overtaken == place => Ok(wins),
            result => result,
        }
    }
}
