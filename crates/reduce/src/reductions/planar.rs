//! Makes a circuit planar. The wires in use stand in a row, a gate takes neighbours in it, and two
//! wires change places through a crossover.

use pspace_rules::logic::GateKind::{self, And, Choice, Or, Split};
use pspace_rules::logic::{Circuit, Wire};

use rustworkx_core::petgraph::graph::UnGraph;

use crate::Refusal;

const MAX_GATES: usize = 2_000_000;

/// Each gate with its place in the row, from the left wire. Found by search. For each of the four
/// inputs the swapped pair is attainable, and nothing above it is.
#[rustfmt::skip]
const CROSSOVER: [(GateKind, usize); 18] = [
    (Split, 0), (Split, 2), (Choice, 1), (Or, 2), (Split, 2), (And, 1), (Choice, 2), (Or, 3), (Choice, 3),
    (And, 2), (Or, 1), (Split, 1), (Or, 0), (Choice, 0), (Or, 1), (Split, 1), (And, 0), (And, 1),
];

fn add(circuit: &mut Circuit, row: &mut Vec<Wire>, kind: GateKind, place: usize) {
    let inputs = place..place + kind.inputs();
    let outputs = circuit.add(kind, &row[inputs.clone()]).expect("each wire in the row is free");
    row.splice(inputs, outputs);
}

/// Whether the gates can be drawn with no wires crossing.
fn is_planar(circuit: &Circuit) -> bool {
    let mut producers = vec![None; circuit.wires()];
    let mut edges = Vec::new();
    for (number, gate) in (0u32..).zip(circuit.gates()) {
        edges.extend(gate.inputs().iter().filter_map(|&wire| Some((producers[wire]?, number))));
        gate.outputs().iter().for_each(|&wire| producers[wire] = Some(number));
    }
    edges.dedup();
    rustworkx_core::planar::is_planar(&UnGraph::<(), ()>::from_edges(edges))
}

/// The same game with no crossing wires.
pub fn planar(circuit: &Circuit) -> Result<Circuit, Refusal> {
    if is_planar(circuit) {
        return Ok(circuit.clone());
    }
    let mut planar = Circuit::new(circuit.variables().clone());
    // The same row twice: as the wires of the old circuit, and of the new.
    let (mut old, mut new): (Vec<Wire>, Vec<Wire>) = Default::default();
    for gate in circuit.gates() {
        // A variable joins the row when it is first needed, beside the gate's other input.
        let find = |old: &[Wire], wire| old.iter().rposition(|&other| other == wire);
        for &wire in gate.inputs().iter().filter(|&&wire| wire < circuit.variables().count()) {
            let beside = gate
                .inputs()
                .iter()
                .find_map(|&other| find(&old, other))
                .map_or(old.len(), |place| place + 1);
            old.insert(beside, wire);
            new.insert(beside, wire);
        }
        let places =
            gate.inputs().iter().map(|&wire| find(&old, wire).expect("it has been produced"));
        let (left, right) = places
            .fold((usize::MAX, 0), |(left, right), place| (left.min(place), right.max(place)));
        for place in (left + 1..right).rev() {
            if planar.gates().len() > MAX_GATES {
                return Err(Refusal(format!(
                    "the planar circuit would have over {MAX_GATES} gates, which is the limit"
                )));
            }
            let mut pair = new[place..=place + 1].to_vec();
            CROSSOVER
                .into_iter()
                .for_each(|(kind, offset)| add(&mut planar, &mut pair, kind, offset));
            new[place..=place + 1].copy_from_slice(&pair);
            old.swap(place, place + 1);
        }
        add(&mut planar, &mut new, gate.kind, left);
        old.splice(left..left + gate.kind.inputs(), gate.outputs().iter().copied());
        // A wire that nothing reads just ends, and so is in nobody's way.
        for place in (left..left + gate.outputs().len()).rev() {
            if !circuit.is_consumed(old[place]) {
                old.remove(place);
                new.remove(place);
            }
        }
    }
    let goal = old
        .iter()
        .position(|&wire| wire == circuit.goal())
        .map_or(circuit.goal(), |place| new[place]);
    Ok(planar.set_goal(goal).expect("nothing has read the goal"))
}

#[cfg(test)]
mod tests {
    use pspace_rules::logic::Variables;

    use super::*;

    #[test]
    fn the_crossover_swaps_its_inputs_and_can_do_no_better() {
        for (inputs, demands) in
            (0..4).flat_map(|inputs| (1..4).map(move |demands| (inputs, demands)))
        {
            let (mut circuit, mut row) = (Circuit::new(Variables::numbered(2)), vec![0, 1]);
            CROSSOVER
                .into_iter()
                .for_each(|(kind, place)| add(&mut circuit, &mut row, kind, place));
            let goal = match demands {
                3 => circuit.add(And, &row).unwrap().start,
                _ => row[2 - demands],
            };
            let is_met =
                circuit.set_goal(goal).unwrap().can_activate(|wire| inputs >> wire & 1 == 1);
            assert_eq!(is_met, demands & !inputs == 0, "{inputs} {demands}");
        }
    }
}
