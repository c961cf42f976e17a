//! Boards too large for minimax: published results, and agreement between settings.

use std::time::{Duration, Instant};

use pspace_rules::Player::{Left, Right};
use pspace_rules::{Board, Cell, Position, Registry, Setup};
use pspace_solve::{Limits, Pruning, Prunings, Settings, Solver, Stopped};

use crate::random;

fn position(game: &str, setup: Setup) -> [Position; 1] {
    [Position::new(Registry::built_in().find(game).unwrap(), setup).unwrap()]
}

fn grid(game: &str, rows: usize, columns: usize) -> [Position; 1] {
    position(game, Setup::empty(Board::square(rows, columns).unwrap()))
}

/// `N` or `P` for each width, in a game that treats the players alike.
fn outcomes(game: &str, rows: usize, widths: impl Iterator<Item = usize>) -> String {
    let solver = Solver::new(Settings::default());
    let winner = |columns| solver.winner(&grid(game, rows, columns), Left, &Limits::default());
    widths.map(|columns| if winner(columns) == Ok(Left) { 'N' } else { 'P' }).collect()
}

#[test]
fn nogo_matches_the_results_of_mcgs() {
    assert_eq!(outcomes("nogo", 1, 1..=20), "PNNPNNNNNNNNNNNNNNNN");
    assert_eq!(outcomes("nogo", 2, 2..=9), "NPPNNNNP");
    assert_eq!(outcomes("nogo", 3, 3..=6), "NPNN");
    assert_eq!(outcomes("nogo", 4, 4..=4), "P");
}

#[test]
fn col_and_snort_follow_the_known_patterns() {
    assert_eq!(outcomes("col", 3, 2..=9), "PPPPPPPP");
    assert_eq!(outcomes("col", 5, 4..=6), "PPP");
    assert_eq!(outcomes("snort", 20, 19..=22), "NPNP");
}

/// Node Kayles on a path is Dawson's chess, whose zeros recur with period 34.
#[test]
fn wide_boards_match_dawsons_chess() {
    let expected = |n: usize| if [4, 8, 20, 24, 28].contains(&(n % 34)) { 'P' } else { 'N' };
    for widths in [60..=76, 126..=130] {
        assert_eq!(
            outcomes("node-kayles", 1, widths.clone()),
            String::from_iter(widths.map(expected))
        );
    }
}

#[test]
fn threads_memory_and_prunings_change_no_answer() {
    let without = |prunings: &[Pruning]| Settings {
        prunings: prunings.iter().copied().fold(Prunings::default(), Prunings::without),
        ..Settings::default()
    };
    let solvers = [
        Settings::default(),
        Settings { threads: 3, ..Settings::default() },
        Settings { memory: 4 << 20, ..Settings::default() },
        without(&[Pruning::Bounds, Pruning::Symmetry, Pruning::Mirror, Pruning::Ranges]),
        without(&[Pruning::Values, Pruning::Solo, Pruning::Domination]),
    ]
    .map(Solver::new);
    let mut rng = fastrand::Rng::with_seed(3);
    for (game, cells) in random::GAMES.into_iter().zip([21, 21, 16, 16, 24, 36, 20, 36, 15]) {
        for _ in 0..random::cases(8) {
            let sum = [random::position(&mut rng, game, cells)];
            let moves = |solver: &Solver| solver.winning_moves(&sum, Left, &Limits::default());
            let expected = moves(&solvers[0]).unwrap();
            for solver in &solvers[1..] {
                assert_eq!(moves(solver).as_ref(), Ok(&expected), "{sum:?}");
            }
        }
    }
}

#[test]
fn a_long_game_needs_no_deep_call_stack() {
    let mut setup = Setup::empty(Board::square(1, 3000).unwrap());
    setup.cells[0] = Cell::Stone(Left);
    setup.cells[2999] = Cell::Stone(Right);
    let prunings = Prunings::default().without(Pruning::Bounds);
    let solver = Solver::new(Settings { prunings, ..Settings::default() });
    let small_stack = std::thread::Builder::new().stack_size(256 << 10);
    let solve = move || solver.winner(&position("fjords", setup), Left, &Limits::default());
    assert_eq!(small_stack.spawn(solve).unwrap().join().unwrap(), Ok(Right));
}

#[test]
fn limits_give_no_answer() {
    let (hard, solver) =
        (grid("nogo", 9, 9), Solver::new(Settings { threads: 2, ..Settings::default() }));
    let soon =
        Limits { deadline: Some(Instant::now() + Duration::from_millis(50)), ..Limits::default() };
    assert_eq!(solver.winner(&hard, Left, &soon), Err(Stopped::Time));
    let limits = Limits::default();
    std::thread::scope(|scope| {
        let search = scope.spawn(|| solver.winner(&hard, Left, &limits));
        while limits.monitor.nodes() == 0 {
            std::thread::yield_now();
        }
        limits.monitor.cancel();
        assert_eq!(search.join().unwrap(), Err(Stopped::Cancelled));
    });
    let cramped = Solver::new(Settings { memory: 1 << 20, ..Settings::default() });
    assert_eq!(
        cramped.winner(&grid("nogo", 30, 30), Left, &Limits::default()),
        Err(Stopped::Memory)
    );
}
