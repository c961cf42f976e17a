//! Formulas of And, Or and Not, whose subformulas may be shared.
//!
//! A partial assignment is a list of cells: Left's stone is true and Right's is false. "Blatantly"
//! true and false are Kleene's three-valued evaluation, so `x & !x` is not false until `x` is set.

use std::ops::Not;

use super::{Lists, Variables};
use crate::{Cell, Player};

/// A variable or a gate, perhaps negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal(u32);

/// What a literal refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// The variable with this index.
    Variable(usize),
    /// The gate with this index.
    Gate(usize),
}

const GATE: u32 = 1 << 31;

impl Literal {
    /// The literal that is true when the variable has this value.
    #[inline]
    pub fn new(variable: usize, value: bool) -> Literal {
        Literal(2 * variable as u32 + u32::from(!value))
    }

    /// The literal of a gate.
    #[inline]
    pub fn of_gate(gate: usize) -> Literal {
        Literal(GATE | (2 * gate as u32))
    }

    /// What it refers to.
    #[inline]
    pub fn node(self) -> Node {
        if self.0 & GATE == 0 { Node::Variable(self.index()) } else { Node::Gate(self.index()) }
    }

    /// The index of its variable or gate.
    #[inline]
    pub fn index(self) -> usize {
        self.code() / 2
    }

    /// Twice the index, plus 1 if it is negated.
    #[inline]
    pub fn code(self) -> usize {
        (self.0 & !GATE) as usize
    }

    /// Whether it is not negated.
    #[inline]
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// The literal itself if `is_kept`, and otherwise its negation.
    #[inline]
    #[must_use]
    pub fn kept_if(self, is_kept: bool) -> Literal {
        Literal(self.0 ^ u32::from(!is_kept))
    }
}

impl Not for Literal {
    type Output = Literal;

    #[inline]
    fn not(self) -> Literal {
        Literal(self.0 ^ 1)
    }
}

/// What a gate does. With no operands, And is true and Or is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connective {
    /// All the operands.
    And,
    /// Any of them.
    Or,
}

impl Connective {
    /// The value that settles the gate as soon as one operand has it.
    #[inline]
    pub fn decisive(self) -> bool {
        self == Connective::Or
    }
}

/// Gates, each after those that it refers to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gates {
    connectives: Vec<Connective>,
    pub(super) operands: Lists<Literal>,
}

impl Gates {
    /// Adds a gate.
    pub fn add(
        &mut self,
        connective: Connective,
        operands: impl IntoIterator<Item = Literal>,
    ) -> Literal {
        self.operands.push(operands);
        self.connectives.push(connective);
        Literal::of_gate(self.len() - 1)
    }

    /// Adds an And.
    pub fn and(&mut self, operands: impl IntoIterator<Item = Literal>) -> Literal {
        self.add(Connective::And, operands)
    }

    /// Adds an Or.
    pub fn or(&mut self, operands: impl IntoIterator<Item = Literal>) -> Literal {
        self.add(Connective::Or, operands)
    }

    /// Adds copies of `other`'s gates, with each variable replaced, and returns the copy of `root`.
    pub fn copy(
        &mut self,
        other: &Gates,
        root: Literal,
        replace: impl Fn(usize) -> Literal,
    ) -> Literal {
        let shift = 2 * self.len() as u32;
        let copy = |literal: Literal| match literal.node() {
            Node::Variable(variable) => replace(variable).kept_if(literal.is_positive()),
            Node::Gate(_) => Literal(literal.0 + shift),
        };
        for (connective, operands) in other.iter() {
            self.add(connective, operands.iter().copied().map(copy));
        }
        copy(root)
    }

    /// How many gates there are.
    pub fn len(&self) -> usize {
        self.connectives.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.connectives.is_empty()
    }

    /// How many operands they have in all.
    pub fn operand_count(&self) -> usize {
        self.operands.items().len()
    }

    /// One gate.
    pub fn get(&self, gate: usize) -> (Connective, &[Literal]) {
        (self.connectives[gate], &self.operands[gate])
    }

    /// Every gate, in order.
    pub fn iter(
        &self,
    ) -> impl DoubleEndedIterator<Item = (Connective, &[Literal])> + ExactSizeIterator {
        self.connectives.iter().copied().zip(self.operands.iter())
    }

    /// A gate's literal with the negation pushed down to its operands.
    pub fn open(&self, gate: Literal) -> (Connective, impl Iterator<Item = Literal> + Clone) {
        let (connective, operands) = self.get(gate.index());
        let is_or = connective.decisive() == gate.is_positive();
        let operands = operands.iter().map(move |operand| operand.kept_if(gate.is_positive()));
        (if is_or { Connective::Or } else { Connective::And }, operands)
    }

