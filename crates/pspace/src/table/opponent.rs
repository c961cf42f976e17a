//! The computer's move.

use pspace_reduce::Strategy;
use pspace_solve::{Limits, Solver, Stopped, SumMove};
use serde::Serialize;

use super::Table;

/// What the computer would do.
#[derive(Clone, Debug, Serialize)]
pub struct Reply {
    /// The pane to move in.
    pub pane: usize,
    /// The move, or for a puzzle all the choices of a solution. `None` if there is none.
    #[serde(rename = "move")]
    pub mv: Option<String>,
    /// What is known about it, as a sentence.
    pub remark: String,
}

impl Table {
    /// A winning move if one is found, and otherwise any. On a compiled board it is the move of the
    /// carried strategy. For a puzzle it is a solution.
    pub fn reply(&self, solver: &Solver, limits: &Limits) -> Reply {
        let (pane, side) = (self.board_pane(), self.side_name(self.mover));
        let reply = |mv, remark| Reply { pane, mv, remark };
        if let Some(puzzle) = self.puzzle() {
            let words = |solution: &Vec<u8>| {
                Vec::from_iter(
                    solution
                        .iter()
                        .enumerate()
                        .map(|(cell, choice)| format!("{}={choice}", puzzle.board().name(cell))),
                )
            };
            return match solver.solutions(puzzle, 1, limits).as_deref() {
                Ok([solution, ..]) => {
                    reply(Some(words(solution).join(" ")), "Here is a solution.".into())
                }
                Ok(_) => reply(None, "There is no solution.".into()),
                Err(why) => reply(None, format!("No solution was found: {why}.")),
            };
        }
        let mut legal = self.sum.iter().enumerate().flat_map(|(term, position)| {
            position.moves(self.mover).map(move |mv| SumMove { term, mv })
        });
        let Some(any) = legal.next().filter(|_| self.winner().is_none()) else {
            return reply(None, self.status());
        };
        let (found, remark) = match self.carried(solver, limits) {
            Some(Ok(mv)) => (
                mv.and_then(|own| {
                    Some(SumMove { term: 0, mv: self.sum[0].legal(self.mover, &own.mv)? })
                }),
                "It follows the strategy for the source.".into(),
            ),
            Some(Err(why)) => (None, format!("It is arbitrary: {why}.")),
            None => match solver.decide(&self.sum, self.mover, limits) {
                Ok(decision) if decision.winner == self.mover => {
                    (decision.winning_move, format!("It wins for {side}."))
                }
                Ok(_) => (None, format!("No move wins for {side}.")),
                Err(why) => (None, format!("It is arbitrary, and the winner is unknown: {why}.")),
            },
        };
        let mv = found.unwrap_or(any);
        // A move that starts a line is played as that whole line.
        let whole = self.chain.as_ref().filter(|_| self.is_in_step(0)).and_then(|chain| {
            let play = chain.play_at(self.instance());
            let source_move = play.source_move(&mv.mv).filter(|own| play.after(own).is_ok())?;
            Some(play.source().position.move_name(&source_move))
        });
        Reply {
            pane: if whole.is_some() { 0 } else { pane },
            mv: whole.or_else(|| Some(self.name(&mv))),
            remark,
        }
    }

    fn carried(
        &self,
        solver: &Solver,
        limits: &Limits,
    ) -> Option<Result<Option<SumMove>, Stopped>> {
        let found =
            Strategy::new(self.chain.as_ref()?, solver, limits)?.reply(&self.sum[0], self.mover);
        Some(found.map(|mv| mv.map(|mv| SumMove { term: 0, mv })))
    }
}
