//! Builds a graph from gadgets that share their ports.

use std::sync::Arc;

use pspace_formats::Gadget;
use pspace_rules::{Board, Cell, CellId, Setup};

use super::Piece;
use crate::Refusal;

#[derive(Default)]
pub struct Glue {
    pub cells: Vec<Cell>,
    pub pieces: Vec<Piece>,
    edges: Vec<(CellId, CellId)>,
}

impl Glue {
    /// How many vertices a copy of the gadget adds, if this many of its ports are there already.
    pub fn size(gadget: &Gadget, shared: usize) -> usize {
        gadget.position.board().cells().filter(|&cell| !gadget.is_probe(cell)).count() - shared
    }

    /// Adds a copy of the gadget, whose first ports are the given vertices.
    pub fn add(
        &mut self,
        gadget: &Arc<Gadget>,
        shared: impl IntoIterator<Item = CellId>,
    ) -> &Piece {
        let mut cells = vec![None; gadget.position.cells().len()];
        gadget.ports.iter().zip(shared).for_each(|(port, vertex)| cells[port.cell] = Some(vertex));
        for (own, &content) in gadget.position.cells().iter().enumerate() {
            if cells[own].is_none() && !gadget.is_probe(own) {
                cells[own] = Some(self.cells.len());
                self.cells.push(content);
            }
        }
        self.edges
            .extend(gadget.position.board().edges().filter_map(|(a, b)| cells[a].zip(cells[b])));
        self.pieces.push(Piece { gadget: gadget.clone(), cells });
        &self.pieces[self.pieces.len() - 1]
    }

    pub fn finish(self) -> Result<(Setup, Vec<Piece>), Refusal> {
        Ok((
            Setup { board: Board::graph(self.cells.len(), self.edges)?, cells: self.cells },
            self.pieces,
        ))
    }
}
