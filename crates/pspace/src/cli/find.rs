//! `pspace gadget find`.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Error, Result};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use crate::census::Shard;
use crate::cli::memory::MONITOR;
use crate::cli::search::Search;
use crate::cli::{arguments, gadget, tell};
use crate::files::{check_vacant, deliver, replace};
use crate::reduce::gadget::find::{Progress, Share};
use crate::rows::{Status, to_json};
use crate::solve::Solver;
use crate::{Sought, moved_gadget};

#[derive(Args)]
#[command(after_help = "Example:\n  pspace gadget find examples/find/sheep-and.toml -o and.toml")]
pub struct Find {
    /// A gadget file with unknown cells and a [find] table, or - for standard input
    #[arg(value_parser = arguments::path())]
    file: PathBuf,
    /// Write the gadget here, and not to standard output
    #[arg(short, long, value_name = "FILE", value_parser = arguments::path())]
    output: Option<PathBuf>,
    /// Let -o replace a file that exists
    #[arg(long, alias = "force", requires = "output")]
    overwrite: bool,
    /// Try only one of N shares of the candidates; I counts from 0
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Show no progress
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    search: Search,
}

impl Find {
    pub fn run(self) -> Result<Status> {
        self.output.iter().try_for_each(|path| check_vacant(path, self.overwrite))?;
        let (file, progress) = (gadget::open(&self.file).map_err(Error::msg)?, Progress::default());
        let (solver, limits) = (Solver::new(self.search.settings()), self.search.limits(&MONITOR));
        let bar = if self.quiet { ProgressBar::hidden() } else { ProgressBar::new(0) };
        bar.set_style(ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left")?);
        let (finish, finished) = std::sync::mpsc::channel::<()>();
        let sought = std::thread::scope(|scope| {
            let (bar, progress) = (&bar, &progress);
            scope.spawn(move || {
                while finished.recv_timeout(Duration::from_millis(300))
                    == Err(std::sync::mpsc::RecvTimeoutError::Timeout)
                {
                    bar.set_length(progress.total.load(Relaxed));
                    bar.set_position(progress.done.load(Relaxed));
                    bar.set_message(format!("size {}", progress.size.load(Relaxed)));
                }
                bar.finish_and_clear();
            });
            let _finish = finish;
            Sought::find(
                &file,
                Share::shard(self.shard.unwrap_or(Shard::WHOLE).parts()),
                &solver,
                &limits,
                progress,
            )
        });
        let sought = sought.map_err(Error::msg)?;
        if let Some((path, text)) = self.output.as_ref().zip(sought.gadget()) {
            replace(path, moved_gadget(text, &self.file, path).as_bytes())?;
        }
        let text = match sought.gadget() {
            _ if self.json => to_json(&sought) + "\n",
            Some(text) if self.output.is_none() => {
                tell(&sought);
                moved_gadget(text, &self.file, "-".as_ref())
            }
            _ => format!("{sought}\n"),
        };
        deliver(&mut io::stdout(), &text)?;
        Ok(Status::of(sought.found.as_ref().ok().map(Option::is_some), sought.found.is_err()))
    }
}
