//! An independent region of a position, with its cells numbered from 0.

use pspace_rules::{CellId, Position};

use crate::key::Key;

/// Cells in increasing order. A cell's index is its place in that order.
#[derive(Clone)]
pub struct Region(pub Vec<CellId>);

impl Region {
    pub fn index_of(&self, cell: CellId) -> Option<usize> {
        self.0.binary_search(&cell).ok()
    }

    /// For each cell, the indices of its neighbours inside the region.
    pub fn neighbours(&self, position: &Position) -> Vec<Vec<usize>> {
        let inside = |&cell: &CellId| {
            position.board().neighbours(cell).iter().filter_map(|&n| self.index_of(n)).collect()
        };
        self.0.iter().map(inside).collect()
    }
}

/// For each cell of `position`, the region that holds it, and its index there.
pub fn places(position: &Position, regions: &[Region]) -> Vec<Option<(usize, usize)>> {
    let mut places = vec![None; position.cells().len()];
    for (number, region) in regions.iter().enumerate() {
        for (index, &cell) in region.0.iter().enumerate() {
            places[cell] = Some((number, index));
        }
    }
    places
}

/// A key for the name of a kind of kernel.
pub fn family(name: &str) -> Key {
    name.bytes().fold(Key::default(), |key, byte| key.with(byte.into())).sealed()
}

/// `key`, after absorbing some lists. Boards built alike get one key, and so share table entries.
pub fn with_lists<L: AsRef<[usize]>>(key: Key, lists: &[L]) -> Key {
    let with_list = |key: Key, list: &L| {
        let list = list.as_ref();
        list.iter().fold(key.with(list.len() as u64), |key, &item| key.with(item as u64))
    };
    lists.iter().fold(key.with(lists.len() as u64), with_list).sealed()
}
