//! Shortens wires and saves turns, by moving a gadget or a few and laying their wires again.
//! The layout is valid after every move.

use fastrand::Rng;

use super::router::{Terminal, cost};
use super::{End, Layout, Spot};
use crate::hex::{minus, opposite, plus, step};

const STAGES: usize = 32;
/// The work for each gadget of a small board, and for all of a large one.
const WORK_A_GADGET: usize = 60_000;
const MOST_WORK: usize = 6_000_000;
/// The most that a move may lose at the start.
const HEAT: usize = 14;

impl Layout<'_> {
    pub(super) fn anneal(&mut self) {
        let (count, mut rng) = (self.shapes.len(), Rng::with_seed(1));
        let work = (WORK_A_GADGET * count * count.min(16) / 16).min(MOST_WORK) / STAGES;
        let mut excess: i32 = self.routes.iter().map(|route| cost(route) - 1).sum();
        let mut changes = Vec::new();
        for left in (0..STAGES).rev() {
            let (end, heat) = (self.router.work + work, (HEAT * left / STAGES) as i32);
            while excess > 0 && self.router.work < end {
                self.router.work += 2;
                self.propose(rng.usize(..count), &mut rng, &mut changes);
                let slack = rng.i32(0..=heat).min(rng.i32(0..=heat)).min(rng.i32(0..=heat));
                excess += self.try_move(&mut changes, slack).unwrap_or(0);
            }
        }
        for node in 0..count {
            self.try_move(&mut [(node, self.spots[node])], -1);
        }
    }

    /// A net's ends, that at `node` first.
    fn ends_from(&self, node: usize, net: usize) -> [End; 2] {
        let [a, b] = self.nets[net];
        if a.0 == node { [a, b] } else { [b, a] }
    }

    /// A spot at which the port faces `anchor` in a straight line.
    fn facing(
        &self,
        (node, port): End,
        anchor: Terminal,
        length: i32,
        rng: &mut Rng,
    ) -> Option<Spot> {
        let way = anchor.ways().nth(rng.usize(..anchor.ways().count()))?;
        let (poses, first) = (&self.shapes[node].poses, rng.usize(..12));
        let pose = (0..poses.len())
            .map(|count| (first + 5 * count) % poses.len())
            .find(|&pose| poses[pose].ports[port].1 >> opposite(way) & 1 == 1)?;
        Some(Spot {
            centre: minus(step(anchor.place, way, length + 1), poses[pose].ports[port].0),
            pose,
        })
    }

    /// Puts a gadget in line with a neighbour, or shifts it. Others may follow it.
    fn propose(&self, node: usize, rng: &mut Rng, changes: &mut Vec<(usize, Spot)>) {
        let nets = &self.incident[node];
        let leader = nets[rng.usize(..nets.len())];
        let [own, other] = self.ends_from(node, leader);
        let longest = if rng.bool() { 2 } else { cost(&self.routes[leader]) + 2 };
        let shift =
            step(step((0, 0), rng.usize(..6), rng.i32(0..=2)), rng.usize(..6), rng.i32(0..=1));
        let shifted =
            |node: usize| Spot { centre: plus(self.spots[node].centre, shift), ..self.spots[node] };
        let spot = match rng.u8(..8) {
            0..=4 => self.facing(own, self.terminal(other), rng.i32(1..=longest), rng),
            5 => Some(Spot { pose: rng.usize(..self.shapes[node].poses.len()), ..shifted(node) }),
            _ => None,
        };
        changes.clear();
        changes.push((node, spot.unwrap_or_else(|| shifted(node))));
        let mut next = 0;
        while let Some(&(mover, Spot { centre, pose })) =
            changes.get(next).filter(|_| changes.len() < 8)
        {
            next += 1;
            for &net in self.incident[mover].iter().filter(|&&net| net != leader || spot.is_none())
            {
                let [(_, port), follower] = self.ends_from(mover, net);
                let (offset, ways) = self.shapes[mover].poses[pose].ports[port];
                let odds = if self.incident[follower.0].len() == 1 {
                    7
                } else if cost(&self.routes[net]) <= 2 {
                    4 - 2 * u8::from(spot.is_some())
                } else {
                    0
                };
                if rng.u8(..8) < odds && changes.iter().all(|change| change.0 != follower.0) {
                    let (anchor, length) = (
                        Terminal { place: plus(centre, offset), ways },
                        1 + i32::from(rng.u8(..4) == 0),
                    );
                    let place = if spot.is_none() {
                        Some(shifted(follower.0))
                    } else {
                        self.facing(follower, anchor, length, rng)
                    };
                    changes.extend(place.map(|place| (follower.0, place)));
                }
            }
        }
    }

    /// Exchanges the gadgets' spots with those in `changes`.
    fn exchange(&mut self, changes: &mut [(usize, Spot)]) {
        changes.iter_mut().for_each(|(node, spot)| std::mem::swap(&mut self.spots[*node], spot));
    }

    /// Moves the gadgets, if the wires then cost at most `slack` more. Returns how much more.
    fn try_move(&mut self, changes: &mut [(usize, Spot)], slack: i32) -> Option<i32> {
        let mut nets: Vec<_> =
            changes.iter().flat_map(|&(node, _)| self.incident[node].iter().copied()).collect();
        nets.sort_unstable();
        nets.dedup();
        let total = |layout: &Self| nets.iter().map(|&net| cost(&layout.routes[net])).sum::<i32>();
        let before = total(self);
        self.exchange(changes);
        let mut spare = before + slack - nets.iter().map(|&net| self.bound(net)).sum::<i32>();
        self.exchange(changes);
        if spare < 0 {
            return None;
        }
        self.router.work += before as usize / 4 + 4;
        let old: Vec<_> = nets.iter().map(|&net| self.lift(net)).collect();
        changes.iter().for_each(|&(node, _)| self.stamp(node, -1));
        self.exchange(changes);
        let put_down = |&&(node, _): &&(usize, Spot)| {
            let Spot { centre, pose } = self.spots[node];
            self.field
                .takes(centre, &self.shapes[node].poses[pose].cells)
                .then(|| self.stamp(node, 1))
                .is_some()
        };
        let placed = changes.iter().take_while(put_down).count();
        let is_done = placed == changes.len()
            && nets.iter().all(|&net| {
                let limit = self.bound(net) + spare;
                self.lay(net, limit).then(|| spare = limit - cost(&self.routes[net])).is_some()
            });
        if is_done {
            return Some(total(self) - before);
        }
        nets.iter().for_each(|&net| drop(self.lift(net)));
        changes[..placed].iter().for_each(|&(node, _)| self.stamp(node, -1));
        self.exchange(changes);
        changes.iter().for_each(|&(node, _)| self.stamp(node, 1));
        for (net, route) in nets.into_iter().zip(old) {
            self.field.lay(&route, 1);
            self.routes[net] = route;
        }
        None
    }
}
