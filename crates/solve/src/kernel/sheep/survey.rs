//! Bounds on the number of slides left to each player.

use pspace_rules::Player::{self, Left, Right};

use super::board::DIRECTIONS;
use super::guess::{Ground, guess};
use super::{Flock, Stack};
use crate::bits::Bits;
use crate::kernel::Survey;

#[inline(always)]
pub fn survey<B: Bits>(flock: &Flock<B>) -> Survey {
    let neighbours = &flock.board.neighbours;
    let mut survey = Survey::default();
    let (mut beside, mut spare) = ([B::default(), B::default()], [0u64; 2]);

    for stack in &flock.stacks {
        beside[stack.owner].add_all(&neighbours[stack.cell()].and(&flock.free));
        spare[stack.owner] = spare[stack.owner].saturating_add(stack.spare);
    }
    // Spread out from both sides at once, which also shows who is nearer to each cell.
    let (mut reach, mut edge) = (beside.clone(), beside.clone());
    let mut nearer = [0; 2];
    while !(edge[Left].is_empty() && edge[Right].is_empty()) {
        for player in Player::BOTH {
            nearer[player] += edge[player].minus(&reach[!player]).len();
        }
        for player in Player::BOTH {
            edge[player] = neighbours.image(&edge[player]).and(&flock.free).minus(&reach[player]);
            reach[player].add_all(&edge[player]);
        }
    }
    for player in Player::BOTH {
        survey.most[player] = spare[player].min(reach[player].len() as u64) as i32;
        let private = reach[player].minus(&reach[!player]);
        survey.sure[player] = if private.is_empty() { 0 } else { fill(flock, player, private) };
        survey.sure_first[player] = survey.sure[player].max(survey.most[player].min(1));
    }
    survey.guess = guess(flock, &Ground { beside, reach, nearer }, &survey);
    survey
}

/// A number of moves that `player` can make in `room`, which the opponent cannot enter.
///
/// The moves of one stack and its offspring form a tree, and each can take along just the tokens
/// that its branch will use. So a stack alone can go on until it is out of tokens or of cells.
#[inline(always)]
fn fill<B: Bits>(flock: &Flock<B>, player: Player, mut room: B) -> i32 {
    let neighbours = &flock.board.neighbours;
    let enters =
        |stack: &Stack, room: &B| stack.owner == player && neighbours[stack.cell()].meets(room);
    let mut moves = 0;
    for (index, stack) in flock.stacks.iter().enumerate() {
        if !enters(stack, &room) {
            continue;
        }
        let mut reach = neighbours.flood(&neighbours[stack.cell()], &mut room);
        moves += stack.spare.min(reach.len() as u64) as i32;
        if stack.spare < reach.len() as u64
            && flock.stacks[index + 1..].iter().any(|later| enters(later, &reach))
        {
            spend(flock, stack, &mut reach);
            room.add_all(&reach);
        }
    }
    moves
}

/// Plays out all of a stack's tokens in `room`, which is larger than they need.
#[inline(always)]
fn spend<B: Bits>(flock: &Flock<B>, stack: &Stack, room: &mut B) {
    let board = flock.board;
    let mut family = B::of([stack.cell()]);
    for _ in 0..stack.spare {
        let from =
            family.iter().find(|&cell| board.neighbours[cell].meets(room)).expect("room is left");
        let ends = (0..DIRECTIONS).map(|direction| board.slide(from, direction, room));
        let snuggest = ends
            .filter(|&end| end != from)
            .min_by_key(|&end| board.neighbours[end].and(room).len());
        let end = snuggest.expect("a neighbour is free");
        room.remove(end);
        family.insert(end);
    }
}
