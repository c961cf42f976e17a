//! Puzzles: one choice for each cell, and a rule that says which are solutions.

mod tile;
mod tiles;

pub use tile::{Colour, NotATile, Tile};
pub use tiles::{EDGES, Place, Tiles};

use crate::{Board, BoardKind, Cell, CellId, Move, Moves, Player, Position, Ruleset, Setup};

/// A choice for each cell: a variable's value as 0 or 1, or how far a tile is turned clockwise.
pub type Solution = Vec<u8>;

/// The plain rules of a puzzle.
pub trait Puzzle {
    /// How many choices a cell has.
    fn choices(&self) -> u8;

    /// Why the choices are no solution, if they are not.
    fn flaw(&self, board: &Board, choices: &[u8]) -> Option<String>;
}

/// The puzzles that come with pspace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltIn {
    /// Make a formula true.
    Sat,
    /// The same, for a formula that is seen as a circuit of And and Not gates.
    CircuitSat,
    /// Turn the tiles until all touching edges match.
    Tantrix,
}

impl BuiltIn {
    /// All of them.
    pub const ALL: [BuiltIn; 3] = [BuiltIn::Sat, BuiltIn::CircuitSat, BuiltIn::Tantrix];
}

impl Puzzle for BuiltIn {
    fn choices(&self) -> u8 {
        if *self == BuiltIn::Tantrix { 6 } else { 2 }
    }

    fn flaw(&self, board: &Board, choices: &[u8]) -> Option<String> {
        let Some(tiles) = board.tiles() else {
            let cells = Vec::from_iter(
                choices.iter().map(|&value| Cell::Stone(Player::of_truth(value == 1))),
            );
            return (board.formula()?.value(&cells) != Some(true))
                .then(|| "the formula is false".into());
        };
        let colour =
            |cell: CellId, edge: usize| tiles.all()[cell].1.turned(choices[cell]).colour(edge);
        let (a, edge, b) =
            tiles.joints().find(|&(a, edge, b)| colour(a, edge) != colour(b, edge + 3))?;
        let (own, other) = (colour(a, edge).word(), colour(b, edge + 3).word());
        Some(format!(
            "tile {} shows {own} to tile {}, which shows {other}",
            board.name(a),
            board.name(b)
        ))
    }
}

impl Ruleset for BuiltIn {
    fn name(&self) -> &str {
        ["sat", "circuit-sat", "tantrix"][*self as usize]
    }

    fn aliases(&self) -> &[&str] {
        [&[][..], &[], &["trp"]][*self as usize]
    }

    fn summary(&self) -> &str {
        match self {
            BuiltIn::Sat => "Set the variables so that the formula is true",
            BuiltIn::CircuitSat => {
                "Set the inputs so that a circuit of And and Not gates gives true"
            }
            BuiltIn::Tantrix => {
                "Turn each tile in its place, so that all touching edges match in colour"
            }
        }
    }

    fn board_kind(&self) -> BoardKind {
        if *self == BuiltIn::Tantrix { BoardKind::Tiles } else { BoardKind::Formula }
    }

    fn allows(&self, _: Cell) -> bool {
        false
    }

    fn fault(&self, Setup { board, cells }: &Setup) -> Option<String> {
        if cells.contains(&Cell::Blocked) {
            return Some("a puzzle has no blocked cells".into());
        }
        let has_universal = board.formula()?.owners.as_ref()?.contains(&Player::Right);
        has_universal.then(|| format!("{} has no universal variables; qbf does", self.name()))
    }

    fn is_normal_play(&self) -> bool {
        false
    }

    fn puzzle(&self) -> Option<&dyn Puzzle> {
        Some(self)
    }

    fn moves<'a>(&'a self, _: &'a Position, _: Player) -> Moves<'a> {
        Box::new(std::iter::empty())
    }

    fn reads(&self, _: &Position, _: &Move) -> Vec<CellId> {
        Vec::new()
    }
}

/// Every solution, by trying all choices: the reference that the counter is tested against.
pub fn plain_solutions<'a>(
    puzzle: &'a dyn Puzzle,
    board: &'a Board,
) -> impl Iterator<Item = Solution> + 'a {
    let next = |last: &Solution| {
        let place = last.iter().position(|&choice| choice + 1 < puzzle.choices())?;
        Some([&vec![0; place][..], &[last[place] + 1], &last[place + 1..]].concat())
    };
    std::iter::successors(Some(vec![0; board.cells().len()]), next)
        .filter(|choices| puzzle.flaw(board, choices).is_none())
}
