//! Any kernel behind dynamic dispatch, for sums of different games and for wide boards.

use std::sync::Arc;

use pspace_rules::{Move, Player};

use super::{Action, Blueprint, Kernel, Listing, Survey};
use crate::Prunings;
use crate::bits::Bits;
use crate::key::Key;
use crate::symmetry::{Shape, ShapeKey};
use crate::tuned::tuned;

/// A compiled region of any kernel.
pub trait AnyBoard: Sync {
    fn start(&self) -> Erased<'_>;
}

struct Built<P: Blueprint, B: Bits>(P::Board<B>);

impl<P: Blueprint, B: Bits> AnyBoard for Built<P, B> {
    fn start(&self) -> Erased<'_> {
        Erased::new(P::start(&self.0))
    }
}

pub fn erase<P: Blueprint + 'static, B: Bits>(
    blueprint: P,
    prunings: Prunings,
) -> Box<dyn AnyBoard> {
    Box::new(Built::<P, B>(blueprint.build(prunings)))
}

/// A state of any kernel.
#[derive(Clone)]
pub struct Erased<'a>(Arc<dyn AnyState<'a> + 'a>);

impl<'a> Erased<'a> {
    fn new(state: impl Kernel + 'a) -> Erased<'a> {
        Erased(Arc::new(Boxed(state)))
    }
}

struct Boxed<K>(K);

/// Declares [`AnyState`], and passes on the methods of [`Kernel`] that do not mention `Self`.
macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {
        trait AnyState<'a>: Send + Sync {
            fn play(&self, player: Player, action: Action) -> (Erased<'a>, i32);
            fn split(&self, out: &mut Vec<Erased<'a>>) -> bool;
            fn heap_bytes(&self) -> usize;
            $(fn $name(&self, $($argument: $kind),*) -> $result;)*
        }

        impl<'a, K: Kernel + 'a> AnyState<'a> for Boxed<K> {
            fn play(&self, player: Player, action: Action) -> (Erased<'a>, i32) {
                let (next, banked) = tuned(#[inline(always)] || self.0.play(player, action));
                (Erased::new(next), banked)
            }

            fn split(&self, out: &mut Vec<Erased<'a>>) -> bool {
                let mut pieces = Vec::new();
                let is_split = self.0.split(&mut pieces);
                out.extend(pieces.into_iter().map(Erased::new));
                is_split
            }

            fn heap_bytes(&self) -> usize {
                size_of::<K>() + self.0.heap_bytes()
            }

            $(fn $name(&self, $($argument: $kind),*) -> $result {
                tuned(#[inline(always)] || self.0.$name($($argument),*))
            })*
        }

        impl Kernel for Erased<'_> {
            fn play(&self, player: Player, action: Action) -> (Self, i32) {
                self.0.play(player, action)
            }

            fn split(&self, out: &mut Vec<Self>) -> bool {
                self.0.split(out)
            }

            fn heap_bytes(&self) -> usize {
                self.0.heap_bytes()
            }

            $(fn $name(&self, $($argument: $kind),*) -> $result {
                self.0.$name($($argument),*)
            })*
        }
    };
}

forward! {
    fn actions(player: Player, listing: Listing, out: &mut Vec<Action>) -> ();
    fn size() -> u32;
    fn survey() -> Survey;
    fn soloist() -> Option<Player>;
    fn history_weight() -> i64;
    fn mirrors(player: Player) -> bool;
    fn key() -> Key;
    fn shape_key(shape: &mut Shape) -> ShapeKey;
    fn small_size() -> u32;
    fn has_tame_values() -> bool;
    fn solo_size() -> u32;
    fn is_impartial() -> bool;
    fn plain_move(player: Player, action: Action) -> Move;
}
