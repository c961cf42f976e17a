//! The layout check for Tantrix, where any two tiles that touch constrain each other.

use pspace_rules::Board;
use pspace_rules::puzzles::Tiles;

use super::Assembly;
use crate::hex::minus;

impl Assembly {
    /// Each piece is a shifted copy of its gadget. Pieces touch only where an output meets the input
    /// of a later one, and every input is fed.
    pub(super) fn check_tiles(&self, board: &Board, tiles: &Tiles) -> Result<(), String> {
        let mut owners = vec![None; tiles.all().len()];
        for (index, piece) in self.pieces.iter().enumerate() {
            let own = piece.gadget.position.board().tiles().map_or(&[][..], Tiles::all);
            for (cell, &(place, tile)) in own.iter().enumerate() {
                let (there, shift) =
                    (tiles.all()[piece.cell(cell)], minus(tiles.all()[piece.cell(0)].0, own[0].0));
                if (minus(there.0, place), there.1) != (shift, tile)
                    || owners[piece.cell(cell)].replace(index).is_some()
                {
                    return Err(format!(
                        "tile {} differs from its gadget",
                        board.name(piece.cell(cell))
                    ));
                }
            }
        }
        for (cell, owner) in owners.iter().enumerate() {
            let owner =
                owner.ok_or_else(|| format!("tile {} is in no gadget", board.name(cell)))?;
            let is_input = |piece: usize, cell: usize, edge: usize| {
                let piece = &self.pieces[piece];
                let port = piece
                    .gadget
                    .ports
                    .iter()
                    .position(|port| (piece.cell(port.cell), port.edge) == (cell, edge % 6))?;
                Some(port < piece.gadget.inputs)
            };
            for edge in 0..6 {
                let Some((other, theirs)) =
                    tiles.beside(cell, edge).and_then(|other| Some((other, owners[other]?)))
                else {
                    if is_input(owner, cell, edge) == Some(true) {
                        return Err(format!("the input at {} is not fed", board.name(cell)));
                    }
                    continue;
                };
                if owner < theirs
                    && [is_input(owner, cell, edge), is_input(theirs, other, edge + 3)]
                        != [Some(false), Some(true)]
                {
                    return Err(format!(
                        "{} touches {} outside a port",
                        board.name(cell),
                        board.name(other)
                    ));
                }
            }
        }
        Ok(())
    }
}
