//! Runs work without the interpreter's lock, and stops it on Ctrl-C.

use std::fmt::Display;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use pspace::solve::{Limits, Monitor};
use pyo3::prelude::*;

use crate::error::refusal;

/// How often Python gets to notice a signal.
pub const POLL: Duration = Duration::from_millis(50);
/// A thread costs more than a small question does, so one is first tried in place for this long.
const TRIAL: Duration = Duration::from_millis(2);
/// As much as the command line's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// What may stop a call.
pub struct Wait<'py> {
    pub py: Python<'py>,
    pub time_limit: Option<Duration>,
    /// Called now and then. If it raises, so does the call.
    pub poll: Option<Bound<'py, PyAny>>,
}

/// Cancels the searches when the caller stops waiting, for whatever reason.
pub struct CancelOnDrop(pub Monitor);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl<'py> Wait<'py> {
    pub fn new(py: Python<'py>, time_limit: Option<Duration>) -> Wait<'py> {
        Wait { py, time_limit, poll: None }
    }

    /// Only this thread can notice Ctrl-C, so another does the work.
    pub fn run<T: Send + 'static, E: Display>(
        &self,
        work: impl FnOnce(&Limits) -> Result<T, E> + Send + 'static,
    ) -> PyResult<T> {
        let guard = CancelOnDrop(Monitor::default());
        let (limits, (sender, mut receiver)) =
            (Limits::within(self.time_limit, &guard.0), channel());
        let thread = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || sender.send(work(&limits).map_err(refusal)).ok())?;
        loop {
            let receiver = &mut receiver;
            match self.py.detach(move || receiver.recv_timeout(POLL)) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => self.py.check_signals()?,
                Err(RecvTimeoutError::Disconnected) => std::panic::resume_unwind(
                    thread.join().expect_err("only a panic sends nothing"),
                ),
            }
            self.poll.iter().try_for_each(|poll| poll.call0().map(drop))?;
        }
    }

    /// The same, for work that may well be over at once.
    pub fn try_in_place<T: Send + 'static, E: Display>(
        &self,
        work: impl Fn(&Limits) -> Result<T, E> + Send + Sync + 'static,
    ) -> PyResult<T> {
        let (start, time) =
            (Instant::now(), self.time_limit.map_or(TRIAL, |limit| limit.min(TRIAL)));
        let result = self
            .py
            .detach(|| work(&Limits::within(Some(time), &Monitor::default())).map_err(refusal));
        // What was finished late may have been cut short.
        if start.elapsed() < time { result } else { self.run(work) }
    }
}
