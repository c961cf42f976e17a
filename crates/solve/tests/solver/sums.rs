//! Sums of positions of different games and of values, against minimax on the whole sum.

use std::collections::HashMap;
use std::sync::Arc;

use pspace_rules::games::ValueGame;
use pspace_rules::{Cell, Player, Position};
use pspace_solve::{Limits, Settings, Solver, SumMove};
use pspace_values::{Calculator, Expression, Store};

use fastrand::Rng;

use crate::random::{self, cases, position};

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

#[test]
fn many_small_parts_have_the_winners_and_moves_of_their_total_value() {
    let (mut rng, limits) = (Rng::with_seed(9), Limits::default());
    let solver = Solver::new(Settings::default());
    for _ in 0..cases(150) {
        let game = rng.choice(["snort", "snort", "domineering", "fjords"]).unwrap();
        let mut sum = Vec::from_iter((0..rng.usize(14..24)).map(|_| position(&mut rng, game, 4)));
        let stops = |sum: &[Position]| {
            let outcome = |own: &mut pspace_values::Calculator, values: &[_]| {
                let total = own.total(values)?;
                Ok(pspace_rules::Outcome::from_stops(own.store().stops(total)))
            };
            solver.with_values(sum, &limits, outcome).unwrap()
        };
        let [left, right] = Player::BOTH.map(|first| solver.decide(&sum, first, &limits).unwrap());
        assert_eq!(
            pspace_rules::Outcome::from_winners(left.winner, right.winner),
            stops(&sum),
            "{sum:?}"
        );
        if let Some((winner, found)) = [left, right]
            .into_iter()
            .rev()
            .skip(rng.usize(..2))
            .find_map(|one| Some((one.winner, one.winning_move?)))
        {
            sum[found.term].play(&found.mv);
            let won =
                [pspace_rules::Outcome::P, pspace_rules::Outcome::from_winners(winner, winner)];
            assert!(won.contains(&stops(&sum)), "{sum:?}");
        }
    }
}

#[test]
fn hundreds_of_hot_parts_are_settled_by_their_means() {
    let (mut rng, solver) = (Rng::with_seed(10), Solver::new(Settings::default()));
    let mut sum = Vec::from_iter((0..300).map(|_| position(&mut rng, "snort", 5)));
    let mean = |own: &mut pspace_values::Calculator, values: &[_]| {
        values
            .iter()
            .map(|&value| Ok(own.thermograph(value)?.mean().approximate()))
            .sum::<Result<f64, _>>()
    };
    let lead = solver.with_values(&sum, &Limits::default(), mean).unwrap();
    sum.push(ValueGame::position(pspace_values::Store::new(0).into(), (6 - lead as i32).into()));
    for first in Player::BOTH {
        assert_eq!(solver.winner(&sum, first, &Limits::default()), Ok(Player::Left));
    }
}
