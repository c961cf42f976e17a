//! The one game that a certificate is about.

use pspace_rules::{CellId, Move, Position};

use crate::{Claim, Family, Sum, symmetry};

/// A starting position, with how it is won and what is known of its kind.
pub struct Game {
    /// Where play starts. All lemmas are about its board.
    pub start: Position,
    /// The facts that hold for it.
    pub family: Family,
    is_misere: bool,
    symmetries: Vec<Vec<CellId>>,
}

impl Game {
    pub(crate) fn new(terms: &[Position], is_misere: bool) -> Game {
        let start = if let [position] = terms { position.clone() } else { Sum::position(terms) };
        let family = if is_misere { Family::Plain } else { Family::of(&start) };
        Game { symmetries: symmetry::of(&start), start, family, is_misere }
    }

    /// Whether the game is over, or as good as over, and the prover has won it.
    pub fn has_won(&self, position: &Position, Claim { prover, mover, margin }: Claim) -> bool {
        let at_end =
            || if self.is_misere { mover } else { position.game().winner_at_end(position, mover) };
        let winner = position
            .game()
            .foregone_winner(position)
            .or_else(|| position.moves(mover).next().is_none().then(at_end));
        margin <= 0 && winner == Some(prover)
    }

    /// The position turned or mirrored, in each way that leaves the board and the rules as they are.
    pub fn images<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = Position> + 'a {
        self.symmetries.iter().map(|images| {
            position.after(&Move::new(images.iter().copied().zip(position.cells().iter().copied())))
        })
    }
}
