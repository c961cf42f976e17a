//! Looks for play that never ends, in a game whose rules do not rule that out.
//!
//! Values and sums need every run of moves to end, in whatever order the sides move. So this goes
//! through all that can be reached, before any search could trust them.

use std::collections::HashMap;

use pspace_rules::{Move, Player, Position};

use crate::key::Key;
use crate::{Limits, Stopped};

/// A line of play that comes back to where it has been.
#[derive(Clone, Debug)]
pub struct Cycle {
    /// The moves that lead to it.
    pub approach: Vec<(Player, Move)>,
    /// The moves that can be repeated for ever.
    pub round: Vec<(Player, Move)>,
}

pub fn find(start: &Position, memory: usize, limits: &Limits) -> Result<Option<Cycle>, Stopped> {
    if start.game().always_ends() {
        return Ok(None);
    }
    let key = |position: &Position| Key::default().with_cells(position.cells()).sealed();
    for region in start.regions() {
        let options = |position: &Position| {
            let moves = Player::BOTH
                .into_iter()
                .flat_map(|player| position.moves(player).map(move |mv| (player, mv)));
            Vec::from_iter(moves.filter(|(_, mv)| region.binary_search(&mv.origin()).is_ok()))
        };
        // For each position met: its place on the path, while it is on it.
        let (mut places, mut path, mut line) = (
            HashMap::from([(key(start), Some(0))]),
            vec![(start.clone(), options(start))],
            Vec::new(),
        );
        let mut path_bytes = 0;
        while let Some((position, untried)) = path.last_mut() {
            limits.check()?;
            let bytes = |position: &Position, moves: &Vec<_>| {
                size_of_val(position.cells()) + moves.capacity() * 4 * size_of::<Move>()
            };
            let Some((player, mv)) = untried.pop() else {
                places.insert(key(position), None);
                path_bytes -= bytes(position, untried).min(path_bytes);
                path.pop();
                line.pop();
                continue;
            };
            let next = position.after(&mv);
            if places.contains_key(&key(&next)) {
                continue;
            }
            let moves = options(&next);
            line.push((player, mv));
            places.insert(key(&next), Some(path.len()));
            // The latest place that a move returns to gives the shortest round.
            let returns = moves
                .iter()
                .filter_map(|step| Some((places.get(&key(&next.after(&step.1))).copied()??, step)));
            if let Some((place, step)) = returns.max_by_key(|found| found.0) {
                line.push(step.clone());
                return Ok(Some(Cycle { round: line.split_off(place), approach: line }));
            }
            path_bytes += bytes(&next, &moves);
            path.push((next, moves));
            if path_bytes + 80 * places.len() > memory {
                return Err(Stopped::Memory);
            }
        }
    }
    // A move that changes nothing may lie in no region.
    let pass = Player::BOTH.into_iter().find_map(|player| {
        Some((player, start.moves(player).find(|mv| mv.is_made(start.cells()))?))
    });
    Ok(pass.map(|pass| Cycle { approach: Vec::new(), round: vec![pass] }))
}
