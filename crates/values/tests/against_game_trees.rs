//! Values against the definitions, on random game trees.

use std::collections::HashMap;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use pspace_values::{Calculator, Dyadic, Store, Value, ValueError};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Tree([Vec<Tree>; 2]);

fn integer(n: i32) -> Tree {
    match n {
        0 => Tree::default(),
        1.. => Tree([vec![integer(n - 1)], vec![]]),
        _ => Tree([vec![], vec![integer(n + 1)]]),
    }
}

fn trees() -> impl Strategy<Value = Tree> {
    prop_oneof![3 => Just(0), 2 => -2..=2].prop_map(integer).prop_recursive(4, 24, 3, |option| {
        let side = || prop::collection::vec(option.clone(), 0..3);
        [side(), side()].prop_map(Tree)
    })
}

/// Whether the player of `side` wins the sum, moving first.
fn wins(
    sum: Vec<&Tree>,
    side: usize,
    known: &mut HashMap<(Vec<*const Tree>, usize), bool>,
) -> bool {
    let key = (sum.iter().map(|&tree| tree as *const Tree).collect(), side);
    if let Some(&answer) = known.get(&key) {
        return answer;
    }
    let answer = (0..sum.len()).any(|term| {
        sum[term].0[side].iter().any(|option| {
            let mut next = sum.clone();
            next[term] = option;
            !wins(next, 1 - side, known)
        })
    });
    known.insert(key, answer);
    answer
}

fn negative(Tree([lefts, rights]): &Tree) -> Tree {
    Tree([rights, lefts].map(|options| options.iter().map(negative).collect()))
}

fn is_at_least_zero(sum: &[&Tree]) -> bool {
    !wins(sum.to_vec(), 1, &mut HashMap::new())
}

fn calculator() -> Calculator {
    Calculator::new(Arc::new(Store::new(1 << 28)), 1 << 20)
}

fn value(calculator: &mut Calculator, tree: &Tree) -> Value {
    let [mut lefts, mut rights] =
        [0, 1].map(|side| tree.0[side].iter().map(|option| value(calculator, option)).collect());
    calculator.game(&mut lefts, &mut rights).unwrap()
}

fn tree(store: &Store, value: Value) -> Tree {
    let trees =
        |options: Vec<Value>| options.into_iter().map(|option| tree(store, option)).collect();
    Tree([trees(store.left_options(value).collect()), trees(store.right_options(value).collect())])
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn order_and_equality_follow_play(a in trees(), b in trees()) {
        let calculator = &mut calculator();
        let (x, y) = (value(calculator, &a), value(calculator, &b));
        let at_most = is_at_least_zero(&[&b, &negative(&a)]);
        let at_least = is_at_least_zero(&[&a, &negative(&b)]);
        prop_assert_eq!(calculator.at_most(x, y), at_most);
        prop_assert_eq!(calculator.at_most(y, x), at_least);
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
    let heaps: Vec<_> = (0..8).map(|n| calculator.nimber(n).unwrap()).collect();
    let mut options = vec![heaps[0], heaps[1], heaps[2], heaps[5]];
    assert_eq!(calculator.game(&mut options.clone(), &mut options), Ok(heaps[3]));
    assert_eq!(calculator.sum(heaps[5], heaps[3]), Ok(heaps[6]));
}

#[test]
fn a_full_store_refuses_new_forms() {
    let mut calculator = Calculator::new(Arc::new(Store::new(1000)), 0);
    assert_eq!(calculator.nimber(100), Err(ValueError::StoreFull));
}
