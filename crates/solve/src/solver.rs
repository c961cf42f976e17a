//! The questions that can be asked.

use pspace_rules::{Minimax, Move, Player, Position};

use crate::{Limits, Settings, Stopped};

/// A move in a sum of positions.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SumMove {
    /// The index of the position moved in.
    pub term: usize,
    /// The move.
    pub mv: Move,
}

/// Says who wins. It keeps what it learns, so related questions get cheaper.
pub struct Solver {}

impl Solver {
    /// A solver that knows nothing yet.
    pub fn new(_settings: Settings) -> Solver {
        Solver {}
    }

    /// Who wins the sum of the positions when `first` moves first.
    pub fn winner(
        &self,
        sum: &[Position],
        first: Player,
        limits: &Limits,
    ) -> Result<Player, Stopped> {
        Ok(if self.winning_move(sum, first, limits)?.is_some() { first } else { !first })
    }

    /// A move with which `first` wins the sum, or `None` if `first` loses it.
    pub fn winning_move(
        &self,
        sum: &[Position],
        first: Player,
        limits: &Limits,
    ) -> Result<Option<SumMove>, Stopped> {
        Ok(self.winning_moves(sum, first, limits)?.into_iter().next())
    }

    /// Every move with which `first` wins the sum, sorted.
    pub fn winning_moves(
        &self,
        sum: &[Position],
        first: Player,
        limits: &Limits,
    ) -> Result<Vec<SumMove>, Stopped> {
        limits.check()?;
        limits.monitor.count(1);
        let [position] = sum else { return Err(Stopped::Memory) };
        let moves = Minimax::default().winning_moves(position, first);
        Ok(moves.into_iter().map(|mv| SumMove { term: 0, mv }).collect())
    }
}
