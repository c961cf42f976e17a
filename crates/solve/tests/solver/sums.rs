//! Sums of positions of different games, against minimax on the whole sum.

use std::collections::HashMap;

use pspace_rules::{Cell, Player, Position};
use pspace_solve::{Limits, Settings, Solver, SumMove};

use crate::random;

#[derive(Default)]
struct SumMinimax(HashMap<(Vec<Cell>, Player), Vec<SumMove>>);

impl SumMinimax {
    fn winning_moves(&mut self, sum: &[Position], player: Player) -> Vec<SumMove> {
        let key = (sum.iter().flat_map(Position::cells).copied().collect(), player);
        if let Some(moves) = self.0.get(&key) {
            return moves.clone();
        }
        let mut moves = Vec::new();
        for (term, position) in sum.iter().enumerate() {
            for mv in position.moves(player) {
                let mut next = sum.to_vec();
                next[term] = position.after(&mv);
                if self.winning_moves(&next, !player).is_empty() {
                    moves.push(SumMove { term, mv });
                }
            }
        }
        moves.sort();
        self.0.insert(key, moves.clone());
        moves
    }
}

#[test]
fn mixed_sums_have_the_plain_winning_moves() {
    let (solver, limits) = (Solver::new(Settings::default()), Limits::default());
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..random::cases(400) {
        let terms = rng.usize(2..=3);
        let mut term = |_| {
            let game = rng.choice(random::GAMES).unwrap();
            random::position(&mut rng, game, 12 / terms)
        };
        let sum: Vec<_> = (0..terms).map(&mut term).collect();
        let mut minimax = SumMinimax::default();
        for first in Player::BOTH {
            let expected = minimax.winning_moves(&sum, first);
            assert_eq!(solver.winning_moves(&sum, first, &limits).unwrap(), expected, "{sum:?}");
            let one = solver.winning_move(&sum, first, &limits).unwrap();
            assert!(one.map_or(expected.is_empty(), |mv| expected.contains(&mv)), "{sum:?}");
        }
    }
}
