//! Who wins when a given player starts, and with which moves.

use std::fmt;

use pspace_rules::{Player, Position};
use pspace_solve::{Decision, Limits, Solver, Stopped, SumMove};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{MAX_LISTED_MOVES, move_name, options};

/// How many of the winning moves to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Any one.
    OneMove,
    /// All of them.
    EveryMove,
}

/// What is known about a game that `first` starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Who starts.
    pub first: Player,
    /// What people call the players.
    pub names: [&'static str; 2],
    /// What was asked for.
    pub wanted: Wanted,
    /// Who wins, unless the search stopped before it knew.
    pub winner: Option<Player>,
    /// A winning first move, if `first` wins.
    pub winning_move: Option<String>,
    /// Every winning first move, if they were wanted and all found.
    pub winning_moves: Option<Vec<String>>,
    /// The winning moves that were found, unnamed.
    pub moves: Option<Vec<SumMove>>,
    /// Why something that was wanted is missing.
    pub stopped: Option<Stopped>,
}

impl Verdict {
    /// Solves `sum` with `first` to move.
    pub fn find(
        solver: &Solver,
        sum: &[Position],
        first: Player,
        wanted: Wanted,
        limits: &Limits,
    ) -> Verdict {
        let mut verdict = Verdict::unknown(sum, first, wanted);
        verdict.stopped = verdict.fill(solver, sum, limits).err();
        verdict
    }

    pub(crate) fn unknown(sum: &[Position], first: Player, wanted: Wanted) -> Verdict {
        Verdict {
            first,
            names: if let [position] = sum {
                position.game().side_names()
            } else {
                ["Left", "Right"]
            },
            wanted,
            winner: None,
            winning_move: None,
            winning_moves: None,
            moves: None,
            stopped: None,
        }
    }

    /// The winner comes first, so that it is kept if the list of moves runs into a limit.
    fn fill(&mut self, solver: &Solver, sum: &[Position], limits: &Limits) -> Result<(), Stopped> {
        let Decision { winner, winning_move: found } = solver.decide(sum, self.first, limits)?;
        self.winner = Some(winner);
        self.moves = found.clone().map(|mv| vec![mv]);
        self.winning_move = found.as_ref().map(|mv| move_name(sum, mv));
        if self.wanted == Wanted::EveryMove {
            let moves = match found {
                None => Vec::new(),
                Some(_) if options::count(sum, self.first) > MAX_LISTED_MOVES => {
                    return Err(Stopped::Memory);
                }
                Some(_) => solver.winning_moves(sum, self.first, limits)?,
            };
            self.winning_moves = Some(moves.iter().map(|mv| move_name(sum, mv)).collect());
            self.moves = Some(moves);
        }
        Ok(())
    }

    /// The same verdict for the other player, which holds in an impartial game.
    pub(crate) fn with_sides_swapped(&self) -> Verdict {
        Verdict { first: !self.first, winner: self.winner.map(|winner| !winner), ..self.clone() }
    }

    pub(crate) fn write_keys<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry("winner", &self.winner.map(Player::word))?;
        map.serialize_entry("move", &self.winning_move)?;
        if self.wanted == Wanted::EveryMove {
            map.serialize_entry("moves", &self.winning_moves)?;
        }
        Ok(())
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.write_keys(&mut map)?;
        map.end()
    }
}

/// One sentence.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = self.names[self.first];
        match (
            self.winner.map(|winner| self.names[winner]),
            &self.winning_move,
            self.winning_moves.as_deref(),
        ) {
            (None, ..) => write!(f, "With {first} moving first, the winner is unknown")?,
            (Some(winner), None, _) => write!(f, "{winner} wins when {first} moves first")?,
            (_, _, Some(moves @ [_, _, ..])) => {
                write!(f, "{first} wins moving first, with any of {}", moves.join(" "))?;
            }
            (_, Some(mv), Some(_)) => write!(f, "{first} wins moving first, with {mv} only")?,
            (_, Some(mv), None) => write!(f, "{first} wins moving first, with {mv}")?,
        }
        match (self.stopped, self.winner) {
            (None, _) => f.write_str("."),
            (Some(why), None) => write!(f, ": {why}."),
            (Some(Stopped::Memory), Some(_)) => {
                f.write_str("; the moves are too many, or memory too short, to list all that win.")
            }
            (Some(why), Some(_)) => write!(f, "; other winning moves are unknown: {why}."),
        }
    }
}
