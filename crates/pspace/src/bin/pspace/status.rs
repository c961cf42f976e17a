//! How a position, or a whole run, turned out.

use std::collections::BTreeMap;
use std::process::ExitCode;

/// In rising order of weight: a run ends with the weightiest status of its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Answered,
    Stopped,
    Failed,
    BadInput,
}

impl Status {
    /// The status of a row that is no error.
    pub fn of(agrees: Option<bool>, is_stopped: bool) -> Status {
        match (agrees, is_stopped) {
            (Some(false), _) => Status::Failed,
            (_, true) => Status::Stopped,
            _ => Status::Answered,
        }
    }
}

/// What shells report for a process that Ctrl-C ended.
pub const INTERRUPTED: i32 = 130;

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(match status {
            Status::Answered => 0,
            Status::Failed => 1,
            Status::BadInput => 2,
            Status::Stopped => 3,
        })
    }
}

/// How many rows had each status.
#[derive(Default)]
pub struct Tally(BTreeMap<Status, u64>);

impl Tally {
    pub fn add(&mut self, status: Status) {
        *self.0.entry(status).or_default() += 1;
    }

    pub fn rows(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn status(&self) -> Status {
        self.0.keys().copied().max().unwrap_or(Status::Answered)
    }

    pub fn summary(&self) -> String {
        if self.0.is_empty() {
            return "the input holds no positions".into();
        }
        let counts = self.0.iter().map(|(status, count)| match status {
            Status::Answered => format!("{count} answered"),
            Status::Stopped => format!("{count} stopped by a limit"),
            Status::Failed => format!("{count} not as expected"),
            Status::BadInput => format!("{count} with an error"),
        });
        counts.collect::<Vec<_>>().join(", ")
    }
}
