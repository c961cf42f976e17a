//! A Battle Sheep region as the kernel starts from it.

use pspace_rules::{Cell, CellId, HEX_DIRECTIONS, Position};

use super::{Flock, Stack};
use crate::Prunings;
use crate::bits::{Bits, Relation};
use crate::kernel::Blueprint;
use crate::kernel::region::{Region, family, with_lists};
use crate::key::Key;

pub const DIRECTIONS: usize = HEX_DIRECTIONS.len();

pub struct SheepBlueprint {
    cells: Vec<CellId>,
    neighbours: Vec<Vec<usize>>,
    steps: Vec<[usize; DIRECTIONS]>,
    stacks: Vec<Stack>,
}

pub struct SheepBoard<B> {
    pub cells: Vec<CellId>,
    pub neighbours: Relation<B>,
    /// The next cell in each direction. One index past the last cell stands for the outside.
    steps: Vec<[usize; DIRECTIONS]>,
    stacks: Vec<Stack>,
    pub family: Key,
    pub salt: Key,
}

impl<B: Bits> SheepBoard<B> {
    #[inline(always)]
    pub fn step(&self, cell: usize, direction: usize) -> usize {
        self.steps[cell][direction]
    }

    /// Where a slide from `from` ends: at `from` itself if it cannot start.
    #[inline(always)]
    pub fn slide(&self, mut from: usize, direction: usize, free: &B) -> usize {
        while free.contains(self.step(from, direction)) {
            from = self.step(from, direction);
        }
        from
    }
}

impl SheepBlueprint {
    pub fn all(position: &Position, regions: Vec<Region>) -> Vec<SheepBlueprint> {
        regions.into_iter().map(|region| SheepBlueprint::new(position, region)).collect()
    }

    fn new(position: &Position, region: Region) -> SheepBlueprint {
        let step = |cell, direction| {
            let next = position.board().hex_step(cell, direction);
            next.and_then(|next| region.index_of(next)).unwrap_or(region.0.len())
        };
        let stack = |(index, &cell): (usize, &CellId)| match position.cells()[cell] {
            Cell::Stack(owner, height) => {
                Some(Stack { cell: index as u32, owner, spare: height - 1 })
            }
            _ => None,
        };
        SheepBlueprint {
            neighbours: region.neighbours(position),
            steps: region
                .0
                .iter()
                .map(|&cell| std::array::from_fn(|direction| step(cell, direction)))
                .collect(),
            stacks: region.0.iter().enumerate().filter_map(stack).collect(),
            cells: region.0,
        }
    }
}

impl Blueprint for SheepBlueprint {
    type Board<B: Bits> = SheepBoard<B>;
    type State<'a, B: Bits> = Flock<'a, B>;

    fn width(&self) -> usize {
        self.cells.len() + 1
    }

    fn build<B: Bits>(self, _: Prunings) -> SheepBoard<B> {
        SheepBoard {
            cells: self.cells,
            neighbours: Relation::of(&self.neighbours),
            family: family("sheep"),
            salt: with_lists(family("sheep"), &self.steps),
            steps: self.steps,
            stacks: self.stacks,
        }
    }

    /// The stacks keep their true heights here, so that every real move can be listed.
    fn start<B: Bits>(board: &SheepBoard<B>) -> Flock<'_, B> {
        let mut free = B::below(board.cells.len());
        board.stacks.iter().for_each(|stack| free.remove(stack.cell()));
        Flock { board, free, stacks: board.stacks.as_slice().into() }
    }
}
