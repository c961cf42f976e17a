//! Finds a cheap way from one port to another, by A*. A cell costs 1, and a turn more.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::field::Field;
use crate::hex::{Hex, distance, minus, opposite, step};

/// What a turn costs, beyond its own cell.
const TURN: i32 = 4;

/// A port, and a mask of the directions in which its wire may leave.
#[derive(Clone, Copy)]
pub struct Terminal {
    pub place: Hex,
    pub ways: u8,
}

/// A straight wire.
#[derive(Clone, Copy)]
pub struct Leg {
    /// The stack before its first cell.
    pub from: Hex,
    pub way: usize,
    pub length: i32,
}

pub type Route = Vec<Leg>;

impl Terminal {
    pub fn ways(self) -> impl Iterator<Item = usize> + Clone {
        (0..6).filter(move |way| self.ways >> way & 1 == 1)
    }
}

impl Leg {
    pub fn cells(self) -> impl Iterator<Item = Hex> {
        (1..=self.length).map(move |count| step(self.from, self.way, count))
    }

    pub fn is_within(self, reach: i32, place: Hex) -> bool {
        let away = distance(self.from, place);
        ((away - reach).max(1)..=(away + reach).min(self.length))
            .any(|count| distance(step(self.from, self.way, count), place) <= reach)
    }
}

pub fn cost(route: &[Leg]) -> i32 {
    route.iter().map(|leg| leg.length + 1 + TURN).sum::<i32>() - 1 - TURN
}

/// The least that a route could cost on an empty board.
pub fn least_cost(from: Terminal, to: Terminal) -> i32 {
    from.ways().map(|way| 1 + least_rest(step(from.place, way, 1), way, to)).min().unwrap_or(0)
}

/// The same for what follows a wire's cell.
#[inline]
fn least_rest(place: Hex, way: usize, to: Terminal) -> i32 {
    let cross = |a: Hex, b: Hex| a.0 * b.1 - a.1 * b.0;
    let (gap, ahead, far) =
        (minus(to.place, place), step((0, 0), way, 1), distance(to.place, place));
    let mut least = far.max(4) + 2 * TURN;
    for arrival in to.ways().map(opposite) {
        let last = step((0, 0), arrival, 1);
        // The steps before and after a single turn. The determinant is 1, -1, or 0 if they are parallel.
        let (before, after) =
            (cross(gap, last) * cross(ahead, last), cross(ahead, gap) * cross(ahead, last));
        if arrival == way && far > 0 && step(place, way, far) == to.place {
            return far - 1;
        } else if before >= 1 && after >= 2 {
            least = least.min(before + after + TURN);
        }
    }
    least - 1
}

/// A wire's cell, as reached.
#[derive(Clone, Copy)]
struct Visit {
    place: Hex,
    way: u8,
    cost: i32,
    parent: u32,
}

const NO_PARENT: u32 = u32::MAX;

pub struct Router {
    /// For each site: the last search that has been there, and below that a bit for each direction.
    seen: Vec<u32>,
    search: u32,
    visits: Vec<Visit>,
    queue: BinaryHeap<(Reverse<i32>, u32)>,
    /// How many cells have been tried in all.
    pub work: usize,
}

impl Router {
    pub fn new(field: &Field) -> Router {
        Router {
            seen: vec![0; field.area()],
            search: 0,
            visits: Vec::new(),
            queue: BinaryHeap::new(),
            work: 0,
        }
    }

    /// A route that costs at most `limit`. It gives up on ports that seem to be walled in.
    pub fn find(
        &mut self,
        field: &Field,
        from: Terminal,
        to: Terminal,
        limit: i32,
    ) -> Option<Route> {
        self.search += 1 << 6;
        self.visits.clear();
        self.queue.clear();
        for way in from.ways() {
            self.offer(
                field,
                Visit {
                    place: step(from.place, way, 1),
                    way: way as u8,
                    cost: 1,
                    parent: NO_PARENT,
                },
                true,
                to,
                limit,
            );
        }
        let far = distance(from.place, to.place);
        for _ in 0..if limit == i32::MAX { 5000 + 500 * far } else { 20 + 6 * far } {
            let index = self.queue.pop()?.1;
            let Visit { place, way, cost, .. } = self.visits[index as usize];
            let (seen, next) = (&mut self.seen[field.index(place)], step(place, way.into(), 1));
            if next == to.place {
                return Some(self.route_to(index));
            } else if *seen >= self.search && *seen >> way & 1 == 1 {
                continue;
            }
            *seen = (*seen).max(self.search) | 1 << way;
            self.work += 1;
            self.offer(
                field,
                Visit { place: next, way, cost: cost + 1, parent: index },
                false,
                to,
                limit,
            );
            if !field.at(place).has_wire() && field.at(next).takes_stack() {
                for way in [1, 2, 4, 5].map(|turn| (way + turn) % 6) {
                    let visit = Visit {
                        place: step(next, way.into(), 1),
                        way,
                        cost: cost + 2 + TURN,
                        parent: index,
                    };
                    self.offer(field, visit, true, to, limit);
                }
            }
        }
        None
    }

    #[inline]
    fn offer(&mut self, field: &Field, visit: Visit, is_first: bool, to: Terminal, limit: i32) {
        let (site, way) = (field.at(visit.place), usize::from(visit.way));
        let is_last = step(visit.place, way, 1) == to.place;
        let is_blocked = site.solids > 0
            || site.ends > 0
            || site.wires[way % 3] > 0
            || (is_first || is_last) && site.has_wire()
            || is_last && to.ways >> opposite(way) & 1 == 0
            || site.solids_beside != i8::from(visit.parent == NO_PARENT) + i8::from(is_last);
        if !is_blocked
            && let rest = least_rest(visit.place, way, to)
            && visit.cost + rest <= limit
        {
            // Overrating what is left keeps a long search from fanning out.
            self.queue.push((Reverse(8 * visit.cost + 9 * rest), self.visits.len() as u32));
            self.visits.push(visit);
        }
    }

    fn route_to(&self, last: u32) -> Route {
        let mut route = Route::new();
        for Visit { place, way, .. } in
            std::iter::successors(self.visits.get(last as usize), |visit| {
                self.visits.get(visit.parent as usize)
            })
        {
            let (way, from) = (usize::from(*way), step(*place, usize::from(*way), -1));
            match route.last_mut() {
                Some(leg) if leg.way == way => *leg = Leg { from, way, length: leg.length + 1 },
                _ => route.push(Leg { from, way, length: 1 }),
            }
        }
        route.reverse();
        route
    }
}
