//! A constraint graph as a circuit, by recognising Hearn and Demaine's vertex types.
//!
//! Only what the goal arc depends on is looked at. At a vertex, Left's arcs that point in are its
//! outputs, since flipping one costs inflow, and those that point out are its inputs. A vertex is
//! known by what its inflow allows, so weight converters and scaffolding need no rules of their own.

use std::collections::HashMap;

use pspace_rules::Player::{Left, Right};
use pspace_rules::logic::{Circuit, ConstraintGraph, GateKind, Variables};
use pspace_rules::{Board, Cell, Move, Player, Setup};

use crate::{Image, Instance, Options, Refusal};

#[derive(Clone, Copy)]
enum Type {
    /// With Right's arc.
    Variable(usize),
    /// No input matters; the variable that stands for it is claimed already.
    Constant(Player, Option<GateKind>),
    /// The output is the input with this index.
    Wire(usize),
    Gate(GateKind),
}

/// The unflipped arcs at a vertex.
#[derive(Clone, Default)]
struct Arcs {
    /// Left's that the goal depends on.
    outputs: Vec<usize>,
    /// Left's that would bring inflow.
    inputs: Vec<usize>,
    /// Right's that point in, and out.
    rights: [Vec<usize>; 2],
    inflow: usize,
}

impl Arcs {
    /// Whether the inflow is enough when these masks of inputs and outputs are flipped.
    fn allows(&self, graph: &ConstraintGraph, inputs: usize, outputs: usize) -> bool {
        let weight = |arcs: &[usize], mask: usize| -> usize {
            let chosen = arcs
                .iter()
                .take(usize::BITS as usize)
                .enumerate()
                .filter(|(index, _)| mask >> index & 1 == 1);
            chosen.map(|(_, &arc)| usize::from(graph.arcs[arc].weight)).sum()
        };
        self.inflow + weight(&self.inputs, inputs)
            >= ConstraintGraph::DEMAND + weight(&self.outputs, outputs)
    }

    fn kind(&self, graph: &ConstraintGraph) -> Option<Type> {
        let allows = |inputs, outputs| self.allows(graph, inputs, outputs);
        let weight = |arc: usize| usize::from(graph.arcs[arc].weight);
        Some(
            match (
                self.outputs.len(),
                self.inputs.len(),
                &self.rights[0][..],
                self.rights[1].is_empty(),
            ) {
                (1, 0, &[rival], true) if allows(0, 1) => {
                    let is_exclusive = self.inflow
                        < ConstraintGraph::DEMAND + weight(rival) + weight(self.outputs[0]);
                    (is_exclusive && self.inflow >= ConstraintGraph::DEMAND + weight(rival))
                        .then_some(Type::Variable(rival))?
                }
                (_, _, [_, ..], _) | (.., false) => return None,
                (1, ..) if allows(0, 1) => Type::Constant(Left, None),
                (1, 0..=2, ..) => match [1, 2, 3].map(|inputs| allows(inputs, 1)) {
                    [true, true, _] => Type::Gate(GateKind::Or),
                    [true, ..] => Type::Wire(0),
                    [_, true, _] => Type::Wire(1),
                    [.., true] => Type::Gate(GateKind::And),
                    _ => Type::Constant(Right, None),
                },
                (2, 0..=1, ..) => {
                    let way = |inputs| match [1, 2, 3].map(|outputs| allows(inputs, outputs)) {
                        [.., true] => Some(Some(GateKind::Split)),
                        [true, true, _] => Some(Some(GateKind::Choice)),
                        [false, false, _] => Some(None),
                        _ => None,
                    };
                    match (way(0)?, way(1)?) {
                        (None, None) => Type::Constant(Right, Some(GateKind::Split)),
                        (None, Some(kind)) => Type::Gate(kind),
                        (alone, fed) => (alone == fed).then_some(Type::Constant(Left, alone))?,
                    }
                }
                _ => return None,
            },
        )
    }
}

