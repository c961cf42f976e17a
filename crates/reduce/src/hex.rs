//! Axial coordinates.

use pspace_rules::HEX_DIRECTIONS;

pub type Hex = (i32, i32);

/// The place `length` steps away in one of the [`HEX_DIRECTIONS`].
#[inline]
pub fn step((q, r): Hex, direction: usize, length: i32) -> Hex {
    let (dq, dr) = HEX_DIRECTIONS[direction];
    (q.wrapping_add(dq as i32 * length), r.wrapping_add(dr as i32 * length))
}

#[inline]
pub fn plus(a: Hex, b: Hex) -> Hex {
    (a.0.wrapping_add(b.0), a.1.wrapping_add(b.1))
}

#[inline]
pub fn minus(a: Hex, b: Hex) -> Hex {
    (a.0.wrapping_sub(b.0), a.1.wrapping_sub(b.1))
}

#[inline]
pub fn distance(a: Hex, b: Hex) -> i32 {
    let (q, r) = minus(a, b);
    q.abs().max(r.abs()).max((q + r).abs())
}

#[inline]
pub fn opposite(direction: usize) -> usize {
    (direction + 3) % 6
}

/// One of the twelve rotations and reflections about the origin.
#[derive(Clone, Copy)]
pub struct Symmetry(usize);

impl Symmetry {
    pub fn all() -> impl Iterator<Item = Symmetry> {
        (0..12).map(Symmetry)
    }

    pub fn direction(self, direction: usize) -> usize {
        (self.0 + if self.0 < 6 { direction } else { 6 - direction }) % 6
    }

    pub fn place(self, (q, r): Hex) -> Hex {
        step(step((0, 0), self.direction(0), q), self.direction(1), r)
    }
}
