//! The kernel for any game at all: it asks the plain rules.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use pspace_rules::{Move, Player, Position};

use super::region::{Region, family};
use super::{Action, Blueprint, Guess, Kernel, Listing, Survey};
use crate::Prunings;
use crate::bits::Bits;
use crate::key::Key;
use crate::symmetry::{Shape, ShapeKey};

/// One region of a position.
#[derive(Clone)]
pub struct Plain {
    position: Arc<Position>,
    region: Arc<Region>,
    salt: Key,
}

pub type PlainBlueprint = Plain;

impl Plain {
    pub fn all(position: &Position, regions: Vec<Region>) -> Vec<Plain> {
        // Nothing says when two rulesets are the same, so no two compilations share keys.
        let salt = family("plain")
            .with(RandomState::new().hash_one(0))
            .with(RandomState::new().hash_one(1));
        let position = Arc::new(position.clone());
        let plain = |region| Plain { position: position.clone(), region: Arc::new(region), salt };
        regions.into_iter().map(plain).collect()
    }

    fn moves(&self, player: Player) -> impl Iterator<Item = Move> {
        self.position.moves(player).filter(|mv| self.region.index_of(mv.origin()).is_some())
    }
}

impl Blueprint for Plain {
    type Board<B: Bits> = Plain;
    type State<'a, B: Bits> = Plain;

    fn width(&self) -> usize {
        0
    }

    fn build<B: Bits>(self, _: Prunings) -> Plain {
        self
    }

    fn start<B: Bits>(board: &Plain) -> Plain {
        board.clone()
    }
}

impl Kernel for Plain {
    fn actions(&self, player: Player, _: Listing, out: &mut Vec<Action>) {
        out.extend((0..self.moves(player).count()).map(Action::at));
    }

    fn play(&self, player: Player, action: Action) -> (Plain, i32) {
        let position = Arc::new(self.position.after(&self.plain_move(player, action)));
        (Plain { position, ..self.clone() }, 0)
    }

    fn split(&self, out: &mut Vec<Plain>) -> bool {
        for mut cells in self.position.regions() {
            cells.retain(|&cell| self.region.index_of(cell).is_some());
            if !cells.is_empty() {
                out.push(Plain { region: Arc::new(Region(cells)), ..self.clone() });
            }
        }
        true
    }

    fn size(&self) -> u32 {
        self.region.0.len() as u32
    }

    fn survey(&self) -> Survey {
        let [left, right] =
            Player::BOTH.map(|player| self.moves(player).count().min(1 << 16) as i32);
        Survey {
            most: [Survey::UNBOUNDED; 2],
            guess: Guess::of_moves(left - right),
            ..Survey::default()
        }
    }

    fn key(&self) -> Key {
        let key = self.salt.with_cells(self.position.cells());
        self.region.0.iter().fold(key, |key, &cell| key.with(cell as u64)).sealed()
    }

    fn shape_key(&self, _: &mut Shape) -> ShapeKey {
        ShapeKey { key: self.key(), viewpoint: (!self.is_impartial()).then_some(Player::Left) }
    }

    fn small_size(&self) -> u32 {
        5
    }

    fn has_tame_values(&self) -> bool {
        false
    }

    fn is_impartial(&self) -> bool {
        self.position.game().is_impartial()
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(self.position.cells()) + size_of_val(self.region.0.as_slice())
    }

    fn plain_move(&self, player: Player, action: Action) -> Move {
        self.moves(player).nth(action.index as usize).expect("the action was listed")
    }
}
