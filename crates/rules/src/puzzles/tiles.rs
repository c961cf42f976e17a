//! Tiles in their places, on the coordinates of Baumeister and Rothe.

use super::Tile;
use crate::CellId;

/// `(x, y)`. It is drawn at `(1.5 x, sqrt(3) (y - x / 2))`, with y upwards and a flat top.
pub type Place = (i32, i32);

/// Where each edge leads, clockwise from the top.
pub const EDGES: [Place; 6] = [(0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0)];

const NONE: u32 = u32::MAX;

/// Tiles in distinct places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiles {
    all: Vec<(Place, Tile)>,
    beside: Vec<[u32; 6]>,
}

impl Tiles {
    /// Fails with the indices of two tiles that are in one place.
    pub fn new(all: Vec<(Place, Tile)>) -> Result<Tiles, [CellId; 2]> {
        let wide = |(x, y): Place| (i64::from(x), i64::from(y));
        let mut sorted: Vec<_> =
            all.iter().zip(0u32..).map(|(&(place, _), cell)| (place, cell)).collect();
        sorted.sort_unstable();
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err([pair[0].1, pair[1].1].map(|cell| cell as CellId));
        }
        let mut beside = vec![[NONE; 6]; all.len()];
        for (edge, (dx, dy)) in EDGES.map(wide).into_iter().enumerate().take(3) {
            let mut later = sorted.iter().peekable();
            for &(place, cell) in &sorted {
                let wanted = (wide(place).0 + dx, wide(place).1 + dy);
                while later.next_if(|other| wide(other.0) < wanted).is_some() {}
                if let Some(&&(_, other)) = later.peek().filter(|other| wide(other.0) == wanted) {
                    (beside[cell as usize][edge], beside[other as usize][edge + 3]) = (other, cell);
                }
            }
        }
        Ok(Tiles { all, beside })
    }

    /// Each tile with its place.
    pub fn all(&self) -> &[(Place, Tile)] {
        &self.all
    }

    /// The tile across an edge.
    #[inline]
    pub fn beside(&self, cell: CellId, edge: usize) -> Option<CellId> {
        Some(self.beside[cell][edge]).filter(|&other| other != NONE).map(|other| other as CellId)
    }

    /// Every pair of touching tiles once: a tile, one of its first three edges, and the other tile.
    pub fn joints(&self) -> impl Iterator<Item = (CellId, usize, CellId)> {
        let of =
            move |cell| (0..3).filter_map(move |edge| Some((cell, edge, self.beside(cell, edge)?)));
        (0..self.all.len()).flat_map(of)
    }

    /// The tiles, each turned as far as is given for it.
    #[must_use]
    pub fn turned(&self, sixths: &[u8]) -> Tiles {
        let all = self
            .all
            .iter()
            .zip(sixths)
            .map(|(&(place, tile), &sixths)| (place, tile.turned(sixths)));
        Tiles { all: all.collect(), beside: self.beside.clone() }
    }
}
