//! What checking a reduction found.

use std::fmt;

use pspace_formats::Case;
use pspace_reduce::{Checker, Comparison, Evidence, Fault, Mismatch, Survey};
use pspace_rules::Player;
use pspace_solve::{Limits, Stopped};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::diagram::{Diagram, shortened};
use crate::reduced::json;

/// The answer of `pspace check`.
#[derive(Clone, Debug)]
pub enum Checked {
    /// For one position.
    One(Comparison),
    /// For the small positions and some random ones.
    Many(Survey),
}

impl Checked {
    /// Checks the reduction on one case, and shrinks a failure. Each search gets fresh `limits`.
    pub fn find(
        checker: &mut Checker,
        case: &Case,
        limits: impl Fn() -> Limits,
    ) -> Result<Checked, String> {
        let compared =
            crate::instance(case).and_then(|instance| checker.compare(&instance, &limits()));
        let mut comparison = compared.map_err(|error| error.to_string())?;
        comparison.mismatch = comparison.mismatch.map(|found| checker.shrunk(found, limits));
        Ok(Checked::One(comparison))
    }

    /// Where the reduction fails, if it was seen to.
    pub fn counterexample(&self) -> Option<&Mismatch> {
        match self {
            Checked::One(comparison) => comparison.mismatch.as_ref(),
            Checked::Many(survey) => survey.counterexample.as_ref(),
        }
    }

    /// Why some position was left unchecked.
    pub fn stopped(&self) -> Option<Stopped> {
        match self {
            Checked::One(comparison) => comparison.stopped,
            Checked::Many(survey) => survey.unknown.1,
        }
    }

    /// What speaks for the reduction.
    pub fn evidence(&self) -> Evidence {
        match self {
            Checked::One(Comparison { evidence, .. }) | Checked::Many(Survey { evidence, .. }) => {
                *evidence
            }
        }
    }

    /// Whether the winners agreed everywhere, unless a limit leaves that open.
    pub fn holds(&self) -> Option<bool> {
        if self.counterexample().is_some() {
            Some(false)
        } else {
            self.stopped().is_none().then_some(true)
        }
    }
}

impl Serialize for Checked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("holds", &self.holds())?;
        match self {
            Checked::One(Comparison { count: Some(count), .. }) => {
                map.serialize_entry("count", &count.to_string())?
            }
            Checked::One(comparison) => {
                map.serialize_entry("winner", &comparison.winner.map(Player::word))?
            }
            Checked::Many(survey) => {
                let [one, other] = if survey.is_of_puzzles {
                    ["solvable", "unsolvable"]
                } else {
                    ["left", "right"]
                };
                let wins = |[left, right]: [u64; 2]| serde_json::json!({one: left, other: right});
                map.serialize_entry("scope", &survey.scope)?;
                map.serialize_entry("exhaustive", &wins(survey.exhaustive))?;
                map.serialize_entry("random", &wins(survey.random))?;
                map.serialize_entry("refused", &survey.refused)?;
                map.serialize_entry("unknown", &survey.unknown.0)?;
            }
        }
        let Evidence { laid_out, solved, games, .. } = self.evidence();
        let kinds = [("gadgets", laid_out), ("solver", solved), ("strategy", games)];
        map.serialize_entry(
            "evidence",
            &Vec::from_iter(kinds.iter().filter(|kind| kind.1 > 0).map(|kind| kind.0)),
        )?;
        if games > 0 {
            map.serialize_entry("games", &games)?;
        }
        if let Some(Mismatch { instance, fault }) = self.counterexample() {
            map.serialize_entry("counterexample", &json(instance))?;
            match fault {
                Fault::Winner { moves, .. } => {
                    map.serialize_entry("after", &instance.move_names(moves))?
                }
                Fault::Assembly(why) | Fault::Solutions(why) => {
                    map.serialize_entry("reason", why)?
                }
                Fault::Strategy(line) => map.serialize_entry("lost_game", line)?,
            }
        }
        if let Some(why) = self.stopped() {
            map.serialize_entry("stopped", why.word())?;
        }
        map.end()
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Mismatch { instance, fault }) = self.counterexample() {
            write!(f, "FAILS for {}", Diagram(&instance.position))?;
            match instance.position.game().puzzle() {
                Some(_) => f.write_str("Here ")?,
                None => write!(f, "With {} to move, ", instance.first)?,
            }
            match fault {
                Fault::Winner { moves, winner } => {
                    if !moves.is_empty() {
                        write!(f, "after {}, ", instance.move_names(moves).join(" "))?;
                    }
                    write!(f, "{winner} wins the source but loses the target")?
                }
                Fault::Solutions(why) => f.write_str(why)?,
                Fault::Assembly(why) => write!(f, "the board is unsound: {why}")?,
                Fault::Strategy(line) => write!(
                    f,
                    "the carried strategy loses the game {}",
                    shortened(line.iter().cloned())
                )?,
            }
            return write!(f, ".\n{}", json(instance));
        }
        let evidence = self.evidence();
        match self {
            Checked::One(Comparison { count: Some(count), stopped: None, .. }) => {
                write!(f, "Holds: the source and the target both have {count} solution(s).")?
            }
            Checked::One(Comparison { winner: Some(winner), stopped: None, .. })
                if evidence.solved > 0 =>
            {
                write!(f, "Holds: {winner} wins both the source and the target.")?
            }
            Checked::One(Comparison { winner: Some(winner), stopped: None, .. }) => {
                write!(f, "Holds as far as it was checked. {winner} wins the source.")?
            }
            Checked::One(Comparison { stopped, .. }) => {
                stopped.iter().try_for_each(|why| write!(f, "Unknown: {why}."))?
            }
            Checked::Many(Survey {
                scope,
                exhaustive,
                random,
                refused,
                unknown,
                is_of_puzzles,
                ..
            }) => {
                let wins = |[left, right]: [u64; 2]| {
                    if *is_of_puzzles {
                        format!("{left} solvable, {right} not")
                    } else {
                        format!("Left won {left}, Right {right}")
                    }
                };
                let played = if *is_of_puzzles { "" } else { ", partly played in every way" };
                f.write_str(if unknown.0 == 0 {
                    "Holds on all that were tried."
                } else {
                    "No failure was found, but some are unknown."
                })?;
                write!(f, "\n  Exhaustive, on {scope}{played}: {}.", wins(*exhaustive))?;
                write!(f, "\n  Sampled, on larger ones: {}.", wins(*random))?;
                if *refused > 0 {
                    write!(f, "\n  The reduction does not take {refused} more.")?;
                }
                unknown
                    .1
                    .iter()
                    .try_for_each(|why| write!(f, "\n  For {} more, {why}.", unknown.0))?
            }
        }
        let Evidence { laid_out, solved, unsolved, games } = evidence;
        if laid_out > 0 {
            f.write_str("\n  Gadgets: every contract is proved, and they touch only at ports. That this is enough is argued by hand.")?;
        }
        match (solved, unsolved) {
            (0, 1..) => f.write_str("\n  Solver: not reached. The board is too hard within the limits.")?,
            (_, 1..) => write!(f, "\n  Solver: agrees on {solved} whole boards; {unsolved} were too hard within the limits.")?,
            (1.., _) if laid_out > 0 => f.write_str("\n  Solver: agrees on each whole board, knowing nothing of gadgets or of the source.")?,
            _ => {}
        }
        if games > 0 {
            write!(
                f,
                "\n  Strategy: won {games} of {games} games against random, searching and informed opponents (sampled)."
            )?;
        }
        Ok(())
    }
}
