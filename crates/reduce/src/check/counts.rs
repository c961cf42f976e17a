//! Checks a chain between puzzles.

use pspace_rules::puzzles::{Puzzle, plain_solutions};
use pspace_rules::{Player, Position};
use pspace_solve::{BigUint, Limits, Solver};

use super::{Comparison, End, Fault};
use crate::Chain;

/// A source with up to this many choices in all is counted by trying them.
const SMALL: u32 = 5000;
/// How many solutions are carried each way.
const CARRIED: usize = 4;

fn is_solution(position: &Position, choices: &[u8]) -> bool {
    position.game().puzzle().is_some_and(|puzzle| puzzle.flaw(position.board(), choices).is_none())
}

pub fn compare(
    chain: &Chain,
    puzzle: &dyn Puzzle,
    solver: &Solver,
    found: &mut Comparison,
    limits: &Limits,
) -> Result<(), End> {
    let (source, target) = (&chain.source.position, &chain.target().position);
    let is_small = u32::from(puzzle.choices())
        .checked_pow(source.cells().len() as u32)
        .is_some_and(|choices| choices <= SMALL);
    let count = if is_small {
        plain_solutions(puzzle, source.board()).count().into()
    } else {
        solver.count(source, limits)?
    };
    found.winner = Some(Player::of_truth(count != BigUint::ZERO));
    let (count, there) = (found.count.insert(count), solver.count(target, limits)?);
    let fault = |why: String| Err(End::Fault(Fault::Solutions(why)));
    if *count != there {
        return fault(format!("the source has {count} solution(s), but the target has {there}"));
    }
    for solution in solver.solutions(source, CARRIED, limits)? {
        if !chain.forward(&solution).is_some_and(|image| {
            is_solution(target, &image) && chain.back(&image) == Some(solution)
        }) {
            return fault("a solution of the source is not carried to the target and back".into());
        }
    }
    for image in solver.solutions(target, CARRIED, limits)? {
        if !chain.back(&image).is_some_and(|solution| {
            is_solution(source, &solution) && chain.forward(&solution) == Some(image)
        }) {
            return fault("a solution of the target is not carried to the source and back".into());
        }
    }
    found.evidence.solved = 1;
    Ok(())
}
