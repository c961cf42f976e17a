//! The answer to a case: its winner if the first player is known, or else its outcome class; or
//! whatever else a test asks for.

use std::collections::BTreeSet;
use std::fmt;

use pspace_formats::{Case, Check};
use pspace_rules::{Outcome, Player};
use pspace_solve::{Limits, Solver, Stopped};
use pspace_values::{Calculator, Point, Value, ValueError};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::appraisal::evaluate;
use crate::notation::mover;
use crate::walls::Walls;
use crate::{Carried, Solved, Unanswerable, Verdict, Wanted, endless, terms};

/// The answer of `pspace solve`.
#[derive(Clone, Debug)]
pub struct Answer {
    /// What was found.
    pub finding: Finding,
    /// The test that the input asked for.
    pub check: Option<Check>,
    /// For a test of the winning moves, those found, as its file writes them.
    pub moves_found: Option<BTreeSet<String>>,
    /// What this says about the position that the case was reduced from.
    pub source: Option<Carried>,
    /// The file of its proof, if one was asked for.
    pub certificate: Option<Result<String, Stopped>>,
}

/// What was found out about a case.
#[derive(Clone, Debug)]
pub enum Finding {
    /// A puzzle's solution.
    Solution(Solved),
    /// Who wins, given who starts.
    Winner(Verdict),
    /// The verdicts when Left starts and when Right starts.
    Outcome([Verdict; 2]),
    /// The size of an impartial game's nimber.
    Nimber(Result<u32, Stopped>),
    /// The corners of the Left and the Right wall.
    Thermograph(Result<[Vec<Point>; 2], Stopped>),
}

impl Answer {
    /// Solves `case`. The limits cover all the searches that this takes, and are no error: they
    /// leave the answer unknown.
    pub fn find(
        solver: &Solver,
        case: &Case,
        wanted: Wanted,
        limits: &Limits,
    ) -> Result<Answer, Unanswerable> {
        let answer = Answer::search(solver, case, wanted, limits)?;
        endless::check(answer.stopped(), case.positions(), solver, limits).map(|()| answer)
    }

    fn search(
        solver: &Solver,
        case: &Case,
        wanted: Wanted,
        limits: &Limits,
    ) -> Result<Answer, ValueError> {
        if solver.settings().misere && case.check.is_some() {
            return Err(ValueError::Undefined(
                "a test is about normal play, so --misere does not apply",
            ));
        }
        let answer = |finding| Answer {
            finding,
            check: case.check.clone(),
            moves_found: None,
            source: None,
            certificate: None,
        };
        if let Ok(puzzle) = crate::solutions::puzzle(case)
            && !solver.settings().misere
        {
            return Ok(answer(Finding::Solution(Solved::find(solver, case, puzzle, limits))));
        }
        let wanted = match case.check {
            Some(Check::Nimber(_)) => {
                let heap =
                    |_: &mut _, value: Value| Ok(value.as_nimber().expect("it is impartial"));
                return Ok(answer(Finding::Nimber(measure(solver, case, limits, heap)?)));
            }
            Some(Check::Thermograph(_)) => {
                let walls = |own: &mut Calculator, value| Ok(own.thermograph(value)?.corners());
                return Ok(answer(Finding::Thermograph(measure(solver, case, limits, walls)?)));
            }
            Some(Check::Moves(..)) => Wanted::EveryMove,
            _ => wanted,
        };
        let sum = match terms(solver, &case.subject, limits) {
            Ok(sum) => Ok(sum),
            Err(failure) => Err(failure.stopped()?),
        };
        let verdict = |first| match &sum {
            Ok(sum) => Verdict::find(solver, sum, first, wanted, limits),
            Err(why) => Verdict { stopped: Some(*why), ..Verdict::unknown(&[], first, wanted) },
        };
        let given_first = mover(case.positions(), case.first);
        let first = verdict(given_first.unwrap_or(Player::Left));
        if given_first.is_none() {
            let is_impartial =
                sum.iter().flat_map(|sum| &**sum).all(|term| term.game().is_impartial());
            let second =
                if is_impartial { first.with_sides_swapped() } else { verdict(Player::Right) };
            return Ok(answer(Finding::Outcome([first, second])));
        }
        let moves_found = match (&case.check, &sum, &first.moves) {
            (Some(Check::Moves(_, notation)), Ok(sum), Some(moves)) if first.stopped.is_none() => {
                Some(
                    moves
                        .iter()
                        .flat_map(|one| notation.names(sum, first.first, one.term, &one.mv))
                        .collect(),
                )
            }
            _ => None,
        };
        let source = Carried::back(solver, case, &first, limits);
        Ok(Answer { moves_found, source, ..answer(Finding::Winner(first)) })
    }

    /// One verdict for each first player that was tried.
    pub fn verdicts(&self) -> &[Verdict] {
        match &self.finding {
            Finding::Winner(verdict) => std::slice::from_ref(verdict),
            Finding::Outcome(both) => both,
            Finding::Nimber(_) | Finding::Thermograph(_) | Finding::Solution(_) => &[],
        }
    }

