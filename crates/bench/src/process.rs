//! Runs one solver process and measures it.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use rlimit::Resource;
use serde::{Deserialize, Serialize};
use tempfile::tempfile;
use wait4::{ResUse, Wait4};

use crate::sets::Answer;

const SIGKILL: i32 = 9;

/// A solver's answer to one position, and what it cost.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Run {
    /// `None` if a limit stopped the solver.
    pub answer: Option<Answer>,
    /// User and system seconds of the whole process.
    pub cpu: f64,
    /// Seconds from start to exit.
    pub wall: f64,
    /// Peak resident memory, in bytes.
    pub memory: u64,
}

/// Runs `command` on `input`, and has `parse` read the answer from its standard output.
///
/// The system kills the process after `limit` seconds of CPU time, so a busy machine does not
/// shorten anyone's allowance. Such a run has no winner and counts as exactly `limit`.
pub fn run(
    mut command: Command,
    input: &str,
    limit: u64,
    parse: impl Fn(&str) -> Result<Option<Answer>>,
) -> Result<Run> {
    // Files rather than pipes: nothing has to be drained while the process is being timed.
    let (mut stdin, stdout, stderr) = (tempfile()?, tempfile()?, tempfile()?);
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    // SAFETY: the closure makes one system call, and neither allocates nor locks.
    unsafe { command.pre_exec(move || Resource::CPU.set(limit, limit)) };

    let start = Instant::now();
    let mut child = command.spawn().with_context(|| format!("cannot start {command:?}"))?;
    let ResUse { status, rusage } = child.wait4()?;
    let wall = start.elapsed().as_secs_f64();
    let cpu = (rusage.utime + rusage.stime).as_secs_f64();
    let memory = rusage.maxrss;

    // The limit is enforced in clock ticks, which drift from the reported time. A much earlier
    // kill, as for lack of memory, is a failure and must not count as a slow run.
    if status.signal() == Some(SIGKILL) && cpu > 0.9 * limit as f64 {
        return Ok(Run { answer: None, cpu: limit as f64, wall, memory });
    }
    let (stdout, stderr) = (contents(stdout)?, contents(stderr)?);
    let answer = parse(&stdout)
        .with_context(|| format!("{command:?} ended with {status}\n{stdout}{stderr}"))?;
    Ok(Run { answer, cpu, wall, memory })
}

fn contents(mut file: File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Runs a peer that is a Python library. The last line of the driver's output is the time to report.
pub fn run_driver(
    python: std::path::PathBuf,
    driver: &str,
    input: &str,
    answer: impl Fn(std::str::Lines) -> Answer,
) -> Result<Run> {
    let (mut command, spent) = (Command::new(python), std::cell::Cell::new(None));
    command.args(["-c", driver]);
    let run = run(command, input, crate::peer::LIMIT, |output| {
        let mut lines = output.lines();
        spent.set(Some(lines.next_back().context("no output")?.parse()?));
        Ok(Some(answer(lines)))
    })?;
    Ok(Run { cpu: spent.get().unwrap_or(run.cpu), ..run })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn input_reaches_the_parser_through_the_process() {
        let parse = |output: &str| Ok((output == "left").then_some(Answer::Left));
        let run = run(Command::new("cat"), "left", 10, parse).unwrap();
        assert_eq!(run.answer, Some(Answer::Left));
        assert!(run.memory > 0);
    }
}
