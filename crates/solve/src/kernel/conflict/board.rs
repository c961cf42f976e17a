//! The conflict graph of a region, read off the plain rules.

use std::sync::OnceLock;

use pspace_rules::Player::{Left, Right};
use pspace_rules::{Move, OpenMoves, Player, Position};

use smallvec::SmallVec;

use super::Conflict;
use super::mirror::{Mirror, mirrors};
use crate::bits::{Bits, Relation};
use crate::kernel::region::{Region, family, places, with_lists};
use crate::kernel::{Allowance, Blueprint};
use crate::key::Key;
use crate::{Pruning, Prunings};

/// Past this many conflicts, as around a vertex of huge degree, the plain rules take less room.
const MOST_CONFLICTS: usize = 20_000_000;
/// About how many bytes a conflict takes while it is compiled, and a move in the hunt for mirrors.
const CONFLICT_BYTES: usize = 32;
const MIRROR_BYTES: usize = 1500;
/// With this few moves, a board is solved sooner than its mirrors are found.
const TINY: usize = 24;

#[derive(Default)]
pub struct ConflictBlueprint {
    is_impartial: bool,
    skips_mirrors: bool,
    moves: [Vec<Move>; 2],
    spoils: [[Vec<SmallVec<[usize; 8]>>; 2]; 2],
}

pub struct ConflictBoard<B> {
    pub is_impartial: bool,
    /// Whether some move spoils another of the same player.
    pub has_self_harm: bool,
    pub moves: [Vec<Move>; 2],
    /// `spoils[player][victim][index]`: the moves of `victim` that a move of `player` rules out.
    pub spoils: [[Relation<B>; 2]; 2],
    pub family: Key,
    pub salt: Key,
    mirrors: OnceLock<[Vec<Mirror<B>>; 2]>,
}

impl<B: Bits> ConflictBoard<B> {
    /// For each player, the mirror strategies that the other could follow.
    #[inline(always)]
    pub fn mirrors(&self) -> &[Vec<Mirror<B>>; 2] {
        self.mirrors.get_or_init(|| mirrors(self))
    }
}

impl ConflictBlueprint {
    /// A blueprint for each region, unless the conflicts are too many or a limit is reached.
    pub fn all(
        position: &Position,
        open: &OpenMoves,
        regions: &[Region],
        allowance: &Allowance,
    ) -> Option<Vec<ConflictBlueprint>> {
        let is_impartial = position.game().is_impartial();
        let is_tiny = open.moves().len() <= TINY && allowance.prunings.has(Pruning::Values);
        let skips_mirrors = is_tiny || open.moves().len() * MIRROR_BYTES > allowance.bytes;
        let empty =
            |_| ConflictBlueprint { is_impartial, skips_mirrors, ..ConflictBlueprint::default() };
        let mut blueprints: Vec<_> = regions.iter().map(empty).collect();
        let places = places(position, regions);
        let region_of = |mv: &Move| places[mv.origin()].expect("moves lie in regions").0;
        let mut indices = Vec::with_capacity(open.moves().len());
        for (player, mv) in open.moves() {
            let moves = &mut blueprints[region_of(mv)].moves[*player];
            indices.push(moves.len());
            moves.push(mv.clone());
        }
        let mut conflicts = 0;
        for (number, (player, mv)) in open.moves().iter().enumerate() {
            let mut spoiled = [SmallVec::new(), SmallVec::new()];
            open.conflicts(number)
                .for_each(|other| spoiled[open.moves()[other].0].push(indices[other]));
            let before = conflicts;
            conflicts += spoiled[Left].len() + spoiled[Right].len();
            if conflicts > MOST_CONFLICTS.min(allowance.bytes / CONFLICT_BYTES)
                || conflicts >> 16 != before >> 16 && allowance.limits.check().is_err()
            {
                return None;
            }
            for (victim, spoiled) in Player::BOTH.into_iter().zip(spoiled) {
                blueprints[region_of(mv)].spoils[*player][victim].push(spoiled);
            }
        }
        Some(blueprints)
    }
}

impl Blueprint for ConflictBlueprint {
    type Board<B: Bits> = ConflictBoard<B>;
    type State<'a, B: Bits> = Conflict<'a, B>;

    fn width(&self) -> usize {
        self.moves[Left].len().max(self.moves[Right].len())
    }

    fn build<B: Bits>(self, _: Prunings) -> ConflictBoard<B> {
        let family = family(if self.is_impartial { "impartial conflict" } else { "conflict" });
        ConflictBoard {
            is_impartial: self.is_impartial,
            has_self_harm: Player::BOTH
                .into_iter()
                .flat_map(|player| &self.spoils[player][player])
                .any(|own| own.len() > 1),
            moves: self.moves,
            spoils: self
                .spoils
                .each_ref()
                .map(|of_player| of_player.each_ref().map(|lists| Relation::of(lists))),
            family,
            salt: self
                .spoils
                .as_flattened()
                .iter()
                .fold(family, |key, lists| with_lists(key, lists)),
            mirrors: if self.skips_mirrors {
                OnceLock::from([Vec::new(), Vec::new()])
            } else {
                OnceLock::new()
            },
        }
    }

    fn start<B: Bits>(board: &ConflictBoard<B>) -> Conflict<'_, B> {
        Conflict { board, open: board.moves.each_ref().map(|moves| B::below(moves.len())) }
    }
}