    /// The outcome class, if it was asked for and found.
    pub fn outcome(&self) -> Option<Outcome> {
        let Finding::Outcome([left, right]) = &self.finding else { return None };
        Some(Outcome::from_winners(left.winner?, right.winner?))
    }

    /// Why part of the answer is missing.
    pub fn stopped(&self) -> Option<Stopped> {
        match self.finding {
            Finding::Nimber(Err(why))
            | Finding::Thermograph(Err(why))
            | Finding::Solution(Solved { solution: Err(why), .. }) => Some(why),
            _ => self
                .verdicts()
                .iter()
                .find_map(|verdict| verdict.stopped)
                .or_else(|| self.certificate.clone()?.err()),
        }
    }

    /// Whether the finding is the expected one, if both are known.
    pub fn agrees(&self) -> Option<bool> {
        Some(match (self.check.as_ref()?, &self.finding) {
            (&Check::Winner(expected), Finding::Winner(verdict)) => expected? == verdict.winner?,
            (&Check::Nimber(expected), &Finding::Nimber(Ok(heap))) => expected? == heap,
            (Check::Moves(expected, _), _) => expected.as_ref()? == self.moves_found.as_ref()?,
            (Check::Thermograph(expected), Finding::Thermograph(Ok(walls))) => {
                expected.as_ref()? == walls
            }
            _ => return None,
        })
    }
}

fn measure<T>(
    solver: &Solver,
    case: &Case,
    limits: &Limits,
    of: impl Fn(&mut Calculator, Value) -> Result<T, ValueError>,
) -> Result<Result<T, Stopped>, ValueError> {
    let found = solver.with_values(case.positions(), limits, |calculator, values| {
        let (value, _) = evaluate(calculator, &case.subject, values)?;
        of(calculator, value)
    });
    found.map(Ok).or_else(|failure| failure.stopped().map(Err))
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        match &self.finding {
            Finding::Winner(verdict) => {
                map.serialize_entry("first", verdict.first.word())?;
                verdict.write_keys(&mut map)?;
            }
            Finding::Outcome([left, right]) => {
                map.serialize_entry("outcome", &self.outcome().map(|class| class.to_string()))?;
                map.serialize_entry("left_first", left)?;
                map.serialize_entry("right_first", right)?;
            }
            Finding::Solution(solved) => solved.write_keys(&mut map)?,
            Finding::Nimber(heap) => map.serialize_entry("nimber", &heap.ok())?,
            Finding::Thermograph(walls) => {
                map.serialize_entry("thermograph", &walls.as_ref().ok().map(Walls))?
            }
        }
        if let Some(check) = &self.check {
            match check {
                Check::Winner(winner) => {
                    map.serialize_entry("expected", &winner.map(Player::word))?
                }
                Check::Nimber(heap) => map.serialize_entry("expected", heap)?,
                Check::Thermograph(walls) => {
                    map.serialize_entry("expected", &walls.as_ref().map(Walls))?
                }
                Check::Moves(moves, _) => {
                    map.serialize_entry("found", &self.moves_found)?;
                    map.serialize_entry("expected", moves)?;
                }
            }
            map.serialize_entry("agrees", &self.agrees())?;
        }
        if let Some(source) = &self.source {
            map.serialize_entry("source", source)?;
        }
        if let Some(file) = &self.certificate {
            map.serialize_entry("certificate", &file.as_ref().ok())?;
        }
        if let Some(why) = self.stopped() {
            map.serialize_entry("stopped", why.word())?;
        }
        map.end()
    }
}

/// One sentence a line.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.finding {
            Finding::Winner(verdict) => write!(f, "{verdict}")?,
            Finding::Solution(solved) => write!(f, "{solved}")?,
            Finding::Nimber(Ok(heap)) => write!(f, "The nimber is {heap}.")?,
            Finding::Thermograph(Ok(walls)) => write!(f, "The thermograph is {}.", Walls(walls))?,
            Finding::Nimber(Err(why)) | Finding::Thermograph(Err(why)) => {
                write!(f, "Unknown: {why}.")?
            }
            Finding::Outcome(verdicts) => {
                f.write_str(match self.outcome() {
                    Some(Outcome::L) => "Outcome L: Left wins, whoever starts.",
                    Some(Outcome::R) => "Outcome R: Right wins, whoever starts.",
                    Some(Outcome::N) => "Outcome N: the first player wins.",
                    Some(Outcome::P) => "Outcome P: the second player wins.",
                    None => "Outcome unknown.",
                })?;
                let adds_to_class =
                    |verdict: &&Verdict| self.outcome().is_none() || verdict.winning_move.is_some();
                verdicts.iter().filter(adds_to_class).try_for_each(|one| write!(f, "\n{one}"))?;
            }
        }
        self.source.iter().try_for_each(|source| write!(f, "\n{source}"))?;
        self.certificate.iter().try_for_each(|file| match file {
            Ok(file) => write!(f, "\nThe certificate is in {file}."),
            Err(why) => write!(f, "\nNo certificate was written: {why}."),
        })?;
        match self.agrees() {
            Some(true) => f.write_str("\nAs expected."),
            Some(false) => f.write_str("\nFAILED: the file expects another result."),
            None => Ok(()),
        }
    }
}
