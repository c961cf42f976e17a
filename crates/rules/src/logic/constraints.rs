//! The graphs of bounded two-player constraint logic.

use crate::{Cell, Player};

/// An arc, in the direction that it has until it is flipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constraint {
    /// Its tail.
    pub from: usize,
    /// Its head.
    pub to: usize,
    /// 1 or 2.
    pub weight: u8,
    /// Who may flip it.
    pub owner: Player,
}

impl Constraint {
    /// The tail and the head, given the arc's cell: free, or blocked once it is flipped.
    pub fn ends(&self, cell: Cell) -> (usize, usize) {
        if cell == Cell::Free { (self.from, self.to) } else { (self.to, self.from) }
    }
}

/// A constraint graph. Its arcs are the cells of the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ConstraintGraph {
    /// The number of vertices.
    pub vertices: usize,
    /// Their names, if they have any.
    pub names: Option<Vec<String>>,
    /// The arcs.
    pub arcs: Vec<Constraint>,
    /// The arc that Left wants to flip.
    pub goal: usize,
}

impl ConstraintGraph {
    /// The least inflow that a vertex may have.
    pub const DEMAND: usize = 2;

    /// The weight that points into each vertex.
    pub fn inflows(&self, cells: &[Cell]) -> Vec<usize> {
        let mut inflows = vec![0; self.vertices];
        for (arc, &cell) in self.arcs.iter().zip(cells) {
            inflows[arc.ends(cell).1] += usize::from(arc.weight);
        }
        inflows
    }

    /// What a vertex is called.
    pub fn name(&self, vertex: usize) -> String {
        self.names
            .as_ref()
            .map_or_else(|| vertex.to_string(), |names| format!("{:?}", names[vertex]))
    }
}
