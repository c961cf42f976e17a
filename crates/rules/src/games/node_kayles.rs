//! Node Kayles: remove a vertex and its neighbours.

use crate::{Cell, CellId, Move, Moves, Pairwise, Player, Position, Ruleset};

/// Remove a vertex and its neighbours.
#[derive(Clone, Copy, Debug)]
pub struct NodeKayles;

impl Ruleset for NodeKayles {
    fn name(&self) -> &str {
        "node-kayles"
    }

    fn summary(&self) -> &str {
        "Remove a vertex and its neighbours"
    }

    fn allows(&self, _: Cell) -> bool {
        false
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn moves<'a>(&'a self, position: &'a Position, _: Player) -> Moves<'a> {
        let board = position.board();
        let is_free = |&cell: &CellId| position.cells()[cell] == Cell::Free;
        Box::new(board.cells().filter(is_free).map(move |cell| {
            let removed = [cell].into_iter().chain(board.neighbours(cell).iter().copied());
            Move::new(removed.filter(is_free).map(|cell| (cell, Cell::Blocked)))
        }))
    }

    fn reads(&self, _: &Position, mv: &Move) -> Vec<CellId> {
        vec![mv.origin()]
    }

    fn pairwise(&self) -> Option<&dyn Pairwise> {
        Some(self)
    }

    fn picks(&self, _: &Position, mv: &Move) -> Vec<CellId> {
        vec![mv.origin()]
    }
}

impl Pairwise for NodeKayles {
    fn spoils(&self, _: &Move, _: CellId, _: Cell) -> bool {
        true
    }
}
