//! A formula's blatant value, kept up to date as variables are set.

use super::{Formula, Lists, Literal, Node, truth};
use crate::Cell;

/// Setting a variable costs only the gates that it reaches.
pub struct Evaluation<'a> {
    formula: &'a Formula,
    /// For each literal, the gates that have it as an operand.
    users: Lists<u32>,
    /// For each gate, how many operands have its decisive value, and how many are still unknown.
    counts: Vec<(u32, u32)>,
    /// The literals known to be true, in the order in which they became so.
    trail: Vec<Literal>,
    value: Option<bool>,
}

impl<'a> Evaluation<'a> {
    /// The evaluation under the assignment `cells`.
    pub fn new(formula: &'a Formula, cells: &[Cell]) -> Evaluation<'a> {
        let (gates, variables) = (&formula.gates, formula.variables.count());
        let users =
            gates.operands.inverted(2 * (variables + gates.len()), |&one| slot(one, variables));
        let counts = gates.iter().map(|(_, operands)| (0, operands.len() as u32)).collect();
        let mut evaluation = Evaluation { formula, users, counts, trail: Vec::new(), value: None };
        for (gate, (connective, _)) in
            gates.iter().enumerate().filter(|(_, (_, operands))| operands.is_empty())
        {
            evaluation.set(Literal::of_gate(gate).kept_if(!connective.decisive()));
        }
        for (variable, &cell) in cells.iter().enumerate() {
            truth(cell).into_iter().for_each(|value| evaluation.set(Literal::new(variable, value)));
        }
        evaluation
    }

    /// Whether the formula is blatantly true, blatantly false, or neither.
    pub fn value(&self) -> Option<bool> {
        self.value
    }

    /// Makes the literal of an unset variable true.
    pub fn set(&mut self, literal: Literal) {
        let mut next = self.trail.len();
        self.trail.push(literal);
        while let Some(&known) = self.trail.get(next) {
            next += 1;
            if known.node() == self.formula.root.node() {
                self.value = Some(known == self.formula.root);
            }
            self.count(known, 1);
        }
    }

    /// The value that the formula would have if the literal were set.
    pub fn value_with(&mut self, literal: Literal) -> Option<bool> {
        let (length, before) = (self.trail.len(), self.value);
        self.set(literal);
        self.trail.split_off(length).into_iter().for_each(|known| self.count(known, -1));
        std::mem::replace(&mut self.value, before)
    }

    /// Counts a true literal in its gates or, with a `step` of -1, takes it out again.
    fn count(&mut self, known: Literal, step: i32) {
        for value in [true, false] {
            for &gate in &self.users[slot(known.kept_if(value), self.formula.variables.count())] {
                let decisive = self.formula.gates.get(gate as usize).0.decisive();
                let (deciding, unknown) = &mut self.counts[gate as usize];
                let was_open = *deciding == 0;
                *unknown = unknown.wrapping_add_signed(-step);
                *deciding = deciding.wrapping_add_signed(if value == decisive { step } else { 0 });
                if step > 0 && was_open && (*deciding > 0 || *unknown == 0) {
                    self.trail.push(Literal::of_gate(gate as usize).kept_if(value));
                }
            }
        }
    }
}

fn slot(literal: Literal, variables: usize) -> usize {
    literal.code() + if let Node::Gate(_) = literal.node() { 2 * variables } else { 0 }
}
