//! What a check finds.

use pspace_rules::{Move, Player};
use pspace_solve::{BigUint, Stopped};

use crate::Instance;

/// How a reduction fails.
#[derive(Clone, Debug)]
pub enum Fault {
    /// After these moves of the source, `winner` wins it and loses the target.
    Winner {
        /// The moves.
        moves: Vec<Move>,
        /// Who wins the source then.
        winner: Player,
    },
    /// A gadget breaks its contract, or the layout is wrong.
    Assembly(String),
    /// The carried strategy loses a game of the target with these moves, by name.
    Strategy(Vec<String>),
    /// The solutions of two puzzles do not correspond.
    Solutions(String),
}

/// A source on which a reduction fails.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// The source.
    pub instance: Instance,
    /// How it fails.
    pub fault: Fault,
}

/// What speaks for a reduction, in counts of instances.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence {
    /// Its gadgets keep their contracts, and touch only at their ports.
    pub laid_out: u64,
    /// The general solver finds the same winner on the whole target.
    pub solved: u64,
    /// The target was too hard for that.
    pub unsolved: u64,
    /// How many games the carried strategy has played, and won.
    pub games: u64,
}

impl std::ops::AddAssign for Evidence {
    fn add_assign(&mut self, other: Evidence) {
        self.laid_out += other.laid_out;
        self.solved += other.solved;
        self.unsolved += other.unsolved;
        self.games += other.games;
    }
}

/// What checking one instance found.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// Who wins the source, if that was found. Left stands for a puzzle that can be solved.
    pub winner: Option<Player>,
    /// How many solutions a puzzle has.
    pub count: Option<BigUint>,
    /// What was established.
    pub evidence: Evidence,
    /// Why neither the solver nor the strategy gave evidence, or the games asked for were not all played.
    pub stopped: Option<Stopped>,
    /// How the reduction fails, if it does.
    pub mismatch: Option<Mismatch>,
}

/// What checking many instances found.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// What the instances that were all tried are.
    pub scope: String,
    /// Whether they are puzzles. Those that can be solved count as won by Left.
    pub is_of_puzzles: bool,
    /// How many of them Left and Right won.
    pub exhaustive: [u64; 2],
    /// The same for the random ones.
    pub random: [u64; 2],
    /// What was established.
    pub evidence: Evidence,
    /// How many the route does not take.
    pub refused: u64,
    /// How many met a limit, and which.
    pub unknown: (u64, Option<Stopped>),
    /// A failure, made as small as it will go. The survey stops at the first.
    pub counterexample: Option<Mismatch>,
}
