//! Fjords: the free cells, and those that each colour touches.

mod board;

pub use board::FjordsBlueprint;

use pspace_rules::Player::{Left, Right};
use pspace_rules::{Cell, Move, Player};

use self::board::FjordsBoard;
use super::{Action, Guess, Kernel, Listing, Survey};
use crate::bits::Bits;
use crate::key::Key;
use crate::symmetry::{Shape, ShapeKey};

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

    /// The weight that `player` gets by always taking the heaviest cell that it touches now, when
    /// moving first and when moving second.
    #[inline(always)]
    fn shares(&self, player: Player) -> [i32; 2] {
        let (board, touched) = (self.board, &self.frontier[player]);
        let mut shares = [touched.len().div_ceil(2), touched.len() / 2];
        touched
            .and(&board.heavy)
            .iter()
            .enumerate()
            .for_each(|(rank, cell)| shares[rank % 2] += board.behind[cell]);
        shares.map(|share| share as i32)
    }

    /// Lists the moves of `player`, but for those that are worth no more than a cell open to both.
    ///
    /// A cell is worth at most its weight and that of all that it could open up to either side. By
    /// playing the other cell instead, and then as if the two had changed places, one does as well.
    #[inline(always)]
    fn undominated(&self, player: Player, out: &mut Vec<Action>) {
        let (board, shared) = (self.board, self.frontier[Left].and(&self.frontier[Right]));
        let unsettled = self.free.minus(&shared);
        let opens = |cell: usize| board.neighbours[cell].meets(&unsettled);
        let most = shared.first().map_or(0, |cell| board.behind[cell]);
        let best = shared
            .iter()
            .take_while(|&cell| board.behind[cell] == most)
            .find(|&cell| opens(cell))
            .or(shared.first());
        let is_dominated = |cell: usize| {
            let is_within = |gap: usize| {
                board.most_opened.get(cell).is_some_and(|&bound| bound <= gap)
                    || !opens(cell)
                    || gap > 0 && board.opened(cell, &unsettled) <= gap
            };
            best.is_some_and(|best| best != cell)
                && most.checked_sub(board.behind[cell]).is_some_and(is_within)
        };
        out.extend(
            self.frontier[player].iter().filter(|&cell| !is_dominated(cell)).map(Action::at),
        );
    }

    /// The weight of the cells that are nearer to Left, less that of those nearer to Right.
    #[inline(always)]
    fn territory(&self) -> i32 {
        let (mut edge, mut rest, mut lead) = (self.frontier.clone(), self.free.clone(), 0);
        while !(edge[Left].is_empty() && edge[Right].is_empty()) {
            lead += self.board.lead(&edge[Left], &edge[Right]);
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
        match listing {
            Listing::Every | Listing::Distinct => {
                out.extend(self.frontier[player].iter().map(Action::at))
            }
            Listing::Undominated => self.undominated(player, out),
            Listing::Solo => out.extend(self.frontier[player].first().map(Action::at)),
        }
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
            banked += board.lead(&own, &theirs);
            next = next.within(own.and(&theirs));
        }
        (next, banked * player.sign() as i32)
    }

    #[inline(always)]
    fn split(&self, out: &mut Vec<Self>) -> bool {
        if self.board.is_pool {
            return false;
        }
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
            survey.most[player] = if self.frontier[player].is_empty() { 0 } else { weight };
            // What one side gets, the other does not.
            [survey.sure_first[player], survey.sure[player]] =
                self.shares(player).map(|share| 2 * share);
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
        if self.board.is_pool {
            return ShapeKey { key: self.key(), viewpoint: Some(Left) };
        }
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
