//! Kernels: each game's rules in a compact form that the one search can run fast.
//!
//! A kernel is compiled from one region of a position. Its states must have exactly the game value
//! of the cells they stand for, but may forget whatever cannot matter any more.

mod compile;
mod conflict;
mod either;
mod erased;
mod fjords;
mod formula;
mod guess;
mod nogo;
mod plain;
mod program;
mod region;
mod row;
mod sheep;

pub use compile::{Allowance, Task, with_kernels};
pub use guess::Guess;

use pspace_rules::{Move, Player};

use crate::Prunings;
use crate::bits::Bits;
use crate::key::Key;
use crate::symmetry::{Shape, ShapeKey};

/// A move in a kernel's own numbering, or a range of moves that differ only in an amount.
///
/// In a partisan game, playing a range must give a position at least as good for the mover as each
/// of its moves gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Action {
    pub index: u32,
    pub target: u32,
    pub least: u64,
    pub most: u64,
}

impl Action {
    #[inline(always)]
    pub fn at(index: usize) -> Action {
        Action { index: index as u32, ..Action::default() }
    }

    #[inline(always)]
    pub fn is_range(self) -> bool {
        self.least < self.most
    }

    /// One move of a range.
    #[inline(always)]
    pub fn only(self, amount: u64) -> Action {
        Action { least: amount, most: amount, ..self }
    }

    /// What is left of a range on either side of one move.
    pub fn without(self, amount: u64) -> impl Iterator<Item = Action> {
        let below = (self.least < amount).then(|| Action { most: amount - 1, ..self });
        below.into_iter().chain((amount < self.most).then(|| Action { least: amount + 1, ..self }))
    }

    /// The lower and the upper half of a range.
    #[inline(always)]
    pub fn halves(self) -> [Action; 2] {
        let middle = self.least.midpoint(self.most);
        [Action { most: middle, ..self }, Action { least: middle + 1, ..self }]
    }
}

/// Which moves a kernel must list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    /// All of them.
    Every,
    /// For each move, one that leaves the same game, in any kind of play.
    Distinct,
    /// For each move, one that leaves a position at least as good.
    Undominated,
    /// The first move of some longest run, given that the opponent can never move.
    Solo,
}

/// What can be said about a state at a glance.
#[derive(Clone, Copy, Debug, Default)]
pub struct Survey {
    /// For each player, the most moves that they could ever make. 0 must be exact.
    pub most: [i32; 2],
    /// For each player, a number of moves that they can make whatever the opponent does, when
    /// moving second. A move that this takes from the opponent's `most` counts once more.
    pub sure: [i32; 2],
    /// The same when moving first.
    pub sure_first: [i32; 2],
    pub guess: Guess,
}

impl Survey {
    /// Stands for no limit on the number of moves.
    pub const UNBOUNDED: i32 = i32::MAX;

    /// The only player who can ever move, if there is just one.
    #[inline(always)]
    pub fn soloist(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.most[!player] == 0)
    }
}

/// A state of one component of a game.
pub trait Kernel: Clone + Send + Sync {
    /// Appends the moves of `player`.
    fn actions(&self, player: Player, listing: Listing, out: &mut Vec<Action>);

    /// The state after the action, and a number of free moves that it set aside: Left's less Right's.
    fn play(&self, player: Player, action: Action) -> (Self, i32);

    /// Passes the state's components to `out` and returns true, or returns false if the state is
    /// a single component as it stands.
    fn split(&self, out: &mut Vec<Self>) -> bool;

    /// Roughly the number of cells in play. It never grows, and is 0 only if nobody can move.
    fn size(&self) -> u32;

    fn survey(&self) -> Survey;

    /// The only player who can ever move, if there is just one.
    #[inline(always)]
    fn soloist(&self) -> Option<Player> {
        self.survey().soloist()
    }

    /// How much a move's record of wins should count, on the scale of a [`Guess`].
    #[inline(always)]
    fn history_weight(&self) -> i64 {
        Guess::MOVE
    }

    /// Whether `player`, moving second, can answer every move with its mirror image.
    #[inline(always)]
    fn mirrors(&self, _player: Player) -> bool {
        false
    }

    /// A fingerprint, distinct from those of all other states of all kernels.
    fn key(&self) -> Key;

    /// A fingerprint that ignores the numbering of cells, so that isomorphic states usually share it.
    fn shape_key(&self, shape: &mut Shape) -> ShapeKey;

    /// Up to this size, computing a component's exact value tends to beat searching it.
    fn small_size(&self) -> u32;

    /// Whether values tend to be simple and bounds tight, so that it is quicker to show that an
    /// option does not matter than to find its value.
    #[inline(always)]
    fn has_tame_values(&self) -> bool {
        true
    }

    /// Up to this size, a component that only one side can use is solved outright.
    #[inline(always)]
    fn solo_size(&self) -> u32 {
        u32::MAX
    }

    /// Whether both players always have the same moves.
    #[inline(always)]
    fn is_impartial(&self) -> bool {
        false
    }

    /// The bytes that the state owns beyond its own size.
    fn heap_bytes(&self) -> usize;

    /// The plain move for a single action of the state that was compiled.
    fn plain_move(&self, player: Player, action: Action) -> Move;
}

/// The fixed data of one compiled region, for bitsets of any width.
pub trait Blueprint: Sized {
    /// The data in the form that states refer to.
    type Board<B: Bits>: Sync;
    type State<'a, B: Bits>: Kernel + 'a;

    /// The number of bits that a set needs.
    fn width(&self) -> usize;

    fn build<B: Bits>(self, prunings: Prunings) -> Self::Board<B>;

    /// The state that the region is in.
    fn start<B: Bits>(board: &Self::Board<B>) -> Self::State<'_, B>;
}
