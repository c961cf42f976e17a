//! Circuits compiled to boards.

use std::collections::HashSet;

use fastrand::Rng;
use pspace_formats::Reader;
use pspace_reduce::{Chain, Checker, Instance, Strategy};
use pspace_rules::logic::{Constraint, ConstraintGraph};
use pspace_rules::{Board, Cell, Minimax, Move, Player, Position, Registry, Setup};
use pspace_solve::{Limits, Settings, Solver};
use rustworkx_core::petgraph::graph::UnGraph;

use crate::{options, route};

const FORMS: [(&str, &[&str]); 6] = [
    ("col", &[]),
    ("nogo", &[]),
    ("fjords", &[]),
    ("fjords", &["hex"]),
    ("sheep", &[]),
    ("sheep", &["paper-gadgets"]),
];

fn instance(game: &str, text: &str, first: Player) -> Instance {
    Instance::new(
        Reader::default().playing(game).unwrap().inline(text).unwrap().positions()[0].clone(),
        first,
    )
}

fn compiled(formula: &str, first: Player, (game, names): (&str, &[&str])) -> Chain {
    route(&["positive-cnf", game])
        .apply(instance("positive-cnf", formula, first), options(names))
        .unwrap()
}

fn random_cnf(variables: usize, clauses: usize, width: usize, rng: &mut Rng) -> String {
    let mut clause = || {
        Vec::from_iter(rng.choose_multiple(0..variables, width).iter().map(|one| format!("x{one}")))
            .join("|")
    };
    Vec::from_iter((0..clauses).map(|_| format!("({})", clause()))).join("&")
}

/// Whether the strategy beats every line of play.
fn always_wins(
    now: &Instance,
    winner: Player,
    strategy: &mut Strategy,
    seen: &mut HashSet<(Vec<Cell>, Player)>,
) -> bool {
    let mut moves: Vec<_> = now.position.moves(now.first).collect();
    if !seen.insert((now.position.cells().to_vec(), now.first)) {
        return true;
    } else if now.first == winner {
        let planned = strategy.reply(&now.position, winner).unwrap();
        moves.retain(|mv| Some(mv) == planned.as_ref());
    }
    (now.first != winner || !moves.is_empty())
        && moves.iter().all(|mv| always_wins(&now.after(mv), winner, strategy, seen))
}

#[test]
fn on_small_boards_the_plain_rules_agree_and_the_strategy_beats_every_line() {
    let (solver, limits) = (Solver::new(Settings::default()), Limits::default());
    let (left, right) = (Player::Left, Player::Right);
    for (formula, first, winner) in
        [("x0", left, left), ("x0", right, right), ("x0|x1", left, left), ("x0&x1", left, right)]
    {
        for form in FORMS {
            let chain = compiled(formula, first, form);
            let (target, winner) = (chain.target(), chain.source_player(winner));
            assert_eq!(
                Minimax::default().wins(&target.position, target.first),
                target.first == winner,
                "{formula} {form:?}"
            );
            let mut strategy = Strategy::new(&chain, &solver, &limits).unwrap();
            assert!(
                always_wins(target, winner, &mut strategy, &mut HashSet::new()),
                "{formula} {form:?}"
            );
        }
    }
}

#[test]
fn a_strategy_for_a_qbf_beats_every_line_in_its_circuit() {
    let (solver, limits) = (Solver::new(Settings::default()), Limits::default());
    for formula in
        ["(x0|x1)&(!x0|!x1)", "(x1|x2)&(!x1|!x2)&(x0|x1)", "x0&!x2|!x0&x1", "x0&!x0", "true"]
    {
        for first in Player::BOTH {
            let chain = route(&["qbf", "circuit"])
                .apply(instance("qbf", formula, first), options(&[]))
                .unwrap();
            let winner = chain.source.winner(&solver, &limits).unwrap();
            let mut ends = vec![chain.target().clone()];
            let mut strategy = Strategy::new(&chain, &solver, &limits).unwrap();
            while let Some(now) = ends.pop() {
                let moves: Vec<_> = now.position.moves(now.first).collect();
                if moves.is_empty() {
                    assert_eq!(
                        now.position.game().winner_at_end(&now.position, now.first),
                        winner,
                        "{formula}"
                    );
                } else if now.first == winner {
                    ends.push(now.after(&strategy.reply(&now.position, winner).unwrap().unwrap()));
                } else {
                    ends.extend(moves.iter().map(|mv| now.after(mv)));
                }
            }
        }
    }
}

