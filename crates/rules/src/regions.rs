//! Gathers cells into the independent regions of a position.

use petgraph::unionfind::UnionFind;

use crate::CellId;

/// The cells still in play, and which of them can affect one another.
pub struct Links {
    in_play: Vec<bool>,
    sets: UnionFind<CellId>,
}

impl Links {
    pub(crate) fn new(cells: usize) -> Links {
        Links { in_play: vec![false; cells], sets: UnionFind::new(cells) }
    }

    /// Puts all of `cells` in play, in one region.
    pub fn join_all(&mut self, cells: impl IntoIterator<Item = CellId>) {
        let mut first = None;
        for cell in cells {
            self.in_play[cell] = true;
            self.sets.union(*first.get_or_insert(cell), cell);
        }
    }

    pub(crate) fn into_regions(mut self) -> Vec<Vec<CellId>> {
        let mut regions: Vec<Vec<CellId>> = Vec::new();
        let mut region_of_root = vec![None; self.in_play.len()];
        for cell in (0..self.in_play.len()).filter(|&cell| self.in_play[cell]) {
            let region = *region_of_root[self.sets.find_mut(cell)].get_or_insert_with(|| {
                regions.push(Vec::new());
                regions.len() - 1
            });
            regions[region].push(cell);
        }
        regions
    }
}

/// The cells joined to `starts` by paths of cells that `passes` accepts, `starts` included.
/// Cells marked in `seen` are left out, and those returned are marked.
pub(crate) fn flood(
    board: &crate::Board,
    starts: impl IntoIterator<Item = CellId>,
    seen: &mut [bool],
    passes: impl Fn(CellId) -> bool,
) -> Vec<CellId> {
    let mut is_new = |cell: CellId| !std::mem::replace(&mut seen[cell], true);
    let mut found: Vec<_> = starts.into_iter().filter(|&cell| is_new(cell)).collect();
    let mut next = 0;
    while let Some(&cell) = found.get(next) {
        let neighbours = board.neighbours(cell).iter();
        found.extend(neighbours.filter(|&&other| passes(other) && is_new(other)));
        next += 1;
    }
    found
}
