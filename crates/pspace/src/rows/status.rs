//! How a position, or a whole run, turned out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// In rising order of weight: a run ends with the weightiest status of its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Status {
    /// Answered, and as expected.
    Answered,
    /// A limit left something unknown.
    Stopped,
    /// A check or an expected result failed.
    Failed,
    /// The input was refused.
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

    /// The exit status of a run that ends so.
    pub fn code(self) -> u8 {
        match self {
            Status::Answered => 0,
            Status::Failed => 1,
            Status::BadInput => 2,
            Status::Stopped => 3,
        }
    }
}

/// How many rows had each status.
#[derive(Default)]
pub struct Tally(BTreeMap<Status, u64>);

impl Tally {
    /// Counts a row.
    pub fn add(&mut self, status: Status) {
        *self.0.entry(status).or_default() += 1;
    }

    /// How many there are in all.
    pub fn rows(&self) -> u64 {
        self.0.values().sum()
    }

    /// Whether there are rows, and none is more than an error.
    pub fn has_only_errors(&self) -> bool {
        self.0.keys().eq([&Status::BadInput])
    }

    /// The weightiest.
    pub fn status(&self) -> Status {
        self.0.keys().copied().max().unwrap_or(Status::Answered)
    }

    /// The counts, for people.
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
