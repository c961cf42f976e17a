//! Unchecked setups, and positions that their game has accepted.

use std::fmt;
use std::sync::Arc;

use crate::games::Impartial;
use crate::{Board, BoardKind, Cell, CellId, Layout, Links, Move, Moves, Player, Ruleset, Runs};

/// A board and the contents of its cells, not yet checked against any game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The board.
    pub board: Board,
    /// One entry for each of its cells.
    pub cells: Vec<Cell>,
}

impl Setup {
    /// The board with every cell free.
    pub fn empty(board: Board) -> Setup {
        let cells = vec![Cell::Free; board.cells().len()];
        Setup { board, cells }
    }
}

/// Why a setup is not a position of a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct IllegalPosition(String);

/// A text that is not a legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a legal move for {player}")]
pub struct IllegalMove {
    /// Who was to move.
    pub player: Player,
    /// What was given.
    pub text: String,
}

/// A legal position of a game. It does not say whose turn it is.
#[derive(Clone)]
pub struct Position {
    game: Arc<dyn Ruleset>,
    board: Arc<Board>,
    cells: Vec<Cell>,
}

impl Position {
    /// Checks `setup` against the rules of `game`.
    pub fn new(game: Arc<dyn Ruleset>, setup: Setup) -> Result<Position, IllegalPosition> {
        match general_fault(&*game, &setup).or_else(|| game.fault(&setup)) {
            Some(fault) => Err(IllegalPosition(fault)),
            None => Ok(Position { game, board: Arc::new(setup.board), cells: setup.cells }),
        }
    }

    /// Who moves, if it would be `player`'s turn by alternation.
    pub fn mover(&self, player: Player) -> Player {
        self.game.turn(self).unwrap_or(player)
    }

    /// The same board and cells, as a position of another game.
    pub fn as_position_of(&self, game: Arc<dyn Ruleset>) -> Result<Position, IllegalPosition> {
        Position::new(game, Setup { board: (*self.board).clone(), cells: self.cells.clone() })
    }

    /// The same game and board, with other contents.
    pub fn with_cells(&self, cells: Vec<Cell>) -> Result<Position, IllegalPosition> {
        Position::new(self.game.clone(), Setup { board: (*self.board).clone(), cells })
    }

    /// The puzzle with its tiles turned as a solution says. Any other position is left as it is.
    #[must_use]
    pub fn turned(&self, turns: &[u8]) -> Position {
        let board = self
            .board
            .tiles()
            .map(|tiles| Board::of_tiles(tiles.turned(turns)).expect("it is as large as before"));
        Position { board: board.map_or_else(|| self.board.clone(), Arc::new), ..self.clone() }
    }

    /// The same position in the impartial version of its game.
    #[must_use]
    pub fn impartial(&self) -> Position {
        self.in_game(Impartial::of(self.game.clone()))
    }

    /// The same position in a game that accepts the same setups.
    pub(crate) fn in_game(&self, game: Arc<dyn Ruleset>) -> Position {
        Position { game, ..self.clone() }
    }

    /// The game being played.
    pub fn game(&self) -> &Arc<dyn Ruleset> {
        &self.game
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The contents of the cells.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Every legal move of `player`, in a fixed order.
    pub fn moves(&self, player: Player) -> Moves<'_> {
        self.game.moves(self, player)
    }

    /// The legal move of `player` that makes the same writes as `mv`, in any order.
    pub fn legal(&self, player: Player, mv: &Move) -> Option<Move> {
        self.moves(player).find(|own| own.has_same_writes(mv))
    }

    /// The same moves by name, with those that differ only in a number gathered together.
    pub fn runs(&self, player: Player) -> Runs<'_> {
        self.game.runs(self, player)
    }

    /// The position after `mv`, which must be one of this position's moves.
    pub fn after(&self, mv: &Move) -> Position {
        let mut next = self.clone();
        mv.apply(&mut next.cells);
        next
    }

    /// Makes `mv`, which must be one of this position's moves.
    pub fn play(&mut self, mv: &Move) {
        mv.apply(&mut self.cells);
    }

    /// The notation for `mv`, one of this position's moves.
    pub fn move_name(&self, mv: &Move) -> String {
        self.game.move_name(self, mv)
    }

    /// Whether `text` is the notation for `mv`. Letter case matters only in a graph, whose vertex
    /// names may differ by case alone.
    pub(crate) fn is_called(&self, mv: &Move, text: &str) -> bool {
        match self.board.layout() {
            Layout::Graph { .. } => self.move_name(mv) == text,
            _ => self.move_name(mv).eq_ignore_ascii_case(text),
        }
    }

    /// The legal move of `player` that `text` stands for.
    pub fn read_move(&self, player: Player, text: &str) -> Result<Move, IllegalMove> {
        let found = self.game.read_move(self, player, text.trim());
        found.ok_or_else(|| IllegalMove { player, text: text.to_owned() })
    }

    /// The position's components: disjoint sets of cells such that every move, now or later,
    /// writes inside one of them and leaves the play in the others unchanged. Each is sorted, and
    /// they come in the order of their first cells.
    pub fn regions(&self) -> Vec<Vec<CellId>> {
        let mut links = Links::new(self.cells.len());
        self.game.link(self, &mut links);
        links.into_regions()
    }
}

fn general_fault(game: &dyn Ruleset, Setup { board, cells }: &Setup) -> Option<String> {
    let (name, kind) = (game.name(), game.board_kind());
    if !kind.admits(board.layout()) {
        return Some(format!("{name} is played on {}", kind.description()));
    }
    if board.is_directed() && kind != BoardKind::Digraph {
        return Some(format!("the graph is directed, and {name} is not played on such graphs"));
    }
    if cells.len() != board.cells().len() {
        let (has, given) = (board.cells().len(), cells.len());
        return Some(format!("the board has {has} cells, but {given} are given"));
    }
    let is_allowed =
        |&content| matches!(content, Cell::Free | Cell::Blocked) || game.allows(content);
    let cell = cells.iter().position(|content| !is_allowed(content))?;
    let (place, content) = (board.name(cell), cells[cell].kind());
    Some(format!("vertex {place} is {content}, which {name} does not allow"))
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Position")
            .field("game", &self.game.name())
            .field("layout", self.board.layout())
            .field("edges", &self.board.edges().collect::<Vec<_>>())
            .field("cells", &self.cells)
            .finish()
    }
}
