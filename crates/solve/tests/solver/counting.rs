//! Counts and lists of solutions, against trying every choice.

use fastrand::Rng;
use pspace_rules::logic::{Formula, Literal, Variables};
use pspace_rules::puzzles::{Tile, Tiles, plain_solutions};
use pspace_rules::{Board, Position, Registry, Setup};
use pspace_solve::{BigUint, Limits, Pruning, Prunings, Settings, Solver};

use crate::random::{cases, position};

fn puzzle(game: &str, board: Board) -> Position {
    Position::new(Registry::built_in().find(game).unwrap(), Setup::empty(board)).unwrap()
}

/// With elimination and without, on one thread and on three.
fn solvers() -> Vec<Solver> {
    let prunings = [Prunings::default(), Prunings::default().without(Pruning::Kernels)];
    let settings = prunings.into_iter().flat_map(|prunings| {
        [1, 3].map(|threads| Settings { prunings, threads, ..Settings::default() })
    });
    settings.map(Solver::new).collect()
}

/// Returns how many solutions there are.
fn compare(puzzle: &Position, solvers: &[Solver]) -> usize {
    let mut plain =
        Vec::from_iter(plain_solutions(puzzle.game().puzzle().unwrap(), puzzle.board()));
    plain.sort();
    for solver in solvers {
        assert_eq!(solver.count(puzzle, &Limits::default()), Ok(plain.len().into()), "{puzzle:?}");
    }
    if plain.len() < 500 {
        let mut listed = solvers[0].solutions(puzzle, 500, &Limits::default()).unwrap();
        listed.sort();
        assert_eq!(listed, plain, "{puzzle:?}");
    }
    plain.len()
}

fn cnf(rng: &mut Rng, variables: usize, clauses: usize) -> Position {
    let mut clause = |_| [(); 3].map(|()| Literal::new(rng.usize(..variables), rng.bool()));
    let formula =
        Formula::of_clauses(Variables::numbered(variables), (0..clauses).map(&mut clause));
    puzzle("sat", Board::of_formula(formula).unwrap())
}

#[test]
fn tiles_are_counted_and_listed() {
    let (mut rng, kinds, solvers) = (Rng::with_seed(1), Vec::from_iter(Tile::all()), solvers());
    let mut solvable = [0; 2];
    for _ in 0..cases(200) {
        let mut places = Vec::from_iter((0..3).flat_map(|x| (0..3).map(move |y| (x, y))));
        rng.shuffle(&mut places);
        let tiles = places[..rng.usize(..=6)]
            .iter()
            .map(|&place| (place, kinds[rng.usize(..56)].turned(rng.u8(..6))));
        let board = Board::of_tiles(Tiles::new(tiles.collect()).unwrap()).unwrap();
        solvable[usize::from(compare(&puzzle("tantrix", board), &solvers) > 0)] += 1;
    }
    assert!(solvable.iter().all(|&count| count > 2), "{solvable:?}");
}

#[test]
fn formulas_are_counted_and_listed() {
    let (mut rng, solvers) = (Rng::with_seed(2), solvers());
    for _ in 0..cases(200) {
        let formula =
            position(&mut rng, "either-local-same", 11).board().formula().unwrap().clone();
        compare(&puzzle("sat", Board::of_formula(formula).unwrap()), &solvers);
    }
    // These are too dense for elimination alone.
    for clauses in 0..cases(12) {
        compare(&cnf(&mut rng, 14, 30 + 4 * (clauses % 12)), &solvers);
    }
}

#[test]
fn larger_counts_do_not_depend_on_the_settings() {
    let (mut rng, solvers) = (Rng::with_seed(3), solvers());
    for (variables, clauses) in [(30, 60), (40, 100), (70, 280), (70, 300)] {
        let formula = cnf(&mut rng, variables, clauses);
        let counts = Vec::from_iter(
            solvers.iter().map(|solver| solver.count(&formula, &Limits::default()).unwrap()),
        );
        assert!(counts.iter().all(|count| *count == counts[0]), "{counts:?}");
    }
}

#[test]
fn a_long_thin_formula_is_searched_along_its_length() {
    let mut rng = Rng::with_seed(4);
    let clauses = (0..400)
        .map(|start| [(); 3].map(|()| Literal::new(start / 2 + rng.usize(..8), rng.bool())));
    let formula = puzzle(
        "sat",
        Board::of_formula(Formula::of_clauses(Variables::numbered(208), clauses)).unwrap(),
    );
    let counts = Vec::from_iter(
        solvers().iter().map(|solver| solver.count(&formula, &Limits::default()).unwrap()),
    );
    assert!(counts.iter().all(|count| *count == counts[0]), "{counts:?}");
}

#[test]
fn counts_outgrow_machine_words() {
    let lone = (0..100).map(|x| ((2 * x, 0), Tile::all().next().unwrap()));
    let board = Board::of_tiles(Tiles::new(lone.collect()).unwrap()).unwrap();
    assert_eq!(
        solvers()[0].count(&puzzle("tantrix", board), &Limits::default()),
        Ok(BigUint::from(6u8).pow(100))
    );
}
