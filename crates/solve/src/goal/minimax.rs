//! The engine for any game at all: it asks the plain rules, and whatever bounds it is given.

use pspace_rules::{Move, Player, Position};

use super::Engine;
use crate::Stopped;
use crate::key::Key;
use crate::meter::{Meter, Metered, Winners};

/// What can be told about a position without playing it out.
pub trait Bounds {
    fn winner(&mut self, position: &Position) -> Result<Option<Player>, Stopped> {
        Ok(position.game().foregone_winner(position))
    }

    /// Puts the most promising moves first.
    fn order(&mut self, _position: &Position, _moves: &mut [Move]) {}
}

impl Bounds for () {}

pub struct Minimax<T> {
    meter: Meter,
    bounds: T,
    known: Winners,
}

impl<T> Metered for Minimax<T> {
    fn meter(&mut self) -> &mut Meter {
        &mut self.meter
    }
}

fn key(position: &Position, mover: Player) -> Key {
    Key::default().with(mover as u64).with_cells(position.cells()).sealed()
}

impl<T: Bounds> Minimax<T> {
    pub fn new(meter: Meter, bounds: T) -> Minimax<T> {
        Minimax { known: Winners::new(&meter), meter, bounds }
    }

    fn at_a_glance(
        &mut self,
        position: &Position,
        mover: Player,
    ) -> Result<Option<Player>, Stopped> {
        // The rules may take any time over one position, so the limits are looked at often.
        self.meter.step(256 + position.cells().len())?;
        let key = key(position, mover);
        if let Some(winner) = self.known.get(key) {
            return Ok(Some(winner));
        }
        Ok(self.bounds.winner(position)?.inspect(|&winner| self.known.put(key, winner, 0)))
    }

    fn search(&mut self, position: &Position, mover: Player) -> Result<Player, Stopped> {
        let (moves, start) = (self.moves(position, mover), self.meter.nodes);
        let bytes = size_of_val(position.cells()) + 2 * size_of_val(moves.as_slice());
        let winner = self.descend(bytes, |engine| {
            let mut doubtful = Vec::new();
            for mv in &moves {
                let next = position.after(mv);
                match engine.at_a_glance(&next, next.mover(!mover))? {
                    Some(winner) if winner == mover => return Ok(mover),
                    Some(_) => {}
                    None => doubtful.push(mv),
                }
            }
            for next in doubtful.into_iter().map(|mv| position.after(mv)) {
                if engine.search(&next, next.mover(!mover))? == mover {
                    return Ok(mover);
                }
            }
            Ok(if moves.is_empty() {
                position.game().winner_at_end(position, mover)
            } else {
                !mover
            })
        })?;
        self.known.put(key(position, mover), winner, self.meter.nodes - start);
        Ok(winner)
    }
}

impl<T: Bounds> Engine for Minimax<T> {
    fn winner(&mut self, position: &Position, mover: Player) -> Result<Player, Stopped> {
        self.at_a_glance(position, mover)?.map_or_else(|| self.search(position, mover), Ok)
    }

    fn moves(&mut self, position: &Position, mover: Player) -> Vec<Move> {
        let mut moves: Vec<_> = position.moves(mover).collect();
        self.bounds.order(position, &mut moves);
        moves
    }
}
