//! A CNF as bitsets, for the engines that play on what is left of it.

use pspace_rules::Player;
use pspace_rules::logic::{Clauses, Literal};

use crate::bits::{Bits, Relation};

/// Each pair is indexed by a value: Left for true.
pub struct ClauseSets<B> {
    /// For each variable, the clauses that giving it the value satisfies.
    pub satisfied: [Relation<B>; 2],
    /// For each clause, the variables that satisfy it by having the value.
    pub satisfiers: [Relation<B>; 2],
    /// For each clause, all its variables.
    pub variables: Relation<B>,
}

impl<B: Bits> ClauseSets<B> {
    pub fn new(clauses: &Clauses, variables: usize) -> ClauseSets<B> {
        let occurrences = clauses.inverted(2 * variables, |literal| literal.code());
        let members = |is_kept: &dyn Fn(&&Literal) -> bool| {
            let sets = clauses
                .iter()
                .map(|clause| B::of(clause.iter().rev().filter(is_kept).map(|one| one.index())));
            Relation::new(sets.collect())
        };
        let satisfied = |value: Player| {
            let lists = (0..variables)
                .map(|one| &occurrences[Literal::new(one, value == Player::Left).code()]);
            Relation::new(
                lists.map(|list| B::of(list.iter().rev().map(|&clause| clause as usize))).collect(),
            )
        };
        ClauseSets {
            satisfied: Player::BOTH.map(satisfied),
            satisfiers: [true, false]
                .map(|value| members(&|literal| literal.is_positive() == value)),
            variables: members(&|_| true),
        }
    }
}
