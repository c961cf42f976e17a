//! The arguments that say what a search may use.

use std::thread;
use std::time::Duration;

use clap::Args;

use crate::cli::memory::Memory;
use crate::solve::{Limits, Monitor, Pruning, Prunings, Settings};
use crate::words;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Search")]
pub struct Search {
    /// How many threads to search with [default: all cores]
    #[arg(long, value_name = "N", value_parser = words::threads)]
    threads: Option<usize>,
    /// Give up on a position after this long
    #[arg(long, value_name = "SECONDS", value_parser = words::seconds)]
    pub time_limit: Option<Duration>,
    #[command(flatten)]
    memory: Memory,
    #[arg(long, value_name = "PRUNING", value_parser = words::pruning, value_delimiter = ',')]
    #[arg(help = format!("Switch a pruning off: {}", words::pruning_names()))]
    without: Vec<Pruning>,
}

impl From<Memory> for Search {
    fn from(memory: Memory) -> Search {
        Search { memory, ..Search::default() }
    }
}

impl Search {
    pub fn settings(&self) -> Settings {
        let all_cores = || thread::available_parallelism().map_or(1, usize::from);
        Settings {
            threads: self.threads.unwrap_or_else(all_cores),
            memory: self.memory.hold(),
            prunings: self.without.iter().copied().fold(Prunings::default(), Prunings::without),
            misere: false,
        }
    }

    /// The same, with a time limit that suits someone who is waiting, unless one was given.
    pub fn interactive(&self) -> Search {
        Search { time_limit: self.time_limit.or(Some(Duration::from_secs(10))), ..self.clone() }
    }

    /// The limits for a position whose turn has just come.
    pub fn limits(&self, monitor: &Monitor) -> Limits {
        Limits::within(self.time_limit, monitor)
    }
}
