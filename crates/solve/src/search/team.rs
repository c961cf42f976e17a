//! Several threads on one question.
//!
//! All of them run the same search and share the tables. A thread marks the large nodes that it is
//! in, and the others put those off while they have other children to try (Weill's ABDADA).

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::knowledge::Slot;
use super::{Halt, Knowledge, Searcher};
use crate::kernel::Kernel;
use crate::{Failure, Limits, Settings};

/// A question starts threads once cores have been idle for this much effort: about a millisecond.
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
    /// How many threads are searching, on this question or on others.
    busy: &'a AtomicUsize,
    /// How many of them are this team's.
    size: usize,
    /// Empty while one thread works alone.
    marks: Vec<AtomicU64>,
    effort_alone: AtomicU64,
    is_answered: AtomicBool,
}

impl<'a> Team<'a> {
    pub fn new(
        knowledge: &'a Knowledge,
        settings: &'a Settings,
        limits: &'a Limits,
        busy: &'a AtomicUsize,
    ) -> Team<'a> {
        busy.fetch_add(1, Relaxed);
        Team {
            knowledge,
            settings,
            limits,
            busy,
            size: 1,
            marks: Vec::new(),
            effort_alone: 0.into(),
            is_answered: false.into(),
        }
    }

    /// The result of `job`, from whichever thread finishes it first.
    pub(super) fn race<K: Kernel, R: Send>(
        mut self,
        job: impl Fn(&mut Searcher<K>) -> Result<R, Halt> + Sync,
    ) -> Result<R, Failure> {
        self.limits.check()?;
        loop {
            let mut failure = None;
            for result in self.run_all(&job) {
                match result {
                    Ok(answer) => return Ok(answer),
                    Err(Halt::Stopped(stopped)) => failure = Some(stopped.into()),
                    Err(Halt::Value(error)) => failure = Some(self.limits.explain(error)),
                    Err(_) => {}
                }
            }
            failure.map_or(Ok(()), Err)?;
            self.recruit();
        }
    }

    /// Takes on the idle threads. The search starts again, but what it found is in the tables.
    fn recruit(&mut self) {
        let idle = self.settings.threads.saturating_sub(self.busy.load(Relaxed)).max(1);
        self.busy.fetch_add(idle, Relaxed);
        self.size += idle;
        self.marks = (0..MARKS).map(|_| 0.into()).collect();
        (self.effort_alone, self.is_answered) = Default::default();
    }

    fn run_all<K: Kernel, R: Send>(&self, job: &(impl Fn(&mut Searcher<K>) -> R + Sync)) -> Vec<R> {
        let run = |rank| {
            self.knowledge.with_workspace(self.limits, |workspace| {
                let mut searcher = Searcher::new(self, rank, workspace);
                let result = job(&mut searcher);
                searcher.report();
                self.is_answered.store(true, Relaxed);
                result
            })
        };
        if self.size == 1 {
            return vec![run(0)];
        }
        std::thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let spawn =
                |rank| std::thread::Builder::new().spawn_scoped(scope, move || run(rank)).ok();
            let helpers: Vec<_> = (1..self.size).map_while(spawn).collect();
            let joined = helpers.into_iter().map(|helper| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            [run(0)].into_iter().chain(joined).collect()
        })
    }

    /// Whether a thread that has just spent `effort` should go on.
    pub(super) fn check(&self, effort: u64) -> Result<(), Halt> {
        self.limits.check().map_err(Halt::Stopped)?;
        if self.is_answered.load(Relaxed) {
            Err(Halt::Answered)
        } else if self.size >= self.settings.threads {
            Ok(())
        } else if self.busy.load(Relaxed) >= self.settings.threads {
            self.effort_alone.store(0, Relaxed);
            Ok(())
        } else if self.effort_alone.fetch_add(effort, Relaxed) > EFFORT_ALONE {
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

impl Drop for Team<'_> {
    fn drop(&mut self) {
        self.busy.fetch_sub(self.size, Relaxed);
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
