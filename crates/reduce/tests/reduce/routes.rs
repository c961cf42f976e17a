//! Every reduction passes its own check, and the check catches those that are wrong.

use std::sync::Arc;

use pspace_reduce::{Catalogue, Checker, Fault, Image, Instance, Options, Plan, Route, Survey};
use pspace_rules::logic::{Formula, Literal, Variables};
use pspace_rules::{Board, Cell, Player, Position, Registry, Setup};
use pspace_solve::{Limits, Settings, Solver};

use crate::{options, route};

fn survey(route: Route, options: Options, plan: Plan) -> Survey {
    let game = Registry::built_in().find(&route.0[0].from).unwrap();
    Checker::new(route, options, &Solver::new(Settings::default())).survey(
        &game,
        plan,
        Limits::default,
    )
}

#[test]
fn every_reduction_holds_in_every_form() {
    for step in Catalogue::built_in().0 {
        let forms = step.options.iter().filter(|&&name| name != "as-printed");
        for options in forms.map(|name| options(&[name])).chain([options(&[])]) {
            let random = if step.to == "sheep" { 50 } else { 150 };
            let found =
                survey(Route(vec![step.clone()]), options, Plan { size: 2, random, seed: 1 });
            let context = format!("{} to {}, {options:?}: {found:?}", step.from, step.to);
            assert!(
                found.counterexample.is_none() && found.refused + found.unknown.0 == 0,
                "{context}"
            );
            // The smallest Tantrix puzzles all have solutions.
            let exhaustive = found.exhaustive.iter().filter(|_| !found.is_of_puzzles);
            assert!(
                exhaustive
                    .chain(&found.random)
                    .all(|&wins| wins >= if found.is_of_puzzles { 1 } else { 8 }),
                "{context}"
            );
        }
    }
}

#[test]
fn chains_hold() {
    for games in [
        &["qbf", "b2cl"][..],
        &["positive-cnf", "b2cl"],
        &["qbf", "nogo"],
        &["qbf", "fjords"],
        &["positive-cnf", "sheep"],
        &["b2cl", "col"],
        &["positive-cnf", "either-anywhere-different"],
    ] {
        let found = survey(route(games), options(&[]), Plan { size: 1, random: 40, seed: 2 });
        assert!(
            found.counterexample.is_none() && found.random.iter().all(|&wins| wins > 0),
            "{found:?}"
        );
    }
}

#[test]
fn the_errata_on_painted_vertices_are_found() {
    for games in [["snort", "by-player-anywhere-same"], ["two-colouring", "either-anywhere-same"]] {
        // With size 1, no graph that is tried exhaustively fails, so the failure must be shrunk.
        let found = survey(
            route(&games),
            options(&["as-printed"]),
            Plan { size: 1, random: 2000, seed: 1 },
        );
        let position = found.counterexample.unwrap().instance.position;
        let painted =
            position.cells().iter().filter(|&&cell| matches!(cell, Cell::Stone(_))).count();
        assert!(
            painted <= 2 && position.cells().len() <= 3 && position.board().edge_count() == 1,
            "{position:?}"
        );
    }
    let found = survey(
        route(&["qbf", "either-local-same"]),
        options(&["as-printed"]),
        Plan { size: 2, random: 0, seed: 1 },
    );
    assert!(found.counterexample.is_some());
}

#[test]
fn a_broken_reduction_is_caught_and_its_failure_shrunk() {
    let mut broken = route(&["positive-cnf", "circuit"]);
    let sound = broken.0[0].apply.clone();
    // It forgets the clauses of three variables and more.
    broken.0[0].apply = Arc::new(move |source: &Instance, options| {
        let (formula, cells) =
            (source.position.board().formula().unwrap(), source.position.cells());
        let clauses = formula.clauses(cells).unwrap();
        let short = Formula::of_clauses(
            formula.variables.clone(),
            clauses.iter().filter(|clause| clause.len() < 3).map(<[_]>::to_vec),
        );
        let setup = Setup { board: Board::of_formula(short).unwrap(), cells: cells.to_vec() };
        sound(
            &Instance::new(
                Position::new(source.position.game().clone(), setup).unwrap(),
                source.first,
            ),
            options,
        )
    });
    let found = survey(broken, options(&[]), Plan { size: 3, random: 500, seed: 1 });
    assert!(found.counterexample.unwrap().instance.position.cells().len() <= 5);
}

