//! The questions that can be asked.

use std::sync::{Arc, Mutex, PoisonError};

use pspace_rules::{Move, Player, Position};

use crate::kernel::with_kernels;
use crate::search::{Knowledge, Question, Team, Wanted};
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
pub struct Solver {
    settings: Settings,
    knowledge: Mutex<Arc<Knowledge>>,
}

impl Solver {
    /// A solver that knows nothing yet.
    pub fn new(settings: Settings) -> Solver {
        Solver { knowledge: Mutex::new(Arc::new(Knowledge::new(&settings))), settings }
    }

    /// Who wins the sum of the positions when `first` moves first.
    pub fn winner(
        &self,
        sum: &[Position],
        first: Player,
        limits: &Limits,
    ) -> Result<Player, Stopped> {
        Ok(if self.ask(sum, first, Wanted::Winner, limits)?.is_some() { first } else { !first })
    }

    /// A move with which `first` wins the sum, or `None` if `first` loses it.
    pub fn winning_move(
        &self,
        sum: &[Position],
        first: Player,
        limits: &Limits,
    ) -> Result<Option<SumMove>, Stopped> {
        Ok(self.ask(sum, first, Wanted::OneMove, limits)?.and_then(|mut moves| moves.pop()))
    }

    /// Every move with which `first` wins the sum, sorted.
    pub fn winning_moves(
        &self,
        sum: &[Position],
        first: Player,
        limits: &Limits,
    ) -> Result<Vec<SumMove>, Stopped> {
        let mut moves = self.ask(sum, first, Wanted::AllMoves, limits)?.unwrap_or_default();
        moves.sort_unstable();
        Ok(moves)
    }

    fn ask(
        &self,
        sum: &[Position],
        first: Player,
        wanted: Wanted,
        limits: &Limits,
    ) -> Result<Option<Vec<SumMove>>, Stopped> {
        limits.check()?;
        let knowledge = self.knowledge();
        let team = Team::new(&knowledge, &self.settings, limits);
        with_kernels(sum, self.settings.prunings, Question { team, first, wanted })
    }

    /// The shared tables, started afresh if earlier questions have filled them with values.
    fn knowledge(&self) -> Arc<Knowledge> {
        let mut knowledge = self.knowledge.lock().unwrap_or_else(PoisonError::into_inner);
        if knowledge.is_full() {
            *knowledge = Arc::new(Knowledge::new(&self.settings));
        }
        knowledge.clone()
    }
}
