//! A position as the moves that could ever be made in it, and the order that they must keep.

use petgraph::unionfind::UnionFind;
use pspace_rules::{CellId, Move, Player};

/// The contested events fit in a mask of this many bits.
pub const MOST_CONTESTED: usize = 128;

/// The first and the last cell that a move writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Footprint(pub CellId, pub CellId);

impl Footprint {
    pub fn of(mv: &Move) -> Footprint {
        Footprint(mv.origin(), mv.cells().last().unwrap_or(mv.origin()))
    }
}

/// A move that can be made at most once.
pub struct Event {
    pub owner: Player,
    pub footprint: Footprint,
    /// Whether it is legal at the start, and the only move with its footprint.
    pub is_ready: bool,
    /// The events that cannot come after it, sorted.
    pub kills: Vec<usize>,
    /// From each of these lists, an event must come before it. Those in a list kill each other.
    pub needs: Vec<Vec<usize>>,
}

impl Event {
    pub fn ready(owner: Player, footprint: Footprint) -> Event {
        Event { owner, footprint, is_ready: true, kills: Vec::new(), needs: Vec::new() }
    }
}

/// A sequence of events is a legal run just if it respects what each kills and needs.
#[derive(Default)]
pub struct Events {
    pub all: Vec<Event>,
    /// A partition into sets of one player's events that kill each other, if a natural one is known.
    pub groups: Option<Vec<usize>>,
    /// The cells of regions that are not described here. Each belongs to one player.
    pub left_out: Vec<CellId>,
}

impl Events {
    pub fn kills(&self, killer: usize, victim: usize) -> bool {
        self.all[killer].kills.binary_search(&victim).is_ok()
    }

    /// Every pair of an event and one that it kills or needs.
    fn relations(&self) -> impl Iterator<Item = (usize, usize)> {
        self.all.iter().enumerate().flat_map(|(one, event)| {
            event.kills.iter().chain(event.needs.iter().flatten()).map(move |&other| (one, other))
        })
    }

    fn are_rivals(&self, (one, other): (usize, usize)) -> bool {
        self.all[one].owner != self.all[other].owner
    }

    /// The events that are related to one of the opponent's, sorted.
    pub fn contested(&self) -> Vec<usize> {
        let mut is_contested = vec![false; self.all.len()];
        for (one, other) in self.relations().filter(|&pair| self.are_rivals(pair)) {
            (is_contested[one], is_contested[other]) = (true, true);
        }
        (0..self.all.len()).filter(|&event| is_contested[event]).collect()
    }

    /// Whether the contested events are few, and wait for nothing.
    pub fn is_searchable(&self) -> bool {
        let contested = self.contested();
        contested.len() <= MOST_CONTESTED && contested.iter().all(|&event| self.all[event].is_ready)
    }

    /// The sets of one player's events that depend on each other.
    pub fn tangles(&self) -> Vec<Vec<usize>> {
        self.joined_by(self.relations().filter(|&pair| !self.are_rivals(pair)))
    }

    /// The sets of both players' events that depend on each other.
    pub fn clusters(&self) -> Vec<Vec<usize>> {
        self.joined_by(self.relations())
    }

    /// How many events are contested, outside clusters that are only a few events.
    pub fn entangled_contests(&self) -> usize {
        let contested = self.contested();
        let large = self.clusters().into_iter().filter(|cluster| cluster.len() > 4).flatten();
        large.filter(|event| contested.binary_search(event).is_ok()).count()
    }

    fn joined_by(&self, pairs: impl Iterator<Item = (usize, usize)>) -> Vec<Vec<usize>> {
        let mut sets = UnionFind::new(self.all.len());
        for (one, other) in pairs {
            sets.union(one, other);
        }
        let mut lists = vec![Vec::new(); self.all.len()];
        (0..self.all.len()).for_each(|event| lists[sets.find_mut(event)].push(event));
        lists.retain(|list| !list.is_empty());
        lists
    }
}