#[test]
fn larger_boards_have_all_three_kinds_of_evidence() {
    let (solver, mut rng) = (Solver::new(Settings::default()), Rng::with_seed(1));
    for (game, names) in FORMS {
        let mut checker = Checker::new(route(&["positive-cnf", game]), options(names), &solver);
        checker.games = Some(6);
        for (clauses, width, first, winner) in
            [(4, 4, Player::Right, Player::Left), (14, 2, Player::Left, Player::Right)]
        {
            let source = instance("positive-cnf", &random_cnf(6, clauses, width, &mut rng), first);
            let found = checker.compare(&source, &Limits::default()).unwrap();
            let evidence = [found.evidence.laid_out, found.evidence.solved, found.evidence.games];
            assert!(
                found.winner == Some(winner) && evidence == [1, 1, 6] && found.mismatch.is_none(),
                "{game}: {found:?}"
            );
        }
    }
}

#[test]
fn a_sheep_board_has_as_many_tokens_as_cells_and_short_stacks() {
    let mut rng = Rng::with_seed(2);
    for formula in [
        "x0".to_owned(),
        "x3&x1".to_owned(),
        random_cnf(4, 4, 3, &mut rng),
        random_cnf(20, 40, 3, &mut rng),
    ] {
        let chain = compiled(&formula, Player::Right, ("sheep", &[]));
        let position = &chain.target().position;
        let stacks = position.cells().iter().filter(|&&cell| cell != Cell::Free);
        assert!(stacks.clone().all(|cell| matches!(cell, Cell::Stack(_, 2))));
        assert_eq!(2 * stacks.count(), position.cells().len());
        chain.images[1].assembly.as_ref().unwrap().check(position).unwrap();
    }
}

#[test]
fn a_tree_needs_no_turn_and_no_wire_of_two_cells() {
    let chain = compiled("(x0|x1)&(x2|x3)", Player::Left, ("sheep", &[]));
    let wires = &chain.images[1].assembly.as_ref().unwrap().wires;
    assert_eq!(Vec::from_iter(wires.iter().map(|wire| wire.cells.len())), [1; 7]);
}

#[test]
fn the_layout_check_finds_a_stray_cell_or_edge() {
    for game in ["sheep", "col", "fjords"] {
        let chain = compiled("(x0|x1)&(x1|x2)", Player::Left, (game, &[]));
        let (position, assembly) =
            (&chain.target().position, chain.images[1].assembly.as_ref().unwrap());
        let (board, cells) = (position.board(), position.cells());
        let strays: Vec<_> = match board.places() {
            Some(places) => {
                let beside = assembly
                    .wires
                    .iter()
                    .map(|wire| places[wire.cells[0]])
                    .map(|(q, r)| (q + 1, r));
                beside.filter_map(|place| Board::hex([places, &[place]].concat()).ok()).collect()
            }
            None => (5..9)
                .map(|cell| Board::graph(cells.len(), board.edges().chain([(0, cell)])).unwrap())
                .collect(),
        };
        assert!(!strays.is_empty());
        for board in strays {
            let cells =
                board.cells().map(|cell| cells.get(cell).copied().unwrap_or(Cell::Free)).collect();
            assert!(
                assembly
                    .check(&Position::new(position.game().clone(), Setup { board, cells }).unwrap())
                    .is_err(),
                "{game}"
            );
        }
    }
}

