//! Circuits of And, Or, Split and Choice gates, in which a wire feeds at most one gate.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{Connective, Formula, Gates, Literal, Node, Variables};
use crate::Cell;

/// A wire's number. The variables come first, and then the gates' outputs in order.
pub type Wire = usize;

/// What a gate does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GateKind {
    /// The output may be active if both inputs are.
    And,
    /// The output may be active if either input is.
    Or,
    /// Both outputs may be active if the input is.
    Split,
    /// One of the outputs may be active if the input is.
    Choice,
}

impl GateKind {
    /// Every kind.
    pub const ALL: [GateKind; 4] = [GateKind::And, GateKind::Or, GateKind::Split, GateKind::Choice];

    /// The name used in files.
    pub fn word(self) -> &'static str {
        ["and", "or", "split", "choice"][self as usize]
    }

    /// The number of inputs. With the outputs they make three.
    pub fn inputs(self) -> usize {
        if matches!(self, GateKind::And | GateKind::Or) { 2 } else { 1 }
    }
}

/// A gate and its three wires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    /// What it does.
    pub kind: GateKind,
    /// The inputs, and then the outputs.
    pub wires: [Wire; 3],
}

impl Gate {
    /// The wires that it consumes.
    pub fn inputs(&self) -> &[Wire] {
        &self.wires[..self.kind.inputs()]
    }

    /// The wires that it produces.
    pub fn outputs(&self) -> &[Wire] {
        &self.wires[self.kind.inputs()..]
    }
}

/// Why there is no such circuit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CircuitError {
    /// A wire is read before it is produced, or twice.
    #[error(
        "a wire must be produced first, and feeds just one gate or the goal; a split copies it"
    )]
    Unavailable(Wire),
    /// The formula has a negation.
    #[error("a circuit has no Not gate, so its formula may not have a negation")]
    Negation,
}

/// A circuit. Until [`set_goal`](Self::set_goal) is called, it is still being built.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Circuit {
    variables: Variables,
    gates: Vec<Gate>,
    is_consumed: Vec<bool>,
    goal: Wire,
}

impl Circuit {
    /// A circuit with no gates yet.
    pub fn new(variables: Variables) -> Circuit {
        Circuit {
            is_consumed: vec![false; variables.count()],
            variables,
            gates: Vec::new(),
            goal: 0,
        }
    }

    fn consume(&mut self, wire: Wire) -> Result<(), CircuitError> {
        let was_consumed = self.is_consumed.get_mut(wire).map(|is| std::mem::replace(is, true));
        if was_consumed == Some(false) { Ok(()) } else { Err(CircuitError::Unavailable(wire)) }
    }

    /// Adds a gate, which must be given the right number of inputs. Returns its outputs.
    pub fn add(&mut self, kind: GateKind, inputs: &[Wire]) -> Result<Range<Wire>, CircuitError> {
        assert_eq!(inputs.len(), kind.inputs());
        inputs.iter().try_for_each(|&wire| self.consume(wire))?;
        let outputs = self.wires()..self.wires() + 3 - inputs.len();
        let mut wires = inputs.iter().copied().chain(outputs.clone());
        self.gates.push(Gate {
            kind,
            wires: std::array::from_fn(|_| wires.next().expect("there are three")),
        });
        self.is_consumed.resize(outputs.end, false);
        Ok(outputs)
    }

    /// Finishes the circuit.
    pub fn set_goal(mut self, goal: Wire) -> Result<Circuit, CircuitError> {
        self.consume(goal).map(|()| Circuit { goal, ..self })
    }

    /// The variables, which are the first wires.
    pub fn variables(&self) -> &Variables {
        &self.variables
    }

    /// The gates, each after those that feed it.
    pub fn gates(&self) -> &[Gate] {
        &self.gates
    }

    /// The number of wires.
    pub fn wires(&self) -> usize {
        self.is_consumed.len()
    }

    /// The wire that True wants active.
    pub fn goal(&self) -> Wire {
        self.goal
    }

    /// Whether a gate or the goal takes the wire.
    pub fn is_consumed(&self, wire: Wire) -> bool {
        self.is_consumed[wire]
    }

