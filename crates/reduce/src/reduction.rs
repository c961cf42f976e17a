//! What a reduction is.

use std::sync::Arc;

use pspace_rules::puzzles::Solution;
use pspace_rules::{
    Board, BoardError, IllegalPosition, MAX_CELLS, Move, Player, Position, Registry, Setup,
};
use pspace_solve::{Limits, Solver, Stopped};

use crate::gadget::GadgetError;
use crate::{Assembly, Strategy};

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

    /// The names of a line of moves from here.
    pub fn move_names(&self, line: &[Move]) -> Vec<String> {
        let mut position = self.position.clone();
        let name = |mv: &Move| {
            let name = position.move_name(mv);
            position.play(mv);
            name
        };
        line.iter().map(name).collect()
    }

    /// Who wins it.
    pub fn winner(&self, solver: &Solver, limits: &Limits) -> Result<Player, Stopped> {
        solver.winner(std::slice::from_ref(&self.position), self.first, limits)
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
    /// Put Fjords on a hex board.
    pub hex: bool,
    /// Use the paper's gadgets for Battle Sheep, with their taller stacks.
    pub paper_gadgets: bool,
}

impl Options {
    fn switches(&mut self) -> [(&'static str, &mut bool); 5] {
        [
            ("cnf", &mut self.cnf),
            ("planar", &mut self.planar),
            ("as-printed", &mut self.as_printed),
            ("hex", &mut self.hex),
            ("paper-gadgets", &mut self.paper_gadgets),
        ]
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

impl Refusal {
    /// Refuses a board before it is built, if it would be too large. `how` says how exact the size is.
    pub(crate) fn unless_within(how: &str, cells: usize) -> Result<(), Refusal> {
        let why = || {
            Refusal(format!(
                "the board would have {how}{cells} cells, and the limit is {MAX_CELLS}"
            ))
        };
        if cells <= MAX_CELLS { Ok(()) } else { Err(why()) }
    }
}

impl From<GadgetError> for Refusal {
    fn from(error: GadgetError) -> Refusal {
        Refusal(error.to_string())
    }
}

impl From<pspace_formats::ReadError> for Refusal {
    fn from(error: pspace_formats::ReadError) -> Refusal {
        Refusal(error.to_string())
    }
}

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

/// The line of play in the target that stands for a player's move in the source, if one does.
type Script = Box<dyn Fn(Player, &Move) -> Option<Vec<Move>> + Send + Sync>;

/// A player's move in any position of the target, given [advice](Strategy::advice) on the source.
/// It wins if the player wins the source, and has made every earlier move this way.
pub(crate) type Carry =
    Box<dyn Fn(&Position, Player, &mut Strategy) -> Result<Option<Move>, Stopped> + Send + Sync>;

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
    /// How a strategy for the source plays the target.
    pub carry: Option<Carry>,
    /// The gadgets that the board is made of.
    pub assembly: Option<Assembly>,
    /// Between puzzles: how their solutions correspond.
    pub solutions: Option<Box<dyn SolutionMap>>,
    /// The [origin](crate::Chain::origins) of each cell, unless the script tells it.
    pub origins: Option<Vec<Option<usize>>>,
}

/// A bijection between the solutions of a puzzle and those of its image.
pub trait SolutionMap: Send + Sync {
    /// The image's solution for one of the source.
    fn forward(&self, solution: &[u8]) -> Solution;

    /// The source's solution for one of the image.
    fn back(&self, solution: &[u8]) -> Solution;
}

impl Image {
    /// The image of a puzzle.
    pub(crate) fn of_puzzle(
        game: &str,
        board: Board,
        solutions: impl SolutionMap + 'static,
    ) -> Result<Image, Refusal> {
        let target = Instance::of(game, Setup::empty(board), Player::Left)?;
        Ok(Image { solutions: Some(Box::new(solutions)), ..Image::move_for_move(target) })
    }

    /// The image in which each move stands for itself.
    pub fn move_for_move(target: Instance) -> Image {
        Image {
            target,
            is_swapped: false,
            opening: Vec::new(),
            script: Box::new(|_, mv| Some(vec![mv.clone()])),
            carry: None,
            assembly: None,
            solutions: None,
            origins: None,
        }
    }
}

pub(crate) type Construction =
    Arc<dyn Fn(&Instance, Options) -> Result<Image, Refusal> + Send + Sync>;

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
