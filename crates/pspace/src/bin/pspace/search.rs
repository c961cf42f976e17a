//! The arguments that say what a search may use.

use std::thread;
use std::time::{Duration, Instant};

use clap::Args;
use pspace::solve::{Limits, Monitor, Pruning, Prunings, Settings};

use crate::{arguments, memory};

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Search")]
pub struct Search {
    /// How many threads to search with [default: all cores]
    #[arg(long, value_name = "N", value_parser = arguments::threads)]
    threads: Option<usize>,
    /// Give up on a position after this long
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds)]
    time_limit: Option<Duration>,
    /// The most memory to use, such as 512M or 4G [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = arguments::bytes)]
    memory: Option<u64>,
    #[arg(long, value_name = "PRUNING", value_parser = arguments::pruning, value_delimiter = ',')]
    #[arg(help = format!("Switch a pruning off: {}", arguments::pruning_names()))]
    without: Vec<Pruning>,
}

impl Search {
    pub fn settings(&self) -> Settings {
        let all_cores = || thread::available_parallelism().map_or(1, usize::from);
        Settings {
            threads: self.threads.unwrap_or_else(all_cores),
            memory: memory::budget(self.memory),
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
        let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        Limits { deadline, monitor: monitor.clone() }
    }
}
