//! Who wins, by the definition and nothing else.

use std::collections::HashMap;

use crate::{Cell, Move, Player, Position};

/// Plain memoised minimax, for small positions: the reference that fast solvers are tested
/// against. One instance serves positions of one game on one board.
#[derive(Default)]
pub struct Minimax {
    known: HashMap<(Vec<Cell>, Player), bool>,
    is_misere: bool,
}

impl Minimax {
    /// For play in which a player with no move wins.
    pub fn misere() -> Minimax {
        Minimax { is_misere: true, ..Minimax::default() }
    }
    /// Whether `player` wins `position` when moving first.
    pub fn wins(&mut self, position: &Position, player: Player) -> bool {
        let key = (position.cells().to_vec(), player);
        if let Some(&wins) = self.known.get(&key) {
            return wins;
        }
        let wins = match position.moves(player).next() {
            None => self.is_misere || position.game().winner_at_end(position, player) == player,
            Some(_) => position.moves(player).any(|mv| self.wins_with(position, player, &mv)),
        };
        self.known.insert(key, wins);
        wins
    }

    /// Every move with which `player` wins `position`, in the ruleset's order.
    pub fn winning_moves(&mut self, position: &Position, player: Player) -> Vec<Move> {
        let moves = position.moves(player);
        moves.filter(|mv| self.wins_with(position, player, mv)).collect()
    }

    fn wins_with(&mut self, position: &Position, player: Player, mv: &Move) -> bool {
        let next = position.after(mv);
        let mover = next.mover(!player);
        self.wins(&next, mover) == (mover == player)
    }
}
