//! The questions that can be asked.

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, PoisonError};

use pspace_rules::games::ValueGame;
use pspace_rules::puzzles::Solution;
use pspace_rules::{Move, Player, Position};
use pspace_values::{Calculator, Value, ValueError};

use crate::kernel::{Allowance, with_kernels};
use crate::search::{Appraisal, Knowledge, Question, Team, Wanted};
use crate::{BigUint, Cycle, Failure, Limits, Settings, Stopped, contest, count, cycles, goal};

const NO_MISERE_VALUES: &str = "misère play has no values";
const PUZZLE: &str = "a puzzle has solutions, but no moves, values or sums";
const NOT_NORMAL: &str =
    "this game is not won by moving last, so it has no values, sums or misère version";

/// A move in a sum of positions.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SumMove {
    /// The index of the position moved in.
    pub term: usize,
    /// The move.
    pub mv: Move,
}

/// Who wins, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    /// The winner.
    pub winner: Player,
    /// A winning move, if the winner moves first and the game is not over.
    pub winning_move: Option<SumMove>,
}

/// Says who wins, and finds values. It keeps what it learns, so related questions get cheaper.
pub struct Solver {
    settings: Settings,
    knowledge: Mutex<Arc<Knowledge>>,
    /// How many threads are searching.
    busy: AtomicUsize,
}

impl Solver {
    /// A solver that knows nothing yet.
    pub fn new(settings: Settings) -> Solver {
        let settings = settings.sound();
        let knowledge = Mutex::new(Arc::new(Knowledge::new(&settings)));
        Solver { settings, knowledge, busy: 0.into() }
    }

    /// What the solver works with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Finds the value of each position, and passes them to `then` with a calculator for them.
    ///
    /// If earlier questions have left too little room, it starts afresh, so `then` may run twice.
    pub fn with_values<R>(
        &self,
        positions: &[Position],
        limits: &Limits,
        mut then: impl FnMut(&mut Calculator, &[Value]) -> Result<R, ValueError>,
    ) -> Result<R, Failure> {
        if self.settings.misere && !positions.is_empty() {
            return Err(Failure::Refused(ValueError::Undefined(NO_MISERE_VALUES)));
        } else if positions.iter().any(|term| !term.game().is_normal_play()) {
            let why = self.objection(positions).unwrap_or(NOT_NORMAL);
            return Err(Failure::Refused(ValueError::Undefined(why)));
        }
        self.check_ends(positions, limits)?;
        let mut attempt = |knowledge: &Knowledge| {
            limits.check()?;
            let task = Appraisal { team: self.team(knowledge, limits), terms: positions };
            let allowance = Allowance { is_for_values: true, ..self.allowance(limits) };
            let values = with_kernels(positions, &allowance, task)?;
            let result = knowledge.with_workspace(limits, |own| then(&mut own.calculator, &values));
            result.map_err(|error| limits.explain(error))
        };
        let knowledge = self.knowledge();
        let was_used = knowledge.is_used();
        match attempt(&knowledge) {
            Err(Failure::Stopped(Stopped::Memory)) if was_used && knowledge.is_full() => {
                drop(knowledge);
                attempt(&self.knowledge())
            }
            result => result,
        }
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

    /// Who wins the sum, and with which move.
    ///
    /// # Panics
    /// If the sum is [unplayable](Self::objection). So do the other questions about winners.
    pub fn decide(
        &self,
        sum: &[Position],
        first: Player,
        limits: &Limits,
    ) -> Result<Decision, Stopped> {
        let found = self.ask(sum, first, Wanted::OneMove, limits)?;
        let winner = if found.is_some() { first } else { !first };
        Ok(Decision { winner, winning_move: found.and_then(|mut moves| moves.pop()) })
    }

    /// How many solutions a puzzle has.
    ///
    /// # Panics
    /// If the position is not of a puzzle. So does [`solutions`](Self::solutions).
    pub fn count(&self, puzzle: &Position, limits: &Limits) -> Result<BigUint, Stopped> {
        count::count(puzzle, &self.settings, limits)
    }

    /// Up to `most` distinct solutions of a puzzle.
    pub fn solutions(
        &self,
        puzzle: &Position,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Solution>, Stopped> {
        count::solutions(puzzle, most, &self.settings, limits)
    }

    /// A way for play to go on for ever, if there is one.
    pub fn cycle(&self, position: &Position, limits: &Limits) -> Result<Option<Cycle>, Stopped> {
        cycles::find(position, self.settings.memory, limits)
    }

    fn check_ends(&self, sum: &[Position], limits: &Limits) -> Result<(), Stopped> {
        sum.iter().try_for_each(|term| {
            self.cycle(term, limits)?.map_or(Ok(()), |_| Err(Stopped::Endless))
        })
    }

    /// Why the terms cannot be played as a sum, if they cannot.
    pub fn objection(&self, sum: &[Position]) -> Option<&'static str> {
        let has_goal = sum.iter().any(|term| !term.game().is_normal_play());
        if sum.iter().any(|term| term.game().puzzle().is_some()) {
            Some(PUZZLE)
        } else if has_goal && (self.settings.misere || sum.len() > 1) {
            Some(NOT_NORMAL)
        } else {
            let has_values = || sum.iter().any(|term| ValueGame::value(term).is_some());
            (self.settings.misere && has_values()).then_some(NO_MISERE_VALUES)
        }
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
        moves.dedup();
        Ok(moves)
    }

    fn ask(
        &self,
        sum: &[Position],
        first: Player,
        wanted: Wanted,
        limits: &Limits,
    ) -> Result<Option<Vec<SumMove>>, Stopped> {
        assert_eq!(self.objection(sum), None);
        limits.check()?;
        self.check_ends(sum, limits)?;
        if let [position] = sum {
            let in_sum =
                |moves: Vec<Move>| moves.into_iter().map(|mv| SumMove { term: 0, mv }).collect();
            if goal::has_engine(position, &self.settings) {
                return Ok(
                    goal::answer(position, first, wanted, &self.settings, limits)?.map(in_sum)
                );
            }
        }
        if let Some(proof) = contest::prove(self, sum, first, limits)? {
            return proof.answer(self, sum, first, wanted, limits);
        }
        let knowledge = self.knowledge();
        let question = Question { team: self.team(&knowledge, limits), terms: sum, first, wanted };
        with_kernels(sum, &self.allowance(limits), question).map_err(|failure| match failure {
            Failure::Stopped(stopped) => stopped,
            // A search does without the values that it cannot have, unless they are its terms.
            Failure::Refused(_) => Stopped::Memory,
        })
    }

    fn allowance<'a>(&self, limits: &'a Limits) -> Allowance<'a> {
        // The tables are still small while a board is compiled, and much of this is freed again.
        Allowance {
            prunings: self.settings.prunings,
            bytes: self.settings.memory / 2,
            limits,
            is_for_values: false,
        }
    }

    fn team<'a>(&'a self, knowledge: &'a Knowledge, limits: &'a Limits) -> Team<'a> {
        Team::new(knowledge, &self.settings, limits, &self.busy)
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
