//! Answers about puzzles: a solution, how many there are, and whether a proposed one is right.

use std::fmt;

use pspace_formats::{Case, Proposal, solution_json, tile_lines};
use pspace_rules::Position;
use pspace_rules::puzzles::Solution;
use pspace_solve::{BigUint, Limits, Solver, Stopped};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::diagram::{MAX_SHOWN, shortened};
use crate::reduced::chain_to;

/// The case's puzzle, if it is one.
pub(crate) fn puzzle(case: &Case) -> Result<&Position, String> {
    match crate::terms::lone_position(case) {
        Some(position) if position.game().puzzle().is_some() => Ok(position),
        _ => Err("this needs one puzzle: sat, circuit-sat or tantrix".into()),
    }
}

/// A solution for people, cut if it is long.
fn text(puzzle: &Position, solution: &[u8]) -> String {
    let board = puzzle.board();
    let Some(tiles) = board.tiles() else {
        return shortened(board.cells().map(|cell| {
            format!("{}={}", board.name(cell), ['F', 'T'][usize::from(solution[cell])])
        }));
    };
    let lines = tile_lines(&tiles.turned(solution));
    let more = (solution.len() > MAX_SHOWN).then_some("... (--json gives them all)");
    Vec::from_iter(lines.lines().take(MAX_SHOWN).chain(more)).join("; ")
}

/// What `pspace solve` finds for a puzzle.
#[derive(Clone, Debug)]
pub struct Solved {
    /// The puzzle.
    pub puzzle: Position,
    /// A solution, or that there is none, unless a limit was reached.
    pub solution: Result<Option<Solution>, Stopped>,
    /// The puzzle that it was reduced from, with the solution carried back.
    pub source: Option<Box<Solved>>,
}

impl Solved {
    pub(crate) fn find(solver: &Solver, case: &Case, puzzle: &Position, limits: &Limits) -> Solved {
        let solution = solver.solutions(puzzle, 1, limits).map(|mut found| found.pop());
        let source = solution.as_ref().ok().zip(chain_to(case)).map(|(solution, chain)| {
            let solution = Ok(solution.as_ref().and_then(|solution| chain.back(solution)));
            Box::new(Solved { puzzle: chain.source.position, solution, source: None })
        });
        Solved { puzzle: puzzle.clone(), solution, source }
    }

    pub(crate) fn write_keys<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let found = self.solution.as_ref().ok();
        map.serialize_entry("solvable", &found.map(Option::is_some))?;
        map.serialize_entry(
            "solution",
            &found
                .and_then(Option::as_ref)
                .map(|solution| solution_json(self.puzzle.board(), solution)),
        )?;
        self.source.iter().try_for_each(|source| map.serialize_entry("source", source))
    }
}

impl Serialize for Solved {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("game", self.puzzle.game().name())?;
        self.write_keys(&mut map)?;
        map.end()
    }
}

impl fmt::Display for Solved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.solution {
            Ok(Some(solution)) if solution.is_empty() => {
                f.write_str("Solvable, with nothing to choose.")?
            }
            Ok(Some(solution)) => write!(f, "Solvable: {}", text(&self.puzzle, solution))?,
            Ok(None) => f.write_str("No solution.")?,
            Err(why) => write!(f, "Unknown: {why}.")?,
        }
        self.source.iter().try_for_each(|source| {
            write!(
                f,
                "\nFor the {} puzzle that this was made from: {source}",
                source.puzzle.game().name()
            )
        })
    }
}

/// The answer of `pspace count`.
///
/// ```
/// # use pspace::{formats::Reader, solve::{Limits, Settings, Solver}};
/// # let (solver, limits) = (Solver::new(Settings::default()), Limits::default());
/// let case = Reader::default().playing("sat")?.inline("x0 | x1")?;
/// let counted = pspace::Counted::find(&solver, &case, None, &limits)?;
/// assert_eq!(counted.count?, 3u8.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Counted {
    /// The puzzle.
    pub puzzle: Position,
    /// How many solutions it has, unless a limit was reached.
    pub count: Result<BigUint, Stopped>,
    /// Some of them, if they were asked for.
    pub solutions: Option<Result<Vec<Solution>, Stopped>>,
}

