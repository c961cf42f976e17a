//! The engines for formulas, circuits and constraint graphs, against the plain rules.

use fastrand::Rng;
use pspace_rules::games::FormulaGame;
use pspace_rules::logic::{
    Circuit, Constraint, ConstraintGraph, Evaluation, GateKind, Literal, Variables,
};
use pspace_rules::{Board, Cell, Minimax, Player, Position, Registry, Ruleset, Setup};
use pspace_solve::{Limits, Pruning, Prunings, Settings, Solver};

use crate::against_plain_rules::check;
use crate::random;

fn solvers(off: &[Pruning]) -> Vec<Solver> {
    let all = [Prunings::default()]
        .into_iter()
        .chain(off.iter().map(|&one| Prunings::default().without(one)));
    all.map(|prunings| Solver::new(Settings { prunings, ..Settings::default() })).collect()
}

fn legal(game: &str, setup: Setup) -> Option<Position> {
    Position::new(Registry::built_in().find(game).unwrap(), setup).ok()
}

#[test]
fn games_with_different_goals() {
    let (solvers, mut rng) = (
        solvers(&[Pruning::Kernels, Pruning::Words, Pruning::Backjumping, Pruning::Abstraction]),
        Rng::with_seed(3),
    );
    for game in FormulaGame::ALL.into_iter().filter(|game| !game.has_same_goal) {
        for _ in 0..random::cases(if game.is_qbf() { 1000 } else { 150 }) {
            let position =
                random::position(&mut rng, game.name(), if game.is_local { 12 } else { 7 });
            check(&position, &solvers, Minimax::default());
        }
    }
}

/// These are too large for minimax, and hard enough to reach all of each engine.
#[test]
fn the_two_qbf_engines_agree() {
    let (solvers, mut rng, mut wins) =
        (solvers(&[Pruning::Backjumping, Pruning::Abstraction]), Rng::with_seed(4), [0; 2]);
    for _ in 0..random::cases(300) {
        let (block, clauses) = (rng.usize(1..=10), rng.usize(60..200));
        let owners: Vec<_> =
            (0..40).map(|one| Player::of_truth((39 - one) / block % 2 == 0)).collect();
        let mut literal = |owner| {
            let variable = std::iter::repeat_with(|| rng.usize(..40))
                .find(|&one| owners[one] == owner)
                .unwrap();
            Literal::new(variable, rng.bool())
        };
        let clauses = (0..clauses)
            .map(|_| [0, 0, 0, 1, 1].map(|side| literal(Player::BOTH[side])))
            .collect::<Vec<_>>();
        let mut formula =
            pspace_rules::logic::Formula::of_clauses(Variables::numbered(40), clauses);
        formula.owners = Some(owners);
        let sum = [legal("qbf", Setup::empty(Board::of_formula(formula).unwrap())).unwrap()];
        let winners = Vec::from_iter(
            solvers
                .iter()
                .map(|solver| solver.winner(&sum, Player::Left, &Limits::default()).unwrap()),
        );
        assert_eq!(winners, [winners[0]; 3], "{sum:?}");
        wins[winners[0]] += 1;
    }
    assert!(wins.iter().all(|&count| count > 50), "{wins:?}");
}

#[test]
fn the_running_evaluation_is_kleenes() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..random::cases(2000) {
        let position = random::position(&mut rng, "either-anywhere-different", 6);
        let formula = position.board().formula().unwrap();
        let mut evaluation = Evaluation::new(formula, position.cells());
        for mv in position.moves(Player::Left) {
            assert_eq!(
                evaluation.value_with(FormulaGame::literal(&mv)),
                formula.value(position.after(&mv).cells())
            );
        }
        assert_eq!(evaluation.value(), formula.value(position.cells()));
    }
}

#[test]
fn circuits() {
    let (solvers, mut rng) = (solvers(&[Pruning::Kernels]), Rng::with_seed(6));
    for _ in 0..random::cases(400) {
        let mut circuit = Circuit::new(Variables::numbered(rng.usize(1..=6)));
        for step in 0..14 {
            let mut free: Vec<_> =
                (0..circuit.wires()).filter(|&wire| !circuit.is_consumed(wire)).collect();
            rng.shuffle(&mut free);
            let kind = GateKind::ALL[rng.usize(..if step < 6 { 4 } else { 2 })];
            free.get(..kind.inputs())
                .into_iter()
                .for_each(|inputs| drop(circuit.add(kind, inputs)));
        }
        let goal = circuit.wires() - 1;
        let setup = Setup::empty(Board::of_circuit(circuit.set_goal(goal).unwrap()).unwrap());
        check(&legal("circuit", setup).unwrap(), &solvers, Minimax::default());
    }
}

#[test]
fn constraint_graphs() {
    let (solvers, mut rng) = (solvers(&[Pruning::Kernels]), Rng::with_seed(7));
    let positions = std::iter::repeat_with(|| {
        let vertices = rng.usize(3..=6);
        let mut arc = |_| Constraint {
            from: rng.usize(..vertices),
            to: rng.usize(..vertices),
            weight: rng.u8(1..=2),
            owner: Player::of_truth(rng.u8(..4) > 0),
        };
        let arcs: Vec<_> =
            (0..2 * vertices + 1).map(&mut arc).filter(|arc| arc.from != arc.to).collect();
        let cells = arcs
            .iter()
            .map(|_| if rng.u8(..6) == 0 { Cell::Blocked } else { Cell::Free })
            .collect();
        let board = Board::of_constraints(ConstraintGraph { vertices, names: None, arcs, goal: 0 })
            .unwrap();
        legal("b2cl", Setup { board, cells })
    });
    positions
        .flatten()
        .take(random::cases(1000))
        .for_each(|position| check(&position, &solvers, Minimax::default()));
}
