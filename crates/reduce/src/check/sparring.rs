//! Plays a carried strategy against opponents, with every move checked by the plain rules.

use fastrand::Rng;
use pspace_rules::{Move, Player};
use pspace_solve::{Limits, Stopped};

use crate::{Instance, Strategy};

#[derive(Clone, Copy)]
enum Opponent {
    /// Any legal move.
    Random,
    /// The best of a few moves, by searching for the reply that leaves it the fewest.
    Searching,
    /// The construction's own best play, with a random move now and then.
    Informed,
}

const OPPONENTS: [Opponent; 3] = [Opponent::Informed, Opponent::Random, Opponent::Searching];
/// A game against each.
pub const ROUND: usize = OPPONENTS.len();
/// How many moves and replies a searching opponent tries, on the first turns of a game.
const BREADTH: usize = 4;
const SEARCHED_TURNS: usize = 40;

/// The moves of a game that `winner` loses by following the strategy, if one of these games is.
pub fn lost_game(
    start: &Instance,
    winner: Player,
    strategy: &mut Strategy,
    games: usize,
    rng: &mut Rng,
    limits: &Limits,
) -> Result<Option<Vec<Move>>, Stopped> {
    for opponent in OPPONENTS.into_iter().cycle().take(games) {
        let (mut now, mut line) = (start.clone(), Vec::new());
        let strays_every = 2 << rng.u32(..8);
        let victor = loop {
            limits.check()?;
            let (position, mover) = (&now.position, now.first);
            let is_following = mover == winner
                || matches!(opponent, Opponent::Informed) && rng.usize(..strays_every) > 0;
            let planned = if is_following { strategy.reply(position, mover)? } else { None };
            let chosen =
                planned.and_then(|planned| position.legal(mover, &planned)).or_else(|| {
                    let is_searching =
                        matches!(opponent, Opponent::Searching) && line.len() < 2 * SEARCHED_TURNS;
                    let moves = sample(&now, if is_searching { BREADTH } else { 1 }, rng)
                        .into_iter()
                        .filter(|_| mover != winner);
                    moves.max_by_key(|mv| is_searching.then(|| outlook(&now.after(mv), rng)))
                });
            let Some(mv) = chosen else {
                let is_over = position.moves(mover).next().is_none();
                break if is_over {
                    position.game().winner_at_end(position, mover)
                } else {
                    !mover
                };
            };
            now.position.play(&mv);
            now.first = now.position.mover(!mover);
            line.push(mv);
        };
        if victor != winner {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

fn sample(Instance { position, first }: &Instance, count: usize, rng: &mut Rng) -> Vec<Move> {
    rng.choose_multiple(position.moves(*first), count)
}

/// The lead in legal moves of the player who has just moved, after the worst of some replies.
fn outlook(instance: &Instance, rng: &mut Rng) -> i64 {
    let lead = |mv: &Move| {
        let (position, replier) = (instance.position.after(mv), instance.first);
        position.moves(!replier).count() as i64 - position.moves(replier).count() as i64
    };
    sample(instance, BREADTH, rng).iter().map(lead).min().unwrap_or(i64::MAX)
}
