//! Which gadgets a board is made of, and where they lie.

mod contacts;
mod glue;
mod tile_contacts;

pub(crate) use glue::Glue;

use std::sync::Arc;

use pspace_formats::{Gadget, GadgetFile};
use pspace_rules::CellId;

/// A copy of a gadget.
#[derive(Clone)]
pub struct Piece {
    /// The gadget.
    pub gadget: Arc<Gadget>,
    /// Where each of its cells lies. Its probes lie nowhere.
    pub cells: Vec<Option<CellId>>,
}

/// A straight line of free cells on a hex board. An end is a piece and one of its ports.
#[derive(Clone)]
pub struct Wire {
    /// The output that it starts at.
    pub from: (usize, usize),
    /// The input that it feeds, unless it just ends.
    pub to: Option<(usize, usize)>,
    /// Its cells, in that order.
    pub cells: Vec<CellId>,
}

/// A board's parts.
#[derive(Clone, Default)]
pub struct Assembly {
    /// The files that the pieces come from.
    pub files: Vec<GadgetFile>,
    /// The pieces.
    pub pieces: Vec<Piece>,
    /// The wires between them. Pieces of a graph share their ports instead.
    pub wires: Vec<Wire>,
    /// The cells that differ from their gadgets, because the source had been played in.
    pub played: Vec<CellId>,
}

impl Assembly {
    /// Each cell's origin, given those of the first pieces. A wire, and a piece that only turns it,
    /// go with the piece that it comes from.
    pub(crate) fn origins(
        &self,
        cells: usize,
        of_pieces: impl IntoIterator<Item = Option<usize>>,
    ) -> Vec<Option<usize>> {
        let (mut of_pieces, mut origins) = (Vec::from_iter(of_pieces), vec![None; cells]);
        let given = of_pieces.len();
        of_pieces.resize(self.pieces.len(), None);
        for Wire { from, to, cells } in &self.wires {
            cells.iter().for_each(|&cell| origins[cell] = of_pieces[from.0]);
            to.iter().filter(|to| to.0 >= given).for_each(|to| of_pieces[to.0] = of_pieces[from.0]);
        }
        // Backwards, so that a shared cell goes to the first piece that has it.
        for (piece, &origin) in self.pieces.iter().zip(&of_pieces).rev() {
            piece.cells.iter().flatten().for_each(|&cell| origins[cell] = origin);
        }
        origins
    }
}

impl Piece {
    /// Where a port lies.
    pub fn port(&self, port: usize) -> CellId {
        self.cell(self.gadget.ports[port].cell)
    }

    pub(crate) fn cell(&self, own: CellId) -> CellId {
        self.cells[own].expect("it is no probe")
    }
}
