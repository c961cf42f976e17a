//! Sums of positions of different games and of values, against minimax on the whole sum.

use std::collections::HashMap;
use std::sync::Arc;

use pspace_rules::games::ValueGame;
use pspace_rules::{Cell, Player, Position};
use pspace_solve::{Limits, Settings, Solver, SumMove};
use pspace_values::{Calculator, Expression, Store};

use crate::random;

#[derive(Default)]
struct SumMinimax {
    known: HashMap<(Vec<Cell>, Player), Vec<SumMove>>,
    misere: bool,
}

impl SumMinimax {
    fn winning_moves(&mut self, sum: &[Position], player: Player) -> Vec<SumMove> {
        let key = (sum.iter().flat_map(Position::cells).copied().collect(), player);
        if let Some(moves) = self.known.get(&key) {
            return moves.clone();
        }
        let mut moves = Vec::new();
        for (term, position) in sum.iter().enumerate() {
            for mv in position.moves(player) {
                let mut next = sum.to_vec();
                next[term] = position.after(&mv);
                let is_stuck = next.iter().all(|term| term.moves(!player).next().is_none());
                if self.winning_moves(&next, !player).is_empty() && !(self.misere && is_stuck) {
                    moves.push(SumMove { term, mv });
                }
            }
        }
        moves.sort();
        self.known.insert(key, moves.clone());
        moves
    }
}

#[test]
fn mixed_sums_have_the_plain_winning_moves() {
    check_sums(false);
}

#[test]
fn so_do_misere_sums() {
    check_sums(true);
}

fn check_sums(misere: bool) {
    let (solver, limits) =
        (Solver::new(Settings { misere, ..Settings::default() }), Limits::default());
    let mut rng = fastrand::Rng::with_seed(2);
    let mut calculator = Calculator::new(Arc::new(Store::new(1 << 20)), 1 << 20);
    for _ in 0..random::cases(400) {
        let terms = rng.usize(2..=3);
        let mut term = |_| {
            if !misere && rng.u8(..4) == 0 {
                let texts = ["1/2", "-1", "^*", "*3", "{1|0}", "{0||-1|-2}", "Tiny(1)", "0", "vv"];
                let expression = Expression::read(rng.choice(texts).unwrap()).unwrap();
                let value = expression.evaluate(&mut calculator, &[]).unwrap().terms[0];
                return ValueGame::position(calculator.store().clone(), value);
            }
            let game = rng.choice(random::GAMES).unwrap();
            random::position(&mut rng, game, 12 / terms)
        };
        let sum: Vec<_> = (0..terms).map(&mut term).collect();
        let mut minimax = SumMinimax { misere, ..SumMinimax::default() };
        for first in Player::BOTH {
            let expected = minimax.winning_moves(&sum, first);
            assert_eq!(solver.winning_moves(&sum, first, &limits).unwrap(), expected, "{sum:?}");
            let one = solver.decide(&sum, first, &limits).unwrap().winning_move;
            assert!(one.map_or(expected.is_empty(), |mv| expected.contains(&mv)), "{sum:?}");
        }
    }
}
