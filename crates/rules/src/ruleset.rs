//! What a game must say about itself.

use std::any::Any;

use crate::geometry::{Isometry, Lattice};
use crate::puzzles::Puzzle;

use crate::{
    Cell, CellId, Layout, Links, Move, Moves, Pairwise, Player, Position, Run, Runs, Setup,
};

/// The boards that a game can be played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardKind {
    /// Any graph, square and hex boards included.
    Graph,
    /// The same, or a directed graph.
    Digraph,
    /// Square or hex boards.
    Grid,
    /// Square boards only.
    Square,
    /// Hex boards only, with stacks of tokens on them.
    Hex,
    /// A formula, whose variables are the cells.
    Formula,
    /// A circuit, whose variables are the cells.
    Circuit,
    /// A constraint graph, whose arcs are the cells.
    Constraints,
    /// Tantrix tiles.
    Tiles,
}

impl BoardKind {
    /// Whether a board with this layout is of this kind.
    pub fn admits(self, layout: &Layout) -> bool {
        match self {
            BoardKind::Graph | BoardKind::Digraph => layout.is_graph(),
            BoardKind::Grid => matches!(layout, Layout::Square { .. } | Layout::Hex { .. }),
            BoardKind::Formula => matches!(layout, Layout::Formula(_)),
            BoardKind::Circuit => matches!(layout, Layout::Circuit(_)),
            BoardKind::Constraints => matches!(layout, Layout::Constraints(_)),
            BoardKind::Tiles => matches!(layout, Layout::Tiles(_)),
            BoardKind::Square => matches!(layout, Layout::Square { .. }),
            BoardKind::Hex => matches!(layout, Layout::Hex { .. }),
        }
    }

    /// What such boards are called in messages.
    pub fn description(self) -> &'static str {
        match self {
            BoardKind::Graph => "any graph or grid",
            BoardKind::Square => "a square grid",
            BoardKind::Digraph => "any graph, directed or not",
            BoardKind::Grid => "a square or hex grid",
            BoardKind::Hex => "a hex board",
            BoardKind::Formula => "a formula",
            BoardKind::Circuit => "a circuit",
            BoardKind::Tiles => "Tantrix tiles",
            BoardKind::Constraints => "a constraint graph",
        }
    }
}

/// The plain rules of a two-player game. By default, a player with no move loses.
///
/// The required methods are enough for every command. The others only add speed or polish.
pub trait Ruleset: Any + Send + Sync {
    /// The name used on the command line and in files.
    fn name(&self) -> &str;

    /// Other spellings of the name.
    fn aliases(&self) -> &[&str] {
        &[]
    }

    /// What a move is, in one sentence.
    fn summary(&self) -> &str;

    /// The boards that the game can be played on.
    fn board_kind(&self) -> BoardKind {
        BoardKind::Graph
    }

    /// Whether a cell may hold `content`, beyond being free or blocked, which is always allowed.
    fn allows(&self, content: Cell) -> bool;

    /// What else is wrong with a setup whose board and cells are of the right kinds.
    fn fault(&self, _setup: &Setup) -> Option<String> {
        None
    }

    /// Whether both players always have the same moves.
    fn is_impartial(&self) -> bool {
        false
    }

    /// Whether the players alternate and one with no move loses. Only such games have values and sums.
    fn is_normal_play(&self) -> bool {
        true
    }

    /// The rules for solutions, if this is a puzzle. A puzzle has no moves, and is not normal play.
    fn puzzle(&self) -> Option<&dyn Puzzle> {
        None
    }

    /// Whether play is sure to end, in whatever order the sides move. If not, each position is tested.
    fn always_ends(&self) -> bool {
        true
    }

    /// Whether turning or mirroring a board in this way leaves the game as it is.
    fn is_invariant(&self, _lattice: Lattice, _isometry: Isometry) -> bool {
        self.board_kind() == BoardKind::Graph
    }

    /// Who has won when `mover` has no move.
    fn winner_at_end(&self, _position: &Position, mover: Player) -> Player {
        !mover
    }

    /// The winner, if it is plain that no further move can change it.
    fn foregone_winner(&self, _position: &Position) -> Option<Player> {
        None
    }

    /// Who must move, if the position fixes that.
    fn turn(&self, _position: &Position) -> Option<Player> {
        None
    }

    /// Who starts if nobody says. Without one, both are tried.
    fn usual_first(&self, _position: &Position) -> Option<Player> {
        None
    }

    /// What people call Left and Right.
    fn side_names(&self) -> [&'static str; 2] {
        ["Left", "Right"]
    }

    /// Every legal move of `player`, each once, in a fixed order.
    fn moves<'a>(&'a self, position: &'a Position, player: Player) -> Moves<'a>;

    /// The cells that decide whether the legal move `mv` is legal: while they keep their contents,
    /// it can still be made. A cell may be listed more than once.
    fn reads(&self, position: &Position, mv: &Move) -> Vec<CellId>;

    /// The game as a set of moves that exclude one another in pairs, if it is one.
    fn pairwise(&self) -> Option<&dyn Pairwise> {
        None
    }

    /// Joins the cells that can still affect one another. Every cell that a move could write,
    /// now or later, must be included. By default nothing is split, unless the game is pairwise.
    fn link(&self, position: &Position, links: &mut Links) {
        match self.pairwise() {
            Some(rule) => crate::OpenMoves::new(rule, position).link(links),
            None => links.join_all(position.board().cells()),
        }
    }

    /// The cells that a player picks to make `mv`. By default, those that it writes.
    fn picks(&self, _position: &Position, mv: &Move) -> Vec<CellId> {
        mv.cells().collect()
    }

    /// The notation for `mv`. By default: the cells that are picked, joined by `-`.
    fn move_name(&self, position: &Position, mv: &Move) -> String {
        Vec::from_iter(self.picks(position, mv).into_iter().map(|cell| position.board().name(cell)))
            .join("-")
    }

    /// All the moves of `player`, in a list short enough to go through. A game whose moves can far
    /// outnumber its cells gathers them here; by default each move is a run of its own.
    fn runs<'a>(&'a self, position: &'a Position, player: Player) -> Runs<'a> {
        let moves = self.moves(position, player);
        Box::new(moves.map(|mv| Run { name: self.move_name(position, &mv), moves: 1 }))
    }

    /// The legal move of `player` that `text` stands for.
    fn read_move(&self, position: &Position, player: Player, text: &str) -> Option<Move> {
        let mut moves = self.moves(position, player);
        moves.find(|mv| position.is_called(mv, text))
    }
}
