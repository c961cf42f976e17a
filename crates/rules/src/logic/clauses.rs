//! What is left of a formula under a partial assignment, in conjunctive normal form.

use std::collections::HashMap;

use super::{Connective, Formula, Lists, Literal, Node};
use crate::Cell;

/// Clauses over variables alone. Each is sorted, and mentions no variable twice.
pub type Clauses = Lists<Literal>;

/// Multiplying out may write this many literals beyond the formula's own size.
const MOST_EXTRA_LITERALS: usize = 4_000_000;
/// Up to this many clauses, those that contain another are dropped.
const MOST_ABSORBED: usize = 3000;

/// Sorts a clause, and returns false if it has a variable both ways and so can never be false.
fn tidy(clause: &mut Vec<Literal>) -> bool {
    clause.sort_unstable();
    clause.dedup();
    clause.windows(2).all(|pair| pair[0] != !pair[1])
}

impl Formula {
    /// Clauses that are blatantly false under just the same assignments, and true under the same
    /// whole ones. They are multiplied out, and `None` if that would make too many.
    pub fn clauses(&self, cells: &[Cell]) -> Option<Clauses> {
        let (value, mut clauses, mut clause) = (self.values(cells), Clauses::default(), Vec::new());
        let is_unknown = |&literal: &Literal| value(literal).is_none();
        let mut nested = Vec::new();
        for conjunct in self.conjuncts().into_iter().filter(|&one| value(one) != Some(true)) {
            self.disjuncts(conjunct, is_unknown, &mut clause);
            if clause.iter().any(|literal| matches!(literal.node(), Node::Gate(_))) {
                nested.push(conjunct);
            } else if tidy(&mut clause) {
                clauses.push(clause.drain(..));
            }
        }
        let mut room = MOST_EXTRA_LITERALS + 8 * self.gates.operand_count();
        let mut known: HashMap<Literal, Vec<Vec<Literal>>> = HashMap::new();
        for gate in self.gates.below(nested.iter().copied(), |gate| is_unknown(&gate)) {
            let (connective, operands) = self.gates.open(gate);
            let mut whole =
                if connective == Connective::And { Vec::new() } else { vec![Vec::new()] };
            for operand in operands.filter(is_unknown) {
                let unit = [vec![operand]];
                let part = known.get(&operand).map_or(&unit[..], Vec::as_slice);
                let size = |list: &[Vec<Literal>]| {
                    list.iter().map(|clause| 1 + clause.len()).sum::<usize>()
                };
                if connective == Connective::And {
                    room = room.checked_sub(size(part))?;
                    whole.extend_from_slice(part);
                } else {
                    room =
                        room.checked_sub(size(part) * whole.len() + size(&whole) * part.len())?;
                    let pairs =
                        whole.iter().flat_map(|a| part.iter().map(move |b| [&a[..], b].concat()));
                    whole = pairs
                        .filter_map(|mut clause| tidy(&mut clause).then_some(clause))
                        .collect();
                }
            }
            known.insert(gate, without_absorbed(whole));
        }
        nested
            .iter()
            .flat_map(|gate| &known[gate])
            .for_each(|one| clauses.push(one.iter().copied()));
        Some(clauses)
    }

    /// Clauses with further variables, which can be set to satisfy them just when the formula is
    /// true (Plaisted and Greenbaum's encoding). Also gives the number of variables.
    pub fn encoded(&self, cells: &[Cell]) -> (Clauses, usize) {
        let (value, mut clauses, mut clause) = (self.values(cells), Clauses::default(), Vec::new());
        let is_unknown = |&literal: &Literal| value(literal).is_none();
        let (mut defined, mut pending) = (HashMap::new(), Vec::new());
        let mut add = |clause: &mut Vec<Literal>, pending: &mut Vec<(Literal, Literal)>| {
            for gate in clause.iter_mut().filter(|literal| matches!(literal.node(), Node::Gate(_)))
            {
                let fresh = Literal::new(self.variables.count() + defined.len(), true);
                *gate = *defined.entry(*gate).or_insert_with(|| {
                    pending.push((*gate, fresh));
                    fresh
                });
            }
            if tidy(clause) {
                clauses.push(clause.drain(..));
            }
        };
        for conjunct in self.conjuncts().into_iter().filter(|&one| value(one) != Some(true)) {
            self.disjuncts(conjunct, is_unknown, &mut clause);
            add(&mut clause, &mut pending);
        }
        while let Some((gate, name)) = pending.pop() {
            let (connective, operands) = self.gates.open(gate);
            let operands = operands.filter(is_unknown);
            match connective {
                Connective::And => {
                    operands.for_each(|one| add(&mut vec![!name, one], &mut pending))
                }
                Connective::Or => add(&mut operands.chain([!name]).collect(), &mut pending),
            }
        }
        (clauses, self.variables.count() + defined.len())
    }

    /// The operands of a conjunct that are kept, or the conjunct itself if it is a variable.
    fn disjuncts(
        &self,
        conjunct: Literal,
        is_kept: impl Fn(&Literal) -> bool,
        out: &mut Vec<Literal>,
    ) {
        out.clear();
        match conjunct.node() {
            Node::Variable(_) => out.extend(Some(conjunct).filter(is_kept)),
            Node::Gate(_) => out.extend(self.gates.open(conjunct).1.filter(is_kept)),
        }
    }
}

fn without_absorbed(mut clauses: Vec<Vec<Literal>>) -> Vec<Vec<Literal>> {
    if clauses.len() > MOST_ABSORBED {
        return clauses;
    }
    clauses.sort_by_key(Vec::len);
    let mut kept: Vec<Vec<Literal>> = Vec::new();
    for clause in clauses {
        if !kept.iter().any(|short| short.iter().all(|one| clause.binary_search(one).is_ok())) {
            kept.push(clause);
        }
    }
    kept
}
