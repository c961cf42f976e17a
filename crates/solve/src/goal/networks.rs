//! Bounds for circuits and constraint graphs, from whether the goal can be reached at all.

use pspace_rules::logic::{Circuit, ConstraintGraph, Gate, GateKind, Lists, Literal};
use pspace_rules::{Cell, Move, Player, Position};

use super::minimax::Bounds;
use crate::sat::Sat;
use crate::{Limits, Stopped};

fn on(index: usize) -> Literal {
    Literal::new(index, true)
}

/// A SAT variable for each wire says whether it is active.
pub struct CircuitBounds(Sat);

impl CircuitBounds {
    pub fn new(circuit: &Circuit, limits: &Limits) -> CircuitBounds {
        let mut sat = Sat::new(circuit.wires(), limits);
        for &Gate { kind, wires } in circuit.gates() {
            let [a, b, c] = wires.map(on);
            match kind {
                GateKind::And => [a, b].into_iter().for_each(|input| sat.add([!c, input])),
                GateKind::Or => sat.add([!c, a, b]),
                GateKind::Split | GateKind::Choice => {
                    [b, c].into_iter().for_each(|output| sat.add([!output, a]))
                }
            }
            if kind == GateKind::Choice {
                sat.add([!b, !c]);
            }
        }
        sat.add([on(circuit.goal())]);
        CircuitBounds(sat)
    }
}

/// Which wires to make active for the goal to be, given the variables that are; if there is a way.
pub fn active_wires(
    circuit: &Circuit,
    variables: &[bool],
    limits: &Limits,
) -> Result<Option<Vec<bool>>, Stopped> {
    let CircuitBounds(mut sat) = CircuitBounds::new(circuit, limits);
    let given = variables.iter().enumerate().map(|(wire, &is_active)| on(wire).kept_if(is_active));
    Ok(sat.solve(given)?.then(|| (0..circuit.wires()).map(|wire| sat.holds(on(wire))).collect()))
}

impl Bounds for CircuitBounds {
    fn winner(&mut self, position: &Position) -> Result<Option<Player>, Stopped> {
        let mut is_reached_without = |is_off: fn(Cell) -> bool| {
            let off =
                position.board().cells().filter(|&variable| is_off(position.cells()[variable]));
            self.0.solve(off.map(|variable| !on(variable)))
        };
        if !is_reached_without(|cell| cell == Cell::Stone(Player::Right))? {
            return Ok(Some(Player::Right));
        }
        Ok(is_reached_without(|cell| cell != Cell::Stone(Player::Left))?.then_some(Player::Left))
    }
}

/// A SAT variable for each arc says whether it is flipped by the time that the goal is.
pub struct ArcBounds {
    sat: Sat,
    /// For each vertex, the arcs that point into it until they are flipped.
    entering: Lists<u32>,
}

impl ArcBounds {
    pub fn new(graph: &ConstraintGraph, limits: &Limits) -> ArcBounds {
        let mut sat = Sat::new(graph.arcs.len(), limits);
        let ends: Lists<usize> = graph.arcs.iter().map(|arc| [arc.from, arc.to]).collect();
        for (vertex, arcs) in ends.inverted(graph.vertices, |&end| end).iter().enumerate() {
            let points_in =
                |&arc: &u32| on(arc as usize).kept_if(graph.arcs[arc as usize].from == vertex);
            let (heavy, light): (Vec<u32>, Vec<u32>) =
                arcs.iter().partition(|&&arc| graph.arcs[arc as usize].weight == 2);
            // Enough inflow is a heavy arc, or a light one with another before it.
            let mut ways: Vec<_> = heavy.iter().map(points_in).collect();
            let mut earlier = None;
            for arc in light.iter().map(points_in) {
                let [pair, any] = [sat.fresh(), sat.fresh()];
                sat.add([!pair, arc]);
                sat.add(earlier.into_iter().chain([!pair]));
                sat.add(earlier.into_iter().chain([!any, arc]));
                ways.push(pair);
                earlier = Some(any);
            }
            sat.add(ways);
        }
        sat.add([on(graph.goal)]);
        let heads: Lists<usize> = graph.arcs.iter().map(|arc| [arc.to]).collect();
        ArcBounds { sat, entering: heads.inverted(graph.vertices, |&head| head) }
    }

