//! Who seems to be ahead: mostly a matter of tokens that are about to be shut in.

use pspace_rules::Player;

use super::Flock;
use super::board::DIRECTIONS;
use crate::bits::Bits;
use crate::kernel::{Guess, Survey};

/// What the survey has already found, for each player.
pub struct Ground<B> {
    /// The free cells next to the player's stacks.
    pub beside: [B; 2],
    /// The free cells that those lead to.
    pub reach: [B; 2],
    /// How many of them the player is nearer to than the opponent.
    pub nearer: [usize; 2],
}

#[inline(always)]
pub fn guess<B: Bits>(flock: &Flock<B>, ground: &Ground<B>, survey: &Survey) -> Guess {
    let (neighbours, free) = (&flock.board.neighbours, &flock.free);
    let mut targets = [B::default(), B::default()];
    for stack in &flock.stacks {
        for direction in 0..DIRECTIONS {
            targets[stack.owner].insert(flock.board.slide(stack.cell(), direction, free));
        }
    }
    // The cells that a player can fill within two moves, roughly.
    let mut near = ground.beside.clone();
    for player in Player::BOTH {
        targets[player] = targets[player].and(free);
        near[player].add_all(&neighbours.image(&targets[player]).and(free).or(&targets[player]));
    }
    let mut guess = Guess::ZERO;
    for stack in &flock.stacks {
        let (exits, opponent) = (neighbours[stack.cell()].and(free), !stack.owner);
        let tokens = stack.spare.min(100) as usize;
        let at_stake = |count: usize, threats: &B| {
            tokens * usize::from((exits.len() == count) & exits.meets(threats))
        };
        let around = exits.or(&neighbours.image(&exits)).and(free);
        guess += Guess::of(
            stack.owner,
            [
                (1, 5, -1),
                (exits.len(), -6, 8),
                (tokens.min(exits.len()), 19, 4),
                (at_stake(1, &near[opponent]), -19, -4),
                (at_stake(2, &near[opponent]), -16, 13),
                (at_stake(1, &targets[opponent]), -40, 20),
                (tokens.min(around.len()), 62, -22),
                (tokens.min(around.minus(&ground.beside[opponent]).len()), 19, -11),
            ],
        );
    }
    for player in Player::BOTH {
        let most = survey.most[player] as usize;
        guess += Guess::of(
            player,
            [
                (most, 75, 2),
                (survey.sure[player] as usize, 8, -21),
                (ground.nearer[player], -9, -15),
                (most.min(ground.nearer[player]), 37, -13),
                (ground.beside[player].len(), -10, 2),
                (targets[player].len(), 23, -8),
                (near[player].len(), 54, 8),
                (most.min(ground.reach[player].minus(&near[!player]).len()), 26, 6),
            ],
        );
    }
    guess
}
