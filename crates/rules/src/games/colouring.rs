//! Col, Snort and two-colouring: paint a vertex, unless a neighbour has the wrong colour.

use crate::{Cell, CellId, Move, Moves, Pairwise, Player, Position, Ruleset};

/// The three colouring games. Painted neighbours that clash are accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colouring {
    /// Paint your colour, but not next to your colour.
    Col,
    /// Paint your colour, but not next to the other colour.
    Snort,
    /// Paint either colour, but not next to that colour.
    TwoColouring,
}

impl Colouring {
    /// What may not stand next to a vertex that is being painted with `paint`.
    fn clash(self, paint: Cell) -> Cell {
        match (self, paint) {
            (Colouring::Snort, Cell::Stone(colour)) => Cell::Stone(!colour),
            _ => paint,
        }
    }
}

impl Ruleset for Colouring {
    fn name(&self) -> &str {
        match self {
            Colouring::Col => "col",
            Colouring::Snort => "snort",
            Colouring::TwoColouring => "two-colouring",
        }
    }

    fn aliases(&self) -> &[&str] {
        match self {
            Colouring::TwoColouring => &["two-coloring", "2-colouring", "2-coloring"],
            _ => &[],
        }
    }

    fn summary(&self) -> &str {
        match self {
            Colouring::Col => "Paint a free vertex your colour; no neighbour may have your colour",
            Colouring::Snort => {
                "Paint a free vertex your colour; no neighbour may have the other colour"
            }
            Colouring::TwoColouring => {
                "Paint a free vertex either colour; no neighbour may have that colour"
            }
        }
    }

    fn allows(&self, content: Cell) -> bool {
        match content {
            Cell::Stone(_) => true,
            Cell::Tinted(_) => !self.is_impartial(),
            _ => false,
        }
    }

    fn is_impartial(&self) -> bool {
        *self == Colouring::TwoColouring
    }

    fn moves<'a>(&'a self, position: &'a Position, player: Player) -> Moves<'a> {
        let (board, cells) = (position.board(), position.cells());
        let colours =
            if self.is_impartial() { &Player::BOTH } else { &Player::BOTH[player as usize..][..1] };
        let paints = (0..cells.len() * colours.len())
            .map(|n| (n / colours.len(), Cell::Stone(colours[n % colours.len()])));
        let is_legal = move |&(cell, paint): &(CellId, Cell)| {
            let clash = self.clash(paint);
            cells[cell].is_open_to(player)
                && board.neighbours(cell).iter().all(|&n| cells[n] != clash)
        };
        Box::new(paints.filter(is_legal).map(|write| Move::new([write])))
    }

    fn reads(&self, position: &Position, mv: &Move) -> Vec<CellId> {
        [&[mv.origin()], position.board().neighbours(mv.origin())].concat()
    }

    fn pairwise(&self) -> Option<&dyn Pairwise> {
        Some(self)
    }

    /// Two-colouring adds the colour: `b2=blue` or `b2=red`.
    fn move_name(&self, position: &Position, mv: &Move) -> String {
        let name = position.board().name(mv.origin());
        if self.is_impartial() { mv.with_colour(name) } else { name }
    }
}

impl Pairwise for Colouring {
    fn spoils(&self, mv: &Move, cell: CellId, content: Cell) -> bool {
        let (painted, paint) = mv.writes()[0];
        cell == painted || content == self.clash(paint)
    }
}