impl Counted {
    /// Counts the case's solutions, and lists up to `listed` of them.
    pub fn find(
        solver: &Solver,
        case: &Case,
        listed: Option<usize>,
        limits: &Limits,
    ) -> Result<Counted, String> {
        let puzzle = puzzle(case)?.clone();
        case.other_count.clone().map_or(Ok(()), Err)?;
        // Listing is often quick where counting is hopeless, so it goes first.
        let solutions = listed.map(|most| solver.solutions(&puzzle, most, limits));
        Ok(Counted { count: solver.count(&puzzle, limits), puzzle, solutions })
    }

    /// Whether there is exactly one solution, if that is known.
    pub fn is_unique(&self) -> Option<bool> {
        self.count.as_ref().ok().map(|count| *count == 1u8.into())
    }

    /// Why part of the answer is missing.
    pub fn stopped(&self) -> Option<Stopped> {
        self.count
            .as_ref()
            .err()
            .or(self.solutions.as_ref().and_then(|listed| listed.as_ref().err()))
            .copied()
    }
}

impl Serialize for Counted {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("count", &self.count.as_ref().ok().map(BigUint::to_string))?;
        map.serialize_entry("unique", &self.is_unique())?;
        if let Some(listed) = &self.solutions {
            let written = |all: &Vec<Solution>| {
                Vec::from_iter(all.iter().map(|one| solution_json(self.puzzle.board(), one)))
            };
            map.serialize_entry("solutions", &listed.as_ref().ok().map(written))?;
        }
        self.stopped().iter().try_for_each(|why| map.serialize_entry("stopped", why.word()))?;
        map.end()
    }
}

impl fmt::Display for Counted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.count {
            Ok(_) if self.is_unique() == Some(true) => f.write_str("1 solution: it is unique.")?,
            Ok(count) => write!(f, "{count} solutions.")?,
            Err(why) => write!(f, "The count is unknown: {why}.")?,
        }
        match &self.solutions {
            Some(Ok(all)) => {
                all.iter().try_for_each(|one| write!(f, "\n  {}", text(&self.puzzle, one)))
            }
            Some(Err(why)) => write!(f, "\nNone are listed: {why}."),
            None => Ok(()),
        }
    }
}

/// The answer of `pspace solve --check`.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Judged {
    /// Whether the proposal is a solution.
    pub holds: bool,
    /// What is wrong with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<String>,
    /// For a compiled puzzle: the source's solution for one of the target, or the other way round.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub carried: Option<Solved>,
}

impl Judged {
    /// Tests the proposal by the plain rules.
    pub fn find(case: &Case, proposal: &Proposal) -> Result<Judged, String> {
        let position = puzzle(case)?;
        let judge = |puzzle: &Position| {
            let choices = proposal.choices(puzzle.board())?;
            puzzle
                .game()
                .puzzle()
                .and_then(|rules| rules.flaw(puzzle.board(), &choices))
                .map_or(Ok(choices), Err)
        };
        let solved = |puzzle: &Position, solution| {
            Some(Solved { puzzle: puzzle.clone(), solution: Ok(solution), source: None })
        };
        let carried = match chain_to(case) {
            None => judge(position).map(|_| None),
            Some(chain)
                if proposal.choices(position.board()).is_err()
                    && proposal.choices(chain.source.position.board()).is_ok() =>
            {
                judge(&chain.source.position)
                    .map(|choices| solved(position, chain.forward(&choices)))
            }
            Some(chain) => {
                judge(position).map(|choices| solved(&chain.source.position, chain.back(&choices)))
            }
        };
        Ok(Judged {
            holds: carried.is_ok(),
            counterexample: carried.as_ref().err().cloned(),
            carried: carried.ok().flatten(),
        })
    }
}

impl fmt::Display for Judged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.counterexample {
            None => {
                f.write_str("It is a solution.")?;
                self.carried.iter().try_for_each(|other| {
                    write!(f, "\nCarried to {}: {other}", other.puzzle.game().name())
                })
            }
            Some(flaw) => write!(f, "It is NOT a solution: {flaw}."),
        }
    }
}
