//! The impartial version of any partisan kernel: the mover plays for either side.

use pspace_rules::{Move, Player};

use super::{Action, Blueprint, Kernel, Listing, Survey};
use crate::bits::Bits;
use crate::key::Key;
use crate::symmetry::{Shape, ShapeKey};
use crate::{Pruning, Prunings};

/// A blueprint or a state. An action's lowest bit says whose move it is in the partisan game.
#[derive(Clone)]
pub struct Either<T>(pub T);

impl<P: Blueprint> Blueprint for Either<P> {
    type Board<B: Bits> = P::Board<B>;
    type State<'a, B: Bits> = Either<P::State<'a, B>>;

    fn width(&self) -> usize {
        self.0.width()
    }

    /// Nothing may be banked: a move that only one side had is now open to both.
    fn build<B: Bits>(self, prunings: Prunings) -> P::Board<B> {
        self.0.build(prunings.without(Pruning::Solo))
    }

    fn start<B: Bits>(board: &P::Board<B>) -> Self::State<'_, B> {
        Either(P::start(board))
    }
}

#[inline(always)]
fn partisan(action: Action) -> (Player, Action) {
    (Player::BOTH[action.index as usize % 2], Action { index: action.index / 2, ..action })
}

#[inline(always)]
fn marked(key: Key) -> Key {
    key.with(u64::from_le_bytes(*b"either  ")).sealed()
}

impl<K: Kernel> Kernel for Either<K> {
    #[inline(always)]
    fn actions(&self, _: Player, listing: Listing, out: &mut Vec<Action>) {
        let listing = if listing == Listing::Every { listing } else { Listing::Distinct };
        for side in Player::BOTH {
            let start = out.len();
            self.0.actions(side, listing, out);
            out[start..]
                .iter_mut()
                .for_each(|action| action.index = 2 * action.index + side as u32);
        }
    }

    #[inline(always)]
    fn play(&self, _: Player, action: Action) -> (Self, i32) {
        let (side, action) = partisan(action);
        (Either(self.0.play(side, action).0), 0)
    }

    #[inline(always)]
    fn split(&self, out: &mut Vec<Self>) -> bool {
        let mut pieces = Vec::new();
        let is_split = self.0.split(&mut pieces);
        out.extend(pieces.into_iter().map(Either));
        is_split
    }

    #[inline(always)]
    fn size(&self) -> u32 {
        self.0.size()
    }

    #[inline(always)]
    fn survey(&self) -> Survey {
        Survey { most: [Survey::UNBOUNDED; 2], ..Survey::default() }
    }

    #[inline(always)]
    fn key(&self) -> Key {
        marked(self.0.key())
    }

    /// A game and its negative have the same impartial version.
    #[inline(always)]
    fn shape_key(&self, shape: &mut Shape) -> ShapeKey {
        ShapeKey { key: marked(self.0.shape_key(shape).key), viewpoint: None }
    }

    #[inline(always)]
    fn small_size(&self) -> u32 {
        self.0.small_size()
    }

    #[inline(always)]
    fn is_impartial(&self) -> bool {
        true
    }

    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }

    fn plain_move(&self, _: Player, action: Action) -> Move {
        let (side, action) = partisan(action);
        self.0.plain_move(side, action)
    }
}
