//! The answer to a case: its winner if the first player is known, or else its outcome class.

use std::fmt;

use pspace_formats::{Case, Check};
use pspace_rules::{Outcome, Player};
use pspace_solve::{Limits, Solver, Stopped};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{Verdict, Wanted};

/// Who wins a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The first player was known.
    Winner {
        /// Who wins.
        verdict: Verdict,
        /// The test that the input asked for.
        check: Option<Check>,
    },
    /// The verdicts when Left starts and when Right starts.
    Outcome([Verdict; 2]),
}

impl Answer {
    /// Solves `case`. The limits cover all the searches that this takes.
    pub fn find(solver: &Solver, case: &Case, wanted: Wanted, limits: &Limits) -> Answer {
        let verdict = |first| Verdict::find(solver, &case.sum, first, wanted, limits);
        if let Some(first) = case.first {
            return Answer::Winner { verdict: verdict(first), check: case.check };
        }
        let left = verdict(Player::Left);
        let is_impartial = case.sum.iter().all(|term| term.game().is_impartial());
        let right = if is_impartial { left.with_sides_swapped() } else { verdict(Player::Right) };
        Answer::Outcome([left, right])
    }

    /// One verdict for each first player that was tried.
    pub fn verdicts(&self) -> &[Verdict] {
        match self {
            Answer::Winner { verdict, .. } => std::slice::from_ref(verdict),
            Answer::Outcome(both) => both,
        }
    }

    /// The outcome class, if it was asked for and found.
    pub fn outcome(&self) -> Option<Outcome> {
        let Answer::Outcome([left, right]) = self else { return None };
        Some(Outcome::from_winners(left.winner?, right.winner?))
    }

    /// Why part of the answer is missing.
    pub fn stopped(&self) -> Option<Stopped> {
        self.verdicts().iter().find_map(|verdict| verdict.stopped)
    }

    /// Whether the winner is the expected one, if both are known.
    pub fn agrees(&self) -> Option<bool> {
        let Answer::Winner { verdict, check } = self else { return None };
        Some(check.as_ref()?.expected? == verdict.winner?)
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        match self {
            Answer::Winner { verdict, check } => {
                map.serialize_entry("first", verdict.first.word())?;
                verdict.write_keys(&mut map)?;
                if let Some(check) = check {
                    map.serialize_entry("expected", &check.expected.map(Player::word))?;
                    map.serialize_entry("agrees", &self.agrees())?;
                }
            }
            Answer::Outcome([left, right]) => {
                map.serialize_entry("outcome", &self.outcome().map(|class| class.to_string()))?;
                map.serialize_entry("left_first", left)?;
                map.serialize_entry("right_first", right)?;
            }
        }
        if let Some(why) = self.stopped() {
            let word = match why {
                Stopped::Time => "time",
                Stopped::Memory => "memory",
                Stopped::Cancelled => "cancelled",
            };
            map.serialize_entry("stopped", word)?;
        }
        map.end()
    }
}

/// One sentence a line.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Answer::Winner { verdict, .. } = self {
            write!(f, "{verdict}")?;
            return match self.agrees() {
                Some(true) => f.write_str("\nAs expected."),
                Some(false) => f.write_str("\nFAILED: the file expects the other winner."),
                None => Ok(()),
            };
        }
        f.write_str(match self.outcome() {
            Some(Outcome::L) => "Outcome L: Left wins, whoever starts.",
            Some(Outcome::R) => "Outcome R: Right wins, whoever starts.",
            Some(Outcome::N) => "Outcome N: the first player wins.",
            Some(Outcome::P) => "Outcome P: the second player wins.",
            None => "Outcome unknown.",
        })?;
        let adds_to_class =
            |verdict: &&Verdict| self.outcome().is_none() || verdict.winning_move.is_some();
        self.verdicts().iter().filter(adds_to_class).try_for_each(|one| write!(f, "\n{one}"))
    }
}
