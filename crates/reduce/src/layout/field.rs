//! What lies on and beside each hexagon while a board is laid out.
//!
//! A gadget's cell may touch no free cell of another gadget, and no wire but the end of its own.
//! Wires may touch, and may cross anywhere but on their first and last cells.

use super::router::Leg;
use crate::hex::{Hex, plus, step};

/// Counts, so that taking something away undoes putting it down.
#[derive(Clone, Copy, Default)]
pub struct Site {
    /// Cells of gadgets and turns, here and beside.
    pub solids: i8,
    pub solids_beside: i8,
    /// Free cells beside, of gadgets and wires.
    pub free_beside: i8,
    /// The wires along each axis, and how many of them start or end here.
    pub wires: [i8; 3],
    pub ends: i8,
}

impl Site {
    #[inline]
    pub fn has_wire(&self) -> bool {
        self.wires != [0; 3]
    }

    #[inline]
    pub fn takes_stack(&self) -> bool {
        self.solids == 0 && self.free_beside == 0 && !self.has_wire()
    }
}

/// A rhombus with a solid rim.
pub struct Field {
    side: i32,
    sites: Vec<Site>,
}

const RIM: i32 = 2;

impl Field {
    pub fn new(side: i32) -> Field {
        let mut field = Field { side, sites: Vec::new() };
        let site = |index| Site {
            solids: (!field.contains((index % side, index / side))).into(),
            ..Site::default()
        };
        field.sites = (0..side * side).map(site).collect();
        field
    }

    fn contains(&self, (q, r): Hex) -> bool {
        q.min(r) >= RIM && q.max(r) < self.side - RIM
    }

    pub fn area(&self) -> usize {
        self.sites.len()
    }

    #[inline]
    pub fn index(&self, (q, r): Hex) -> usize {
        (r * self.side + q) as usize
    }

    #[inline]
    pub fn at(&self, place: Hex) -> &Site {
        &self.sites[self.index(place)]
    }

    /// Whether a gadget with these cells may be put down.
    pub fn takes(&self, centre: Hex, cells: &[(Hex, bool)]) -> bool {
        cells.iter().all(|&(offset, is_free)| {
            let place = plus(centre, offset);
            self.contains(place)
                && self.at(place).takes_stack()
                && !(is_free && self.at(place).solids_beside > 0)
        })
    }

    #[inline]
    fn tell_neighbours(&mut self, place: Hex, solids: i8, free: i8) -> &mut Site {
        let (index, side) = (self.index(place), self.side as usize);
        for beside in
            [1, side, side - 1].into_iter().flat_map(|offset| [index - offset, index + offset])
        {
            self.sites[beside].solids_beside += solids;
            self.sites[beside].free_beside += free;
        }
        &mut self.sites[index]
    }

    /// Puts a gadget down, or with a `sign` of -1 takes it away.
    pub fn stamp(&mut self, centre: Hex, cells: &[(Hex, bool)], sign: i8) {
        for &(offset, is_free) in cells {
            self.tell_neighbours(plus(centre, offset), sign, sign * i8::from(is_free)).solids +=
                sign;
        }
    }

    /// The same for wires and the turns between them.
    pub fn lay(&mut self, legs: &[Leg], sign: i8) {
        for (index, leg) in legs.iter().enumerate() {
            if index > 0 {
                self.stamp(leg.from, &[((0, 0), false)], sign);
            }
            for count in 1..=leg.length {
                let site = self.tell_neighbours(step(leg.from, leg.way, count), 0, sign);
                site.wires[leg.way % 3] += sign;
                site.ends += sign * i8::from(count == 1 || count == leg.length);
            }
        }
    }

    /// Lays a route that keeps clear of everything else, unless it runs into itself.
    pub fn try_lay(&mut self, legs: &[Leg]) -> bool {
        self.lay(legs, 1);
        // A single wire cannot. With more, a clash shows in the surroundings of a wire's cell.
        let is_clear = legs.len() == 1
            || legs.iter().all(|leg| {
                (1..=leg.length).all(|count| {
                    let site = self.at(step(leg.from, leg.way, count));
                    let is_alone = site.wires.iter().sum::<i8>() == 1;
                    site.solids == 0
                        && site.solids_beside
                            == i8::from(count == 1) + i8::from(count == leg.length)
                        && (is_alone || site.ends == 0 && site.wires[leg.way % 3] == 1)
                })
            });
        if !is_clear {
            self.lay(legs, -1);
        }
        is_clear
    }
}
