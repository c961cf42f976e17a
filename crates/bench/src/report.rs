//! The results as Markdown: a row for each set, the method, and a row for each position.

use std::{env, fs, thread};

use crate::measure::{Measured, Timing};
use crate::peer::{self, Peer};
use crate::process::Run;
use crate::sets::{Answer, Kind};
use crate::statistics::{geometric_mean, median};

/// The whole report. `reused` says that some of the peers' times come from an earlier run.
pub fn markdown(results: &[Measured], version: &str, reused: bool) -> String {
    let mut text =
        header(&["Set", "Positions", "pspace", "Peak memory", "Against", "Its time", "Speed-up"]);
    text.extend(results.iter().map(set_row));
    text += &method(results, version, reused);
    text += "\n<details><summary>Each position</summary>\n\n";
    text += &header(&[
        "Set",
        "Position",
        "Answer",
        "pspace",
        "Peak memory",
        "Against",
        "Its peak memory",
        "Speed-up",
    ]);
    text.extend(results.iter().flat_map(position_rows));
    text + "\n</details>\n"
}

/// The time that a kind of set is about. A stopped run gives only a lower bound.
#[derive(Clone, Copy)]
struct Time {
    seconds: f64,
    stopped: bool,
}

impl Time {
    fn of(kind: Kind, run: &Run) -> Self {
        let seconds = match kind {
            Kind::Versus(_) | Kind::Alone => run.cpu,
            Kind::Threads | Kind::StartUp => run.wall,
        };
        Self { seconds, stopped: run.answer.is_none() }
    }

    fn geometric_mean(times: &[Self]) -> Self {
        Self {
            seconds: geometric_mean(times.iter().map(|time| time.seconds)),
            stopped: times.iter().any(|time| time.stopped),
        }
    }

    fn median(times: &[Self]) -> Self {
        let seconds = median(times.iter().map(|time| time.seconds));
        // Exact unless letting the stopped runs go on could move it.
        let at_most = median(
            times.iter().map(|time| if time.stopped { f64::INFINITY } else { time.seconds }),
        );
        Self { seconds, stopped: at_most > seconds }
    }

    fn text(self) -> String {
        let bound = if self.stopped { "> " } else { "" };
        if self.seconds < 1.0 {
            format!("{bound}{} ms", rounded(self.seconds * 1e3))
        } else {
            format!("{bound}{} s", rounded(self.seconds))
        }
    }

    /// How many times faster this is than `baseline`. A stopped pspace earns no figure.
    fn speed_up(self, baseline: Self) -> String {
        if self.stopped {
            return "unknown".into();
        }
        let bound = if baseline.stopped { "> " } else { "" };
        format!("{bound}{}x", rounded(baseline.seconds / self.seconds))
    }
}

fn set_row(Measured { set, timings }: &Measured) -> String {
    let ours: Vec<Time> = timings.iter().map(|timing| Time::of(set.kind, &timing.pspace)).collect();
    let theirs: Option<Vec<Time>> =
        timings.iter().map(|timing| Some(Time::of(set.kind, &timing.baseline?))).collect();
    let theirs = theirs.map(|times| Time::geometric_mean(&times));

    let (time, note) = match set.kind {
        Kind::Versus(_) => (Time::geometric_mean(&ours), ""),
        Kind::Alone => (Time::median(&ours), " (median)"),
        Kind::Threads | Kind::StartUp => (Time::geometric_mean(&ours), " (wall)"),
    };
    let against = match set.kind {
        Kind::Versus(peer) if theirs.is_some() => peer.name().into(),
        Kind::Versus(peer) => format!("{} not run: `{}` is not set", peer.name(), peer.variable()),
        Kind::Threads => "One thread".into(),
        Kind::Alone | Kind::StartUp => String::new(),
    };
    let positions = match ours.iter().filter(|time| time.stopped).count() {
        0 => ours.len().to_string(),
        stopped => format!("{} ({stopped} unsolved)", ours.len()),
    };
    row(&[
        set.title.clone(),
        positions,
        time.text() + note,
        megabytes(timings.iter().map(|timing| timing.pspace.memory).fold(0, u64::max)),
        against,
        theirs.map(Time::text).unwrap_or_default(),
        theirs.map(|theirs| time.speed_up(theirs)).unwrap_or_default(),
    ])
}

