//! Every kernel and pruning, against the plain rules on random positions: winners, winning moves,
//! values and misère play.

use std::collections::HashMap;
use std::sync::Arc;

use pspace_rules::{Board, Cell, Minimax, Player, Position, Registry, Setup};
use pspace_solve::{Limits, Pruning, Prunings, Settings, Solver};
use pspace_values::{Calculator, Store, Value};

use crate::random;

pub fn solver(prunings: Prunings, misere: bool) -> Solver {
    Solver::new(Settings { prunings, misere, ..Settings::default() })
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

pub fn check(position: &Position, solvers: &[Solver], mut minimax: Minimax) {
    let (sum, limits) = (std::slice::from_ref(position), Limits::default());
    for first in Player::BOTH {
        let mut expected = minimax.winning_moves(position, first);
        expected.sort();
        for (number, solver) in solvers.iter().enumerate() {
            // A prefix may give the turn to the other player, who then has the only moves.
            let mover = position.mover(first);
            let context = format!("solver {number}, {first} first, {position:?}");
            let wins = solver.winner(sum, first, &limits).unwrap() == first;
            assert_eq!(wins, minimax.wins(position, mover) == (mover == first), "{context}");
            let one = solver.decide(sum, first, &limits).unwrap().winning_move;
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
    let solvers: Vec<_> =
        selections().into_iter().map(|prunings| solver(prunings, false)).collect();
    let misere = [solver(Prunings::default(), true)];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..random::cases(60) {
        let position = random::position(&mut rng, game, most_cells);
        check_values(&position, &solvers);
        check(&position, &solvers, Minimax::default());
        check(&position, &misere, Minimax::misere());
    }
}

/// The value by its definition.
fn plain_value(
    position: &Position,
    own: &mut Calculator,
    known: &mut HashMap<Vec<Cell>, Value>,
) -> Value {
    if let Some(&value) = known.get(position.cells()) {
        return value;
    }
    let [mut lefts, mut rights] = Player::BOTH.map(|player| {
        position.moves(player).map(|mv| plain_value(&position.after(&mv), own, known)).collect()
    });
    let value = own.game(&mut lefts, &mut rights).unwrap();
    known.insert(position.cells().to_vec(), value);
    value
}

pub fn check_values(position: &Position, solvers: &[Solver]) {
    let mut calculator = Calculator::new(Arc::new(Store::new(1 << 30)), 1 << 24);
    let expected = plain_value(position, &mut calculator, &mut HashMap::new());
    let expected = calculator.store().notation(expected);
    for (number, solver) in solvers.iter().enumerate() {
        let text = solver.with_values(
            std::slice::from_ref(position),
            &Limits::default(),
            |own, values| Ok(own.store().notation(values[0])),
        );
        assert_eq!(text.unwrap(), expected, "solver {number}, {position:?}");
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
    nogo: "nogo" on 10,
    fjords: "fjords" on 13,
    node_kayles: "node-kayles" on 20,
    arc_kayles: "arc-kayles" on 13,
    domineering: "domineering" on 20,
    sheep: "sheep" on 10,
    kayles: "kayles" on 10,
    either_local_same: "either-local-same" on 9,
    either_anywhere_same: "either-anywhere-same" on 7,
    by_player_local_same: "by-player-local-same" on 9,
    by_player_anywhere_same: "by-player-anywhere-same" on 7,
    clobber: "clobber" on 12,
    amazons: "amazons" on 7,
    konane: "konane" on 16,
    fission: "fission" on 12,
    elephants: "elephants" on 7,
    toads_and_frogs: "toads-and-frogs" on 7,
    toppling_dominoes: "toppling-dominoes" on 10,
    geography: "geography" on 11,
    impartial_clobber: "impartial-clobber" on 9,
    impartial_snort: "impartial-snort" on 8,
    impartial_nogo: "impartial-nogo" on 8,
    impartial_fjords: "impartial-fjords" on 11,
    impartial_sheep: "impartial-sheep" on 9,
}

/// Crowded boards start with eyes and one-sided cells, which play from an open board seldom reaches.
#[test]
fn crowded_nogo_boards_have_their_values() {
    let (mut rng, solvers) = (fastrand::Rng::with_seed(1), [solver(Prunings::default(), false)]);
    let game = Registry::built_in().find("nogo").unwrap();
    let contents = [Cell::Free, Cell::Stone(Player::Left), Cell::Stone(Player::Right)];
    let mut position = || {
        let mut setup = Setup::empty(Board::square(4, 4).unwrap());
        setup.cells.fill_with(|| *rng.choice(&contents).unwrap());
        let is_crowded = setup.cells.iter().filter(|&&cell| cell == Cell::Free).count() <= 6;
        Position::new(game.clone(), setup).ok().filter(|_| is_crowded)
    };
    (0..random::cases(20_000))
        .filter_map(|_| position())
        .for_each(|one| check_values(&one, &solvers));
}
