//! The rotations and reflections of a region that keep its given cells, its ports and its contract.

use std::collections::HashMap;

use pspace_formats::{Contract, CountRow, Gadget, Unknowns};
use pspace_rules::geometry::{Isometry, Lattice};
use pspace_rules::puzzles::Tiles;
use pspace_rules::{Cell, CellId, HEX_DIRECTIONS, Player};

/// Each as a permutation of the unknown cells.
pub fn of_region(unknowns @ Unknowns { gadget, cells, .. }: &Unknowns) -> Vec<Vec<usize>> {
    if let (Some(tiles), Contract::Count(rows)) =
        (gadget.position.board().tiles(), &gadget.contract)
    {
        return Vec::from_iter(mirror(unknowns, tiles, rows));
    }
    let (position, board) = (&gadget.position, gadget.position.board());
    let Some(lattice) = board.lattice().filter(|_| board.walls().is_empty()) else {
        return Vec::new();
    };
    let places = Vec::from_iter(board.cells().filter_map(|cell| board.coordinates(cell)));
    let cell_at: HashMap<_, _> = places.iter().copied().zip(0..).collect();
    let permutation = |isometry: Isometry| {
        let (corner, turned) =
            (places.iter().min()?, places.iter().map(|&place| isometry.apply(place)).min()?);
        let shifted = places
            .iter()
            .map(|&place| isometry.apply(place))
            .map(|(x, y)| (x - turned.0 + corner.0, y - turned.1 + corner.1));
        let images =
            shifted.map(|place| cell_at.get(&place).copied()).collect::<Option<Vec<CellId>>>()?;
        let given = |cell: CellId| (!cells.contains(&cell)).then(|| position.cells()[cell]);
        let is_kept = board.cells().all(|cell| given(cell) == given(images[cell]))
            && keeps_contract(gadget, &images, lattice, isometry);
        cells
            .iter()
            .map(|&cell| cells.iter().position(|&other| other == images[cell]).filter(|_| is_kept))
            .collect()
    };
    lattice
        .isometries()
        .filter(|&isometry| position.game().is_invariant(lattice, isometry))
        .filter_map(permutation)
        .collect()
}

/// The exchange of left and right, which alone keeps inputs below and outputs above. It needs a free
/// choice of tiles everywhere: the mirror image of a tile is a tile, but perhaps another.
fn mirror(unknowns: &Unknowns, tiles: &Tiles, rows: &[CountRow]) -> Option<Vec<usize>> {
    let (gadget, places) =
        (&unknowns.gadget, Vec::from_iter(tiles.all().iter().map(|tile| tile.0)));
    if !super::tiles::is_free_choice(unknowns) {
        return None;
    }
    let wide = |&(x, y): &(i32, i32)| (i64::from(x), i64::from(y));
    let places = Vec::from_iter(places.iter().map(wide));
    let mirrored = Vec::from_iter(places.iter().map(|&(x, y)| (-x, y - x)));
    let (corner, other) = (places.iter().min()?, mirrored.iter().min()?);
    let cell_at = |&(x, y): &(i64, i64)| {
        places.iter().position(|&place| place == (x - other.0 + corner.0, y - other.1 + corner.1))
    };
    let images = mirrored.iter().map(cell_at).collect::<Option<Vec<_>>>()?;
    let ports = || {
        gadget
            .ports
            .iter()
            .enumerate()
            .map(|(index, port)| (port.cell, port.edge, index < gadget.inputs))
    };
    let image = |(cell, edge, is_input): (CellId, usize, bool)| {
        ports().position(|port| port == (images[cell], (6 - edge) % 6, is_input))
    };
    let order = ports().map(image).collect::<Option<Vec<_>>>()?;
    let count = |row: &CountRow| rows.iter().filter(|&other| other == row).count();
    let is_kept =
        |row: &CountRow| count(&order.iter().map(|&port| row[port]).collect()) == count(row);
    rows.iter().all(is_kept).then_some(images)
}

fn keeps_contract(
    gadget: &Gadget,
    images: &[CellId],
    lattice: Lattice,
    isometry: Isometry,
) -> bool {
    let sorted = |items: &mut dyn Iterator<Item = Option<usize>>| {
        std::collections::BTreeSet::from_iter(items)
    };
    let turned = |&way: &usize| {
        let (q, r) = isometry.apply((HEX_DIRECTIONS[way].0 as i32, HEX_DIRECTIONS[way].1 as i32));
        HEX_DIRECTIONS
            .iter()
            .position(|&step| step == (q.into(), r.into()) && lattice == Lattice::Hex)
    };
    let image = |index: usize| {
        let port = &gadget.ports[index];
        (0..gadget.ports.len()).find(|&other| {
            let rival = &gadget.ports[other];
            (rival.cell, other < gadget.inputs) == (images[port.cell], index < gadget.inputs)
                && sorted(&mut port.directions.iter().map(turned))
                    == sorted(&mut rival.directions.iter().copied().map(Some))
                && sorted(&mut port.probe.iter().map(|&cell| Some(images[cell])))
                    == sorted(&mut rival.probe.iter().copied().map(Some))
        })
    };
    let Some(order) = (0..gadget.ports.len()).map(image).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let Contract::Tempo(tempo) = &gadget.contract else {
        return order.iter().enumerate().all(|(index, &image)| index == image);
    };
    let bits = tempo.relation.variables.count();
    let holds = |row: usize, place: &dyn Fn(usize) -> usize| {
        tempo.relation.value(&Vec::from_iter(
            (0..bits).map(|bit| Cell::Stone(Player::of_truth(row >> place(bit) & 1 == 1))),
        ))
    };
    tempo.claim.is_none_or(|claim| images[claim.cell] == claim.cell)
        && (0..1 << bits).all(|row| {
            holds(row, &|bit| bit) == holds(row, &|bit| order.get(bit).copied().unwrap_or(bit))
        })
}
