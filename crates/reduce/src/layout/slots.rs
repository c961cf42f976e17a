//! Gives each gadget a slot on a square of hexagons, near those that it is joined to.

use fastrand::Rng;

use super::End;
use crate::hex::{Hex, distance};

const STAGES: i32 = 40;
const SWAPS_A_STAGE: usize = 24;

/// By annealing: swaps that cost more than they save are allowed less and less.
pub fn arrange(count: usize, nets: &[[End; 2]]) -> Vec<Hex> {
    let side = (count - 1).isqrt() as i32 + 1;
    let mut neighbours = vec![Vec::new(); (side * side) as usize];
    for &[(a, _), (b, _)] in nets {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut slots: Vec<Hex> = (0..side * side).map(|slot| (slot % side, slot / side)).collect();
    let (mut tenants, mut rng) = (Vec::from_iter(0..slots.len()), Rng::with_seed(1));
    for left in (0..STAGES).rev() {
        let heat = (side + 4) * left * left / (STAGES * STAGES);
        for node in (0..count).cycle().take(SWAPS_A_STAGE * count) {
            let mut near = |place: i32| (place + rng.i32(-heat - 2..=heat + 2)).clamp(0, side - 1);
            let (from, to) = (slots[node], (near(slots[node].0), near(slots[node].1)));
            let index = |(q, r): Hex| (r * side + q) as usize;
            let other = tenants[index(to)];
            let cost = |slots: &[Hex]| -> i32 {
                [node, other]
                    .iter()
                    .flat_map(|&one| {
                        neighbours[one].iter().map(move |&next| distance(slots[one], slots[next]))
                    })
                    .sum()
            };
            let before = cost(&slots);
            slots.swap(node, other);
            if cost(&slots) <= before + rng.i32(0..=heat).min(rng.i32(0..=heat + 1)) {
                tenants.swap(index(from), index(to));
            } else {
                slots.swap(node, other);
            }
        }
    }
    slots.truncate(count);
    slots
}
