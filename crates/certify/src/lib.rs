//! Writes the certificates that `pspace-verify` checks.
//!
//! The solver only says which way to go. Nothing that it believes enters the proof, so a fault here
//! or there can give a certificate that is rejected, but never one of a false claim.

mod carriers;
mod oracle;
mod puzzle;
mod regions;
mod strategy;

use std::io::Write;

use pspace_solve::{Limits, Solver, Stopped};
use pspace_verify::{Statement, Thesis};

/// Why there is no certificate.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// It could not be written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The search contradicts the claim.
    #[error("the claim could not be proved, and may be false")]
    Unproved,
}

/// Writes a proof of the statement. It may take as much memory again as the solver's budget.
pub fn certify(
    statement: &Statement,
    solver: &Solver,
    limits: &Limits,
    output: &mut dyn Write,
) -> Result<(), Error> {
    writeln!(output, "{statement}")?;
    match statement.thesis {
        Thesis::Wins(ref wins) => strategy::write(&statement.game(), wins, solver, limits, output),
        Thesis::Solvable(true) => {
            puzzle::write_solution(&statement.terms[0], solver, limits, output)
        }
        Thesis::Solvable(false) => puzzle::write_refutation(&statement.terms[0], limits, output),
    }
}
