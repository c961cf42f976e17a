//! A formula or a circuit as one list of parts: its variables, its gates, and last its goal.

use pspace_rules::Board;
use pspace_rules::logic::{Circuit, Connective, Formula, GateKind, Literal, Node};

/// What a part is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartKind {
    /// A variable.
    Variable,
    /// A gate. In a formula, it may have any number of inputs and feed any number of parts.
    Gate(GateKind),
    /// What must be true.
    Goal,
}

/// One part.
#[derive(Clone, Debug)]
pub struct Part {
    /// What it is.
    pub kind: PartKind,
    /// The earlier parts that feed it, each with `false` if it is negated on the way.
    pub inputs: Vec<(usize, bool)>,
}

/// The parts, each after those that feed it.
#[derive(Clone, Debug)]
pub struct Netlist(pub Vec<Part>);

impl Netlist {
    /// That of the board's formula or circuit, if it has one.
    pub fn of(board: &Board) -> Option<Netlist> {
        board
            .formula()
            .map(Netlist::of_formula)
            .or_else(|| board.circuit().map(Netlist::of_circuit))
    }

    fn of_variables(count: usize) -> Vec<Part> {
        vec![Part { kind: PartKind::Variable, inputs: Vec::new() }; count]
    }

    pub(crate) fn of_formula(formula: &Formula) -> Netlist {
        let count = formula.variables.count();
        let input = |literal: &Literal| {
            (
                literal.index() + if let Node::Gate(_) = literal.node() { count } else { 0 },
                literal.is_positive(),
            )
        };
        let mut parts = Netlist::of_variables(count);
        parts.extend(formula.gates.iter().map(|(connective, operands)| Part {
            kind: PartKind::Gate(if connective == Connective::And {
                GateKind::And
            } else {
                GateKind::Or
            }),
            inputs: operands.iter().map(input).collect(),
        }));
        parts.push(Part { kind: PartKind::Goal, inputs: vec![input(&formula.root)] });
        Netlist(parts)
    }

    fn of_circuit(circuit: &Circuit) -> Netlist {
        let (mut parts, producers) =
            (Netlist::of_variables(circuit.variables().count()), producers(circuit));
        parts.extend(circuit.gates().iter().map(|gate| Part {
            kind: PartKind::Gate(gate.kind),
            inputs: gate.inputs().iter().map(|&wire| (producers[wire], true)).collect(),
        }));
        parts.push(Part { kind: PartKind::Goal, inputs: vec![(producers[circuit.goal()], true)] });
        Netlist(parts)
    }
}

/// For each wire, the part that it comes from.
pub(crate) fn producers(circuit: &Circuit) -> Vec<usize> {
    let count = circuit.variables().count();
    let outputs = (count..)
        .zip(circuit.gates())
        .flat_map(|(part, gate)| gate.outputs().iter().map(move |_| part));
    (0..count).chain(outputs).collect()
}