    /// The literals of gates that `roots` need, each once, and each after those that it needs.
    /// Those that `is_wanted` rejects are neither listed nor entered.
    pub fn below(
        &self,
        roots: impl IntoIterator<Item = Literal>,
        is_wanted: impl Fn(Literal) -> bool,
    ) -> Vec<Literal> {
        let mut is_seen = vec![false; 2 * self.len()];
        let (mut found, mut next) = (Vec::new(), 0);
        let mut visit = |literal: Literal, found: &mut Vec<Literal>| {
            if literal.0 & GATE != 0
                && is_wanted(literal)
                && !std::mem::replace(&mut is_seen[literal.code()], true)
            {
                found.push(literal);
            }
        };
        roots.into_iter().for_each(|root| visit(root, &mut found));
        while let Some(&gate) = found.get(next) {
            self.open(gate).1.for_each(|operand| visit(operand, &mut found));
            next += 1;
        }
        found.sort_unstable();
        found
    }
}

/// A formula, with its variables in the order of play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    /// The variables. Unused ones are spare moves.
    pub variables: Variables,
    /// The subformulas.
    pub gates: Gates,
    /// The whole.
    pub root: Literal,
    /// Who sets each variable, if a quantifier prefix says: Left for "exists".
    pub owners: Option<Vec<Player>>,
}

/// The value that a cell gives its variable.
#[inline]
pub fn truth(cell: Cell) -> Option<bool> {
    if let Cell::Stone(colour) = cell { Some(colour == Player::Left) } else { None }
}

impl Formula {
    /// The conjunction of `clauses`.
    pub fn of_clauses<C: IntoIterator<Item = Literal>>(
        variables: Variables,
        clauses: impl IntoIterator<Item = C>,
    ) -> Formula {
        let mut gates = Gates::default();
        let clauses: Vec<_> = clauses.into_iter().map(|clause| gates.or(clause)).collect();
        Formula { variables, root: gates.and(clauses), gates, owners: None }
    }

    /// Whether the formula is blatantly true, blatantly false, or neither.
    pub fn value(&self, cells: &[Cell]) -> Option<bool> {
        self.values(cells)(self.root)
    }

    /// The same for every subformula.
    pub fn values<'a>(&self, cells: &'a [Cell]) -> impl Fn(Literal) -> Option<bool> + use<'a> {
        let value = |of_gates: &[Option<bool>], literal: Literal| {
            let value = match literal.node() {
                Node::Variable(variable) => truth(cells[variable]),
                Node::Gate(gate) => of_gates[gate],
            };
            value.map(|value| value == literal.is_positive())
        };
        let mut of_gates = Vec::with_capacity(self.gates.len());
        for (connective, operands) in self.gates.iter() {
            let (decisive, mut values) =
                (connective.decisive(), operands.iter().map(|&one| value(&of_gates, one)));
            let is_decided = values.clone().any(|value| value == Some(decisive));
            let found = if is_decided {
                Some(decisive)
            } else {
                values.all(|value| value.is_some()).then_some(!decisive)
            };
            of_gates.push(found);
        }
        move |literal| value(&of_gates, literal)
    }

    /// The same formula with its gates in the order in which they would be written, and none that
    /// has a single operand. Writing it and reading it back leaves this form as it is.
    #[must_use]
    pub fn normalised(&self) -> Formula {
        let (mut gates, mut copies) = (Gates::default(), vec![None; self.gates.len()]);
        let copy = |literal: Literal, copies: &[Option<Literal>]| match literal.node() {
            Node::Variable(_) => Some(literal),
            Node::Gate(gate) => copies[gate].map(|copy| copy.kept_if(literal.is_positive())),
        };
        let mut pending = vec![self.root];
        while let Some(&next) = pending.last() {
            if copy(next, &copies).is_some() {
                pending.pop();
                continue;
            }
            let ((connective, operands), depth) = (self.gates.get(next.index()), pending.len());
            pending.extend(operands.iter().rev().filter(|&&one| copy(one, &copies).is_none()));
            if pending.len() == depth {
                let mut copied = operands.iter().filter_map(|&one| copy(one, &copies));
                copies[next.index()] = if operands.len() == 1 {
                    copied.next()
                } else {
                    Some(gates.add(connective, copied))
                };
            }
        }
        let root = copy(self.root, &copies).expect("the root was copied last");
        Formula { variables: self.variables.clone(), gates, root, owners: self.owners.clone() }
    }

    /// The subformulas that the formula is the And of, none of which is itself an And.
    pub fn conjuncts(&self) -> Vec<Literal> {
        let is_and = |literal: Literal| {
            matches!(literal.node(), Node::Gate(_)) && self.gates.open(literal).0 == Connective::And
        };
        let operands = self
            .gates
            .below([self.root], is_and)
            .into_iter()
            .flat_map(|and| self.gates.open(and).1);
        operands.chain([self.root]).filter(|&literal| !is_and(literal)).collect()
    }
}
