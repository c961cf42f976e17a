//! A formula as a circuit of Not gates and And gates with two inputs (Baumeister and Rothe, Lemma 3.2).

use pspace_rules::logic::{Connective, Formula, Gates, Literal, Node};
use pspace_rules::puzzles::Solution;
use pspace_rules::{Board, Cell};

use super::formula_of;
use crate::{Image, Instance, Options, Refusal, SolutionMap};

struct Unchanged;

impl SolutionMap for Unchanged {
    fn forward(&self, solution: &[u8]) -> Solution {
        solution.to_vec()
    }

    fn back(&self, solution: &[u8]) -> Solution {
        solution.to_vec()
    }
}

pub fn from_formula(source: &Instance, _: Options) -> Result<Image, Refusal> {
    Image::of_puzzle("circuit-sat", Board::of_formula(circuit(formula_of(source)))?, Unchanged)
}

pub fn to_formula(source: &Instance, _: Options) -> Result<Image, Refusal> {
    Image::of_puzzle("sat", source.position.board().clone(), Unchanged)
}

/// Each gate comes just before its first use. A constant is an And of nothing, and has no other gate.
pub fn circuit(formula: &Formula) -> Formula {
    let (formula, unset) = (formula.normalised(), vec![Cell::Free; formula.variables.count()]);
    let (value, mut gates) = (formula.values(&unset), Gates::default());
    let is_open = |literal: Literal| value(literal).is_none();
    let mut copies = vec![formula.root; formula.gates.len()];

    let copy = |literal: Literal, copies: &[Literal]| match literal.node() {
        Node::Variable(_) => literal,
        Node::Gate(gate) => copies[gate].kept_if(literal.is_positive()),
    };
    for gate in formula.gates.below([formula.root], is_open).into_iter().map(Literal::index) {
        let (connective, operands) = formula.gates.get(gate);
        let is_and = connective == Connective::And;
        let mut operands = Vec::from_iter(operands.iter().copied().filter(|&one| is_open(one)));
        // In order, so that a layout can sweep across the variables in one direction.
        operands.sort_by_key(|one| matches!(one.node(), Node::Variable(_)).then(|| one.index()));
        let operands = operands.into_iter().map(|one| copy(one, &copies).kept_if(is_and));
        copies[gate] = operands
            .reduce(|a, b| gates.and([a, b]))
            .expect("an open gate has an open operand")
            .kept_if(is_and);
    }
    let root = value(formula.root)
        .map_or_else(|| copy(formula.root, &copies), |value| gates.and([]).kept_if(value));
    Formula { variables: formula.variables.clone(), gates, root, owners: None }.normalised()
}
