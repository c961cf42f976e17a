//! The other solvers: where they are, how to put a position to them, and how to read the answer.

use std::env;
use std::fmt::Write;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::process::{self, Run};
use crate::sets::{Answer, Case};

/// CPU seconds that a peer gets for a position.
pub const LIMIT: u64 = 120;

/// The end of `--help`.
pub const ENVIRONMENT_HELP: &str = "\
Peers (a set whose peer is not given is timed with pspace alone):
  BENCH_SBH                  A folder of SBHSolver binaries, each named for its board size, as 4x5
  BENCH_MCGS                 The MCGS binary
  BENCH_MCGS_STRIPS_DB       Its nogo_1xn database, of length 13
  BENCH_MCGS_DOMINEERING_DB  Its domineering database, of size 4x5
  BENCH_COL_RS               The col-rs binary
  BENCH_CGT_PY               A Python that has cgt-py and anywidget
  BENCH_DEPQBF               DepQBF binaries, with colons between them
  BENCH_GANAK                A Python that has pyganak
  BENCH_GENG                 nauty's geng, for the censuses [default: geng]
  BENCH_SBH_VERSION, BENCH_MCGS_VERSION and so on
                             The version and build of each, as the table should state them";

/// MCGS clears its tables as it starts, which at their default sizes would swamp a short run.
/// The impartial table goes unused here, and the other is still ample for [`LIMIT`] seconds.
const MCGS_TABLES: [&str; 4] = ["--tt-sumgame-idx-bits", "26", "--tt-imp-sumgame-idx-bits", "1"];

/// Even without its tablebase, col-rs would keep values on disk from one run to the next.
const COL_RS_OPTIONS: [&str; 4] = ["--no-tablebase", "--no-endgame-cache", "--threads", "1"];

/// A solver to compare with.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Peer {
    Sbh,
    Mcgs,
    ColRs,
    CgtPy,
    Depqbf,
    Ganak,
}

impl Peer {
    pub const ALL: [Self; 6] =
        [Self::Sbh, Self::Mcgs, Self::ColRs, Self::CgtPy, Self::Depqbf, Self::Ganak];

    pub fn name(self) -> &'static str {
        match self {
            Self::Sbh => "SBHSolver",
            Self::Mcgs => "MCGS",
            Self::ColRs => "col-rs",
            Self::CgtPy => "cgt-py",
            Self::Depqbf => "DepQBF",
            Self::Ganak => "Ganak",
        }
    }

    /// The environment variable that locates the peer.
    pub fn variable(self) -> &'static str {
        match self {
            Self::Sbh => "BENCH_SBH",
            Self::Mcgs => "BENCH_MCGS",
            Self::ColRs => "BENCH_COL_RS",
            Self::CgtPy => "BENCH_CGT_PY",
            Self::Depqbf => "BENCH_DEPQBF",
            Self::Ganak => "BENCH_GANAK",
        }
    }

    /// The version, as the environment states it: none of the peers can print its own.
    pub fn version(self) -> String {
        env::var(format!("{}_VERSION", self.variable())).unwrap_or("version not stated".into())
    }

    /// How the peer is run, in Markdown.
    pub fn configuration(self) -> String {
        match self {
            Self::Sbh => "One binary for each board size".into(),
            Self::Mcgs => format!(
                "`{}`; databases of length 13 for strips and 4x5 for Domineering, none for other games",
                MCGS_TABLES.join(" ")
            ),
            Self::Depqbf => "Default options; the fastest version for each file".into(),
            Self::Ganak => {
                "A variable for each turn of a tile; only its `count` call is timed".into()
            }
            Self::ColRs => format!("`{}`", COL_RS_OPTIONS.join(" ")),
            Self::CgtPy => {
                "Only its `canonical_form` calls are timed; its memory includes Python's".into()
            }
        }
    }

    /// Solves `case`, or returns `None` if the environment does not locate the peer.
    pub fn solve(self, case: &Case) -> Result<Option<Run>> {
        let Some(path) = path_in(self.variable()) else {
            return Ok(None);
        };
        let (command, input) = match self {
            Self::Sbh => {
                let rows = case.rows();
                let size = format!("{}x{}", rows.len(), rows[0].len());
                (Command::new(path.join(size)), sbh_script(&rows)?)
            }
            Self::Mcgs => (mcgs_command(path, case)?, String::new()),
            Self::ColRs => (col_rs_command(path, case)?, String::new()),
            Self::Depqbf => {
                let mut best: Option<Run> = None;
                for binary in env::split_paths(&path) {
                    let (mut command, limit) =
                        (Command::new(binary), best.map_or(LIMIT, |run| run.cpu as u64 + 1));
                    command.arg(&case.position);
                    let run =
                        process::run(command, "", limit, |output| self.parse(output).map(Some))?;
                    best = best.filter(|best| best.cpu <= run.cpu).or(Some(run));
                }
                return Ok(best);
            }
            Self::Ganak => return crate::ganak::count(path, case).map(Some),
            Self::CgtPy => return crate::cgt::value(path, case).map(Some),
        };
        process::run(command, &input, LIMIT, |output| self.parse(output).map(Some)).map(Some)
    }

    fn parse(self, output: &str) -> Result<Answer> {
        let (left, right) = match self {
            Self::Sbh => ("= 1", "= 0"),
            Self::Mcgs => ("Got: Win", "Got: Loss"),
            Self::ColRs => ("P1 wins", "P2 wins"),
            Self::Depqbf if output.contains("UNSAT") => return Ok(Answer::Right),
            Self::Depqbf => ("SAT", "UNSAT"),
            Self::CgtPy | Self::Ganak => bail!("{} names no winner", self.name()),
        };
        for line in output.lines() {
            // SBHSolver goes on after refusing a stone, and would solve another position.
            ensure!(!matches!(line, "= illegal move" | "= wrong color"), "a stone was refused");
            if line.ends_with(left) {
                return Ok(Answer::Left);
            } else if line.ends_with(right) {
                return Ok(Answer::Right);
            }
        }
        bail!("no winner in the output")
    }
}

