//! Checks a result file against the input and the options, and finds where to go on.

use std::fs::File;
use std::io::{BufRead, BufReader};

use anyhow::{Context, Result, ensure};

use super::checkpoint::Checkpoint;
use super::layout::{CHECKPOINT, Layout, MADE_BY};
use super::origin::Origin;
use crate::rows::{Fields, Style};

/// Passes each whole row of `file` to `count`, and the cases that they answer in `checkpoints`.
/// Returns how many bytes are whole. The file is not changed.
pub fn replay(
    file: &File,
    layout: &Layout,
    may_skip: bool,
    mut checkpoints: impl Iterator<Item = Checkpoint>,
    mut count: impl FnMut(&Fields),
) -> Result<u64> {
    let (mut reader, mut line, mut whole) = (BufReader::new(file), Vec::new(), 0);
    let (opening, has_header) = (layout.opening().into_bytes(), layout.style == Style::Csv);
    let mut question = layout.origin.as_ref().map(Origin::question);
    for number in 1.. {
        line.clear();
        reader.read_until(b'\n', &mut line)?;
        let is_ours = number > 1 || line.starts_with(&opening) || opening.starts_with(&line);
        ensure!(is_ours, "it is not a result file of this command, in this format");
        if !line.ends_with(b"\n") {
            break;
        }
        whole += line.len() as u64;
        if has_header && number == 1 {
            continue;
        }
        let damaged = || format!("its line {number} is damaged");
        let row = str::from_utf8(&line)
            .ok()
            .and_then(|line| layout.fields(line))
            .with_context(damaged)?;
        if let Some(question) = question.take() {
            let origin = row.get(MADE_BY).and_then(|json| serde_json::from_str(&json).ok());
            let earlier = Origin::question(&origin.with_context(damaged)?);
            ensure!(
                earlier == question,
                "it was made with other options: `{earlier}`, not `{question}`"
            );
        }
        let at: Checkpoint =
            row.get(CHECKPOINT).and_then(|at| at.parse().ok()).with_context(damaged)?;
        let next = checkpoints.find(|next| !may_skip || next.cases >= at.cases);
        let next = next.with_context(|| format!("the input ends before its line {number}"))?;
        ensure!(next.cases == at.cases, "rows are missing or repeated at its line {number}");
        ensure!(
            next == at,
            "it was made from another game or other input, as its line {number} shows"
        );
        count(&row);
    }
    // Without a row, there is nothing to keep.
    Ok(if question.is_some() { 0 } else { whole })
}
