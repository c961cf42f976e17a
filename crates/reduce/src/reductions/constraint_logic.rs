//! A circuit as a constraint graph. A wire is one of Left's arcs, from its consumer to its producer,
//! and flipping it makes the wire active.

use pspace_rules::games::B2cl;
use pspace_rules::logic::{Constraint, ConstraintGraph, GateKind};
use pspace_rules::{Board, Cell, Move, Player, Setup};

use super::planar::planar;
use crate::{Image, Instance, Options, Refusal};

#[derive(Default)]
struct Builder {
    graph: ConstraintGraph,
    cells: Vec<Cell>,
}

impl Builder {
    fn vertex(&mut self) -> usize {
        self.graph.vertices += 1;
        self.graph.vertices - 1
    }

    fn arc(&mut self, from: usize, to: usize, weight: u8, owner: Player) -> usize {
        self.graph.arcs.push(Constraint { from, to, weight, owner });
        self.cells.push(Cell::Free);
        self.cells.len() - 1
    }

    /// An arc that is flipped already, and so points this way for good.
    fn fixed_arc(&mut self, from: usize, to: usize, weight: u8) {
        let arc = self.arc(to, from, weight, Player::Left);
        self.cells[arc] = Cell::Blocked;
    }

    /// A vertex that needs no inflow from outside: a corner of a directed triangle.
    fn anchor(&mut self) -> usize {
        let corners = [(); 3].map(|()| self.vertex());
        (0..3).for_each(|corner| self.fixed_arc(corners[corner], corners[(corner + 1) % 3], 2));
        corners[0]
    }

    /// Joins two ends, each a vertex and a weight. Returns the arcs at the producer and the consumer.
    fn wire(
        &mut self,
        (producer, given): (usize, u8),
        (consumer, taken): (usize, u8),
    ) -> [usize; 2] {
        if given == taken {
            return [self.arc(consumer, producer, given, Player::Left); 2];
        }
        let (middle, anchor) = (self.vertex(), self.anchor());
        self.fixed_arc(anchor, middle, 1);
        [
            self.arc(middle, producer, given, Player::Left),
            self.arc(consumer, middle, taken, Player::Left),
        ]
    }
}

pub fn from_circuit(source: &Instance, options: Options) -> Result<Image, Refusal> {
    let given = source.position.board().circuit().expect("the source is a circuit");
    let circuit = if options.planar { &planar(given)? } else { given };
    let (mut builder, variables) = (Builder::default(), circuit.variables().count());
    let mut producers: Vec<_> = (0..variables).map(|_| (builder.vertex(), 2)).collect();
    let mut consumers = vec![None; circuit.wires()];
    for gate in circuit.gates() {
        let vertex = builder.vertex();
        let (taken, given) = match gate.kind {
            GateKind::And => (1, 2),
            GateKind::Or => (2, 2),
            GateKind::Split => (2, 1),
            GateKind::Choice => (1, 1),
        };
        gate.inputs().iter().for_each(|&wire| consumers[wire] = Some((vertex, taken)));
        producers.extend(gate.outputs().iter().map(|_| (vertex, given)));
    }
    // For each variable, the arc with which Left claims it, and Right.
    let mut claims = Vec::new();
    for (wire, (producer, consumer)) in producers.into_iter().zip(consumers).enumerate() {
        let consumer = consumer.unwrap_or_else(|| (builder.anchor(), producer.1));
        let [first, last] = builder.wire(producer, consumer);
        if wire == circuit.goal() {
            builder.graph.goal = last;
        }
        if wire < variables {
            let anchor = builder.anchor();
            let arcs = [first, builder.arc(anchor, producer.0, 2, Player::Right)];
            if let Cell::Stone(owner) = source.position.cells()[wire] {
                builder.cells[arcs[owner]] = Cell::Blocked;
            }
            claims.push(arcs);
        }
    }
    let setup = Setup { board: Board::of_constraints(builder.graph)?, cells: builder.cells };
    let script =
        move |player: Player, mv: &Move| Some(vec![B2cl::flip(claims[mv.origin()][player])]);
    Ok(Image {
        script: Box::new(script),
        ..Image::move_for_move(Instance::of("b2cl", setup, source.first)?)
    })
}
