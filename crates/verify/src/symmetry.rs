//! The rotations and reflections of a square or hex board.

use std::collections::HashMap;

use pspace_rules::{CellId, Position};

/// Each cell's image, for each isometry but the identity that keeps the rules, the cells and the edges.
pub fn of(position: &Position) -> Vec<Vec<CellId>> {
    let board = position.board();
    let Some(lattice) = board.lattice().filter(|_| !board.is_directed()) else { return Vec::new() };
    let places = Vec::from_iter(board.cells().filter_map(|cell| board.coordinates(cell)));
    // Further out, a turn could overflow.
    if places.iter().any(|&(x, y)| x.unsigned_abs().max(y.unsigned_abs()) >= 1 << 28) {
        return Vec::new();
    }
    let cell_at = HashMap::<_, _>::from_iter(places.iter().copied().zip(board.cells()));
    let isometries =
        lattice.isometries().filter(|&isometry| position.game().is_invariant(lattice, isometry));
    let permutations = isometries.filter_map(|isometry| {
        let turned = Vec::from_iter(places.iter().map(|&place| isometry.apply(place)));
        let (from, to) = (turned.iter().min()?, places.iter().min()?);
        turned
            .iter()
            .map(|(x, y)| cell_at.get(&(x - from.0 + to.0, y - from.1 + to.1)).copied())
            .collect::<Option<Vec<_>>>()
    });
    let keeps_edges = |images: &Vec<CellId>| {
        board.edges().all(|(a, b)| board.neighbours(images[a]).contains(&images[b]))
    };
    permutations
        .filter(|images| !images.iter().copied().eq(board.cells()))
        .filter(keeps_edges)
        .collect()
}
