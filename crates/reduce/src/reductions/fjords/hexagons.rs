//! Puts the graph for Fjords on a hex board, with walls where cells touch but are not neighbours.
//!
//! Each gate has a band of rows. Its hubs stand on alternate cells round an origin, a check between
//! its two hubs or else on the origin, and the paths behind the hubs run east.

use std::collections::HashMap;

use pspace_rules::{Board, Cell, CellId, Setup};

use super::checks;
use crate::hex::{Hex, plus, step};
use crate::{Piece, Refusal};

const BAND: i32 = 8;
/// For each hub of a gate: the first cell of its path, and the one from which that runs east.
const PATHS: [[Hex; 2]; 3] = [[(2, 0), (3, 0)], [(-2, 2), (-2, 3)], [(0, -2), (1, -3)]];

pub fn embedded(
    Setup { board, cells }: &Setup,
    hubs: &[Piece],
    gates: &[Piece],
) -> Result<Board, Refusal> {
    let mut unplaced: HashMap<CellId, &Piece> = hubs.iter().map(|hub| (hub.port(0), hub)).collect();
    let mut places = vec![(0, 0); cells.len()];
    let mut origins = (0..).map(|band| (-band * BAND / 2, band * BAND));
    let place_hub = |hub: &Piece, origin: Hex, slot: usize, places: &mut [Hex]| {
        let centre = step(origin, 2 * slot, 1);
        let stones = [1, 5].map(|turn| step(centre, (2 * slot + turn) % 6, 1));
        let [first, bend] = PATHS[slot].map(|offset| plus(origin, offset));
        let (mut stones, mut path) = (
            stones.into_iter(),
            [centre, first].into_iter().chain((0..).map(|length| step(bend, 0, length))),
        );
        for cell in hub.cells.iter().flatten() {
            places[*cell] = if cells[*cell] == Cell::Free { path.next() } else { stones.next() }
                .expect("a hub has two stones");
        }
    };
    for (gate, origin) in gates.iter().zip(&mut origins) {
        let ports = 0..gate.gadget.ports.len();
        for slot in ports.clone() {
            place_hub(
                unplaced.remove(&gate.port(slot)).expect("a hub serves one gate"),
                origin,
                slot,
                &mut places,
            );
        }
        for check in checks(&gate.gadget).map(|own| gate.cell(own)) {
            let slots: Vec<_> = ports
                .clone()
                .filter(|&slot| board.neighbours(check).contains(&gate.port(slot)))
                .collect();
            let (way, out) = match slots[..] {
                [0, 2] => (5, 1),
                [low, _] => (2 * low + 1, 1),
                _ => (1, 0),
            };
            places[check] = step(origin, way, out);
            board
                .neighbours(check)
                .iter()
                .filter(|&&cell| cells[cell] != Cell::Free)
                .for_each(|&stone| places[stone] = step(origin, way, out + 1));
        }
    }
    let rest: Vec<_> = hubs.iter().filter(|hub| unplaced.contains_key(&hub.port(0))).collect();
    for (some, origin) in rest.chunks(PATHS.len()).zip(origins) {
        some.iter().enumerate().for_each(|(slot, hub)| place_hub(hub, origin, slot, &mut places));
    }
    Ok(Board::hex(places)?.with_walls(|a, b| board.neighbours(a).binary_search(&b).is_err())?)
}
