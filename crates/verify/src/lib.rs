//! Checks a certificate: a proof of who wins a game, or of whether a puzzle has a solution.
//!
//! It rests on the readers, on the plain rules, and on the few [facts](Family) about games that are
//! stated here. It uses no solver, no values and no fingerprints. `docs/certificates.md` has the format.
//!
//! ```
//! let certificate = r#"{"certificate": 1, "position": {"game": "col", "grid": ["."]},
//! "wins": [{"first": "left", "winner": "left"}]}"#.replace('\n', "") + "\nL L 0 play 0=X";
//! let (claim, checked) = pspace_verify::verify(certificate.as_bytes(), &|_| true)?;
//! assert_eq!((claim.terms.len(), checked), (1, Ok(1)));
//! # Ok::<(), String>(())
//! ```

mod facts;
mod game;
mod knowledge;
mod lemma;
mod lrat;
mod puzzle;
mod statement;
mod steps;
mod sum;
mod symmetry;

use std::io::BufRead;

pub use facts::{Family, Outline};
pub use game::Game;
pub use knowledge::{Claim, Knowledge};
pub use lemma::{Lemma, Step};
use pspace_formats::{Line, ReadError};
pub use puzzle::dimacs;
pub use statement::{FORMAT, Statement, Thesis};
pub use steps::{Checker, rivals};
pub use sum::Sum;

/// Why a certificate proves nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    /// A line is wrong or cannot be read.
    #[error("line {0}: {1}")]
    Line(usize, String),
    /// The lines are right, but do not reach the claim.
    #[error("the proof ends before it shows {0}")]
    Unfinished(String),
    /// The caller said to stop.
    #[error("the check was stopped")]
    Stopped,
}

/// Is told about how many bytes the check holds, and says whether it may go on.
pub type Watch<'a> = &'a dyn Fn(usize) -> bool;

type Body<'a> = &'a mut dyn Iterator<Item = Result<Line, Rejection>>;

/// What the certificate claims, and either the number of steps that prove it or why they do not.
/// It is an error if even the claim cannot be read.
pub fn verify(
    input: impl BufRead + Send,
    watch: Watch,
) -> Result<(Statement, Result<u64, Rejection>), String> {
    let unreadable =
        |error: ReadError| Rejection::Line(error.place.line.unwrap_or(1), error.cause.to_string());
    let mut lines = pspace_formats::lines(input).map(|line| line.map_err(unreadable));
    let first = lines.next().ok_or("it is empty")?.map_err(|why| why.to_string())?;
    let statement =
        Statement::read(&first.text).map_err(|why| format!("line {}: {why}", first.number))?;
    let checked = match &statement.thesis {
        Thesis::Wins(wins) => steps::check(&statement.game(), wins, &mut lines, watch),
        Thesis::Solvable(true) => puzzle::check_solution(&statement.terms[0], &mut lines),
        Thesis::Solvable(false) => puzzle::check_refutation(&statement.terms[0], &mut lines, watch),
    };
    Ok((statement, checked))
}
