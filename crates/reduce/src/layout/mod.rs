//! Places gadgets on a hex board, and joins their ports by straight wires and turns.
//!
//! The gadgets first get slots on a coarse grid (`slots`), which is widened until every wire finds
//! a way (`router`). Then they are drawn together by moving one at a time (`annealing`). The result
//! depends on nothing but the input.

mod annealing;
mod field;
mod router;
mod shape;
mod slots;

pub use router::Leg;
pub use shape::Shape;

use self::field::Field;
use self::router::{Route, Router, Terminal};
use crate::Refusal;
use crate::hex::{Hex, distance, plus};

/// A gadget's number, and one of its ports.
pub type End = (usize, usize);

/// The free cells around the slots.
const MARGIN: i32 = 10;
/// A wire that finds no way clears the others from this near its ends.
const CLEARANCE: i32 = 3;

/// Where a gadget lies.
#[derive(Clone, Copy)]
pub struct Spot {
    pub centre: Hex,
    pub pose: usize,
}

pub struct Layout<'a> {
    shapes: &'a [&'a Shape],
    nets: &'a [[End; 2]],
    /// The nets at each gadget.
    incident: Vec<Vec<usize>>,
    spots: Vec<Spot>,
    routes: Vec<Route>,
    field: Field,
    router: Router,
}

impl<'a> Layout<'a> {
    /// `accept` is told about how many cells the wires will have, before any is laid.
    pub fn new(
        shapes: &'a [&'a Shape],
        nets: &'a [[End; 2]],
        accept: impl Fn(usize) -> Result<(), Refusal>,
    ) -> Result<Layout<'a>, Refusal> {
        let mut incident = vec![Vec::new(); shapes.len()];
        nets.iter()
            .enumerate()
            .for_each(|(net, ends)| ends.iter().for_each(|end| incident[end.0].push(net)));
        let slots = slots::arrange(shapes.len(), nets);
        let length: usize =
            nets.iter().map(|[a, b]| distance(slots[a.0], slots[b.0]) as usize).sum();
        let radius = shapes.iter().map(|shape| shape.radius).max().unwrap_or(0);
        let side = slots.iter().map(|&(q, r)| q.max(r)).max().unwrap_or(0);
        let mut pitch = 2 * radius + 2 + (length / (3 * shapes.len())) as i32;
        loop {
            accept(length * pitch as usize)?;
            let spot =
                |&(q, r): &Hex| Spot { centre: (MARGIN + q * pitch, MARGIN + r * pitch), pose: 0 };
            let field = Field::new(side * pitch + 2 * MARGIN);
            let (spots, routes, router) = (
                slots.iter().map(spot).collect(),
                vec![Route::new(); nets.len()],
                Router::new(&field),
            );
            let mut layout = Layout { shapes, nets, incident, spots, routes, field, router };
            if layout.connect() {
                layout.anneal();
                return Ok(layout);
            }
            (incident, pitch) = (layout.incident, pitch + 1 + pitch / 8);
        }
    }

    /// The places of a gadget's cells.
    pub fn cells(&self, node: usize) -> impl Iterator<Item = Hex> {
        let Spot { centre, pose } = self.spots[node];
        self.shapes[node].poses[pose].cells.iter().map(move |&(offset, _)| plus(centre, offset))
    }

    /// A net's wires. A turn stands between each and the next.
    pub fn legs(&self, net: usize) -> &[Leg] {
        &self.routes[net]
    }

    fn terminal(&self, (node, port): End) -> Terminal {
        let Spot { centre, pose } = self.spots[node];
        let (offset, ways) = self.shapes[node].poses[pose].ports[port];
        Terminal { place: plus(centre, offset), ways }
    }

    /// The least that a net could cost.
    fn bound(&self, net: usize) -> i32 {
        let [from, to] = self.nets[net].map(|end| self.terminal(end));
        router::least_cost(from, to)
    }

    fn stamp(&mut self, node: usize, sign: i8) {
        let Spot { centre, pose } = self.spots[node];
        self.field.stamp(centre, &self.shapes[node].poses[pose].cells, sign);
    }

    /// Lays a net that has no route, if one costs no more than `limit`.
    fn lay(&mut self, net: usize, limit: i32) -> bool {
        let [from, to] = self.nets[net].map(|end| self.terminal(end));
        let found = self
            .router
            .find(&self.field, from, to, limit)
            .filter(|route| self.field.try_lay(route));
        found.map(|route| self.routes[net] = route).is_some()
    }

    fn lift(&mut self, net: usize) -> Route {
        self.field.lay(&self.routes[net], -1);
        std::mem::take(&mut self.routes[net])
    }

    /// Turns the gadgets towards their neighbours and lays every net, unless there is too little room.
    fn connect(&mut self) -> bool {
        for node in (0..self.shapes.len()).chain(0..self.shapes.len()) {
            let poses = 0..self.shapes[node].poses.len();
            let cost = |pose: &usize| {
                self.spots[node].pose = *pose;
                self.incident[node].iter().map(|&net| self.bound(net)).sum::<i32>()
            };
            self.spots[node].pose = poses.min_by_key(cost).unwrap_or(0);
        }
        (0..self.shapes.len()).for_each(|node| self.stamp(node, 1));
        let mut pending: Vec<_> = (0..self.nets.len()).collect();
        pending.sort_by_cached_key(|&net| -self.bound(net));
        let mut patience = 20 + self.nets.len() / 8;
        while let Some(net) = pending.pop() {
            if self.lay(net, i32::MAX) {
                continue;
            }
            let ends = self.nets[net].map(|end| self.terminal(end).place);
            let is_near = |&other: &usize| {
                self.routes[other]
                    .iter()
                    .any(|leg| ends.iter().any(|&end| leg.is_within(CLEARANCE, end)))
            };
            let near: Vec<_> = (0..self.nets.len()).filter(is_near).collect();
            near.iter().for_each(|&other| drop(self.lift(other)));
            pending.extend(near);
            patience -= 1;
            if patience == 0 || !self.lay(net, i32::MAX) {
                return false;
            }
        }
        true
    }
}