#[test]
fn the_makeup_has_no_move_to_spare() {
    let (solver, limits) = (Solver::new(Settings::default()), Limits::default());
    for game in ["col", "sheep"] {
        let chain = compiled("(x0|x1)&x2&x3", Player::Left, (game, &[]));
        let last = chain.images[1]
            .assembly
            .as_ref()
            .unwrap()
            .pieces
            .last()
            .unwrap()
            .cells
            .last()
            .unwrap()
            .unwrap();
        let position = chain.target().position.after(&Move::new([(last, Cell::Blocked)]));
        let short = Instance::new(position, chain.target().first);
        assert_eq!(chain.winner(&solver, &limits), Ok(Player::Right));
        assert_eq!(short.winner(&solver, &limits), Ok(chain.source_player(Player::Left)));
    }
}

#[test]
fn planar_boards_are_planar_and_a_whole_crossover_is_solved() {
    let (solver, limits) = (Solver::new(Settings::default()), Limits::default());
    let formula = random_cnf(5, 6, 3, &mut Rng::with_seed(3));
    for (game, names, is_planar) in [
        ("col", &[][..], false),
        ("col", &["planar"], true),
        ("nogo", &["planar"], true),
        ("fjords", &[], true),
    ] {
        let chain = compiled(&formula, Player::Left, (game, names));
        let edges = chain.target().position.board().edges().map(|(a, b)| (a as u32, b as u32));
        assert_eq!(
            rustworkx_core::planar::is_planar(&UnGraph::<(), ()>::from_edges(edges)),
            is_planar,
            "{game}"
        );
        assert_eq!(chain.winner(&solver, &limits), chain.source.winner(&solver, &limits));
    }
}

#[test]
fn nogo_has_the_moves_of_col_throughout() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..50 {
        let mut col = instance("col", "XX.L.|.#R..|O..O.", Player::Left).position;
        let chain = route(&["col", "nogo"])
            .apply(Instance::new(col.clone(), Player::Left), options(&[]))
            .unwrap();
        let mut nogo = chain.target().position.clone();
        let moves = |position: &Position| {
            Vec::from_iter(Player::BOTH.into_iter().flat_map(|player| position.moves(player)))
        };
        while let Some(mv) = rng.choice(moves(&col)) {
            assert_eq!(moves(&col), moves(&nogo));
            col.play(&mv);
            nogo.play(&mv);
        }
        assert!(moves(&nogo).is_empty());
    }
}

#[test]
fn a_constraint_graph_that_is_no_circuit_is_refused() {
    let anchor = [(2, 3, 2), (3, 4, 2), (4, 2, 2)];
    for (arcs, reason) in [
        // A Split whose output feeds its own input, through a weight converter.
        (&[(2, 0, 1), (1, 0, 1), (0, 1, 2), (2, 1, 1)][..], "not an acyclic circuit"),
        (&[(2, 0, 2), (0, 1, 2), (0, 3, 2), (0, 4, 2)], "vertex 0 is not a"),
    ] {
        let arcs = arcs.iter().chain(&anchor).map(|&(from, to, weight)| Constraint {
            from,
            to,
            weight,
            owner: Player::Left,
        });
        let board = Board::of_constraints(ConstraintGraph {
            vertices: 5,
            names: None,
            arcs: arcs.collect(),
            goal: 0,
        })
        .unwrap();
        let position =
            Position::new(Registry::built_in().find("b2cl").unwrap(), Setup::empty(board)).unwrap();
        let refusal = route(&["b2cl", "col"])
            .apply(Instance::new(position, Player::Left), options(&[]))
            .err()
            .unwrap();
        assert!(refusal.0.contains(reason), "{refusal}");
    }
}

#[test]
fn the_size_of_a_board_that_is_too_large_is_predicted() {
    let source =
        instance("positive-cnf", &random_cnf(100, 200, 3, &mut Rng::with_seed(5)), Player::Left);
    let refusal = route(&["positive-cnf", "fjords"]).apply(source, options(&[])).err().unwrap();
    assert!(
        refusal.0.contains("would have 54") && refusal.0.contains("the limit is 1000000"),
        "{refusal}"
    );
}
