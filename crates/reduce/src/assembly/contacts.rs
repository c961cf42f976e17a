//! The layout check: each piece is a true copy of its gadget, and they touch only at their ports.
//!
//! It looks at the finished board, and shares nothing with the code that lays one out.

use std::collections::HashSet;

use pspace_rules::{Board, Cell, CellId, Position};

use super::{Assembly, Piece, Wire};
use crate::hex::{Symmetry, minus, opposite};

type Fault = Result<(), String>;

fn ensure(holds: bool, why: impl FnOnce() -> String) -> Fault {
    if holds { Ok(()) } else { Err(why()) }
}

fn pair(a: CellId, b: CellId) -> (CellId, CellId) {
    (a.min(b), a.max(b))
}

impl Assembly {
    /// Fails with the first fault in how the board is put together.
    pub fn check(&self, position: &Position) -> Result<(), String> {
        let (board, cells) = (position.board(), position.cells());
        if let Some(tiles) = board.tiles() {
            return self.check_tiles(board, tiles);
        }
        let played: HashSet<_> = self.played.iter().collect();
        // For each cell: in how many pieces it is an input, an output, and neither.
        let (mut uses, mut wanted) = (vec![[0; 3]; cells.len()], HashSet::new());
        for Piece { gadget, cells: places } in &self.pieces {
            for (own, cell) in
                places.iter().enumerate().filter_map(|(own, &cell)| Some((own, cell?)))
            {
                let port = gadget
                    .ports
                    .iter()
                    .position(|port| port.cell == own && port.directions.is_empty());
                uses[cell][port.map_or(2, |port| usize::from(port >= gadget.inputs))] += 1;
                let is_same = cells[cell] == gadget.position.cells()[own] || played.contains(&cell);
                ensure(is_same, || format!("cell {} differs from its gadget", board.name(cell)))?;
            }
            wanted.extend(
                gadget
                    .position
                    .board()
                    .edges()
                    .filter_map(|(a, b)| Some(pair(places[a]?, places[b]?))),
            );
        }
        let has_signals = self.pieces.iter().any(|piece| piece.gadget.tempo().is_some());
        for (cell, &[inputs, outputs, insides]) in uses.iter().enumerate() {
            ensure(insides == 0 || inputs + outputs + insides == 1, || {
                format!("gadgets overlap at {}", board.name(cell))
            })?;
            ensure(!has_signals || inputs <= outputs && outputs <= 1, || {
                format!(
                    "port {} must have one producer, and one consumer at most",
                    board.name(cell)
                )
            })?;
        }
        let is_wire = self.check_wires(position, &mut wanted, |cell| uses[cell] != [0; 3])?;
        if let Some(&(a, b)) =
            wanted.iter().filter(|&&(a, b)| board.neighbours(a).binary_search(&b).is_err()).min()
        {
            return Err(format!("{} and {} should touch", board.name(a), board.name(b)));
        }
        let is_stack = |cell: CellId| matches!(cells[cell], Cell::Stack(..));
        let is_harmless = |(a, b): (CellId, CellId)| {
            wanted.contains(&(a, b)) || is_stack(a) && is_stack(b) || is_wire[a] && is_wire[b]
        };
        match board.edges().find(|&edge| !is_harmless(edge)) {
            Some((a, b)) => {
                Err(format!("{} touches {} outside a port", board.name(a), board.name(b)))
            }
            None => Ok(()),
        }
    }

    /// Adds the contacts at the wires' ends to `wanted`, and says which cells are wires.
    fn check_wires(
        &self,
        position: &Position,
        wanted: &mut HashSet<(CellId, CellId)>,
        is_gadget: impl Fn(CellId) -> bool,
    ) -> Result<Vec<bool>, String> {
        let board = position.board();
        let mut ways: Vec<_> =
            self.pieces.iter().map(|piece| vec![None; piece.gadget.ports.len()]).collect();
        // The axes of the wires through each cell. A wire's first and last cell take them all.
        let mut axes = vec![0u8; position.cells().len()];
        for Wire { from, to, cells } in &self.wires {
            let port = |(piece, port): (usize, usize)| self.pieces[piece].port(port);
            let (start, end) = (port(*from), to.map(port));
            let wire = || format!("the wire from {}", board.name(start));
            let way = (0..6)
                .find(|&way| !cells.is_empty() && board.hex_step(start, way) == Some(cells[0]));
            let way = way.ok_or_else(|| format!("{} does not start there", wire()))?;
            for (index, &cell) in cells.iter().enumerate() {
                let is_straight =
                    board.hex_step(cell, way) == cells.get(index + 1).copied().or(end);
                ensure(
                    is_straight && position.cells()[cell] == Cell::Free && !is_gadget(cell),
                    || format!("{} is not a straight line of free cells", wire()),
                )?;
                let taken = if index == 0 || index + 1 == cells.len() { 7 } else { 1 << (way % 3) };
                ensure(axes[cell] & taken == 0, || {
                    format!("wires meet at {}, but not in a crossing", board.name(cell))
                })?;
                axes[cell] |= taken;
            }
            wanted.extend(
                [Some(pair(start, cells[0])), end.map(|end| pair(end, cells[cells.len() - 1]))]
                    .into_iter()
                    .flatten(),
            );
            for ((piece, port), way) in
                [Some((*from, way)), to.zip(Some(opposite(way)))].into_iter().flatten()
            {
                ensure(ways[piece][port].replace(way).is_none(), || {
                    format!("{} shares a port with another", wire())
                })?;
            }
        }
        for (piece, ways) in self.pieces.iter().zip(ways) {
            ensure(is_congruent(board, piece, &ways), || {
                format!(
                    "the gadget at {} is bent, or a wire of it is missing or leaves the wrong way",
                    board.name(piece.cell(0))
                )
            })?;
        }
        Ok(axes.into_iter().map(|taken| taken != 0).collect())
    }
}

/// Whether a piece of a hex gadget is a rotation or reflection of it, with a wire in a listed
/// direction at each port.
fn is_congruent(board: &Board, piece: &Piece, ways: &[Option<usize>]) -> bool {
    let (Some(places), Some(own)) = (board.places(), piece.gadget.position.board().places()) else {
        return true;
    };
    Symmetry::all().any(|symmetry| {
        let is_placed = |cell: usize| {
            symmetry.place(minus(own[cell], own[0]))
                == minus(places[piece.cell(cell)], places[piece.cell(0)])
        };
        let mut ports = piece.gadget.ports.iter().zip(ways);
        (0..own.len()).all(is_placed)
            && ports.all(|(port, &way)| {
                port.directions.iter().any(|&listed| Some(symmetry.direction(listed)) == way)
            })
    })
}
