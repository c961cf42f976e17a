//! Keeps count of the rows that have been written.

use std::fs::File;

use anyhow::Result;

use super::{Checkpoint, Row, Summary, Worker, resume};
use crate::rows::{Style, Tally};

/// What has been written so far.
#[derive(Default)]
pub struct Ledger {
    /// How the rows turned out.
    pub tally: Tally,
    /// Their entries, if the worker makes any.
    pub summary: Summary,
    has_row: bool,
}

impl Ledger {
    /// Counts the rows of an earlier run, and passes over the cases that they answer. Returns how
    /// many bytes of the file to keep, or fails if it was made from other input or options.
    pub fn replay(
        &mut self,
        file: &File,
        worker: &Worker,
        cases: impl Iterator<Item = Checkpoint>,
    ) -> Result<u64> {
        resume::replay(file, &worker.layout, !worker.filter.is_empty(), cases, |row| {
            self.has_row = true;
            self.tally.add(row.status());
            worker.entry(row).into_iter().for_each(|entry| self.summary.add(entry));
        })
    }

    /// Counts the next row, and adds it to `text`.
    pub fn enter(&mut self, row: Row, worker: &Worker, text: &mut String) {
        self.tally.add(row.status);
        row.entry.into_iter().for_each(|entry| self.summary.add(entry));
        if let Some(line) = row.text {
            let is_first = !std::mem::replace(&mut self.has_row, true);
            text.extend(is_first.then(|| worker.layout.header()));
            worker.layout.append(text, &line, row.at, is_first);
        }
    }

    /// What is left to write at the end: a table with no rows still has its columns.
    pub fn closing(&self, worker: &Worker) -> Option<String> {
        (!self.has_row && worker.writes_rows && worker.layout.style == Style::Csv)
            .then(|| worker.layout.header())
    }
}
