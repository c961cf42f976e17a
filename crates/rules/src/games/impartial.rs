//! The impartial version of a game: either player may make either side's moves.

use std::any::Any;
use std::sync::Arc;

use crate::{
    BoardKind, Cell, CellId, Links, Move, Moves, Pairwise, Player, Position, Ruleset, Run, Runs,
    Setup,
};

/// A partisan game in which both players have all the moves.
pub struct Impartial {
    name: String,
    partisan: Arc<dyn Ruleset>,
}

impl Impartial {
    /// The impartial version of `game`, which is the game itself if it is impartial already.
    pub fn of(game: Arc<dyn Ruleset>) -> Arc<dyn Ruleset> {
        if game.is_impartial() {
            return game;
        }
        Arc::new(Impartial { name: format!("impartial-{}", game.name()), partisan: game })
    }

    /// The same position in the partisan game, if it is one of an impartial version.
    pub fn partisan(position: &Position) -> Option<Position> {
        let game: &dyn Any = &**position.game();
        Some(position.in_game(game.downcast_ref::<Impartial>()?.partisan.clone()))
    }

    fn as_partisan(&self, position: &Position) -> Position {
        position.in_game(self.partisan.clone())
    }
}

impl Ruleset for Impartial {
    fn name(&self) -> &str {
        &self.name
    }

    fn summary(&self) -> &str {
        "Make a move of either side"
    }

    fn board_kind(&self) -> BoardKind {
        self.partisan.board_kind()
    }

    fn allows(&self, content: Cell) -> bool {
        self.partisan.allows(content)
    }

    fn fault(&self, setup: &Setup) -> Option<String> {
        self.partisan.fault(setup)
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn always_ends(&self) -> bool {
        self.partisan.always_ends()
    }

    fn usual_first(&self, position: &Position) -> Option<Player> {
        self.partisan.usual_first(position)
    }

    fn moves<'a>(&'a self, position: &'a Position, _: Player) -> Moves<'a> {
        // In a rules file, both sides may have the same move.
        let mut seen = std::collections::HashSet::new();
        let moves = Player::BOTH.into_iter().flat_map(|side| self.partisan.moves(position, side));
        Box::new(moves.filter(move |mv| mv.recipe().is_none() || seen.insert(mv.clone())))
    }

    fn reads(&self, position: &Position, mv: &Move) -> Vec<CellId> {
        self.partisan.reads(position, mv)
    }

    fn pairwise(&self) -> Option<&dyn Pairwise> {
        self.partisan.pairwise()
    }

    fn link(&self, position: &Position, links: &mut Links) {
        self.partisan.link(&self.as_partisan(position), links);
    }

    fn picks(&self, position: &Position, mv: &Move) -> Vec<CellId> {
        self.partisan.picks(position, mv)
    }

    /// A move that paints a cell adds the colour: `b2=blue` or `b2=red`.
    fn move_name(&self, position: &Position, mv: &Move) -> String {
        mv.with_colour(self.partisan.move_name(position, mv))
    }

    fn runs<'a>(&'a self, position: &'a Position, _: Player) -> Runs<'a> {
        if crate::language::RulesGame::of(&*self.partisan).is_some() {
            return Box::new(
                self.moves(position, Player::Left)
                    .map(|mv| Run { name: self.move_name(position, &mv), moves: 1 }),
            );
        }
        Box::new(Player::BOTH.into_iter().flat_map(move |side| {
            let first = self.partisan.moves(position, side).next();
            self.partisan.runs(position, side).map(move |run| {
                let first = first.as_ref().expect("a run has a move");
                Run { name: first.with_colour(run.name), ..run }
            })
        }))
    }

    fn read_move(&self, position: &Position, _: Player, text: &str) -> Option<Move> {
        let coloured = text.rsplit_once('=').and_then(|(name, colour)| {
            self.partisan.read_move(&self.as_partisan(position), Player::from_word(colour)?, name)
        });
        coloured.or_else(|| {
            let read = |side| self.partisan.read_move(position, side, text);
            Player::BOTH.into_iter().find_map(read)
        })
    }
}