fn position_rows(Measured { set, timings }: &Measured) -> Vec<String> {
    let rows = set.cases.iter().zip(timings).map(|(case, Timing { pspace, baseline })| {
        let ours = Time::of(set.kind, pspace);
        let theirs = baseline.map(|run| Time::of(set.kind, &run));
        let winner = match pspace.answer {
            Some(Answer::Left) => "Left",
            Some(Answer::Right) => "Right",
            Some(Answer::Texts(_)) => "found",
            Some(Answer::Reduced) => "reduced",
            None => "unsolved",
        };
        row(&[
            set.name.clone(),
            format!("`{}`", case.name()),
            winner.into(),
            ours.text(),
            megabytes(pspace.memory),
            theirs.map(Time::text).unwrap_or_default(),
            baseline.map(|run| megabytes(run.memory)).unwrap_or_default(),
            theirs.map(|theirs| ours.speed_up(theirs)).unwrap_or_default(),
        ])
    });
    rows.collect()
}

fn method(results: &[Measured], version: &str, reused: bool) -> String {
    let origin = if reused {
        "**Peers' times were reused from an earlier run.**"
    } else {
        "All figures come from one run."
    };
    let mut text = format!(
        "\n\
        Measured with {version} on {machine}. {origin}\n\
        Times are user plus system CPU time of the whole process  on one thread,\n\
        and a set's time is their geometric mean, unless marked otherwise. A peer runs once, and if\n\
        stopped after {limit} s counts as {limit} s; `>` marks a figure that a stopped run makes a lower\n\
        bound. A pspace run of under a second is repeated and the median taken. Every answer is\n\
        checked against the peer's and the known one, where those exist.\n",
        machine = machine(),
        limit = peer::LIMIT,
    );
    let ran = |&peer: &Peer| {
        let mut results = results.iter().filter(|result| result.set.kind == Kind::Versus(peer));
        results.any(|result| result.timings.iter().any(|timing| timing.baseline.is_some()))
    };
    let peers: String = Peer::ALL
        .into_iter()
        .filter(ran)
        .map(|peer| row(&[peer.name().into(), peer.version(), peer.configuration()]))
        .collect();
    if !peers.is_empty() {
        text += &format!("\n{}{peers}", header(&["Peer", "Version", "Configuration"]));
    }
    text
}

fn machine() -> String {
    let information = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = information
        .lines()
        .find_map(|line| line.strip_prefix("model name")?.split_once(':'))
        .map_or(env::consts::ARCH, |(_, model)| model.trim());
    let cores = thread::available_parallelism().map_or(1, usize::from);
    format!("{model} ({cores} cores, {})", env::consts::OS)
}

fn header(titles: &[&str]) -> String {
    format!("| {} |\n{}|\n", titles.join(" | "), "|---".repeat(titles.len()))
}

fn row(cells: &[String]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| cell.replace('|', "\\|")).collect();
    format!("| {} |\n", cells.join(" | "))
}

fn megabytes(bytes: u64) -> String {
    format!("{:.0} MB", bytes as f64 / 1e6)
}

/// About three significant digits, and all of a larger number's whole part.
fn rounded(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    const STOPPED: Time = Time { seconds: 120.0, stopped: true };

    fn solved(seconds: f64) -> Time {
        Time { seconds, stopped: false }
    }

    #[test]
    fn a_stopped_peer_counts_as_its_limit() {
        let peer = Time::geometric_mean(&[solved(1.2), STOPPED]);
        assert_eq!(peer.text(), "> 12.0 s");
        assert_eq!(solved(0.05).speed_up(peer), "> 240x");
        assert_eq!(STOPPED.speed_up(peer), "unknown");
    }

    #[test]
    fn a_median_is_exact_while_most_runs_finish() {
        assert_eq!(Time::median(&[solved(0.001), solved(0.0025), STOPPED]).text(), "2.50 ms");
        assert_eq!(Time::median(&[solved(1.0), STOPPED, STOPPED]).text(), "> 120 s");
    }

    #[test]
    fn a_board_stays_in_one_cell() {
        assert_eq!(row(&["X.|.O".into(), "Left".into()]), "| X.\\|.O | Left |\n");
    }
}
