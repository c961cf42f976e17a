//! The Kayles games on paths. A piece is known by its length, wherever it lies.

use std::any::Any;

use pspace_rules::games::{ArcKayles, Kayles, NodeKayles};
use pspace_rules::{Cell, CellId, Move, Player, Position};

use super::region::Region;
use super::{Action, Blueprint, Kernel, Listing, Survey};
use crate::Prunings;
use crate::bits::Bits;
use crate::key::Key;
use crate::symmetry::{Shape, ShapeKey};

/// A move picks some adjacent pins, and removes them and those within `reach`.
#[derive(Clone, Copy)]
struct Rule {
    picks: [u32; 2],
    reach: u32,
}

/// A region that is a path.
pub struct Row {
    rule: Rule,
    /// From one end to the other.
    pins: Vec<CellId>,
}

/// One row, or the two that a move has just left.
#[derive(Clone)]
pub struct Pins<'a> {
    row: &'a Row,
    lengths: [u32; 2],
}

impl Row {
    /// The regions as rows, if the game is one of the three and they all are paths.
    pub fn all(position: &Position, regions: &[Region]) -> Option<Vec<Row>> {
        let game: &dyn Any = &**position.game();
        let rules = [
            (game.is::<Kayles>(), Rule { picks: [1, 2], reach: 0 }),
            (game.is::<ArcKayles>(), Rule { picks: [2, 2], reach: 0 }),
            (game.is::<NodeKayles>(), Rule { picks: [1, 1], reach: 1 }),
        ];
        let (_, rule) = rules.into_iter().find(|(is_it, _)| *is_it)?;
        regions.iter().map(|region| Some(Row { rule, pins: path(position, region)? })).collect()
    }
}

fn path(position: &Position, region: &Region) -> Option<Vec<CellId>> {
    let neighbours = region.neighbours(position);
    let end = neighbours.iter().position(|others| others.len() < 2);
    let end = end.filter(|_| neighbours.iter().all(|others| others.len() <= 2))?;
    let steps = std::iter::successors(Some((end, end)), |&(before, at)| {
        Some((at, *neighbours[at].iter().find(|&&next| next != before)?))
    });
    Some(steps.map(|(_, at)| region.0[at]).collect())
}

impl Blueprint for Row {
    type Board<B: Bits> = Row;
    type State<'a, B: Bits> = Pins<'a>;

    fn width(&self) -> usize {
        0
    }

    fn build<B: Bits>(self, _: Prunings) -> Row {
        self
    }

    fn start<B: Bits>(row: &Row) -> Pins<'_> {
        Pins { row, lengths: [row.pins.len() as u32, 0] }
    }
}

impl Pins<'_> {
    /// An action picks `target` pins, from the pin `index` on.
    fn removed(&self, Action { index, target, .. }: Action) -> std::ops::Range<u32> {
        let reach = self.row.rule.reach;
        index.saturating_sub(reach)..(index + target + reach).min(self.lengths[0])
    }
}

impl Kernel for Pins<'_> {
    fn actions(&self, _: Player, listing: Listing, out: &mut Vec<Action>) {
        let [fewest, most] = self.row.rule.picks;
        for target in fewest..=most {
            let starts = (self.lengths[0] + 1).saturating_sub(target);
            // The second half mirrors the first.
            let starts = if listing == Listing::Every { starts } else { starts.div_ceil(2) };
            out.extend((0..starts).map(|index| Action { index, target, ..Action::default() }));
        }
    }

    fn play(&self, _: Player, action: Action) -> (Self, i32) {
        let removed = self.removed(action);
        let lengths = [removed.start, self.lengths[0] - removed.end];
        let is_playable = |length| length >= self.row.rule.picks[0];
        (
            Pins {
                lengths: lengths.map(|length| if is_playable(length) { length } else { 0 }),
                ..*self
            },
            0,
        )
    }

    fn split(&self, out: &mut Vec<Self>) -> bool {
        let lengths = self.lengths.into_iter().filter(|&length| length > 0);
        out.extend(lengths.map(|length| Pins { lengths: [length, 0], ..*self }));
        true
    }

    fn size(&self) -> u32 {
        self.lengths.iter().sum()
    }

    fn survey(&self) -> Survey {
        Survey { most: [self.size() as i32; 2], ..Survey::default() }
    }

    fn key(&self) -> Key {
        let Rule { picks, reach } = self.row.rule;
        let words = [picks[0], picks[1], reach, self.lengths[0]].map(u64::from);
        words.into_iter().fold(Key(u64::from_le_bytes(*b"row pins"), 0), Key::with).sealed()
    }

    fn shape_key(&self, _: &mut Shape) -> ShapeKey {
        ShapeKey { key: self.key(), viewpoint: None }
    }

    /// There are only as many pieces as lengths, so it always pays to value them all.
    fn small_size(&self) -> u32 {
        u32::MAX
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn heap_bytes(&self) -> usize {
        0
    }

    /// The picked pins come first and then those in reach, each in the order of their cells.
    fn plain_move(&self, _: Player, action: Action) -> Move {
        let is_picked = |pin: u32| (action.index..action.index + action.target).contains(&pin);
        let mut cells: Vec<_> = self
            .removed(action)
            .map(|pin| (!is_picked(pin), self.row.pins[pin as usize]))
            .collect();
        cells.sort_unstable();
        Move::new(cells.into_iter().map(|(_, cell)| (cell, Cell::Blocked)))
    }
}
