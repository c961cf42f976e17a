//! Random game trees, and their play by the definitions.

use std::collections::HashMap;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use pspace_values::{Calculator, Expression, Store, Value};

pub fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tree(pub [Vec<Tree>; 2]);

pub fn integer(n: i32) -> Tree {
    match n {
        0 => Tree::default(),
        1.. => Tree([vec![integer(n - 1)], vec![]]),
        _ => Tree([vec![], vec![integer(n + 1)]]),
    }
}

pub fn trees() -> impl Strategy<Value = Tree> {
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

pub fn negative(Tree([lefts, rights]): &Tree) -> Tree {
    Tree([rights, lefts].map(|options| options.iter().map(negative).collect()))
}

pub fn is_at_least_zero(sum: &[&Tree]) -> bool {
    !wins(sum.to_vec(), 1, &mut HashMap::new())
}

pub fn calculator() -> Calculator {
    Calculator::new(Arc::new(Store::new(1 << 28)), 1 << 20)
}

pub fn value(calculator: &mut Calculator, tree: &Tree) -> Value {
    let [mut lefts, mut rights] =
        [0, 1].map(|side| tree.0[side].iter().map(|option| value(calculator, option)).collect());
    calculator.game(&mut lefts, &mut rights).unwrap()
}

pub fn tree(store: &Store, value: Value) -> Tree {
    let trees =
        |options: Vec<Value>| options.into_iter().map(|option| tree(store, option)).collect();
    Tree([trees(store.left_options(value).collect()), trees(store.right_options(value).collect())])
}

pub fn all_small_trees() -> impl Strategy<Value = Tree> {
    Just(Tree::default()).prop_recursive(5, 40, 3, |option| {
        let side = || prop::collection::vec(option.clone(), 1..3);
        [side(), side()].prop_map(Tree)
    })
}

#[track_caller]
pub fn read(calculator: &mut Calculator, text: &str) -> Value {
    let terms = Expression::read(text).unwrap().evaluate(calculator, &[]).unwrap().terms;
    calculator.total(&terms).unwrap()
}
