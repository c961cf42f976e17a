//! Recognises sums that are the same up to isomorphism or a swap of colours, where that pays.

use pspace_rules::Player;

use super::Searcher;
use super::knowledge::Slot;
use super::sum::Sum;
use crate::kernel::Kernel;
use crate::key::Key;

const SIZES: usize = 128;

/// How the nodes of each size have fared. A shape key costs about as much as expanding a node.
pub struct ShapeRecord([Record; SIZES]);

#[derive(Clone, Copy)]
struct Record {
    /// Moving averages: the nodes under a node, and the share of look-ups by shape that hit.
    work: f32,
    hits: f32,
    /// How many nodes `work` is the average of, up to a limit.
    samples: f32,
}

impl Default for ShapeRecord {
    fn default() -> ShapeRecord {
        ShapeRecord([Record { work: 1000.0, hits: 0.5, samples: 0.0 }; SIZES])
    }
}

impl ShapeRecord {
    #[inline(always)]
    fn at(&mut self, size: u32) -> &mut Record {
        &mut self.0[(size as usize).min(SIZES - 1)]
    }

    /// The number of nodes that a node of this size usually takes.
    #[inline(always)]
    pub fn work(&mut self, size: u32) -> f32 {
        self.at(size).work
    }

    #[inline(always)]
    pub fn is_worthwhile(&mut self, size: u32) -> bool {
        let record = self.at(size);
        // The allowance keeps sizes with no recent hits from being given up for good.
        record.work * (record.hits + 0.02) > 2.0
    }

    #[inline(always)]
    pub fn note_look_up(&mut self, size: u32, is_hit: bool) {
        let record = self.at(size);
        record.hits += (f32::from(is_hit) - record.hits) / 256.0;
    }

    #[inline(always)]
    pub fn note_work(&mut self, size: u32, work: u64) {
        let record = self.at(size);
        record.samples = (record.samples + 1.0).min(32.0);
        record.work += (work as f32 - record.work) / record.samples;
    }
}

impl<K: Kernel> Searcher<'_, K> {
    /// The slot that `sum` shares with all sums of its shape. Drops parts that cancel each other.
    pub(super) fn shape_slot(&mut self, sum: &mut Sum, mover: Player) -> Slot {
        let (mut key, mut index) = (Key::default(), sum.parts.start);
        while index < sum.parts.end {
            let part = &mut self.parts[index];
            let shape = *part.shape.get_or_insert_with(|| self.workspace.shape_key(&part.state));
            let negative = shape.seen_by(!mover);
            let is_negative = |other: usize| {
                self.parts[other].shape.is_some_and(|other| other.seen_by(mover) == negative)
            };
            // In misère play, a game and its negative need not cancel.
            let earlier = if self.is_misere { 0..0 } else { sum.parts.start..index };
            if let Some(other) = earlier.into_iter().find(|&other| is_negative(other)) {
                key = key - negative;
                self.parts[other..sum.parts.end].rotate_left(1);
                index -= 1;
                self.parts[index..sum.parts.end].rotate_left(1);
                sum.parts.end -= 2;
            } else {
                key += shape.seen_by(mover);
                index += 1;
            }
        }
        Slot::new(key + Key(2, 2), sum.value.negated_if(mover == Player::Right))
    }
}
