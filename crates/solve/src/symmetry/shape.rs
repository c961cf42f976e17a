//! A key for a labelled graph that mostly ignores how its vertices are numbered.
//!
//! Colour refinement gives the vertices distinct names, and the key lists labels and edges by
//! those names. So equal keys mean isomorphic graphs. The converse can fail where ties have to be
//! broken by number, which only costs a missed transposition.

use std::cmp::Ordering;

use pspace_rules::Player;

use crate::key::{Key, scramble};

/// Refinement stops here. Long paths and large sets of twins would need a round for each vertex.
const MOST_ROUNDS: usize = 16;

/// The key that a game shares with its negative, and which of the two it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShapeKey {
    pub key: Key,
    /// The player who is Left in the game that `key` names; `None` if it makes no difference.
    pub viewpoint: Option<Player>,
}

impl ShapeKey {
    /// The key of the game in which `player` plays as Left.
    #[inline(always)]
    pub fn seen_by(self, player: Player) -> Key {
        if self.viewpoint == Some(!player) { self.key.with(1).sealed() } else { self.key }
    }
}

/// A graph being described, and reusable space for naming its vertices.
#[derive(Default)]
pub struct Shape {
    /// The vertex that each of the kernel's indices was last given.
    vertex_of: Vec<u32>,
    labels: Vec<[u64; 2]>,
    edges: Vec<(u32, u32, u64)>,
    names: Vec<u64>,
    heard: Vec<u64>,
    seen: Vec<u64>,
}

impl Shape {
    /// Starts a new graph, whose indices will be below `indices`.
    #[inline(always)]
    pub fn start(&mut self, indices: usize) {
        self.labels.clear();
        self.edges.clear();
        if self.vertex_of.len() < indices {
            self.vertex_of.resize(indices, 0);
        }
    }

    /// Adds a vertex, with its label as each player sees it.
    #[inline(always)]
    pub fn vertex(&mut self, index: usize, label: [u64; 2]) {
        self.vertex_of[index] = self.labels.len() as u32;
        self.labels.push(label);
    }

    /// Adds an undirected edge between two vertices already added.
    #[inline(always)]
    pub fn edge(&mut self, a: usize, b: usize, kind: u64) {
        self.edges.push((self.vertex_of[a], self.vertex_of[b], scramble(kind) | 1));
    }

    /// The key of the graph, among those of one `family`.
    pub fn key(&mut self, family: Key) -> ShapeKey {
        let census = |player: Player| {
            self.labels.iter().fold(0, |sum: u64, label| sum.wrapping_add(scramble(label[player])))
        };
        let [left, right] = Player::BOTH.map(census);
        let mut seen_by =
            |player| ShapeKey { key: self.key_for(player, family), viewpoint: Some(player) };
        if left != right {
            return seen_by(if left < right { Player::Left } else { Player::Right });
        }
        let [left, right] = Player::BOTH.map(&mut seen_by);
        match left.key.cmp(&right.key) {
            Ordering::Less => left,
            Ordering::Equal => ShapeKey { viewpoint: None, ..left },
            Ordering::Greater => right,
        }
    }

    /// The key of a graph whose labels look the same to both players.
    pub fn impartial_key(&mut self, family: Key) -> ShapeKey {
        ShapeKey { key: self.key_for(Player::Left, family), viewpoint: None }
    }

    fn key_for(&mut self, player: Player, family: Key) -> Key {
        self.name_vertices(player);
        let name = |vertex: u32| self.names[vertex as usize];
        let vertices = self.names.iter().zip(&self.labels);
        let vertices =
            vertices.map(|(&name, &label)| family.with(label[player]).with(name).sealed());
        let edges = self.edges.iter().map(|&(a, b, kind)| {
            Key(kind, kind).with(name(a).min(name(b))).with(name(a).max(name(b))).sealed()
        });
        // Without the family, a graph with no vertices would get the key of a table's vacant slots.
        (family + vertices.sum() + edges.sum()).sealed()
    }

    fn name_vertices(&mut self, player: Player) {
        self.names.clear();
        self.names.extend(self.labels.iter().map(|label| scramble(label[player])));
        self.refine();
        let mut ties_before = usize::MAX;
        for _ in 0..MOST_ROUNDS {
            self.refine();
            let (ties, least_tied) = self.ties();
            if ties == 0 {
                return;
            }
            if ties == ties_before {
                self.names[least_tied] = scramble(self.names[least_tied]);
            }
            ties_before = ties;
        }
        // Name the vertices by rank, which breaks the remaining ties by number.
        let mut order: Vec<_> = (0..self.names.len()).collect();
        order.sort_by_key(|&vertex| self.names[vertex]);
        for (rank, vertex) in order.into_iter().enumerate() {
            self.names[vertex] = rank as u64;
        }
    }

    fn refine(&mut self) {
        self.heard.clear();
        self.heard.extend_from_slice(&self.names);
        for &(a, b, kind) in &self.edges {
            let (a, b) = (a as usize, b as usize);
            self.heard[a] = self.heard[a].wrapping_add(self.names[b].wrapping_mul(kind));
            self.heard[b] = self.heard[b].wrapping_add(self.names[a].wrapping_mul(kind));
        }
        for (name, &heard) in self.names.iter_mut().zip(&self.heard) {
            *name = scramble(heard) | 1;
        }
    }

    /// How many vertices repeat an earlier name, and one of them with the least name.
    fn ties(&mut self) -> (usize, usize) {
        let slots = (4 * self.names.len()).next_power_of_two();
        self.seen.clear();
        self.seen.resize(slots, 0);
        let (mut ties, mut least) = (0, (u64::MAX, 0));
        for (vertex, &name) in self.names.iter().enumerate() {
            let mut slot = (name >> 32) as usize & (slots - 1);
            while self.seen[slot] != 0 && self.seen[slot] != name {
                slot = (slot + 1) & (slots - 1);
            }
            if std::mem::replace(&mut self.seen[slot], name) == name {
                ties += 1;
                least = least.min((name, vertex));
            }
        }
        (ties, least.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(order: &[usize], edges: &[(usize, usize)]) -> Key {
        let mut shape = Shape::default();
        shape.start(order.len());
        order.iter().for_each(|&vertex| shape.vertex(vertex, [0; 2]));
        edges.iter().for_each(|&(a, b)| shape.edge(a, b, 0));
        shape.key(Key::default()).key
    }

    /// There are 156 graphs on six vertices. Regular ones, which refinement alone cannot tell
    /// apart, must not share a key, and hardly any graph may have two.
    #[test]
    fn keys_count_the_graphs_on_six_vertices() {
        let pairs: Vec<_> = (0..6).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
        let graph = |mask: u32| -> Vec<_> {
            (0..15).filter(|bit| mask >> bit & 1 == 1).map(|bit| pairs[bit]).collect()
        };
        let keys: std::collections::HashSet<_> =
            (0..1 << 15).map(|mask| key(&[0, 1, 2, 3, 4, 5], &graph(mask))).collect();
        assert_eq!(keys.len(), 156);
    }
}
