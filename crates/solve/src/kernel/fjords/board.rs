//! The fixed data of a region of Fjords.
//!
//! Whoever paints a cell gets the dead ends behind it too, so those are folded into a weight.

use pspace_rules::Player::{Left, Right};
use pspace_rules::{Cell, CellId, Player, Position};

use super::FjordsState;
use crate::bits::{Bits, Relation};
use crate::kernel::Blueprint;
use crate::kernel::region::{Region, family, with_lists};
use crate::key::Key;
use crate::{Pruning, Prunings};

/// Small regions are pooled if this many of them have a cell of this weight.
const LEAST_POOL: usize = 4;
const HOT: usize = 3;
const SMALL: usize = 8;

pub struct FjordsBlueprint {
    /// The heaviest first.
    cells: Vec<CellId>,
    neighbours: Vec<Vec<usize>>,
    /// For each cell, the number of cells folded into it.
    behind: Vec<usize>,
    frontier: [Vec<usize>; 2],
    is_pool: bool,
}

impl FjordsBlueprint {
    pub fn all(
        position: &Position,
        regions: Vec<Region>,
        prunings: Prunings,
    ) -> Vec<FjordsBlueprint> {
        regions.into_iter().map(|region| FjordsBlueprint::new(position, region, prunings)).collect()
    }

    /// The same, with the small regions as one that is never split, if many of them are hot. Their
    /// sum would have a vast canonical form, while in one state the heavy cells dominate the rest.
    pub fn pooled(
        position: &Position,
        regions: Vec<Region>,
        prunings: Prunings,
    ) -> Vec<FjordsBlueprint> {
        let all = FjordsBlueprint::all(position, regions.clone(), prunings);
        let is_small = |one: &FjordsBlueprint| {
            one.cells.len() <= SMALL && one.frontier.iter().all(|cells| !cells.is_empty())
        };
        let hot = all
            .iter()
            .filter(|one| is_small(one) && one.behind.iter().any(|&behind| behind + 1 >= HOT));
        if hot.count() < LEAST_POOL {
            return all;
        }
        let (small, large): (Vec<_>, Vec<_>) =
            all.into_iter().zip(regions).partition(|(one, _)| is_small(one));
        let mut cells: Vec<_> = small.into_iter().flat_map(|(_, region)| region.0).collect();
        cells.sort_unstable();
        let pool = FjordsBlueprint {
            is_pool: true,
            ..FjordsBlueprint::new(position, Region(cells), prunings)
        };
        large.into_iter().map(|(one, _)| one).chain([pool]).collect()
    }

    fn new(position: &Position, region: Region, prunings: Prunings) -> FjordsBlueprint {
        let touches = |cell: CellId, colour| {
            position
                .board()
                .neighbours(cell)
                .iter()
                .any(|&n| position.cells()[n] == Cell::Stone(colour))
        };
        let neighbours = region.neighbours(position);
        let mut degrees: Vec<_> = neighbours.iter().map(Vec::len).collect();
        let mut behind = vec![Some(0); region.0.len()];
        let mut candidates: Vec<_> =
            (0..region.0.len()).filter(|_| prunings.has(Pruning::Solo)).collect();
        while let Some(end) = candidates.pop() {
            if degrees[end] == 1 && !touches(region.0[end], Left) && !touches(region.0[end], Right)
            {
                let parent = *neighbours[end]
                    .iter()
                    .find(|&&n| behind[n].is_some())
                    .expect("it has degree 1");
                let folded = behind[end].take().expect("a folded cell has degree 0");
                behind[parent] = behind[parent].map(|own| own + folded + 1);
                (degrees[end], degrees[parent]) = (0, degrees[parent] - 1);
                candidates.push(parent);
            }
        }
        let kept = Region(
            region
                .0
                .iter()
                .zip(&behind)
                .filter_map(|(&cell, behind)| behind.and(Some(cell)))
                .collect(),
        );
        let (behind, neighbours) =
            (Vec::from_iter(behind.into_iter().flatten()), kept.neighbours(position));
        let mut order: Vec<_> = (0..behind.len()).collect();
        order.sort_by_key(|&old| std::cmp::Reverse(behind[old]));
        let mut ranks = vec![0; order.len()];
        order.iter().enumerate().for_each(|(rank, &old)| ranks[old] = rank);
        let cells: Vec<_> = order.iter().map(|&old| kept.0[old]).collect();
        FjordsBlueprint {
            neighbours: order
                .iter()
                .map(|&old| neighbours[old].iter().map(|&other| ranks[other]).collect())
                .collect(),
            behind: order.iter().map(|&old| behind[old]).collect(),
            frontier: Player::BOTH.map(|colour| {
                (0..cells.len()).filter(|&index| touches(cells[index], colour)).collect()
            }),
            cells,
            is_pool: false,
        }
    }
}

pub struct FjordsBoard<B> {
    pub cells: Vec<CellId>,
    pub neighbours: Relation<B>,
    pub behind: Vec<usize>,
    /// The cells that have others behind them.
    pub heavy: B,
    /// In a pool: the most that each cell could ever open up.
    pub most_opened: Vec<usize>,
    frontier: [B; 2],
    /// Whether cells that only one colour can reach are counted and taken off the board.
    pub banks: bool,
    pub is_pool: bool,
    pub family: Key,
    pub salt: Key,
}

impl<B: Bits> FjordsBoard<B> {
    /// The weight that `cell` leads to through the `unsettled` cells, which some side does not touch.
    pub fn opened(&self, cell: usize, unsettled: &B) -> usize {
        let mut others = unsettled.clone();
        others.remove(cell);
        self.weight(&self.neighbours.flood(&self.neighbours[cell], &mut others)) as usize
    }

    /// How much more one set weighs than another. They tend to share most of their cells.
    #[inline(always)]
    pub fn lead(&self, own: &B, theirs: &B) -> i32 {
        self.weight(&own.minus(theirs)) - self.weight(&theirs.minus(own))
    }

    /// The number of moves that `cells` hold.
    #[inline(always)]
    pub fn weight(&self, cells: &B) -> i32 {
        (cells.len() + cells.and(&self.heavy).iter().map(|cell| self.behind[cell]).sum::<usize>())
            as i32
    }
}

impl Blueprint for FjordsBlueprint {
    type Board<B: Bits> = FjordsBoard<B>;
    type State<'a, B: Bits> = FjordsState<'a, B>;

    fn width(&self) -> usize {
        self.cells.len()
    }

    fn build<B: Bits>(self, prunings: Prunings) -> FjordsBoard<B> {
        let heavy = B::of((0..self.cells.len()).filter(|&cell| self.behind[cell] > 0));
        let mut board = FjordsBoard {
            neighbours: Relation::of(&self.neighbours),
            heavy,
            most_opened: Vec::new(),
            is_pool: self.is_pool,
            frontier: self.frontier.map(B::of),
            banks: prunings.has(Pruning::Solo),
            family: family("fjords"),
            salt: with_lists(with_lists(family("fjords"), &self.neighbours), &[&self.behind]),
            cells: self.cells,
            behind: self.behind,
        };
        if board.is_pool {
            let unsettled = B::below(board.cells.len())
                .minus(&board.frontier[Left].and(&board.frontier[Right]));
            board.most_opened =
                (0..board.cells.len()).map(|cell| board.opened(cell, &unsettled)).collect();
        }
        board
    }

    fn start<B: Bits>(board: &FjordsBoard<B>) -> FjordsState<'_, B> {
        FjordsState { board, free: B::below(board.cells.len()), frontier: board.frontier.clone() }
    }
}
