//! The events of games whose moves exclude one another in pairs.

use pspace_rules::games::Blocks;
use pspace_rules::{Cell, OpenMoves, Player, Position};

use super::events::{Event, Events, Footprint, MOST_CONTESTED};

/// A denser graph of conflicts is left to the general search.
const MOST_CONFLICTS: usize = 64;

pub fn of_pairwise(position: &Position) -> Option<Events> {
    let game = position.game();
    let open = OpenMoves::new(game.pairwise().filter(|_| !game.is_impartial())?, position);
    let (mut all, mut contested, mut room) = (Vec::new(), 0, MOST_CONFLICTS * open.moves().len());
    for (index, (owner, mv)) in open.moves().iter().enumerate() {
        let mut kills: Vec<_> = open.conflicts(index).filter(|&other| other != index).collect();
        kills.sort_unstable();
        kills.dedup();
        room = room.checked_sub(kills.len())?;
        contested += usize::from(kills.iter().any(|&other| open.moves()[other].0 != *owner));
        if contested > MOST_CONTESTED {
            return None;
        }
        all.push(Event { kills, ..Event::ready(*owner, Footprint::of(mv)) });
    }
    Some(Events { all, ..Events::default() })
}

/// NoGo is such a game once every playable cell is beside one that nobody can play, so that no new
/// stone can be smothered, and every block that still can be has at most two liberties.
pub fn of_nogo(position: &Position) -> Option<Events> {
    let (board, cells) = (position.board(), position.cells());
    let (mut all, mut event_at) = (Vec::new(), vec![[None; 2]; cells.len()]);
    for owner in Player::BOTH {
        for mv in position.moves(owner) {
            event_at[mv.origin()][owner] = Some(all.len());
            all.push(Event::ready(owner, Footprint::of(&mv)));
        }
    }
    let is_lasting = |&cell: &usize| cells[cell] == Cell::Free && event_at[cell] == [None; 2];
    if !all.iter().all(|event| board.neighbours(event.footprint.0).iter().any(is_lasting)) {
        return None;
    }
    let mut conflicts = event_at.clone();
    for block in Blocks::new(board, cells).all() {
        match block.liberties[..] {
            _ if block.liberties.iter().any(is_lasting) => {}
            [_] => {}
            [a, b] => conflicts.push([a, b].map(|cell| event_at[cell][!block.colour])),
            _ => return None,
        }
    }
    for pair in conflicts {
        if let [Some(one), Some(other)] = pair {
            all[one].kills.push(other);
            all[other].kills.push(one);
        }
    }
    for event in &mut all {
        event.kills.sort_unstable();
        event.kills.dedup();
    }
    Some(Events { all, ..Events::default() })
}
