//! Games in which moves exclude one another in pairs: Col, Snort, Domineering, the Kayles games.
//!
//! A state is the set of moves still open to each player, and a move clears a fixed mask from each
//! set. An impartial game keeps all its moves in Left's set.

mod board;
mod mirror;
mod survey;

pub use board::ConflictBlueprint;

use pspace_rules::Player::{Left, Right};
use pspace_rules::{Move, Player};

use self::board::ConflictBoard;
use super::{Action, Guess, Kernel, Listing, Survey};
use crate::bits::Bits;
use crate::key::Key;
use crate::symmetry::{Shape, ShapeKey};

/// Past this many conflicts, looking for a better move would take far longer than making this one.
const MOST_COMPARED: usize = 64;

#[derive(Clone)]
pub struct Conflict<'a, B> {
    board: &'a ConflictBoard<B>,
    open: [B; 2],
}

impl<B: Bits> Conflict<'_, B> {
    /// The set that holds `player`'s moves.
    #[inline(always)]
    fn side(&self, player: Player) -> Player {
        if self.board.is_impartial { Left } else { player }
    }

    /// The open moves of `victim` that move `index` of `player` rules out.
    #[inline(always)]
    fn spoiled(&self, player: Player, index: usize, victim: Player) -> B {
        self.board.spoils[player][victim][index].and(&self.open[victim])
    }

    /// Whether one of the `rivals` spoils no fewer of the opponent's moves, and, apart from itself,
    /// no more of the player's own. The player can then copy any line of play after this move, with
    /// the two moves swapped. In an impartial game the two must spoil just the same.
    #[inline(always)]
    fn is_dominated(&self, player: Player, index: usize, rivals: &B) -> bool {
        let (own, theirs) =
            (self.spoiled(player, index, player), self.spoiled(player, index, !player));
        if own.len() + theirs.len() > MOST_COMPARED {
            return false;
        }
        let spoilers = &self.board.spoils[!player][player];
        let mut rivals = rivals.and(theirs.first().map_or(&own, |first| &spoilers[first]));
        rivals.remove(index);
        for spoiled in theirs.iter() {
            rivals = rivals.and(&spoilers[spoiled]);
        }
        for rival in rivals.iter().take(MOST_COMPARED) {
            let rival_own = self.spoiled(player, rival, player);
            let mut excess = rival_own.minus(&own);
            excess.remove(rival);
            if excess.is_empty() && (!self.board.is_impartial || rival_own == own) {
                return true;
            }
        }
        false
    }

    /// Some longest run holds a given move or one that it spoils. Takes the fewest such moves.
    #[inline(always)]
    fn solo_moves(&self, player: Player) -> B {
        let mut fewest = self.open[player].clone();
        for index in self.open[player].iter() {
            let rivals = self.spoiled(player, index, player);
            if rivals.len() <= 2 {
                return B::of([index]);
            } else if rivals.len() < fewest.len() {
                fewest = rivals;
            }
        }
        fewest
    }
}

impl<B: Bits> Kernel for Conflict<'_, B> {
    #[inline(always)]
    fn actions(&self, player: Player, listing: Listing, out: &mut Vec<Action>) {
        let side = self.side(player);
        let moves =
            if listing == Listing::Solo { self.solo_moves(side) } else { self.open[side].clone() };
        let mut kept = moves.clone();
        for index in moves.iter() {
            if listing == Listing::Undominated && self.is_dominated(side, index, &kept) {
                kept.remove(index);
            } else {
                out.push(Action::at(index));
            }
        }
    }

    #[inline(always)]
    fn play(&self, player: Player, action: Action) -> (Self, i32) {
        let spoils = &self.board.spoils[self.side(player)];
        let index = action.index as usize;
        let open = [
            self.open[Left].minus(&spoils[Left][index]),
            self.open[Right].minus(&spoils[Right][index]),
        ];
        (Conflict { board: self.board, open }, 0)
    }

    #[inline(always)]
    fn split(&self, out: &mut Vec<Self>) -> bool {
        let spoils = &self.board.spoils;
        let mut rest = self.open.clone();
        loop {
            let mut edge = [B::default(), B::default()];
            match (rest[Left].first(), rest[Right].first()) {
                (Some(first), _) => edge[Left].insert(first),
                (_, Some(first)) => edge[Right].insert(first),
                _ => return true,
            }
            let mut open = [B::default(), B::default()];
            while !(edge[Left].is_empty() && edge[Right].is_empty()) {
                for player in Player::BOTH {
                    open[player].add_all(&edge[player]);
                    rest[player].remove_all(&edge[player]);
                    let theirs = spoils[player][!player].image(&edge[player]).and(&rest[!player]);
                    edge[!player].add_all(&theirs);
                    edge[player] = spoils[player][player].image(&edge[player]).and(&rest[player]);
                }
            }
            if open == self.open {
                return false;
            }
            out.push(Conflict { board: self.board, open });
        }
    }

    #[inline(always)]
    fn size(&self) -> u32 {
        (self.open[Left].len() + self.open[Right].len()) as u32
    }

    #[inline(always)]
    fn survey(&self) -> Survey {
        survey::survey(self)
    }

    #[inline(always)]
    fn soloist(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.open[self.side(!player)].is_empty())
    }

    #[inline(always)]
    fn mirrors(&self, player: Player) -> bool {
        let (leader, follower) = (self.side(!player), self.side(player));
        let mirrors = &self.board.mirrors()[leader];
        mirrors.iter().any(
            #[inline(always)]
            |mirror| mirror.answers(&self.open[leader], &self.open[follower]),
        )
    }

    #[inline(always)]
    fn key(&self) -> Key {
        self.open[Right].absorbed_by(self.open[Left].absorbed_by(self.board.salt)).sealed()
    }

    #[inline(always)]
    fn shape_key(&self, shape: &mut Shape) -> ShapeKey {
        let start = [0, self.board.moves[Left].len()];
        shape.start(start[Right] + self.board.moves[Right].len());
        for player in Player::BOTH {
            for index in self.open[player].iter() {
                let degrees = self.spoiled(player, index, player).len() << 32
                    | self.spoiled(player, index, !player).len() << 1;
                let label = degrees as u64 | player as u64;
                shape.vertex(start[player] + index, [label, label ^ 1]);
            }
        }
        for player in Player::BOTH {
            let mut later = self.open[player].clone();
            while let Some(index) = later.pop() {
                for other in self.board.spoils[player][player][index].and(&later).iter() {
                    shape.edge(start[player] + index, start[player] + other, 0);
                }
            }
        }
        for index in self.open[Left].iter() {
            for other in self.spoiled(Left, index, Right).iter() {
                shape.edge(index, start[Right] + other, 0);
            }
        }
        if self.board.is_impartial {
            shape.impartial_key(self.board.family)
        } else {
            shape.key(self.board.family)
        }
    }

    #[inline(always)]
    fn small_size(&self) -> u32 {
        13
    }

    /// Where a move costs its player no other move, as in Snort, every move gains and values are hot.
    #[inline(always)]
    fn has_tame_values(&self) -> bool {
        self.board.has_self_harm
    }

    #[inline(always)]
    fn history_weight(&self) -> i64 {
        10 * Guess::MOVE
    }

    #[inline(always)]
    fn is_impartial(&self) -> bool {
        self.board.is_impartial
    }

    fn heap_bytes(&self) -> usize {
        self.open.iter().map(B::heap_bytes).sum()
    }

    fn plain_move(&self, player: Player, action: Action) -> Move {
        self.board.moves[self.side(player)][action.index as usize].clone()
    }
}
