//! Mirror strategies: answer each move with its image under a symmetry of the conflict graph.
//!
//! Take an automorphism that is its own inverse and swaps the players' moves. If the image of each
//! of the leader's moves is open, and no move spoils its own image, then that is still so after
//! any move and its image. So the follower always has an answer.

use pspace_rules::Player::{self, Left, Right};

use super::board::ConflictBoard;
use crate::bits::{Bits, Relation};
use crate::symmetry::involutions;

pub struct Mirror<B> {
    /// The leader's moves that do not spoil their own images.
    answerable: B,
    images: Relation<B>,
}

impl<B: Bits> Mirror<B> {
    /// Whether the follower can answer every move, given the open moves of each.
    #[inline(always)]
    pub fn answers(&self, leader: &B, follower: &B) -> bool {
        leader.is_subset(&self.answerable) && self.images.image(leader).is_subset(follower)
    }
}

/// For each leader, the mirrors of the board.
pub fn mirrors<B: Bits>(board: &ConflictBoard<B>) -> [Vec<Mirror<B>>; 2] {
    let start = [0, board.moves[Left].len()];
    let follower = |leader: Player| if board.is_impartial { leader } else { !leader };
    let moves_of =
        |player: Player| (0..board.moves[player].len()).map(move |index| (player, index));
    let moves: Vec<_> = moves_of(Left).chain(moves_of(Right)).collect();
    let conflicts = |&(player, index): &(Player, usize)| -> Vec<usize> {
        let of = |victim: Player| {
            board.spoils[player][victim][index].iter().map(move |other| start[victim] + other)
        };
        of(Left).chain(of(Right)).collect()
    };
    let graph: Vec<_> = moves.iter().map(conflicts).collect();
    let colours = [
        moves.iter().map(|mv| mv.0 as u64).collect(),
        moves.iter().map(|mv| follower(mv.0) as u64).collect(),
    ];
    let mut found = [Vec::new(), Vec::new()];
    for map in involutions(&graph, colours) {
        for leader in Player::BOTH {
            let image = |index: usize| moves[map[start[leader] + index]].1;
            let spoils = &board.spoils[leader][follower(leader)];
            let all = 0..board.moves[leader].len();
            found[leader].push(Mirror {
                answerable: B::of(
                    all.clone().filter(|&index| !spoils[index].contains(image(index))),
                ),
                images: Relation::new(all.map(|index| B::of([image(index)])).collect()),
            });
        }
    }
    found
}
