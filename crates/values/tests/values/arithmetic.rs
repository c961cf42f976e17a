//! Order and sums, against play on random game trees.

use std::cmp::Ordering;
use std::sync::Arc;

use proptest::prelude::*;
use pspace_values::{Calculator, Dyadic, Expression, Store, UpStar, Value, ValueError};

use crate::trees::*;

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn order_and_equality_follow_play(a in trees(), b in trees()) {
        let calculator = &mut calculator();
        let (x, y) = (value(calculator, &a), value(calculator, &b));
        let at_most = is_at_least_zero(&[&b, &negative(&a)]);
        let at_least = is_at_least_zero(&[&a, &negative(&b)]);
        let ordering = calculator.compare(x, y).unwrap();
        prop_assert_eq!(ordering.is_some_and(Ordering::is_le), at_most);
        prop_assert_eq!(ordering.is_some_and(Ordering::is_ge), at_least);
        prop_assert_eq!(x == y, at_most && at_least);
        prop_assert_eq!(value(calculator, &negative(&a)), -x);
    }

    #[test]
    fn a_sum_plays_like_its_terms(a in trees(), b in trees()) {
        let calculator = &mut calculator();
        let (x, y) = (value(calculator, &a), value(calculator, &b));
        let sum = calculator.sum(x, y).unwrap();
        let form = tree(calculator.store(), sum);
        prop_assert!(is_at_least_zero(&[&a, &b, &negative(&form)]));
        prop_assert!(is_at_least_zero(&[&negative(&a), &negative(&b), &form]));
    }

    // Equal games must get one handle, however they were reached.
    #[test]
    fn forms_are_canonical(a in trees(), b in trees(), c in trees()) {
        let calculator = &mut calculator();
        let [x, y, z] = [a, b, c].map(|tree| value(calculator, &tree));
        let (xy, yz) = (calculator.sum(x, y).unwrap(), calculator.sum(y, z).unwrap());
        prop_assert_eq!(calculator.sum(xy, z), calculator.sum(x, yz));
        prop_assert_eq!(calculator.sum(xy, -y), Ok(x));
    }
}

#[test]
fn numbers_are_the_simplest_that_fit() {
    let calculator = &mut calculator();
    let number = |numerator, exponent| Value::from(Dyadic::new(numerator, exponent).unwrap());
    for (left, right, simplest) in
        [((1, 2), (1, 0), "1/2"), ((-7, 1), (-3, 0), "-13/4"), ((3, 1), (9, 0), "2")]
    {
        let game =
            calculator.game(&mut vec![number(left.0, left.1)], &mut vec![number(right.0, right.1)]);
        assert_eq!(game.unwrap().centre().to_string(), simplest);
    }
    let too_fine = calculator.game(&mut vec![Value::ZERO], &mut vec![number(1, 64)]);
    assert_eq!(too_fine, Err(ValueError::OutOfRange));
    assert_eq!(calculator.sum(number(1 << 60, 0), number(1, 0)), Err(ValueError::OutOfRange));
}

#[test]
fn nimbers_match_their_trees_and_add_by_xor() {
    let calculator = &mut calculator();
    let heaps: Vec<_> = (0..8).map(Value::nimber).collect();
    let mut options = vec![heaps[0], heaps[1], heaps[2], heaps[5]];
    assert_eq!(calculator.game(&mut options.clone(), &mut options), Ok(heaps[3]));
    assert_eq!(calculator.sum(heaps[5], heaps[3]), Ok(heaps[6]));
}

#[test]
fn a_full_store_refuses_new_forms() {
    let mut calculator = Calculator::new(Arc::new(Store::new(1000)), 0);
    assert_eq!(calculator.up_star(UpStar { ups: 100, star: 0 }), Err(ValueError::StoreFull));
}

#[test]
fn ups_and_stars_play_like_their_trees() {
    let calculator = &mut calculator();
    let star = |heap| tree(&Store::new(0), Value::nimber(heap));
    let up = Tree([vec![integer(0)], vec![star(1)]]);
    let (down, mut values) = (negative(&up), Vec::new());
    for (ups, heap) in (-3..=3).flat_map(|ups: i32| (0..4).map(move |heap| (ups, heap))) {
        let value = calculator.up_star(UpStar { ups, star: heap }).unwrap();
        assert_eq!(calculator.store().as_up_star(value.form()), Some(UpStar { ups, star: heap }));
        let (form, star) = (tree(calculator.store(), value), star(heap));
        for (form, arrow) in [(&form, ups < 0), (&negative(&form), ups > 0)] {
            let arrows = vec![if arrow { &up } else { &down }; ups.unsigned_abs() as usize];
            assert!(is_at_least_zero(&[&[form, &star][..], &arrows].concat()));
        }
        values.push((value, form));
    }
    for ((a, first), (b, second)) in values.iter().flat_map(|a| values.iter().map(move |b| (a, b)))
    {
        let is_at_least = calculator.compare(*a, *b).unwrap().is_some_and(Ordering::is_ge);
        assert_eq!(is_at_least, is_at_least_zero(&[first, &negative(second)]));
    }
}

#[test]
fn numbers_deep_inside_a_game_cannot_overflow() {
    let step = format!("a := Tiny({} - a);", 1u64 << 59);
    let text = format!("a := 0; {} a", step.repeat(40));
    let result = Expression::read(&text).unwrap().evaluate(&mut calculator(), &[]);
    assert_eq!(result.unwrap_err(), ValueError::OutOfRange);
}

#[test]
fn an_interrupted_calculator_remembers_nothing_false() {
    let text =
        "Heat(^5*3, {2|1}) + Heat(v4*2, {1|*}) + Pow(^, 6) + +-(3*, {4|1}) + {5||2|-3} + {7|1||*}";
    let (expression, fresh) = (Expression::read(text).unwrap(), &mut calculator());
    let (calculator, mut stops) = (&mut calculator(), 0);
    let value = loop {
        let looks = std::sync::atomic::AtomicU32::new(0);
        calculator.watch(move || looks.fetch_add(1, std::sync::atomic::Ordering::Relaxed) >= stops);
        match expression.evaluate(calculator, &[]).and_then(|parts| calculator.total(&parts.terms))
        {
            Ok(value) => break value,
            Err(error) => assert_eq!(error, ValueError::Interrupted),
        }
        stops += 1;
    };
    assert!(stops > 3);
    assert_eq!(fresh.import(calculator.store(), value), Ok(read(fresh, text)));
}
