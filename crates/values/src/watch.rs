//! Keeps long and deep calculations in hand.

use crate::ValueError;

const STEPS_BETWEEN_LOOKS: u32 = 1 << 10;

/// Asks the caller, now and then, whether to stop. Once the answer is yes, it stays so.
#[derive(Default)]
pub(crate) struct Watch {
    should_stop: Option<Box<dyn Fn() -> bool + Send>>,
    steps: u32,
    is_stopped: bool,
}

impl Watch {
    pub(crate) fn new(should_stop: impl Fn() -> bool + Send + 'static) -> Watch {
        Watch { should_stop: Some(Box::new(should_stop)), ..Watch::default() }
    }

    /// Counts one step of work.
    #[inline]
    pub(crate) fn step(&mut self) -> Result<(), ValueError> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(STEPS_BETWEEN_LOOKS) {
            self.is_stopped |= self.should_stop.as_ref().is_some_and(|ask| ask());
        }
        self.check()
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), ValueError> {
        if self.is_stopped { Err(ValueError::Interrupted) } else { Ok(()) }
    }
}

/// Runs one level of a recursion that may be too deep for the call stack.
#[inline]
pub(crate) fn deeper<R>(work: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(128 << 10, 4 << 20, work)
}
