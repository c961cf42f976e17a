//! QBF. Two engines take turns on each component of the simplified formula: a search in the order
//! of the prefix, which suits many thin blocks, and clausal abstraction, which suits few wide ones.

mod abstraction;
mod matrix;
mod search;
mod trail;
mod walker;

use std::time::{Duration, Instant};

use pspace_rules::games::FormulaGame;
use pspace_rules::{Move, Player, Position};

use self::abstraction::Abstraction;
use self::matrix::Matrix;
use self::search::Search;
use super::Engine;
use super::memory::Meter;
use crate::{Pruning, Settings, Stopped};

/// About how many bytes the engines take for each literal.
const LITERAL_BYTES: usize = 64;
/// The engine that suits the prefix gets this many times the other's time.
const FAVOUR: u32 = 8;

pub struct Qbf {
    pub meter: Meter,
    pub settings: Settings,
}

impl Qbf {
    fn is_true(&mut self, matrix: &Matrix) -> Result<bool, Stopped> {
        let [searches, abstracts] =
            [Pruning::Backjumping, Pruning::Abstraction].map(|one| self.settings.prunings.has(one));
        let is_thin = matrix.blocks().count() * 3 > matrix.variables();
        let (mut search, mut abstraction) = (Search::new(matrix), Abstraction::new(matrix));
        let mut slice = Duration::from_micros(200);
        loop {
            for is_search in [is_thin, !is_thin] {
                let until = Instant::now() + slice * if is_search == is_thin { FAVOUR } else { 1 };
                let found = match is_search {
                    true if searches || !abstracts => search.run(&mut self.meter, until)?,
                    false if abstracts => abstraction.run(&mut self.meter, until)?,
                    _ => None,
                };
                if let Some(is_true) = found {
                    return Ok(is_true);
                }
            }
            slice = (slice * 2).min(Duration::from_millis(100));
        }
    }
}

impl Engine for Qbf {
    fn winner(&mut self, position: &Position, mover: Player) -> Result<Player, Stopped> {
        let (_, formula) = FormulaGame::of(position).expect("it was made for a formula");
        if formula.gates.operand_count() * LITERAL_BYTES > self.meter.memory {
            return Err(Stopped::Memory);
        }
        let Some(components) = Matrix::new(formula, position.cells(), mover).simplified() else {
            return Ok(Player::Right);
        };
        for component in &components {
            if !self.is_true(component)? {
                return Ok(Player::Right);
            }
        }
        Ok(Player::Left)
    }

    /// True first tries the value that satisfies more, and False the other.
    fn moves(&mut self, position: &Position, mover: Player) -> Vec<Move> {
        let (_, formula) = FormulaGame::of(position).expect("it was made for a formula");
        let mut moves: Vec<_> = position.moves(mover).collect();
        moves.sort_by_cached_key(|mv| {
            let operands = formula.gates.iter().flat_map(|(_, operands)| operands);
            -mover.sign() * operands.filter(|&&one| one == FormulaGame::literal(mv)).count() as i64
        });
        moves
    }

    fn remembers(&self) -> bool {
        false
    }
}
