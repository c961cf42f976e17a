//! A NoGo region as the kernel starts from it.

use pspace_rules::games::Blocks;
use pspace_rules::{Cell, CellId, Player, Position};

use super::NoGoState;
use crate::bits::{Bits, Relation};
use crate::kernel::Blueprint;
use crate::kernel::region::{Region, family, places, with_lists};
use crate::key::Key;
use crate::{Pruning, Prunings};

/// What a region holds at the start, for one colour.
#[derive(Default)]
struct Start {
    playable: Vec<usize>,
    safe: Vec<usize>,
    blocks: Vec<Vec<usize>>,
}

pub struct NoGoBlueprint {
    region: Region,
    neighbours: Vec<Vec<usize>>,
    start: [Start; 2],
}

pub struct NoGoBoard<B> {
    pub cells: Vec<CellId>,
    pub neighbours: Relation<B>,
    /// Whether moves that nothing can affect are counted and taken off the board.
    pub banks: bool,
    pub small_size: u32,
    pub family: Key,
    pub salt: Key,
    start: [Start; 2],
}

impl NoGoBlueprint {
    pub fn all(position: &Position, regions: Vec<Region>) -> Vec<NoGoBlueprint> {
        let (board, places) = (position.board(), places(position, &regions));
        let blueprint = |region: Region| NoGoBlueprint {
            neighbours: region.neighbours(position),
            region,
            start: Default::default(),
        };
        let mut all: Vec<_> = regions.into_iter().map(blueprint).collect();
        let in_play = |cells: &[CellId]| -> Vec<_> {
            cells.iter().filter_map(|&cell| places[cell]).collect()
        };
        for player in Player::BOTH {
            for (region, index) in position.moves(player).filter_map(|mv| places[mv.origin()]) {
                all[region].start[player].playable.push(index);
            }
        }
        for dead in board
            .cells()
            .filter(|&cell| position.cells()[cell] == Cell::Free && places[cell].is_none())
        {
            for (region, index) in in_play(board.neighbours(dead)) {
                all[region].start.iter_mut().for_each(|start| start.safe.push(index));
            }
        }
        for block in Blocks::new(board, position.cells()).all() {
            let liberties = in_play(&block.liberties);
            if liberties.len() < block.liberties.len() {
                liberties
                    .iter()
                    .for_each(|&(region, index)| all[region].start[block.colour].safe.push(index));
            } else if let [(region, _), _, ..] = liberties[..] {
                all[region].start[block.colour]
                    .blocks
                    .push(liberties.iter().map(|place| place.1).collect());
            }
        }
        all
    }
}

impl Blueprint for NoGoBlueprint {
    type Board<B: Bits> = NoGoBoard<B>;
    type State<'a, B: Bits> = NoGoState<'a, B>;

    fn width(&self) -> usize {
        self.region.0.len()
    }

    fn build<B: Bits>(self, prunings: Prunings) -> NoGoBoard<B> {
        // Strips and trees fall into small pieces that come up again and again. Grids rarely do.
        let blocks = self.start.iter().flat_map(|start| &start.blocks);
        let links = self.neighbours.iter().map(Vec::len).sum::<usize>() / 2
            + blocks.map(|liberties| liberties.len() - 1).sum::<usize>();
        let is_sparse = links <= self.neighbours.len();
        NoGoBoard {
            small_size: if is_sparse { 7 } else { 3 },
            cells: self.region.0,
            neighbours: Relation::of(&self.neighbours),
            banks: prunings.has(Pruning::Solo),
            family: family("nogo"),
            salt: with_lists(family("nogo"), &self.neighbours),
            start: self.start,
        }
    }

    fn start<B: Bits>(board: &NoGoBoard<B>) -> NoGoState<'_, B> {
        let set = |list: &Vec<usize>| B::of(list.iter().copied());
        let start = board.start.each_ref();
        let mut state = NoGoState {
            board,
            playable: start.map(|start| set(&start.playable)),
            safe: start.map(|start| set(&start.safe).and(&set(&start.playable))),
            blocks: start.map(|start| start.blocks.iter().map(set).collect()),
        };
        // A move spreads safety only from the cells that it makes eternal, so the rest must be done.
        Player::BOTH
            .into_iter()
            .for_each(|colour| state.spread_safety(colour, &B::default(), &B::default()));
        state
    }
}
