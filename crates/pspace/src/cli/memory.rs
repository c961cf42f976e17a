//! `--memory`, and the thread that holds the whole process to it.
//!
//! The searches keep to their budgets by themselves. This covers what has none: reading, drawing,
//! compiling, and the SAT solver.

use std::sync::{LazyLock, Once};
use std::time::Duration;

use clap::Args;

use crate::memory::{OVERHEAD, available_memory};
use crate::solve::Monitor;
use crate::{memory_budget, words};

/// The process needs about this much to do anything at all.
const LEAST_HELD: u64 = 24 << 20;
/// The most bytes that it is thought able to take in a second.
const FASTEST_GROWTH: f64 = 8e9;

/// The searches of a command stop when this says that memory is short.
pub static MONITOR: LazyLock<Monitor> = LazyLock::new(Monitor::default);

#[derive(Args, Clone, Default)]
pub struct Memory {
    /// The most memory to use, such as 512M or 4G [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = words::bytes)]
    memory: Option<u64>,
}

impl Memory {
    /// Starts holding the process to the limit, and returns the searches' share of it.
    pub fn hold(&self) -> usize {
        static GUARD: Once = Once::new();
        let available = self.memory.is_none().then(available_memory).flatten();
        if let Some(limit) = self.memory.or(available.map(|all| all / 5 * 4)) {
            GUARD.call_once(|| {
                drop(std::thread::Builder::new().spawn(move || guard(limit.max(LEAST_HELD))))
            });
        }
        memory_budget(self.memory.or(available.map(|all| all / 2)))
    }
}

/// Stops the searches a little past the limit, and the process a little past that.
fn guard(limit: u64) -> Option<()> {
    let (soft, hard, mut used) =
        (limit.saturating_add(limit / 32), limit.saturating_add(limit / 12), OVERHEAD);
    loop {
        std::thread::sleep(Duration::from_secs_f64(
            ((hard - used) as f64 / FASTEST_GROWTH).clamp(2e-4, 0.05),
        ));
        used = resident()? + OVERHEAD;
        MONITOR.set_short_of_memory(used > soft);
        if used > hard {
            crate::cli::output::run_out_of_memory();
        }
    }
}

/// The bytes in use, but for the program's code. Only Linux says.
fn resident() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}
