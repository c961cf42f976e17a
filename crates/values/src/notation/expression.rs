//! An expression that has been read. It belongs to no store, and can be evaluated in any.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::function::Function;
use crate::{Calculator, Dyadic, UpStar, Value, ValueError};

/// The place of a step in its list.
pub(super) type Id = usize;

/// One operation on the results of earlier steps.
#[derive(Clone, Debug)]
pub(super) enum Step {
    Number(Dyadic),
    UpStar(UpStar),
    /// A value that the caller supplies, by its index.
    Given(usize),
    Negative(Id),
    Sum([Id; 2]),
    Game(Box<[Vec<Id>; 2]>),
    Call(&'static Function, [Id; 2]),
}

/// A question about how two games compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relation {
    /// How it is written.
    pub symbol: &'static str,
    /// The results for which it holds. `<=>` claims nothing, and has none.
    holds_for: &'static [Option<Ordering>],
}

impl Relation {
    /// A symbol comes before those that it starts with.
    pub(super) const ALL: [Relation; 11] = [
        Relation { symbol: "<=>", holds_for: &[] },
        Relation { symbol: "<=", holds_for: &[Some(Less), Some(Equal)] },
        Relation { symbol: ">=", holds_for: &[Some(Greater), Some(Equal)] },
        Relation { symbol: "<>", holds_for: &[None] },
        Relation { symbol: "<|", holds_for: &[Some(Less), None] },
        Relation { symbol: "|>", holds_for: &[Some(Greater), None] },
        Relation { symbol: "!=", holds_for: &[Some(Less), Some(Greater), None] },
        Relation { symbol: "==", holds_for: &[Some(Equal)] },
        Relation { symbol: "=", holds_for: &[Some(Equal)] },
        Relation { symbol: "<", holds_for: &[Some(Less)] },
        Relation { symbol: ">", holds_for: &[Some(Greater)] },
    ];

    /// Whether the relation holds between games that compare so, if it makes a claim.
    pub fn holds(self, ordering: Option<Ordering>) -> Option<bool> {
        (!self.holds_for.is_empty()).then(|| self.holds_for.contains(&ordering))
    }
}

/// A sum of terms, perhaps compared with another game. The default is the empty sum.
#[derive(Clone, Debug, Default)]
pub struct Expression {
    pub(super) steps: Vec<Step>,
    pub(super) terms: Vec<Id>,
    pub(super) comparison: Option<(Relation, Id)>,
}

/// The values of an expression's parts.
#[derive(Clone, Debug)]
pub struct Evaluated {
    /// The terms of the sum.
    pub terms: Vec<Value>,
    /// The game that the sum is compared with.
    pub rival: Option<Value>,
}

impl Expression {
    pub(super) fn push(&mut self, step: Step) -> Id {
        self.steps.push(step);
        self.steps.len() - 1
    }

    /// Adds the given value with this index, as one more term.
    pub fn add_given(&mut self, index: usize) {
        let term = self.push(Step::Given(index));
        self.terms.push(term);
    }

    /// The relation that the expression asks about, if it is a comparison.
    pub fn relation(&self) -> Option<Relation> {
        self.comparison.map(|(relation, _)| relation)
    }

    /// For each term, the index of the given value that it is, if it is no more than that.
    pub fn given_terms(&self) -> impl Iterator<Item = Option<usize>> + '_ {
        self.terms.iter().map(|&term| self.given_at(term))
    }

    /// The indices of the given values that other steps work on, perhaps repeated.
    pub fn given_operands(&self) -> impl Iterator<Item = usize> + '_ {
        let operands = self.steps.iter().flat_map(|step| match step {
            Step::Negative(operand) => [std::slice::from_ref(operand), &[]],
            Step::Sum(operands) | Step::Call(_, operands) => [&operands[..], &[]],
            Step::Game(sides) => [&sides[0][..], &sides[1][..]],
            _ => [&[][..]; 2],
        });
        operands.flatten().filter_map(|&operand| self.given_at(operand))
    }

    fn given_at(&self, id: Id) -> Option<usize> {
        if let Step::Given(index) = self.steps[id] { Some(index) } else { None }
    }

    /// Works out the parts. `given` holds the values that the caller's [`Names`](super::Names)
    /// stood for.
    pub fn evaluate(
        &self,
        calculator: &mut Calculator,
        given: &[Value],
    ) -> Result<Evaluated, ValueError> {
        let mut values: Vec<Value> = Vec::with_capacity(self.steps.len());
        let list = |ids: &[Id], values: &[Value]| ids.iter().map(|&id| values[id]).collect();
        for step in &self.steps {
            values.push(match *step {
                Step::Number(number) => number.into(),
                Step::UpStar(up_star) => calculator.up_star(up_star)?,
                Step::Given(index) => given[index],
                Step::Negative(id) => -values[id],
                Step::Sum([a, b]) => calculator.sum(values[a], values[b])?,
                Step::Game(ref sides) => {
                    calculator.game(&mut list(&sides[0], &values), &mut list(&sides[1], &values))?
                }
                Step::Call(function, [a, b]) => (function.apply)(calculator, values[a], values[b])?,
            });
        }
        let rival = self.comparison.map(|(_, rival)| values[rival]);
        Ok(Evaluated { terms: list(&self.terms, &values), rival })
    }
}
