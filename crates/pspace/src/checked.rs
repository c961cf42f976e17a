//! What checking a reduction found.

use std::fmt;

use pspace_reduce::{Comparison, Mismatch, Survey};
use pspace_rules::Player;
use pspace_solve::Stopped;
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::diagram::Diagram;
use crate::reduced::json;

/// The answer of `pspace check`.
#[derive(Clone, Debug)]
pub enum Checked {
    /// For one position.
    One(Result<Comparison, Stopped>),
    /// For the small positions and some random ones.
    Many(Survey),
}

impl Checked {
    /// Where the reduction fails, if it was seen to.
    pub fn counterexample(&self) -> Option<&Mismatch> {
        match self {
            Checked::One(comparison) => comparison.as_ref().ok()?.mismatch.as_ref(),
            Checked::Many(survey) => survey.counterexample.as_ref(),
        }
    }

    /// Why some position was left unchecked.
    pub fn stopped(&self) -> Option<Stopped> {
        match self {
            Checked::One(comparison) => comparison.as_ref().err().copied(),
            Checked::Many(survey) => survey.unknown.1,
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

fn move_names(Mismatch { instance, moves, .. }: &Mismatch) -> Vec<String> {
    let names = moves.iter().scan(instance.position.clone(), |position, mv| {
        let next = position.after(mv);
        Some(std::mem::replace(position, next).move_name(mv))
    });
    names.collect()
}

impl Serialize for Checked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("holds", &self.holds())?;
        match self {
            Checked::One(comparison) => map.serialize_entry(
                "winner",
                &comparison.as_ref().ok().map(|one| one.winner.word()),
            )?,
            Checked::Many(survey) => {
                let wins =
                    |[left, right]: [u64; 2]| serde_json::json!({"left": left, "right": right});
                map.serialize_entry("scope", &survey.scope)?;
                map.serialize_entry("exhaustive", &wins(survey.exhaustive))?;
                map.serialize_entry("random", &wins(survey.random))?;
                map.serialize_entry("refused", &survey.refused)?;
                map.serialize_entry("unknown", &survey.unknown.0)?;
            }
        }
        if let Some(mismatch) = self.counterexample() {
            map.serialize_entry("counterexample", &json(&mismatch.instance))?;
            map.serialize_entry("after", &move_names(mismatch))?;
        }
        if let Some(why) = self.stopped() {
            map.serialize_entry("stopped", why.word())?;
        }
        map.end()
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(mismatch @ Mismatch { instance, winner, .. }) = self.counterexample() {
            write!(f, "FAILS for {}With {} to move", Diagram(&instance.position), instance.first)?;
            if !mismatch.moves.is_empty() {
                write!(f, ", after {}", move_names(mismatch).join(" "))?;
            }
            return write!(
                f,
                ", {winner} wins the source but loses the target.\n{}",
                json(instance)
            );
        }
        let wins = |counts: [u64; 2]| {
            format!("Left won {}, Right {}", counts[Player::Left], counts[Player::Right])
        };
        match self {
            Checked::One(Ok(comparison)) => {
                write!(f, "Holds: {} wins both the source and the target.", comparison.winner)
            }
            Checked::One(Err(why)) => write!(f, "Unknown: {why}."),
            Checked::Many(Survey { scope, exhaustive, random, refused, unknown, .. }) => {
                writeln!(
                    f,
                    "{}",
                    if unknown.0 == 0 {
                        "Holds on all that were tried."
                    } else {
                        "No failure was found, but some are unknown."
                    }
                )?;
                write!(
                    f,
                    "  Exhaustive, on {scope}, partly played in every way: {}.\n  Sampled, on larger ones: {}.",
                    wins(*exhaustive),
                    wins(*random)
                )?;
                if *refused > 0 {
                    write!(f, "\n  The reduction does not take {refused} more.")?;
                }
                unknown.1.iter().try_for_each(|why| write!(f, "\n  For {} more, {why}.", unknown.0))
            }
        }
    }
}
