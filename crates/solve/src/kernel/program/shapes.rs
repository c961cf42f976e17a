//! Keys that are shared by the states that the rules cannot tell apart.

use pspace_rules::Player;
use smallvec::SmallVec;

use super::board::Symmetry;
use super::{State, height};
use crate::bits::Bits;
use crate::kernel::Kernel;
use crate::key::Key;
use crate::symmetry::{Shape, ShapeKey};

#[inline(always)]
pub fn key<B: Bits>(state: &State<B>, shape: &mut Shape) -> ShapeKey {
    let (board, game) = (state.board, &state.board.game);
    // Each cell, with what it holds before and after a swap of colours.
    let mut cells = SmallVec::<[(usize, [u64; 2]); 64]>::new();
    for (plane, own) in (0u64..).zip(&state.planes) {
        for cell in own.iter() {
            let tokens = if plane >= 4 { height(&state.heights, cell) << 3 } else { 0 };
            cells.push((cell, [plane | tokens, plane ^ u64::from(plane >= 2) | tokens]));
        }
    }
    let viewpoint = (!game.is_impartial).then_some(Player::Left);
    match game.symmetry() {
        Symmetry::None => ShapeKey { key: state.key(), viewpoint },
        &Symmetry::Graph(swaps) => {
            shape.start(board.cells.len());
            let mut earlier = B::default();
            for &(cell, label) in &cells {
                shape.vertex(cell, label);
                board.joined[cell]
                    .and(&earlier)
                    .iter()
                    .for_each(|other| shape.edge(cell, other, 0));
                earlier.insert(cell);
            }
            match swaps {
                true if !game.is_impartial => shape.key(game.family),
                _ => ShapeKey { viewpoint, ..shape.impartial_key(game.family) },
            }
        }
        Symmetry::Lattice(isometries) => {
            let mut least = [None::<Key>; 2];
            for &(isometry, swaps) in isometries {
                let place = |cell: usize| isometry.apply(board.coordinates[cell]);
                let corner = cells.iter().map(|&(cell, _)| place(cell)).min().unwrap_or_default();
                let mut key = game.family;
                for &(cell, label) in &cells {
                    let (x, y) = place(cell);
                    key += Key::default()
                        .with(
                            u64::from(x.wrapping_sub(corner.0) as u32) << 32
                                | u64::from(y.wrapping_sub(corner.1) as u32),
                        )
                        .with(label[usize::from(swaps)])
                        .sealed();
                }
                let best = &mut least[usize::from(swaps)];
                *best = Some(best.map_or(key, |best| best.min(key)));
            }
            let own = least[0].expect("doing nothing is a symmetry");
            match least[1] {
                Some(other) if other < own => {
                    ShapeKey { key: other.sealed(), viewpoint: viewpoint.map(|_| Player::Right) }
                }
                other => ShapeKey {
                    key: own.sealed(),
                    viewpoint: viewpoint.filter(|_| other != Some(own)),
                },
            }
        }
    }
}