pub fn to_circuit(source: &Instance, _: Options) -> Result<Image, Refusal> {
    let (graph, cells) = (
        source.position.board().constraints().expect("the source is a constraint graph"),
        source.position.cells(),
    );
    let mut at: Vec<_> =
        graph.inflows(cells).into_iter().map(|inflow| Arcs { inflow, ..Arcs::default() }).collect();
    for (number, arc) in
        graph.arcs.iter().enumerate().filter(|&(number, _)| cells[number] == Cell::Free)
    {
        if arc.owner == Left {
            at[arc.from].inputs.push(number);
        } else {
            at[arc.to].rights[0].push(number);
            at[arc.from].rights[1].push(number);
        }
    }
    let mut types = Vec::new();
    if cells[graph.goal] == Cell::Free {
        for vertex in producers(graph, &mut at)? {
            let unknown = || {
                Refusal(format!(
                    "vertex {} is not a Variable, And, Or, Split, Choice or weight converter",
                    graph.name(vertex)
                ))
            };
            types.push((&at[vertex], at[vertex].kind(graph).ok_or_else(unknown)?));
        }
    }
    let holder = |(_, kind): &(_, Type)| match *kind {
        Type::Variable(_) => Some(Cell::Free),
        Type::Constant(holder, _) => Some(Cell::Stone(holder)),
        _ => None,
    };
    // With the goal flipped already, the circuit is a variable that Left holds.
    let holders: Vec<_> = types
        .iter()
        .filter_map(holder)
        .chain(types.is_empty().then_some(Cell::Stone(Left)))
        .collect();
    let (mut circuit, mut variables) = (Circuit::new(Variables::numbered(holders.len())), 0..);
    let (mut wire_of, mut claims) = (HashMap::new(), HashMap::new());
    for (arcs, kind) in types {
        let inputs =
            |count: usize| Vec::from_iter(arcs.inputs[..count].iter().map(|arc| wire_of[arc]));
        let mut variable = || variables.next().expect("there is no end to them");
        let (wires, gate) = match kind {
            Type::Variable(rival) => {
                let variable = variable();
                claims.extend([(arcs.outputs[0], variable), (rival, variable)]);
                (vec![variable], None)
            }
            Type::Constant(_, gate) => (vec![variable()], gate),
            Type::Wire(input) => (vec![wire_of[&arcs.inputs[input]]], None),
            Type::Gate(gate) => (inputs(gate.inputs()), Some(gate)),
        };
        let outputs = gate.map_or(wires[0]..wires[0] + 1, |gate| {
            circuit.add(gate, &wires).expect("an arc feeds one vertex")
        });
        wire_of.extend(arcs.outputs.iter().copied().zip(outputs));
    }
    let circuit = circuit
        .set_goal(wire_of.get(&graph.goal).copied().unwrap_or(0))
        .expect("nothing that matters reads the goal");
    let target = Instance::of(
        "circuit",
        Setup { board: Board::of_circuit(circuit)?, cells: holders },
        source.first,
    )?;
    let script = move |player, mv: &Move| {
        Some(vec![Move::new([(*claims.get(&mv.cells().next()?)?, Cell::Stone(player))])])
    };
    Ok(Image { script: Box::new(script), ..Image::move_for_move(target) })
}

/// The vertices that the goal depends on, each after those that feed it. Fills in their outputs.
fn producers(graph: &ConstraintGraph, at: &mut [Arcs]) -> Result<Vec<usize>, Refusal> {
    let (mut pending, mut is_fed, mut found) =
        (vec![graph.goal], vec![false; at.len()], Vec::new());
    while let Some(arc) = pending.pop() {
        let vertex = graph.arcs[arc].to;
        let arcs = &mut at[vertex];
        found.extend(arcs.outputs.is_empty().then_some(vertex));
        if !arcs.outputs.contains(&arc) {
            arcs.outputs.push(arc);
        }
        if !is_fed[vertex] && !arcs.allows(graph, 0, usize::MAX) {
            is_fed[vertex] = true;
            pending.extend(&arcs.inputs);
        }
    }
    let mut waiting: Vec<_> = (0..at.len())
        .map(|vertex| if is_fed[vertex] { at[vertex].inputs.len() } else { 0 })
        .collect();
    let mut order: Vec<_> = found.iter().copied().filter(|&vertex| waiting[vertex] == 0).collect();
    let mut next = 0;
    while let Some(&vertex) = order.get(next) {
        for consumer in at[vertex]
            .outputs
            .iter()
            .map(|&arc| graph.arcs[arc].from)
            .filter(|&consumer| is_fed[consumer])
        {
            waiting[consumer] -= 1;
            order.extend((waiting[consumer] == 0).then_some(consumer));
        }
        next += 1;
    }
    match found.into_iter().rev().find(|&vertex| waiting[vertex] > 0) {
        Some(vertex) => Err(Refusal(format!(
            "the graph is not an acyclic circuit: vertex {} is fed by a cycle of arcs",
            graph.name(vertex)
        ))),
        None => Ok(order),
    }
}