    /// Whether the Choices can be set to make the goal active, given which variables are.
    pub fn can_activate(&self, is_active: impl Fn(Wire) -> bool) -> bool {
        let start =
            (0..self.variables.count()).filter(|&wire| is_active(wire) && self.is_consumed[wire]);
        // The sets of wires that can be active together, and that no other set contains.
        let mut best: Vec<BTreeSet<Wire>> = vec![start.collect()];
        for gate in &self.gates {
            let outputs = gate.outputs().iter().copied().filter(|&wire| self.is_consumed[wire]);
            let mut next: Vec<BTreeSet<Wire>> = Vec::new();
            let mut offer = |active: BTreeSet<Wire>| {
                if !next.iter().any(|other| active.is_subset(other)) {
                    next.retain(|other| !other.is_subset(&active));
                    next.push(active);
                }
            };
            for mut active in best {
                let fed = gate.inputs().iter().filter(|wire| active.remove(wire)).count();
                if gate.kind == GateKind::Choice && fed == 1 {
                    outputs
                        .clone()
                        .for_each(|one| offer(active.iter().copied().chain([one]).collect()));
                } else if fed > usize::from(gate.kind == GateKind::And) {
                    active.extend(outputs.clone());
                }
                offer(active);
            }
            best = next;
        }
        best.iter().any(|active| active.contains(&self.goal))
    }

    /// The formula that the circuit computes, unless it has a Choice.
    pub fn formula(&self) -> Option<Formula> {
        let mut gates = Gates::default();
        let mut carried: Vec<_> =
            (0..self.variables.count()).map(|one| Literal::new(one, true)).collect();
        for &Gate { kind, wires: [a, b, _] } in &self.gates {
            match kind {
                GateKind::And => carried.push(gates.and([carried[a], carried[b]])),
                GateKind::Or => carried.push(gates.or([carried[a], carried[b]])),
                GateKind::Split => carried.extend([carried[a]; 2]),
                GateKind::Choice => return None,
            }
        }
        Some(Formula {
            variables: self.variables.clone(),
            gates,
            root: carried[self.goal],
            owners: None,
        })
    }

    /// The circuit for what is left of a formula without negations. Variables that are set become
    /// unused ones, and if nothing is left, two fresh variables stand for the constant.
    pub fn of_formula(formula: &Formula, cells: &[Cell]) -> Result<Circuit, CircuitError> {
        let (value, count) = (formula.values(cells), formula.variables.count());
        if let Some(value) = value(formula.root) {
            // True gets just one of the two, whoever starts.
            let mut circuit = Circuit::new(formula.variables.padded(count + 2));
            let goal = circuit
                .add(if value { GateKind::Or } else { GateKind::And }, &[count, count + 1])?;
            return circuit.set_goal(goal.start);
        }
        let needed = formula.gates.below([formula.root], |gate| value(gate).is_none());
        let operands =
            |&gate: &Literal| formula.gates.open(gate).1.filter(|&one| value(one).is_none());
        let slot = |literal: Literal| match literal.node() {
            Node::Variable(variable) => {
                literal.is_positive().then_some(variable).ok_or(CircuitError::Negation)
            }
            Node::Gate(_) => Ok(count + literal.code()),
        };
        // For each subformula: the wire that carries it, and how many gates have still to read it.
        let mut supply: Vec<(Wire, usize)> =
            (0..count + 2 * formula.gates.len()).map(|wire| (wire, 0)).collect();
        for literal in needed.iter().flat_map(operands).chain([formula.root]) {
            supply[slot(literal)?].1 += 1;
        }
        let mut circuit = Circuit::new(formula.variables.clone());
        for gate in &needed {
            let is_and = formula.gates.open(*gate).0 == Connective::And;
            let mut so_far = None;
            for operand in operands(gate) {
                let (wire, readers) = &mut supply[slot(operand)?];
                let mut copy = *wire;
                *readers -= 1;
                if *readers > 0 {
                    copy = circuit.add(GateKind::Split, &[*wire])?.start;
                    *wire = copy + 1;
                }
                let kind = if is_and { GateKind::And } else { GateKind::Or };
                so_far = Some(so_far.map_or(Ok(copy), |sum| {
                    circuit.add(kind, &[sum, copy]).map(|out| out.start)
                })?);
            }
            supply[slot(*gate)?].0 = so_far.expect("an unknown gate has an unknown operand");
        }
        circuit.set_goal(supply[slot(formula.root)?].0)
    }
}
