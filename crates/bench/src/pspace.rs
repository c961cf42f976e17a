//! Builds and runs the `pspace` binary.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use crate::process::{self, Run};
use crate::sets::{Answer, Case, Question};
use crate::statistics::median;

/// A short run is repeated until the runs add up to this many CPU seconds...
const ENOUGH_SECONDS: f64 = 1.0;
/// ...or there are this many.
const ENOUGH_RUNS: usize = 21;

/// The binary under test.
pub struct Pspace {
    path: PathBuf,
    /// What `--version` prints.
    pub version: String,
}

impl Pspace {
    /// The binary at `path`.
    pub fn at(path: PathBuf) -> Result<Self> {
        let output = Command::new(&path).arg("--version").output();
        let output = output.with_context(|| format!("cannot start {}", path.display()))?;
        let version = String::from_utf8_lossy(&output.stdout).trim().to_owned();
        Ok(Self { path, version })
    }

    /// The workspace's release binary, brought up to date.
    pub fn build(workspace: &Path) -> Result<Self> {
        let output = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
            .args(["build", "--release", "--package", "pspace", "--bin", "pspace"])
            .arg("--message-format=json-render-diagnostics")
            .arg("--manifest-path")
            .arg(workspace.join("Cargo.toml"))
            .stderr(Stdio::inherit())
            .output()
            .context("cannot start cargo")?;
        ensure!(output.status.success(), "cannot build pspace; --pspace takes a ready binary");
        let path = String::from_utf8_lossy(&output.stdout)
            .lines()
            .filter_map(|line| serde_json::from_str::<Value>(line).ok())
            .find_map(|message| message["executable"].as_str().map(PathBuf::from))
            .context("cargo built no executable")?;
        Self::at(path)
    }

    /// Solves `case` within `limit` CPU seconds. Short runs give the medians of several.
    pub fn solve(&self, case: &Case, threads: u64, limit: u64) -> Result<Run> {
        let first = self.solve_once(case, threads, limit)?;
        let mut runs = vec![first];
        while runs.len() < ENOUGH_RUNS
            && runs.iter().map(|run| run.cpu).sum::<f64>() < ENOUGH_SECONDS
        {
            let run = self.solve_once(case, threads, limit)?;
            ensure!(run.answer == first.answer, "pspace changed its answer to {}", case.name());
            runs.push(run);
        }
        Ok(Run {
            answer: first.answer,
            cpu: median(runs.iter().map(|run| run.cpu)),
            wall: median(runs.iter().map(|run| run.wall)),
            memory: runs.iter().map(|run| run.memory).fold(0, u64::max),
        })
    }

    fn solve_once(&self, case: &Case, threads: u64, limit: u64) -> Result<Run> {
        let mut command = Command::new(&self.path);
        let input = crate::generated::input(case)?;
        let position = if input.is_empty() { &case.position } else { "-" };
        if let Some(target) = &case.reduce_to {
            command.args(["reduce", &case.game, target, position, "--json"]);
            let is_written =
                |output: &str| output.contains("\"steps\"").then_some(Some(Answer::Reduced));
            return process::run(command, &input, limit, |output| {
                is_written(output).context("nothing was written")
            });
        }
        if let Some(target) = &case.compiled_to {
            let mut compile = Command::new(&self.path);
            compile.args(["reduce", &case.game, target, position, "--json"]);
            let board = std::cell::RefCell::new(Value::Null);
            process::run(compile, &input, limit, |output| {
                Ok(board.replace(serde_json::from_str(output)?)).map(|_| None)
            })?;
            let mut board = board.into_inner();
            board.as_object_mut().context("nothing was compiled")?.remove("source");
            command.args(["solve", "-", "--threads", &threads.to_string(), "--json"]);
            return process::run(command, &board.to_string(), limit, parse);
        }
        match case.ask {
            Question::Winner => command.args([
                "solve",
                &case.game,
                position,
                "--first",
                case.first.as_deref().unwrap_or("left"),
            ]),
            Question::Count => command.args(["count", &case.game, position]),
            Question::Value => command.args(["value", &case.game, position]),
        };
        command.args(["--threads", &threads.to_string(), "--json"]);
        process::run(command, &input, limit, parse)
    }
}

fn parse(output: &str) -> Result<Option<Answer>> {
    #[derive(Deserialize)]
    struct Row<'a> {
        winner: Option<Answer>,
        #[serde(alias = "count", alias = "temperature")]
        text: Option<&'a str>,
        stopped: Option<&'a str>,
    }
    let rows: Vec<Row> = output.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    if rows.iter().any(|row| row.stopped.is_some()) {
        return Ok(None);
    } else if let [Row { winner: Some(winner), .. }] = rows[..] {
        return Ok(Some(winner));
    }
    ensure!(
        !rows.is_empty() && rows.iter().all(|row| row.text.is_some()),
        "no answer in the output"
    );
    Ok(Some(Answer::of_texts(rows.iter().filter_map(|row| row.text))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_limit_excuses_a_missing_winner() {
        assert_eq!(parse(r#"{"winner":"right","move":null}"#).unwrap(), Some(Answer::Right));
        assert_eq!(parse(r#"{"winner":null,"stopped":"memory"}"#).unwrap(), None);
        assert!(parse(r#"{"error":"ragged grid"}"#).is_err());
        assert!(parse("").is_err());
    }
}
