//! What a reduction is.

use std::sync::Arc;

use pspace_rules::{BoardError, IllegalPosition, Move, Player, Position, Registry, Setup};

/// A position, and who is to move.
#[derive(Clone, Debug)]
pub struct Instance {
    /// The position.
    pub position: Position,
    /// Who is to move.
    pub first: Player,
}

impl Instance {
    /// `first` moves, unless the position itself says who does.
    pub fn new(position: Position, first: Player) -> Instance {
        Instance { first: position.mover(first), position }
    }

    /// The instance after a legal move.
    #[must_use]
    pub fn after(&self, mv: &Move) -> Instance {
        Instance::new(self.position.after(mv), !self.first)
    }

    pub(crate) fn of(game: &str, setup: Setup, first: Player) -> Result<Instance, Refusal> {
        let game = Registry::built_in().find(game).expect("reductions lead to built-in games");
        Ok(Instance::new(Position::new(game, setup)?, first))
    }
}

/// Variants of the constructions. A reduction ignores those that it does not have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Keep a formula in CNF, with clauses no wider than before.
    pub cnf: bool,
    /// Make a circuit planar, with crossovers.
    pub planar: bool,
    /// Follow the paper to the letter, errors included.
    pub as_printed: bool,
}

impl Options {
    fn switches(&mut self) -> [(&'static str, &mut bool); 3] {
        [("cnf", &mut self.cnf), ("planar", &mut self.planar), ("as-printed", &mut self.as_printed)]
    }

    /// The names of those that are on.
    pub fn names(mut self) -> Vec<&'static str> {
        self.switches().into_iter().filter_map(|(name, is_on)| is_on.then_some(name)).collect()
    }

    /// The options with these names, if they all are known.
    pub fn from_names(names: &[String]) -> Option<Options> {
        let mut options = Options::default();
        for name in names {
            *options.switches().into_iter().find(|(known, _)| known == name)?.1 = true;
        }
        Some(options)
    }
}

/// Why a reduction does not take an instance.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl From<BoardError> for Refusal {
    fn from(error: BoardError) -> Refusal {
        Refusal(format!("the result would be too large: {error}"))
    }
}

impl From<IllegalPosition> for Refusal {
    fn from(error: IllegalPosition) -> Refusal {
        Refusal(error.to_string())
    }
}

/// The line of play in the target that stands for a player's move in the source.
type Script = Box<dyn Fn(Player, &Move) -> Vec<Move> + Send + Sync>;

/// What a reduction makes of an instance.
///
/// The winners agree at the start, after the opening, and after the lines of any moves. If a move
/// of a line is illegal, the game is over or its player has lost, and so it is in the source.
pub struct Image {
    /// The instance of the other game.
    pub target: Instance,
    /// Whether the source's Left plays as Right there.
    pub is_swapped: bool,
    /// The moves that come before the line of the source's first move.
    pub opening: Vec<Move>,
    /// The line for each move.
    pub script: Script,
}

impl Image {
    /// The image in which each move stands for itself.
    pub fn move_for_move(target: Instance) -> Image {
        Image {
            target,
            is_swapped: false,
            opening: Vec::new(),
            script: Box::new(|_, mv| vec![mv.clone()]),
        }
    }
}

type Construction = Arc<dyn Fn(&Instance, Options) -> Result<Image, Refusal> + Send + Sync>;

/// A reduction from one game to another.
#[derive(Clone)]
pub struct Reduction {
    /// The source game's name.
    pub from: String,
    /// The target game's name.
    pub to: String,
    /// Where the construction comes from.
    pub credit: String,
    /// The names of the [`Options`] that it has.
    pub options: &'static [&'static str],
    /// The construction.
    pub apply: Construction,
}
