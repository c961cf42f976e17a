//! The one search, over sums of components of any kernel.
//!
//! A node is a [`Sum`]: a few large parts still to be searched, plus one exact value that stands
//! for all the small ones. `docs/search.md` describes the methods.

mod appraisal;
mod children;
mod estimate;
mod evaluate;
mod history;
mod knowledge;
mod means;
mod outcome;
mod root;
mod shapes;
mod solo;
mod sum;
mod team;

pub use appraisal::Appraisal;
pub use knowledge::Knowledge;
pub use root::{Question, Wanted};
pub use team::Team;

use std::ops::Range;

use pspace_rules::Player;
use pspace_values::{Calculator, ValueError};

use self::children::Child;
use self::history::{History, Label};
use self::knowledge::Slot;
use self::shapes::ShapeRecord;
use self::sum::Part;
use crate::kernel::{Action, Kernel, Listing};
use crate::symmetry::{Shape, ShapeKey};
use crate::tuned::tuned;
use crate::{Pruning, Prunings, Stopped};

/// Why a search is unwinding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// There will be no answer.
    Stopped(Stopped),
    /// A value could not be computed. The position may still be searched without it.
    Value(ValueError),
    /// The search is worth more threads, and will start again with them.
    Outgrown,
    /// Another thread has answered the whole question.
    Answered,
    /// Another thread has solved the node at this place on the path: the mover wins, or does not.
    Overtaken(usize, bool),
}

impl From<ValueError> for Halt {
    fn from(error: ValueError) -> Halt {
        Halt::Value(error)
    }
}

/// What one thread keeps from one question to the next.
pub struct Workspace {
    pub calculator: Calculator,
    shape: Shape,
    history: History,
}

impl Workspace {
    #[inline(never)]
    fn shape_key(&mut self, state: &impl Kernel) -> ShapeKey {
        tuned(
            #[inline(always)]
            || state.shape_key(&mut self.shape),
        )
    }
}

/// The effort between two looks at the limits and at other threads. A move costs its part's size.
const POLL_EFFORT: u64 = 1 << 13;
/// About how much of the call stack one level of recursion takes.
const FRAME_BYTES: usize = 2 << 10;

/// One thread's search.
pub struct Searcher<'a, K> {
    team: &'a Team<'a>,
    knowledge: &'a Knowledge,
    prunings: Prunings,
    is_misere: bool,
    /// Whether values are kept only under their shapes, and not also under their exact keys.
    is_by_shape_alone: bool,
    /// Which of its team's threads this is, from 0.
    rank: usize,
    workspace: &'a mut Workspace,
    /// Stacks that the nodes on the path share, each using the top.
    parts: Vec<Part<K>>,
    children: Vec<Child>,
    actions: Vec<Action>,
    pieces: Vec<K>,
    /// The nodes on the path that other threads may be in too.
    path: Vec<Slot>,
    depth: usize,
    shapes: ShapeRecord,
    nodes: u64,
    effort: u64,
    /// What has not been reported to the shared counters yet.
    unreported: Tally,
    /// The number of stacked states at which their memory is next measured.
    next_measure: usize,
    state_bytes: usize,
    /// The move that led to the current node.
    previous: Label,
}

#[derive(Default)]
struct Tally {
    since_node: u64,
    outcomes: usize,
    values: usize,
}

impl<'a, K: Kernel> Searcher<'a, K> {
    fn new(team: &'a Team<'a>, rank: usize, workspace: &'a mut Workspace) -> Searcher<'a, K> {
        Searcher {
            team,
            knowledge: team.knowledge,
            prunings: team.settings.prunings,
            is_misere: team.settings.misere,
            is_by_shape_alone: false,
            rank,
            workspace,
            parts: Vec::new(),
            children: Vec::new(),
            actions: Vec::new(),
            pieces: Vec::new(),
            path: Vec::new(),
            depth: 0,
            shapes: ShapeRecord::default(),
            nodes: 0,
            effort: 0,
            unreported: Tally::default(),
            next_measure: 0,
            state_bytes: 0,
            previous: Label::default(),
        }
    }

    #[inline(always)]
    fn uses(&self, pruning: Pruning) -> bool {
        self.prunings.has(pruning)
    }

    /// Runs one level of recursion, and frees what it leaves on the stacks.
    #[inline(always)]
    fn descend<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let tops = (self.parts.len(), self.children.len(), self.actions.len(), self.pieces.len());
        self.nodes += 1;
        self.depth += 1;
        // A position can be 10^5 moves deep, so the call stack grows on demand.
        let result = stacker::maybe_grow(256 << 10, 4 << 20, || work(self));
        self.depth -= 1;
        self.parts.truncate(tops.0);
        self.children.truncate(tops.1);
        self.actions.truncate(tops.2);
        self.pieces.truncate(tops.3);
        result
    }

    /// Pushes the actions of `player` that are worth trying, and returns their places.
    #[inline(never)]
    fn list(
        actions: &mut Vec<Action>,
        state: &K,
        player: Player,
        listing: Listing,
    ) -> Range<usize> {
        let start = actions.len();
        tuned(
            #[inline(always)]
            || state.actions(player, listing, actions),
        );
        start..actions.len()
    }

    /// Accounts for one move in a part of this size.
    #[inline(always)]
    fn spend(&mut self, size: u32) -> Result<(), Halt> {
        self.effort += u64::from(size);
        if self.effort < POLL_EFFORT { Ok(()) } else { self.poll() }
    }

    #[cold]
    #[inline(never)]
    fn poll(&mut self) -> Result<(), Halt> {
        self.report();
        self.team.check(std::mem::take(&mut self.effort))?;
        self.check_memory()?;
        let overtaken = |(place, &slot)| Some(Halt::Overtaken(place, self.known_outcome(slot)?));
        self.path.iter().enumerate().find_map(overtaken).map_or(Ok(()), Err)
    }

    fn report(&mut self) {
        let fresh = Tally { since_node: self.nodes, ..Tally::default() };
        let tally = std::mem::replace(&mut self.unreported, fresh);
        self.team.limits.monitor.count(self.nodes - tally.since_node);
        self.knowledge.note_new(tally.outcomes, tally.values);
    }

    fn check_memory(&mut self) -> Result<(), Halt> {
        let stacked = self.parts.len() + self.pieces.len();
        if stacked >= self.next_measure {
            self.next_measure = stacked + stacked / 8 + 1;
            let states = self.parts.iter().map(|part| &part.state).chain(&self.pieces);
            self.state_bytes =
                states.map(K::heap_bytes).sum::<usize>() + stacked * size_of::<Part<K>>();
        }
        let bytes = self.state_bytes
            + size_of_val(self.children.as_slice())
            + size_of_val(self.actions.as_slice())
            + self.depth * FRAME_BYTES;
        if bytes > self.team.stack_budget() { Err(Halt::Stopped(Stopped::Memory)) } else { Ok(()) }
    }
}
