//! A sum of positions as one position, whose cells are those of its terms in turn.

use std::any::Any;
use std::sync::Arc;

use pspace_rules::{Cell, CellId, IllegalPosition, Move, Moves, Player, Position, Ruleset};

/// A term's moves are listed all at once, which limits its stacks.
const TALLEST: u64 = 10_000;

/// The rules of a sum: move in any one term.
pub struct Sum(Vec<Position>);

impl Sum {
    /// Why these cells cannot be in a sum.
    pub(crate) fn objection(cells: &[Cell]) -> Option<&'static str> {
        let is_too_tall =
            |content: &Cell| matches!(*content, Cell::Stack(_, height) if height > TALLEST);
        cells
            .iter()
            .any(is_too_tall)
            .then_some("in the certificate of a sum, a stack may have 10,000 tokens")
    }

    pub(crate) fn position(terms: &[Position]) -> Position {
        let cells = Vec::from_iter(terms.iter().flat_map(|term| term.cells().iter().copied()));
        let board =
            pspace_rules::Board::graph(cells.len(), []).expect("a sum is no larger than a board");
        Position::new(Arc::new(Sum(terms.to_vec())), pspace_rules::Setup { board, cells })
            .expect("the terms are legal")
    }

    /// The terms of a position, each with the number of its first cell. It may be its own only term.
    pub fn terms(position: &Position) -> Vec<(CellId, Position)> {
        match (&**position.game() as &dyn Any).downcast_ref::<Sum>() {
            Some(sum) => sum.split(position.cells()).expect("a position's terms are legal"),
            None => vec![(0, position.clone())],
        }
    }

    /// A term's move as one of the whole.
    pub fn shifted(mv: &Move, start: CellId) -> Move {
        Move::new(mv.writes().iter().map(|&(cell, content)| (start + cell, content)))
    }

    fn split(&self, cells: &[Cell]) -> Result<Vec<(CellId, Position)>, IllegalPosition> {
        let mut end = 0;
        let terms = self.0.iter().map(|term| {
            let start = end;
            end += term.cells().len();
            Ok((start, term.with_cells(cells[start..end].to_vec())?))
        });
        terms.collect()
    }
}

impl Ruleset for Sum {
    fn name(&self) -> &str {
        "sum"
    }

    fn summary(&self) -> &str {
        "Move in any one term"
    }

    fn allows(&self, _: Cell) -> bool {
        true
    }

    fn fault(&self, setup: &pspace_rules::Setup) -> Option<String> {
        Sum::objection(&setup.cells)
            .map(str::to_owned)
            .or_else(|| Some(self.split(&setup.cells).err()?.to_string()))
    }

    fn moves<'a>(&'a self, position: &'a Position, player: Player) -> Moves<'a> {
        // A term is rebuilt for the occasion, so its moves cannot outlive it and are listed at once.
        Box::new(Sum::terms(position).into_iter().flat_map(move |(start, term)| {
            Vec::from_iter(term.moves(player).map(|mv| Sum::shifted(&mv, start)))
        }))
    }

    fn reads(&self, position: &Position, _: &Move) -> Vec<CellId> {
        position.board().cells().collect()
    }
}
