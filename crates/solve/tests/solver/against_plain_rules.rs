//! Every kernel and pruning, against plain minimax on random positions.

use pspace_rules::{Minimax, Player, Position};
use pspace_solve::{Limits, Pruning, Prunings, Settings, Solver};

use crate::random;

fn solver(prunings: Prunings) -> Solver {
    Solver::new(Settings { prunings, ..Settings::default() })
}

/// All prunings, all but one, and none but the kernels and the table.
fn selections() -> Vec<Prunings> {
    let all = Prunings::default();
    let extras =
        Pruning::ALL.into_iter().filter(|p| ![Pruning::Kernels, Pruning::Table].contains(p));
    let mut selections = vec![
        all,
        extras.fold(all, Prunings::without),
        all.without(Pruning::Values).without(Pruning::Solo),
    ];
    selections.extend(Pruning::ALL.map(|pruning| all.without(pruning)));
    selections
}

fn check(position: &Position, solvers: &[Solver]) {
    let (sum, limits) = (std::slice::from_ref(position), Limits::default());
    let mut minimax = Minimax::default();
    for first in Player::BOTH {
        let mut expected = minimax.winning_moves(position, first);
        expected.sort();
        for (number, solver) in solvers.iter().enumerate() {
            let context = format!("solver {number}, {first} first, {position:?}");
            let one = solver.winning_move(sum, first, &limits).unwrap();
            assert!(
                one.map_or(expected.is_empty(), |found| expected.contains(&found.mv)),
                "{context}"
            );
            let all = solver.winning_moves(sum, first, &limits).unwrap();
            assert_eq!(
                Vec::from_iter(all.into_iter().map(|found| found.mv)),
                expected,
                "{context}"
            );
        }
    }
}

fn check_game(game: &str, most_cells: usize) {
    // The solvers are reused, so that what they remember of one board is tested on the next.
    let solvers: Vec<_> = selections().into_iter().map(solver).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..random::cases(200) {
        check(&random::position(&mut rng, game, most_cells), &solvers);
    }
}

macro_rules! games {
    ($($test:ident: $game:literal on $cells:literal,)*) => {
        $(#[test]
        fn $test() {
            check_game($game, $cells);
        })*
    };
}

games! {
    col: "col" on 11,
    snort: "snort" on 11,
    two_colouring: "two-colouring" on 10,
    nogo: "nogo" on 11,
    fjords: "fjords" on 13,
    node_kayles: "node-kayles" on 20,
    arc_kayles: "arc-kayles" on 13,
    domineering: "domineering" on 20,
    sheep: "sheep" on 11,
}
