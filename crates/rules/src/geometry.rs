//! Directions and coordinates on square and hex boards, and their symmetries.

use crate::{Board, CellId, Layout};

/// The directions, clockwise. A hex board has no south or north.
pub const DIRECTIONS: [&str; 8] =
    ["east", "southeast", "south", "southwest", "west", "northwest", "north", "northeast"];

/// A column and a row, or `q` and `r`.
pub type Coordinates = (i32, i32);

/// The lattice that a board's cells lie on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lattice {
    /// Squares.
    Square,
    /// Hexagons.
    Hex,
}

/// A rotation or a reflection of a lattice about the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Isometry([i32; 4]);

impl Isometry {
    /// Where it takes a point.
    #[inline]
    pub fn apply(self, (x, y): Coordinates) -> Coordinates {
        (self.0[0] * x + self.0[1] * y, self.0[2] * x + self.0[3] * y)
    }
}

impl Lattice {
    /// One step in a direction.
    pub fn offset(self, direction: usize) -> Option<Coordinates> {
        match self {
            Lattice::Square => Some(
                [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)][direction],
            ),
            Lattice::Hex => hex_direction(direction)
                .map(|index| crate::HEX_DIRECTIONS[index])
                .map(|(q, r)| (q as i32, r as i32)),
        }
    }

    /// The direction that an isometry turns this one into, if the lattice has both.
    pub fn turned(self, direction: usize, isometry: Isometry) -> Option<usize> {
        let image = isometry.apply(self.offset(direction)?);
        (0..DIRECTIONS.len()).find(|&other| self.offset(other) == Some(image))
    }

    /// All its isometries: the matrices that permute its directions.
    pub fn isometries(self) -> impl Iterator<Item = Isometry> {
        let matrices =
            (0..81).map(|number| Isometry([1, 3, 9, 27].map(|place| number / place % 3 - 1)));
        matrices.filter(move |&matrix| {
            let [a, b, c, d] = matrix.0;
            (a * d - b * c).abs() == 1
                && (0..DIRECTIONS.len())
                    .all(|way| self.offset(way).is_none() || self.turned(way, matrix).is_some())
        })
    }
}

/// A direction's index in [`HEX_DIRECTIONS`](crate::HEX_DIRECTIONS).
fn hex_direction(direction: usize) -> Option<usize> {
    [0, 1, 3, 4, 5, 7].iter().position(|&own| own == direction)
}

impl Board {
    /// The lattice, on a square or a hex board.
    pub fn lattice(&self) -> Option<Lattice> {
        match self.layout() {
            Layout::Square { .. } => Some(Lattice::Square),
            Layout::Hex { .. } => Some(Lattice::Hex),
            _ => None,
        }
    }

    /// Where a cell lies on it.
    pub fn coordinates(&self, cell: CellId) -> Option<Coordinates> {
        match self.layout() {
            Layout::Square { columns, .. } => {
                Some(((cell % columns) as i32, (cell / columns) as i32))
            }
            _ => Some(self.places()?[cell]),
        }
    }

    /// The cell one step away in one of the [`DIRECTIONS`].
    pub fn step(&self, cell: CellId, direction: usize) -> Option<CellId> {
        let &Layout::Square { rows, columns } = self.layout() else {
            return self.hex_step(cell, hex_direction(direction)?);
        };
        let (across, down) = Lattice::Square.offset(direction)?;
        let (column, row) = (
            (cell % columns).checked_add_signed(across as isize)?,
            (cell / columns).checked_add_signed(down as isize)?,
        );
        (column < columns && row < rows).then_some(row * columns + column)
    }
}
