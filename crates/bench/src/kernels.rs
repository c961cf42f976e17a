//! Times games from rules files beside the built-in kernels. This runs in one process, since it
//! needs the number of positions searched.

use std::fmt::Write;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use pspace_formats::Reader;
use pspace_rules::Player;
use pspace_solve::{Limits, Settings, Solver};

const CASES: [(&str, &str); 8] = [
    ("col", "3x11"),
    ("col", "5x5"),
    ("domineering", "7x7"),
    ("domineering", "6x6"),
    ("nogo", "3x6"),
    ("nogo", "....O|.X...|...O.|X....|O..X."),
    ("sheep", "1 8 0 1 | 1 0 0 1 | 1 0 0 1 | 0 0 1 1 | 0 0 0 0 | 0 -8 0 0"),
    ("sheep", "0 0 -8 0 1 1 | 0 0 0 8 0 0 | 1 0 0 0 0 1 | 1 0 0 1 1 1"),
];
const LIMIT: Duration = Duration::from_secs(20);

/// The winner if it was found, the seconds, and the positions searched.
fn measure(game: &str, position: &str) -> Result<(Option<Player>, f64, f64)> {
    let case = Reader::with_files().playing(game)?.inline(position)?;
    let (start, solver) =
        (Instant::now(), Solver::new(Settings { threads: 1, ..Settings::default() }));
    let limits = Limits { deadline: Some(start + LIMIT), ..Limits::default() };
    let winner = solver.winner(case.positions(), Player::Left, &limits).ok();
    Ok((winner, start.elapsed().as_secs_f64(), limits.monitor.nodes().max(1) as f64))
}

pub fn markdown() -> Result<String> {
    let mut text = "| Position | Built in | Rules file | Ratio, whole | Ratio, for each position searched |\n|---|---|---|---|---|\n".to_owned();
    for (game, position) in CASES {
        let (own, other) =
            (measure(game, position)?, measure(&format!("examples/rules/{game}.rules"), position)?);
        ensure!(
            own.0.zip(other.0).is_none_or(|(a, b)| a == b),
            "WRONG ANSWER on {game} {position}"
        );
        let (bound, name) =
            (if other.0.is_none() { "> " } else { "" }, position.replace('|', "\\|"));
        let (whole, each) = (other.1 / own.1, other.1 / other.2 / (own.1 / own.2));
        writeln!(
            text,
            "| `{game} {name}` | {:.3} s | {bound}{:.3} s | {bound}{whole:.1}x | {each:.2}x |",
            own.1, other.1
        )?;
    }
    Ok(text)
}
