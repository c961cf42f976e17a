//! The method against plain minimax, on boards far smaller than it is meant for.

use fastrand::Rng;
use pspace_rules::{Board, Minimax, Registry, Setup};

use super::*;
use crate::Settings;

/// A board on which one player has most of the moves.
fn lopsided(rng: &mut Rng, game: &str) -> Option<Position> {
    let (major, is_sheep) = (Player::of_truth(rng.bool()), game == "sheep");
    let pairs = (0..13).flat_map(|a| (0..a).map(move |b| (a, b)));
    let board = match game {
        "sheep" => Board::rhombus(4, 5),
        "domineering" => Board::square(4, 5),
        _ => Board::graph(13, Vec::from_iter(pairs.filter(|_| rng.u8(..5) == 0))),
    };
    let mut setup = Setup::empty(board.ok()?);
    for cell in &mut setup.cells {
        *cell = match (game, rng.u8(..20)) {
            (_, 0..=6) => Cell::Free,
            (_, 7..=10) if is_sheep => Cell::Stack(major, 2 + u64::from(rng.u8(..5) == 0)),
            (_, 11..=13) if is_sheep => Cell::Stack(!major, 2 + 3 * u64::from(rng.u8(..9) == 0)),
            ("sheep", _) | ("domineering", 14..) => Cell::Blocked,
            ("domineering", _) | ("nogo", 7..=9) => Cell::Free,
            ("nogo", _) => Cell::Stone(Player::of_truth(rng.bool())),
            (_, 7..=15) => Cell::Tinted(major),
            _ => Cell::Tinted(!major),
        };
    }
    Position::new(Registry::built_in().find(game)?, setup).ok()
}

#[test]
fn its_proofs_agree_with_minimax() {
    let (solver, limits) = (Solver::new(Settings::default()), Limits::default());
    for (game, tries) in
        [("col", 400), ("snort", 400), ("domineering", 400), ("sheep", 4000), ("nogo", 30_000)]
    {
        let (mut rng, mut openings, mut wins) = (Rng::with_seed(1), 0, [0; 2]);
        for position in (0..tries).filter_map(|_| lopsided(&mut rng, game)) {
            let mut minimax = Minimax::default();
            for first in Player::BOTH {
                let Ok(proof) = attempt(&solver, &position, 0, first, &limits, |_| true) else {
                    continue;
                };
                assert_eq!(
                    proof.winner == first,
                    minimax.wins(&position, first),
                    "{first}: {position:?}"
                );
                wins[usize::from(proof.winner == first)] += 1;
                openings += usize::from(proof.opening.is_some());
                let found = proof
                    .answer(
                        &solver,
                        std::slice::from_ref(&position),
                        first,
                        Wanted::OneMove,
                        &limits,
                    )
                    .unwrap();
                let is_winning =
                    |moves: Vec<SumMove>| !minimax.wins(&position.after(&moves[0].mv), !first);
                assert!(found.is_none_or(is_winning), "{first}: {position:?}");
            }
        }
        assert!(
            openings > 10 && wins.iter().all(|&count| count > 20),
            "{game}: {openings}, {wins:?}"
        );
    }
}
