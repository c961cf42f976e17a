//! The line on standard error that shows a long run to be alive.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use indicatif::{FormattedDuration, HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::solve::Monitor;

/// A run shorter than this shows nothing.
const DELAY: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub struct Progress(ProgressBar);

impl Progress {
    /// Follows `monitor`, if progress is wanted and standard error is a terminal. `count` gives the
    /// number of rows, if that can be known, and is called only in a long run.
    pub fn start(
        is_wanted: bool,
        monitor: Monitor,
        count: impl FnOnce() -> Option<u64> + Send + 'static,
    ) -> Progress {
        let bar = ProgressBar::hidden();
        if is_wanted && io::stderr().is_terminal() {
            let bar = bar.clone();
            thread::spawn(move || {
                thread::sleep(DELAY);
                bar.set_style(
                    ProgressStyle::with_template("{wide_msg}").expect("a valid template"),
                );
                bar.set_draw_target(ProgressDrawTarget::stderr());
                let counted = bar.clone();
                thread::spawn(move || {
                    let Some(rows) = count().filter(|&rows| rows > 1) else { return };
                    counted.set_length(rows);
                    let style =
                        ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left");
                    counted.set_style(style.expect("a valid template"));
                });
                while !bar.is_finished() {
                    bar.set_message(message(bar.elapsed(), bar.position(), monitor.nodes()));
                    thread::sleep(INTERVAL);
                }
            });
        }
        Progress(bar)
    }

    pub fn set_done(&self, rows: u64) {
        self.0.set_position(rows);
    }

    /// Takes the line off the screen while `write` uses it.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        self.0.suspend(write)
    }

    pub fn clear(&self) {
        self.0.finish_and_clear();
    }
}

fn message(elapsed: Duration, rows: u64, nodes: u64) -> String {
    let counts = [(rows, "done"), (nodes, "positions searched")].into_iter();
    let counts = counts.filter(|&(count, _)| count > 0);
    let counts: String = counts.map(|(n, what)| format!("  {} {what}", HumanCount(n))).collect();
    format!("{}{counts}", FormattedDuration(elapsed))
}
