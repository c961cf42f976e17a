//! Large boards on which the players compete for only a few moves, such as compiled ones.
//!
//! Whoever can make more moves in all wins. The contested moves are searched, and at the end of
//! each line a SAT solver finds the most moves that each side can make with what it was left.
//!
//! That is sound as a proof for one side at a time. The *prover* makes contested moves for as long
//! as there are any. The opponent may pass instead, which stands for any other move, and is
//! credited with the best total that the contested moves allow. If neither side can prove a win
//! so, the position goes to the general search.

mod cliques;
mod events;
mod placements;
mod search;
mod slides;
mod tally;

use std::any::Any;
use std::collections::HashSet;

use pspace_rules::games::{NoGo, Sheep, ValueGame};
use pspace_rules::{Cell, CellId, Move, Player, Position};

use self::events::{Events, Footprint};
use self::search::Search;
use crate::meter::Meter;
use crate::search::Wanted;
use crate::{Failure, Limits, Pruning, Solver, Stopped, SumMove};

/// The general search is quicker unless one player has this many moves that depend on each other.
const LEAST_TANGLE: usize = 16;
/// About how many bytes a cell takes here.
const CELL_BYTES: usize = 2000;

/// Who wins, and what is known about how.
pub struct Proof {
    winner: Player,
    /// A winning first move.
    opening: Option<Footprint>,
    /// Otherwise: the moves of a longest run.
    plan: HashSet<Footprint>,
}

/// Why there is no proof.
enum Halt {
    Stopped(Stopped),
    /// The method does not suit the position.
    Unsuited,
}

impl From<Stopped> for Halt {
    fn from(why: Stopped) -> Halt {
        Halt::Stopped(why)
    }
}

/// The winner, unless the method does not suit the sum. Any terms after its first must be integers.
pub fn prove(
    solver: &Solver,
    sum: &[Position],
    first: Player,
    limits: &Limits,
) -> Result<Option<Proof>, Stopped> {
    let Some((position, others)) = sum.split_first() else { return Ok(None) };
    let integer = |term| {
        i32::try_from(ValueGame::value(term)?.1.as_number()?.as_integer()?).ok().map(i64::from)
    };
    let Some(lead) = others.iter().map(integer).sum() else { return Ok(None) };
    let (settings, cells) = (solver.settings(), position.cells().len());
    if !(settings.prunings.has(Pruning::Contest) && settings.prunings.has(Pruning::Kernels))
        || cells < LEAST_TANGLE
        || cells * CELL_BYTES > settings.memory
    {
        return Ok(None);
    }
    let suits = |events: &Events| {
        let tangle = events.tangles().iter().map(Vec::len).max().unwrap_or(0);
        tangle >= LEAST_TANGLE.max(events.entangled_contests() * 3 / 2)
    };
    match attempt(solver, position, lead, first, limits, suits) {
        Ok(proof) => Ok(Some(proof)),
        Err(Halt::Unsuited) => Ok(None),
        Err(Halt::Stopped(why)) => Err(why),
    }
}

fn attempt(
    solver: &Solver,
    position: &Position,
    lead: i64,
    first: Player,
    limits: &Limits,
    suits: impl Fn(&Events) -> bool,
) -> Result<Proof, Halt> {
    let game: &dyn Any = &**position.game();
    let found = if game.is::<Sheep>() {
        slides::events(position)
    } else if game.is::<NoGo>() {
        placements::of_nogo(position)
    } else {
        placements::of_pairwise(position)
    };
    let events =
        found.filter(|events| events.is_searchable() && suits(events)).ok_or(Halt::Unsuited)?;
    let lead = lead + lead_within(solver, position, &events.left_out, limits)?;
    Search::new(&events, lead, Meter::new(limits, solver.settings().memory / 2))?.prove(first)
}

/// The value of some regions that each belong to one player.
fn lead_within(
    solver: &Solver,
    position: &Position,
    cells: &[CellId],
    limits: &Limits,
) -> Result<i64, Halt> {
    if cells.is_empty() {
        return Ok(0);
    }
    let kept: HashSet<_> = cells.iter().collect();
    let others = position.board().cells().filter(|cell| !kept.contains(cell));
    let alone = position.after(&Move::new(others.map(|cell| (cell, Cell::Blocked))));
    match solver.with_values(&[alone], limits, |_, values| Ok(values[0].centre().as_integer())) {
        Ok(lead) => Ok(lead.expect("one player's moves are worth an integer")),
        Err(Failure::Stopped(why)) => Err(why.into()),
        Err(Failure::Refused(_)) => Err(Halt::Unsuited),
    }
}

impl Proof {
    /// The wanted moves, if `first` wins.
    pub fn answer(
        self,
        solver: &Solver,
        sum: &[Position],
        first: Player,
        wanted: Wanted,
        limits: &Limits,
    ) -> Result<Option<Vec<SumMove>>, Stopped> {
        if self.winner != first || wanted == Wanted::Winner {
            return Ok((self.winner == first).then(Vec::new));
        }
        let is_opening =
            |one: &SumMove| one.term == 0 && self.opening == Some(Footprint::of(&one.mv));
        let of_term = |term: usize| sum[term].moves(first).map(move |mv| SumMove { term, mv });
        let mut moves: Vec<_> = (0..sum.len()).flat_map(of_term).collect();
        moves.sort_by_key(|one| {
            (
                !is_opening(one),
                one.term == 0 && !self.plan.contains(&Footprint::of(&one.mv)),
                one.term,
            )
        });
        let mut winning = Vec::new();
        for one in moves {
            let mut next = sum.to_vec();
            next[one.term].play(&one.mv);
            if is_opening(&one) || solver.winner(&next, !first, limits)? == first {
                winning.push(one);
                if wanted == Wanted::OneMove {
                    break;
                }
            }
        }
        Ok(Some(winning))
    }
}

#[cfg(test)]
mod tests;