#[test]
fn a_wrong_script_is_caught() {
    let mut broken = route(&["positive-cnf", "toy-positive-cnf"]);
    let sound = broken.0[0].apply.clone();
    broken.0[0].apply = Arc::new(move |source: &Instance, options| {
        let swap = |player: Player, mv: &pspace_rules::Move| {
            Some(vec![pspace_rules::Move::new([(mv.origin(), Cell::Stone(!player))])])
        };
        Ok(Image { script: Box::new(swap), ..sound(source, options)? })
    });
    let found =
        survey(broken, options(&[]), Plan { size: 2, random: 0, seed: 1 }).counterexample.unwrap();
    assert!(matches!(found.fault, Fault::Winner { moves, .. } if !moves.is_empty()));
}

#[test]
fn a_strategy_for_the_target_wins_the_source() {
    // For all x0 there is an x1 that differs from it, and likewise for x2 and x3.
    let differ = |a, b| [true, false].map(|value| [Literal::new(a, value), Literal::new(b, value)]);
    let mut formula =
        Formula::of_clauses(Variables::numbered(4), [differ(0, 1), differ(2, 3)].concat());
    formula.owners = Some([Player::Right, Player::Left].repeat(2));
    let position = Position::new(
        Registry::built_in().find("qbf").unwrap(),
        Setup::empty(Board::of_formula(formula).unwrap()),
    )
    .unwrap();
    let (solver, limits) = (Solver::new(Settings::default()), Limits::default());
    for target in ["either-local-same", "circuit"] {
        let chain = route(&["qbf", target])
            .apply(Instance::new(position.clone(), Player::Left), options(&[]))
            .unwrap();
        for choices in [[0, 0], [0, 1], [1, 0], [1, 1]] {
            let mut play = chain.play().unwrap();
            for choice in choices {
                let mv = play.source().position.moves(Player::Right).nth(choice).unwrap();
                play = play.after(&mv).unwrap();
                play = play
                    .after(&play.winning_move(None, &solver, &limits).unwrap().unwrap())
                    .unwrap();
            }
            let end = &play.source().position;
            assert_eq!(end.board().formula().unwrap().value(end.cells()), Some(true));
        }
    }
}

#[test]
fn a_planar_circuit_gives_a_planar_constraint_graph() {
    let clauses =
        (0..5).flat_map(|a| (0..a).map(move |b| [Literal::new(a, true), Literal::new(b, true)]));
    let board = Board::of_formula(Formula::of_clauses(Variables::numbered(5), clauses)).unwrap();
    let position =
        Position::new(Registry::built_in().find("positive-cnf").unwrap(), Setup::empty(board))
            .unwrap();
    for planar in [false, true] {
        let chain = route(&["positive-cnf", "b2cl"])
            .apply(
                Instance::new(position.clone(), Player::Left),
                Options { planar, ..Options::default() },
            )
            .unwrap();
        let arcs = chain.target().position.board().constraints().unwrap().arcs.iter();
        let graph = rustworkx_core::petgraph::graph::UnGraph::<(), ()>::from_edges(
            arcs.map(|arc| (arc.from as u32, arc.to as u32)),
        );
        assert_eq!(rustworkx_core::planar::is_planar(&graph), planar);
    }
}

#[test]
fn a_wrong_strategy_is_caught() {
    let mut broken = route(&["circuit", "col"]);
    let sound = broken.0[0].apply.clone();
    broken.0[0].apply = Arc::new(move |source: &Instance, options| {
        let mut image = sound(source, options)?;
        image.carry = Some(Box::new(|position, player, _| Ok(position.moves(player).last())));
        Ok(image)
    });
    let found = survey(broken, options(&[]), Plan { size: 2, random: 0, seed: 1 });
    assert!(matches!(found.counterexample.unwrap().fault, Fault::Strategy(_)));
}
