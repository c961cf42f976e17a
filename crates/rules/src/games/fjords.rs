//! Fjords: spread your colour from the vertices that have it.

use crate::regions::flood;
use crate::{Cell, CellId, Links, Move, Moves, Player, Position, Ruleset};

/// Paint a free vertex that has a neighbour of your colour.
#[derive(Clone, Copy, Debug)]
pub struct Fjords;

impl Ruleset for Fjords {
    fn name(&self) -> &str {
        "fjords"
    }

    fn aliases(&self) -> &[&str] {
        &["graph-fjords"]
    }

    fn summary(&self) -> &str {
        "Paint a free vertex that has a neighbour of your colour"
    }

    fn allows(&self, content: Cell) -> bool {
        matches!(content, Cell::Stone(_))
    }

    fn moves<'a>(&'a self, position: &'a Position, player: Player) -> Moves<'a> {
        let (board, cells) = (position.board(), position.cells());
        let paint = Cell::Stone(player);
        Box::new(
            (board.cells())
                .filter(move |&cell| cells[cell] == Cell::Free)
                .filter(move |&cell| board.neighbours(cell).iter().any(|&n| cells[n] == paint))
                .map(move |cell| Move::new([(cell, paint)])),
        )
    }

    fn reads(&self, position: &Position, mv: &Move) -> Vec<CellId> {
        [&[mv.origin()], position.board().neighbours(mv.origin())].concat()
    }

    fn link(&self, position: &Position, links: &mut Links) {
        let cells = position.cells();
        let mut seen = vec![false; cells.len()];
        for mv in Player::BOTH.into_iter().flat_map(|player| position.moves(player)) {
            let is_free = |cell| cells[cell] == Cell::Free;
            links.join_all(flood(position.board(), mv.cells(), &mut seen, is_free));
        }
    }
}
