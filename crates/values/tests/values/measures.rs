//! Thermographs, cooling, reduced forms, atomic weights and birthdays, against their laws.

use std::cmp::Ordering;

use proptest::prelude::*;
use pspace_values::{Calculator, Dyadic, Point, Value};

use crate::trees::*;

fn sum_of(calculator: &mut Calculator, trees: [&Tree; 2]) -> Value {
    let terms = trees.map(|tree| value(calculator, tree));
    calculator.total(&terms).unwrap()
}

fn is_infinitesimal(calculator: &Calculator, value: Value) -> bool {
    calculator.store().stops(value).iter().all(|stop| stop.number == Dyadic::ZERO)
}

fn wall_at(corners: &[Point], temperature: Dyadic) -> Dyadic {
    let below = corners.iter().rposition(|corner| corner.temperature <= temperature).unwrap();
    let (corner, next) = (corners[below], corners.get(below + 1).unwrap_or(&corners[below]));
    let rise = temperature.plus(-corner.temperature).unwrap();
    match next.value.cmp(&corner.value) {
        Ordering::Equal => corner.value,
        slope => corner.value.plus(if slope.is_gt() { rise } else { -rise }).unwrap(),
    }
}

fn height(Tree(sides): &Tree) -> u64 {
    sides.iter().flatten().map(|option| 1 + height(option)).max().unwrap_or(0)
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn walls_are_the_stops_of_the_cooled_game(a in trees(), b in trees(), eighths in 0..20i128) {
        let calculator = &mut calculator();
        let (game, tax) = (sum_of(calculator, [&a, &b]), Dyadic::new(eighths, 3).unwrap());
        let cooled = calculator.cool(game, tax).unwrap();
        let walls = calculator.thermograph(game).unwrap().corners();
        let stops = calculator.store().stops(cooled).map(|stop| stop.number);
        prop_assert_eq!(walls.map(|wall| wall_at(&wall, tax)), stops);
    }

    #[test]
    fn cooling_and_means_add(a in trees(), b in trees(), eighths in 0..20i128) {
        let calculator = &mut calculator();
        let games = [value(calculator, &a), value(calculator, &b), sum_of(calculator, [&a, &b])];
        let tax = Dyadic::new(eighths, 3).unwrap();
        let [x, y, both] = games.map(|game| calculator.cool(game, tax).unwrap());
        prop_assert_eq!(calculator.sum(x, y), Ok(both));
        let [x, y, both] = games.map(|game| calculator.thermograph(game).unwrap());
        prop_assert_eq!(x.mean().plus(y.mean()), Ok(both.mean()));
        prop_assert!(both.temperature() <= x.temperature().max(y.temperature()));
    }

    #[test]
    fn cooling_undoes_the_heating_of_an_infinitesimal(a in all_small_trees(), quarters in 1..9i128) {
        let calculator = &mut calculator();
        let (game, tax) = (value(calculator, &a), Dyadic::new(quarters, 2).unwrap());
        let heated = calculator.heat(game, tax.into()).unwrap();
        prop_assert_eq!(calculator.cool(heated, tax), Ok(game));
    }

    #[test]
    fn the_reduced_form_ignores_just_infinitesimals(a in trees(), b in trees(), c in all_small_trees()) {
        let calculator = &mut calculator();
        let (game, small) = (sum_of(calculator, [&a, &b]), value(calculator, &c));
        let reduced = calculator.reduced(game).unwrap();
        let difference = calculator.sum(game, -reduced).unwrap();
        prop_assert!(is_infinitesimal(calculator, difference));
        let tiny = read(calculator, "Tiny(2)");
        for small in [small, tiny] {
            let close = calculator.sum(game, small).unwrap();
            prop_assert_eq!(calculator.reduced(close), Ok(reduced));
        }
    }

    #[test]
    fn atomic_weights_add_and_two_ahead_wins(a in all_small_trees(), b in all_small_trees()) {
        let calculator = &mut calculator();
        let games = [value(calculator, &a), value(calculator, &b), sum_of(calculator, [&a, &b])];
        let [x, y, both] = games.map(|game| calculator.atomic_weight(game).unwrap());
        prop_assert_eq!(calculator.sum(x, y), Ok(both));
        if calculator.compare(both, 2.into()).unwrap().is_some_and(Ordering::is_ge) {
            prop_assert!(is_at_least_zero(&[&a, &b]));
        }
    }

    #[test]
    fn the_birthday_is_the_height_of_the_form(a in trees(), b in trees()) {
        let calculator = &mut calculator();
        let game = sum_of(calculator, [&a, &b]);
        prop_assert_eq!(calculator.birthday(game), Ok(height(&tree(calculator.store(), game))));
    }
}

#[test]
fn textbook_examples() {
    let calculator = &mut calculator();
    for (text, equal) in [
        ("Temperature({2|-1/2})", "5/4"),
        ("Mean({2|-1/2})", "3/4"),
        ("Temperature(3/8)", "-1/8"),
        ("Temperature(-7)", "-1"),
        ("Temperature(^)", "0"),
        ("Temperature({3||2|-10})", "1"),
        ("Cool({2|-2}, 1)", "+-1"),
        ("{2|-2}.Freeze", "*"),
        ("Heat(*, 2)", "+-2"),
        ("Rcf({2*|1,^})", "{2|0}"),
        ("AtomicWeight(^3*7)", "3"),
        ("AtomicWeight(Pow(^, 2))", "0"),
        ("AtomicWeight({^^|vv})", "*"),
        ("AtomicWeight({^^|v})", "1/2"),
    ] {
        assert_eq!(read(calculator, text), read(calculator, equal), "{text}");
    }
}
