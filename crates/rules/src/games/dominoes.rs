//! Arc Kayles, Kayles and Domineering: cover both ends of an edge.

use crate::geometry::{Isometry, Lattice};
use crate::{BoardKind, Cell, CellId, Layout, Move, Moves, Pairwise, Player, Position, Ruleset};

/// Remove the two ends of an edge. On a grid this is Cram.
#[derive(Clone, Copy, Debug)]
pub struct ArcKayles;

/// Remove one vertex, or the two ends of an edge. On a path this is the game with a row of pins.
#[derive(Clone, Copy, Debug)]
pub struct Kayles;

/// Cover two adjacent free squares: Left vertically, Right horizontally.
#[derive(Clone, Copy, Debug)]
pub struct Domineering;

fn dominoes<'a>(position: &'a Position, fits: impl Fn(CellId, CellId) -> bool + 'a) -> Moves<'a> {
    let is_free = |cell: CellId| position.cells()[cell] == Cell::Free;
    Box::new(
        (position.board().edges())
            .filter(move |&(a, b)| is_free(a) && is_free(b) && fits(a, b))
            .map(|(a, b)| Move::new([(a, Cell::Blocked), (b, Cell::Blocked)])),
    )
}

/// A domino may be named from either end.
fn read_either_way(position: &Position, player: Player, text: &str) -> Option<Move> {
    position.moves(player).find(|mv| {
        let backwards = Move::new(mv.writes().iter().rev().copied());
        position.is_called(mv, text) || position.is_called(&backwards, text)
    })
}

/// Two dominoes exclude each other when they share a cell.
struct Overlap;

impl Pairwise for Overlap {
    fn spoils(&self, _: &Move, _: CellId, _: Cell) -> bool {
        true
    }
}

impl Ruleset for ArcKayles {
    fn name(&self) -> &str {
        "arc-kayles"
    }

    fn aliases(&self) -> &[&str] {
        &["cram"]
    }

    fn summary(&self) -> &str {
        "Remove the two ends of an edge"
    }

    fn allows(&self, _: Cell) -> bool {
        false
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn moves<'a>(&'a self, position: &'a Position, _: Player) -> Moves<'a> {
        dominoes(position, |_, _| true)
    }

    fn reads(&self, _: &Position, mv: &Move) -> Vec<CellId> {
        mv.cells().collect()
    }

    fn pairwise(&self) -> Option<&dyn Pairwise> {
        Some(&Overlap)
    }

    fn read_move(&self, position: &Position, player: Player, text: &str) -> Option<Move> {
        read_either_way(position, player, text)
    }
}

impl Ruleset for Kayles {
    fn name(&self) -> &str {
        "kayles"
    }

    fn summary(&self) -> &str {
        "Remove one vertex, or two adjacent ones"
    }

    fn allows(&self, _: Cell) -> bool {
        false
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn moves<'a>(&'a self, position: &'a Position, _: Player) -> Moves<'a> {
        let pins = position.board().cells().filter(|&cell| position.cells()[cell] == Cell::Free);
        let singles = pins.map(|cell| Move::new([(cell, Cell::Blocked)]));
        Box::new(singles.chain(dominoes(position, |_, _| true)))
    }

    fn reads(&self, _: &Position, mv: &Move) -> Vec<CellId> {
        mv.cells().collect()
    }

    fn pairwise(&self) -> Option<&dyn Pairwise> {
        Some(&Overlap)
    }

    fn read_move(&self, position: &Position, player: Player, text: &str) -> Option<Move> {
        read_either_way(position, player, text)
    }
}

impl Ruleset for Domineering {
    fn name(&self) -> &str {
        "domineering"
    }

    fn aliases(&self) -> &[&str] {
        &["crosscram"]
    }

    fn summary(&self) -> &str {
        "Cover two adjacent free cells: Left vertically, Right horizontally"
    }

    fn board_kind(&self) -> BoardKind {
        BoardKind::Square
    }

    /// A quarter turn would exchange the players.
    fn is_invariant(&self, _: Lattice, isometry: Isometry) -> bool {
        isometry.apply((1, 0)).1 == 0
    }

    fn allows(&self, _: Cell) -> bool {
        false
    }

    fn moves<'a>(&'a self, position: &'a Position, player: Player) -> Moves<'a> {
        let &Layout::Square { columns, .. } = position.board().layout() else {
            unreachable!("a position's board is of its game's kind");
        };
        dominoes(position, move |a, b| (a % columns == b % columns) == (player == Player::Left))
    }

    fn reads(&self, _: &Position, mv: &Move) -> Vec<CellId> {
        mv.cells().collect()
    }

    fn pairwise(&self) -> Option<&dyn Pairwise> {
        Some(&Overlap)
    }

    fn read_move(&self, position: &Position, player: Player, text: &str) -> Option<Move> {
        read_either_way(position, player, text)
    }
}
