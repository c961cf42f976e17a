//! Reductions between puzzles, and the step that isolates a solution.

use pspace_formats::Reader;
use pspace_reduce::{Instance, isolated};
use pspace_rules::Player;
use pspace_solve::{BigUint, Limits, Settings, Solver};

use crate::{options, route};

fn sat(text: &str) -> Instance {
    let case = Reader::default().playing("sat").unwrap().inline(text).unwrap();
    Instance::new(case.positions()[0].clone(), Player::Left)
}

fn count(instance: &Instance) -> BigUint {
    Solver::new(Settings { threads: 1, ..Settings::default() })
        .count(&instance.position, &Limits::default())
        .unwrap()
}

#[test]
fn degenerate_formulas_keep_their_counts() {
    let formulas = [
        ("true", 1u8),
        ("false", 0),
        ("x1", 2),
        ("x0 & x0", 1),
        ("x0 & !x0", 0),
        ("x0 | !x0", 2),
        ("x2 & false", 0),
        ("s := x0 | x1; s & (s -> x2)", 3),
    ];
    for (text, solutions) in formulas {
        for games in [
            &["sat", "tantrix"][..],
            &["sat", "circuit-sat", "tantrix"],
            &["sat", "tantrix", "sat"],
        ] {
            let chain = route(games).apply(sat(text), options(&[])).unwrap();
            assert_eq!(count(chain.target()), solutions.into(), "{text} by {games:?}");
        }
    }
}

#[test]
fn a_contact_outside_the_ports_is_found() {
    let mut chain = route(&["sat", "tantrix"]).apply(sat("(x0 | x1) & !x0"), options(&[])).unwrap();
    let (mut assembly, position) =
        (chain.images[0].assembly.take().unwrap(), &chain.target().position);
    assert_eq!(assembly.check(position), Ok(()));
    let mut gadget = (*assembly.pieces[0].gadget).clone();
    gadget.ports[0].edge += 1;
    assembly.pieces[0].gadget = gadget.into();
    assert!(assembly.check(position).is_err());
}

#[test]
fn isolation_leaves_one_solution_often_enough() {
    const SEEDS: u64 = 400;
    for (text, variables) in [
        ("x0", 1),
        ("x0 & x1 & x2 & x3 & x4 & x5", 6),
        ("x0 | x7", 8),
        ("(x0 | x1) & (x2 | !x3) & (x4 | x5)", 6),
    ] {
        let unique = (0..SEEDS)
            .filter(|&seed| count(&isolated(&sat(text), seed).unwrap()) == 1u8.into())
            .count();
        assert!(8 * variables * unique >= SEEDS as usize, "{text}: {unique}");
    }
    assert!(
        (0..SEEDS)
            .all(|seed| count(&isolated(&sat("x0 & !x0 & x3"), seed).unwrap()) == BigUint::ZERO)
    );
}
