//! How a caller watches a search and stops it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use pspace_values::{Calculator, ValueError};

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stopped {
    /// The deadline passed.
    #[error("the time limit was reached")]
    Time,
    /// The search could not go on within its memory budget.
    #[error("the memory limit was reached")]
    Memory,
    /// [`Monitor::cancel`] was called.
    #[error("the search was cancelled")]
    Cancelled,
    /// The game can go on for ever. [`Solver::cycle`](crate::Solver::cycle) shows how.
    #[error("play can go on for ever")]
    Endless,
}

/// Why there is no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The question has no answer, or none within the range of numbers.
    #[error("{0}")]
    Refused(ValueError),
}

impl Stopped {
    /// The name used in JSON.
    pub fn word(self) -> &'static str {
        match self {
            Stopped::Time => "time",
            Stopped::Memory => "memory",
            Stopped::Cancelled => "cancelled",
            Stopped::Endless => "endless",
        }
    }
}

impl Failure {
    /// The limit that was reached, or else the error.
    pub fn stopped(self) -> Result<Stopped, ValueError> {
        match self {
            Failure::Stopped(why) => Ok(why),
            Failure::Refused(error) => Err(error),
        }
    }
}

/// A handle on running searches, for other threads to read and cancel. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    shared: Arc<Shared>,
}

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    is_short_of_memory: AtomicBool,
    nodes: AtomicU64,
}

impl Monitor {
    /// Stops every search that uses this monitor, now or later.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// While this is set, the searches stop as if their memory budget were used up.
    pub fn set_short_of_memory(&self, is_short: bool) {
        self.shared.is_short_of_memory.store(is_short, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.shared.cancelled.load(Relaxed)
    }

    /// How many positions those searches have expanded so far.
    pub fn nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed)
    }

    pub(crate) fn count(&self, nodes: u64) {
        self.shared.nodes.fetch_add(nodes, Relaxed);
    }
}

/// What may stop one search.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// When to give up.
    pub deadline: Option<Instant>,
    /// Counts the search's progress and can cancel it.
    pub monitor: Monitor,
}

impl Limits {
    /// Limits that allow this much time from now.
    pub fn within(time: Option<Duration>, monitor: &Monitor) -> Limits {
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        Limits { deadline, monitor: monitor.clone() }
    }

    /// Makes the calculator obey these limits.
    pub(crate) fn bind(&self, calculator: &mut Calculator) {
        let limits = self.clone();
        calculator.watch(move || limits.check().is_err());
    }

    /// What an error of a calculator that is bound to these limits means.
    pub(crate) fn explain(&self, error: ValueError) -> Failure {
        match error {
            ValueError::StoreFull => Stopped::Memory.into(),
            ValueError::Interrupted => self.check().err().unwrap_or(Stopped::Cancelled).into(),
            _ => Failure::Refused(error),
        }
    }

    /// Fails if it is time to stop.
    pub fn check(&self) -> Result<(), Stopped> {
        if self.monitor.is_cancelled() {
            Err(Stopped::Cancelled)
        } else if self.monitor.shared.is_short_of_memory.load(Relaxed) {
            Err(Stopped::Memory)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stopped::Time)
        } else {
            Ok(())
        }
    }
}
