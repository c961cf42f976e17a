//! The by-player-local rulesets. Nobody has a choice, so the game is played out in linear time.

use pspace_rules::games::FormulaGame;
use pspace_rules::logic::{Evaluation, Literal};
use pspace_rules::{Cell, Player, Position};

use super::Engine;
use crate::Stopped;

pub struct Forced;

impl Engine for Forced {
    fn winner(&mut self, position: &Position, mut mover: Player) -> Result<Player, Stopped> {
        let (game, formula) = FormulaGame::of(position).expect("it was made for a formula");
        let mut evaluation = Evaluation::new(formula, position.cells());
        for variable in position.board().cells().filter(|&one| position.cells()[one] == Cell::Free)
        {
            evaluation.set(Literal::new(variable, mover == Player::Left));
            if game.has_same_goal && evaluation.value() == Some(false) {
                break;
            }
            mover = !mover;
        }
        Ok(if game.has_same_goal {
            !mover
        } else {
            Player::of_truth(evaluation.value() == Some(true))
        })
    }

    fn remembers(&self) -> bool {
        false
    }
}
