//! Fjords: the free cells, and those that each colour touches.
//!
//! Whoever paints a cell gets the dead ends behind it too, so those are folded into a weight.

use pspace_rules::Player::{Left, Right};
use pspace_rules::{Cell, CellId, Move, Player, Position};

use super::region::{Region, family, with_lists};
use super::{Action, Blueprint, Guess, Kernel, Listing, Survey};
use crate::bits::{Bits, Relation};
use crate::key::Key;
use crate::symmetry::{Shape, ShapeKey};
use crate::{Pruning, Prunings};

pub struct FjordsBlueprint {
    cells: Vec<CellId>,
    neighbours: Vec<Vec<usize>>,
    /// For each cell, the number of cells folded into it.
    behind: Vec<usize>,
    frontier: [Vec<usize>; 2],
}

impl FjordsBlueprint {
    pub fn all(
        position: &Position,
        regions: Vec<Region>,
        prunings: Prunings,
    ) -> Vec<FjordsBlueprint> {
        regions.into_iter().map(|region| FjordsBlueprint::new(position, region, prunings)).collect()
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
        FjordsBlueprint {
            neighbours: kept.neighbours(position),
            behind: behind.into_iter().flatten().collect(),
            frontier: Player::BOTH.map(|colour| {
                (0..kept.0.len()).filter(|&index| touches(kept.0[index], colour)).collect()
            }),
            cells: kept.0,
        }
    }
}

pub struct FjordsBoard<B> {
    cells: Vec<CellId>,
    neighbours: Relation<B>,
    behind: Vec<usize>,
    /// The cells that have others behind them.
    heavy: B,
    frontier: [B; 2],
    /// Whether cells that only one colour can reach are counted and taken off the board.
    banks: bool,
    family: Key,
    salt: Key,
}

impl<B: Bits> FjordsBoard<B> {
    /// The number of moves that `cells` hold.
    #[inline(always)]
    fn weight(&self, cells: &B) -> i32 {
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
        FjordsBoard {
            neighbours: Relation::of(&self.neighbours),
            heavy: B::of((0..self.cells.len()).filter(|&cell| self.behind[cell] > 0)),
            frontier: self.frontier.map(B::of),
            banks: prunings.has(Pruning::Solo),
            family: family("fjords"),
            salt: with_lists(with_lists(family("fjords"), &self.neighbours), &[&self.behind]),
            cells: self.cells,
            behind: self.behind,
        }
    }

    fn start<B: Bits>(board: &FjordsBoard<B>) -> FjordsState<'_, B> {
        FjordsState { board, free: B::below(board.cells.len()), frontier: board.frontier.clone() }
    }
}

#[derive(Clone)]
pub struct FjordsState<'a, B> {
    board: &'a FjordsBoard<B>,
    free: B,
    frontier: [B; 2],
}

impl<B: Bits> FjordsState<'_, B> {
    #[inline(always)]
    fn reach(&self, player: Player) -> B {
        self.board.neighbours.flood(&self.frontier[player], &mut self.free.clone())
    }

    #[inline(always)]
    fn within(&self, free: B) -> Self {
        FjordsState {
            board: self.board,
            frontier: [self.frontier[Left].and(&free), self.frontier[Right].and(&free)],
            free,
        }
    }

    /// The weight of the cells that are nearer to Left, less that of those nearer to Right.
    #[inline(always)]
    fn territory(&self) -> i32 {
        let (mut edge, mut rest, mut lead) = (self.frontier.clone(), self.free.clone(), 0);
        while !(edge[Left].is_empty() && edge[Right].is_empty()) {
            lead += self.board.weight(&edge[Left]) - self.board.weight(&edge[Right]);
            rest.remove_all(&edge[Left].or(&edge[Right]));
            for player in Player::BOTH {
                edge[player] = self.board.neighbours.image(&edge[player]).and(&rest);
            }
        }
        lead
    }
}

impl<B: Bits> Kernel for FjordsState<'_, B> {
    #[inline(always)]
    fn actions(&self, player: Player, listing: Listing, out: &mut Vec<Action>) {
        let most = if listing == Listing::Solo { 1 } else { usize::MAX };
        out.extend(self.frontier[player].iter().take(most).map(Action::at));
    }

    #[inline(always)]
    fn play(&self, player: Player, action: Action) -> (Self, i32) {
        let (board, cell) = (self.board, action.index as usize);
        let mut next = self.clone();
        next.free.remove(cell);
        next.frontier[player].add_all(&board.neighbours[cell]);
        next = next.within(next.free.clone());
        let mut banked = board.behind[cell] as i32;
        if board.banks {
            // The move can only have cut the opponent off, but the first state is not yet tidy.
            let [own, theirs] = [next.reach(player), next.reach(!player)];
            banked += board.weight(&own) - board.weight(&theirs);
            next = next.within(own.and(&theirs));
        }
        (next, banked * player.sign() as i32)
    }

    #[inline(always)]
    fn split(&self, out: &mut Vec<Self>) -> bool {
        let mut rest = self.free.clone();
        while let Some(first) = rest.first() {
            let piece = self.board.neighbours.flood(&B::of([first]), &mut rest);
            if piece == self.free {
                return false;
            }
            out.push(self.within(piece));
        }
        true
    }

    #[inline(always)]
    fn size(&self) -> u32 {
        self.free.len() as u32
    }

    #[inline(always)]
    fn survey(&self) -> Survey {
        let mut survey = Survey { guess: Guess::of_moves(self.territory()), ..Survey::default() };
        let weight = self.board.weight(&self.free);
        for player in Player::BOTH {
            let touched = self.frontier[player].len() as i32;
            survey.most[player] = if touched == 0 { 0 } else { weight };
            (survey.sure[player], survey.sure_first[player]) = (touched / 2, (touched + 1) / 2);
        }
        if let Some(player) = survey.soloist() {
            let all = self.board.weight(&self.reach(player));
            (survey.most[player], survey.sure[player], survey.sure_first[player]) = (all, all, all);
        }
        survey
    }

    #[inline(always)]
    fn key(&self) -> Key {
        let key = self.free.absorbed_by(self.board.salt);
        self.frontier[Right].absorbed_by(self.frontier[Left].absorbed_by(key)).sealed()
    }

    #[inline(always)]
    fn shape_key(&self, shape: &mut Shape) -> ShapeKey {
        shape.start(self.board.cells.len());
        for cell in self.free.iter() {
            let [left, right] =
                [Left, Right].map(|player| u64::from(self.frontier[player].contains(cell)));
            let behind = (self.board.behind[cell] as u64) << 2;
            shape.vertex(cell, [behind | left << 1 | right, behind | right << 1 | left]);
        }
        let mut later = self.free.clone();
        while let Some(cell) = later.pop() {
            for other in self.board.neighbours[cell].and(&later).iter() {
                shape.edge(cell, other, 0);
            }
        }
        shape.key(self.board.family)
    }

    #[inline(always)]
    fn small_size(&self) -> u32 {
        6
    }

    fn heap_bytes(&self) -> usize {
        self.frontier.iter().chain([&self.free]).map(B::heap_bytes).sum()
    }

    fn plain_move(&self, player: Player, action: Action) -> Move {
        Move::new([(self.board.cells[action.index as usize], Cell::Stone(player))])
    }
}
