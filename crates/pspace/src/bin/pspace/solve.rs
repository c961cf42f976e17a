//! `pspace solve`.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use pspace::solve::{Limits, Monitor, Pruning, Prunings, Settings, Solver};
use pspace::{Answer, Wanted};

use crate::input::Input;
use crate::output::Output;
use crate::rows::{self, Report};
use crate::status::Status;
use crate::{arguments, memory};

const EXAMPLES: &str = "\
Without a first player, the answer is the outcome class: L or R if that side wins whoever
starts, N if the first player wins, P if the second does.

Examples:
  pspace solve nogo 4x5
  pspace solve domineering 4x4 --first vertical --moves
  pspace solve sheep \"-8 0 0 | 0 0 8\" --time-limit 60
  pspace solve col graph.dot --json
  pspace solve cases.test
  geng -c 6 | pspace solve snort - -o snort6.jsonl";

#[derive(Args)]
#[command(override_usage = "pspace solve [OPTIONS] [GAME] POSITION", after_help = EXAMPLES)]
pub struct Solve {
    /// List every winning move, not just one
    #[arg(long)]
    moves: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    search: Search,
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
struct Search {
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
    fn settings(&self) -> Settings {
        let all_cores = || thread::available_parallelism().map_or(1, usize::from);
        Settings {
            threads: self.threads.unwrap_or_else(all_cores),
            memory: memory::budget(self.memory),
            prunings: self.without.iter().copied().fold(Prunings::default(), Prunings::without),
        }
    }

    /// The limits for a position whose turn has just come.
    fn limits(&self, monitor: &Monitor) -> Limits {
        let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        Limits { deadline, monitor: monitor.clone() }
    }
}

impl Solve {
    pub fn run(self) -> Result<Status> {
        let (solver, monitor) = (Solver::new(self.search.settings()), Monitor::default());
        let wanted = if self.moves { Wanted::EveryMove } else { Wanted::OneMove };
        rows::run(&self.input, &self.output, &monitor, |case| {
            Answer::find(&solver, case, wanted, &self.search.limits(&monitor))
        })
    }
}

impl Report for Answer {
    const FITS_ONE_LINE: bool = true;

    fn status(&self) -> Status {
        match (self.agrees(), self.stopped()) {
            (Some(false), _) => Status::Failed,
            (_, Some(_)) => Status::Stopped,
            _ => Status::Answered,
        }
    }
}
