//! Certificates for puzzles.

use std::fs::{self, File};
use std::io::{self, Write};

use pspace_rules::Position;
use pspace_solve::{Limits, Sat, Solver};

use crate::Error;

pub fn write_solution(
    puzzle: &Position,
    solver: &Solver,
    limits: &Limits,
    output: &mut dyn Write,
) -> Result<(), Error> {
    let solution = solver.solutions(puzzle, 1, limits)?.pop().ok_or(Error::Unproved)?;
    Ok(writeln!(
        output,
        "solution{}",
        solution.iter().map(|choice| format!(" {choice}")).collect::<String>()
    )?)
}

pub fn write_refutation(
    puzzle: &Position,
    limits: &Limits,
    output: &mut dyn Write,
) -> Result<(), Error> {
    let (folder, text) = (tempfile::tempdir()?, pspace_verify::dimacs(puzzle).join("\n") + "\n");
    let [clauses, proof] = ["puzzle.cnf", "proof.lrat"].map(|name| folder.path().join(name));
    fs::write(&clauses, &text)?;
    if !Sat::refute(&clauses, &proof, limits).map_err(io::Error::other)?? {
        return Err(Error::Unproved);
    }
    output.write_all(text.as_bytes())?;
    io::copy(&mut File::open(proof)?, output)?;
    Ok(())
}