fn path_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// Go Text Protocol commands that reach the position by alternating moves, and solve it.
fn sbh_script(rows: &[String]) -> Result<String> {
    let stones = |colour| {
        let mut points = Vec::new();
        for (number, row) in (1..).zip(rows) {
            let cells = ('a'..).zip(row.chars()).filter(|&(_, cell)| cell == colour);
            points.extend(cells.map(|(letter, _)| format!("{letter}{number}")));
        }
        points
    };
    let (black, white) = (stones('X'), stones('O'));
    ensure!(black.len() == white.len(), "SBHSolver needs as many X as O for Left to move");
    ensure!(!rows.concat().contains('#'), "SBHSolver takes no missing cells");
    let mut script = String::new();
    for (black, white) in black.iter().zip(&white) {
        writeln!(script, "play b {black}\nplay w {white}")?;
    }
    Ok(script + "solve\nquit\n")
}

fn mcgs_command(path: PathBuf, case: &Case) -> Result<Command> {
    let mut command = Command::new(path);
    command.args(MCGS_TABLES);
    let rows = case.rows();
    let (game, database) = match case.game.as_str() {
        "nogo" if rows.len() == 1 => ("nogo_1xn", Some("BENCH_MCGS_STRIPS_DB")),
        "domineering" => ("domineering", Some("BENCH_MCGS_DOMINEERING_DB")),
        game => (game, None),
    };
    if let Some(variable) = database {
        let file = path_in(variable).filter(|path| path.is_file());
        let file = file.with_context(|| format!("{variable} must name MCGS's {game} database"))?;
        command.arg("--db-file-load").arg(file);
    } else {
        command.arg("--no-use-db");
    }
    command.arg(format!("[{game}] ({}) {{B}}", rows.join("|")));
    Ok(command)
}

fn col_rs_command(path: PathBuf, case: &Case) -> Result<Command> {
    let (rows, columns) = case.empty_size().context("col-rs is timed on empty boards only")?;
    let mut command = Command::new(path);
    command.args(["--m", &rows.to_string(), "--n", &columns.to_string()]).args(COL_RS_OPTIONS);
    Ok(command)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_read() {
        assert_eq!(Peer::Sbh.parse("= \n\n= 0\n\n= quiting...\n").unwrap(), Answer::Right);
        assert_eq!(Peer::Mcgs.parse("Player: B\nGot: Win\n").unwrap(), Answer::Left);
        assert_eq!(Peer::ColRs.parse("5 x 7: P2 wins\n").unwrap(), Answer::Right);
        assert!(Peer::Sbh.parse("= illegal move\n\n= 1\n").is_err());
        assert!(Peer::Mcgs.parse("Player: B\n").is_err());
    }

    #[test]
    fn stones_are_played_in_turn() {
        let script = |position| sbh_script(&Case::new("nogo", position).rows());
        assert_eq!(script("..O|X..").unwrap(), "play b a2\nplay w c1\nsolve\nquit\n");
        assert!(script("X..").is_err());
    }
}