    /// For each arc, whether it could be flipped if no vertex ever lost any other inflow.
    fn possible(&self, graph: &ConstraintGraph, cells: &[Cell]) -> Vec<bool> {
        let (mut most, mut possible) = (graph.inflows(cells), vec![false; cells.len()]);
        let mut pending: Vec<_> = (0..graph.vertices).collect();
        while let Some(vertex) = pending.pop() {
            for number in self.entering[vertex].iter().map(|&arc| arc as usize) {
                let (arc, weight) = (graph.arcs[number], usize::from(graph.arcs[number].weight));
                if cells[number] == Cell::Free
                    && !possible[number]
                    && most[vertex] >= ConstraintGraph::DEMAND + weight
                {
                    possible[number] = true;
                    most[arc.from] += weight;
                    // Past this inflow, all its arcs are possible already.
                    pending.extend(
                        Some(arc.from).filter(|&tail| most[tail] < 3 * ConstraintGraph::DEMAND),
                    );
                }
            }
        }
        possible
    }

    fn is_acyclic(&self, graph: &ConstraintGraph, chosen: &[bool]) -> bool {
        let mut leaving = vec![0; graph.vertices];
        graph
            .arcs
            .iter()
            .zip(chosen)
            .for_each(|(arc, &is_chosen)| leaving[arc.from] += usize::from(is_chosen));
        let mut sinks: Vec<_> =
            (0..graph.vertices).filter(|&vertex| leaving[vertex] == 0).collect();
        while let Some(sink) = sinks.pop() {
            for &arc in self.entering[sink].iter().filter(|&&arc| chosen[arc as usize]) {
                let tail = graph.arcs[arc as usize].from;
                leaving[tail] -= 1;
                sinks.extend(Some(tail).filter(|&tail| leaving[tail] == 0));
            }
        }
        leaving.iter().all(|&arcs| arcs == 0)
    }
}

fn graph(position: &Position) -> &ConstraintGraph {
    position.board().constraints().expect("it was made for a constraint graph")
}

impl Bounds for ArcBounds {
    /// If Right can never move and the arcs have no cycle, any final state can be reached: let each
    /// vertex gain its inflow before it loses any.
    fn winner(&mut self, position: &Position) -> Result<Option<Player>, Stopped> {
        let (graph, cells) = (graph(position), position.cells());
        if cells[graph.goal] != Cell::Free {
            return Ok(Some(Player::Left));
        }
        let possible = self.possible(graph, cells);
        let fixed = (0..cells.len()).filter(|&arc| !possible[arc]);
        if !possible[graph.goal]
            || !self.sat.solve(fixed.map(|arc| on(arc).kept_if(cells[arc] != Cell::Free)))?
        {
            return Ok(Some(Player::Right));
        }
        let is_solo =
            graph.arcs.iter().zip(&possible).all(|(arc, &may)| !may || arc.owner == Player::Left);
        Ok((is_solo && self.is_acyclic(graph, &possible)).then_some(Player::Left))
    }

    /// Arcs that compete with the opponent's come first.
    fn order(&mut self, position: &Position, moves: &mut [Move]) {
        let arcs = &graph(position).arcs;
        moves.sort_by_key(|mv| {
            let flipped = arcs[mv.cells().next()?];
            let mut rivals = self.entering[flipped.to].iter().map(|&rival| rival as usize);
            Some(rivals.any(|rival| {
                arcs[rival].owner != flipped.owner && position.cells()[rival] == Cell::Free
            }))
        });
        moves.reverse();
    }
}
