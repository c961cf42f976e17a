//! QBF. Two engines take turns on each component of the simplified formula: a search in the order
//! of the prefix, which suits many thin blocks, and clausal abstraction, which suits few wide ones.

mod abstraction;
mod learnt;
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
use crate::meter::Meter;
use crate::{Pruning, Settings, Stopped};

/// About how many bytes the engines take for each literal.
const LITERAL_BYTES: usize = 64;
/// The shares of time for the search and the abstraction, with thin blocks and with wide.
const SHARES: [[u32; 2]; 2] = [[15, 1], [2, 14]];

pub struct Qbf {
    pub meter: Meter,
    pub settings: Settings,
}

impl Qbf {
    fn is_true(&mut self, matrix: &Matrix) -> Result<bool, Stopped> {
        let [searches, abstracts] =
            [Pruning::Backjumping, Pruning::Abstraction].map(|one| self.settings.prunings.has(one));
        let is_wide = matrix.blocks().count() * 3 <= matrix.variables();
        let (mut search, mut abstraction) = (Search::new(matrix), Abstraction::new(matrix));
        for round in 0u64.. {
            let until = |engine: usize| {
                Instant::now()
                    + Duration::from_micros(50 << round.min(7))
                        * SHARES[usize::from(is_wide)][engine]
            };
            let mut found = None;
            if searches || !abstracts {
                found = search.run(&mut self.meter, until(0))?;
            }
            // Making the SAT solvers for many blocks is not worth it for an easy formula.
            if found.is_none() && abstracts && (round > 3 || is_wide || !searches) {
                found = abstraction.run(&mut self.meter, until(1))?;
            }
            if let Some(is_true) = found {
                return Ok(is_true);
            }
        }
        unreachable!("the rounds go on until there is an answer")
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
