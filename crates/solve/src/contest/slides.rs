//! The events of Battle Sheep with short stacks. An event is a spare token coming to rest.

use std::collections::HashSet;

use pspace_rules::{Cell, CellId, HEX_DIRECTIONS, Player, Position};

use super::events::{Event, Events, Footprint};

const TALLEST: u64 = 3;
/// Tokens that could stop in more places, or pass more cells, are left to the general search.
const MOST_STOPS: usize = 24;
const MOST_PASSES: usize = 40;

#[derive(Clone, Copy)]
struct Token {
    owner: Player,
    stack: CellId,
    height: u64,
    /// The token that it may travel with, and then go on from.
    carrier: Option<usize>,
}

struct Slide {
    token: usize,
    from: CellId,
    /// The cells that must be free. It stops on the last.
    path: Vec<CellId>,
    /// The cell beyond, if that is free at the start.
    stopper: Option<CellId>,
}

impl Slide {
    fn landing(&self) -> CellId {
        self.path[self.path.len() - 1]
    }
}

pub fn events(position: &Position) -> Option<Events> {
    let (mut tokens, mut left_out) = (Vec::new(), Vec::new());
    for region in position.regions() {
        let stacks = region.iter().filter_map(|&stack| match position.cells()[stack] {
            Cell::Stack(owner, height) => Some(Token { owner, stack, height, carrier: None }),
            _ => None,
        });
        let stacks: Vec<_> = stacks.collect();
        if stacks.iter().all(|first| first.height <= TALLEST) {
            for first in stacks {
                let second = Token { carrier: Some(tokens.len()), ..first };
                tokens.extend([first, second].into_iter().take(first.height as usize - 1));
            }
        } else if stacks.iter().all(|stack| stack.owner == stacks[0].owner) {
            left_out.extend(region);
        } else {
            return None;
        }
    }
    let slides = possible_slides(position, &tokens)?;
    let (mut landing_on, mut of_token) =
        (vec![Vec::new(); position.cells().len()], vec![Vec::new(); tokens.len()]);
    for (index, slide) in slides.iter().enumerate() {
        landing_on[slide.landing()].push(index);
        of_token[slide.token].push(index);
    }
    let event = |slide: &Slide| {
        let token = tokens[slide.token];
        let fillers = |cell: CellId, is_fit: &dyn Fn(usize) -> bool| {
            landing_on[cell].iter().copied().filter(|&other| is_fit(slides[other].token)).collect()
        };
        let stopped = slide.stopper.map(|cell| fillers(cell, &|other| other != slide.token));
        let carried = (slide.from != token.stack)
            .then(|| fillers(slide.from, &|other| Some(other) == token.carrier));
        Event {
            is_ready: token.height == 2 && stopped.is_none(),
            kills: of_token[slide.token].clone(),
            needs: stopped.into_iter().chain(carried).collect(),
            ..Event::ready(token.owner, Footprint(slide.from, slide.landing()))
        }
    };
    let mut all: Vec<_> = slides.iter().map(event).collect();
    for (index, slide) in slides.iter().enumerate() {
        slide
            .path
            .iter()
            .flat_map(|&cell| &landing_on[cell])
            .for_each(|&blocker| all[blocker].kills.push(index));
    }
    for (index, event) in all.iter_mut().enumerate() {
        event.kills.retain(|&other| other != index);
        event.kills.sort_unstable();
        event.kills.dedup();
    }
    Some(Events { all, groups: Some(slides.iter().map(|slide| slide.token).collect()), left_out })
}

/// A token can stop at the end of a line, or before a cell that another can come to rest on.
fn possible_slides(position: &Position, tokens: &[Token]) -> Option<Vec<Slide>> {
    let (board, cells) = (position.board(), position.cells());
    let (mut slides, mut seen) = (Vec::new(), HashSet::new());
    let (mut visitors, mut stops) = (vec![Vec::new(); cells.len()], vec![Vec::new(); tokens.len()]);
    let mut room = MOST_PASSES * cells.len();
    loop {
        let before = slides.len();
        for (token, &Token { stack, carrier, .. }) in tokens.iter().enumerate() {
            let origins =
                [&[stack][..], carrier.map_or(&[][..], |other| &stops[other][..])].concat();
            for (from, direction) in origins
                .into_iter()
                .flat_map(|from| (0..HEX_DIRECTIONS.len()).map(move |way| (from, way)))
            {
                let step = |&cell: &CellId| {
                    board.hex_step(cell, direction).filter(|&next| cells[next] == Cell::Free)
                };
                let line: Vec<_> = std::iter::successors(step(&from), step).collect();
                for (place, &cell) in line.iter().enumerate() {
                    let stopper = line.get(place + 1).copied();
                    let can_stop = stopper
                        .is_none_or(|next| visitors[next].iter().any(|&other| other != token));
                    if can_stop && seen.insert((token, from, cell)) {
                        room = room
                            .checked_sub(place + 1)
                            .filter(|_| stops[token].len() < MOST_STOPS)?;
                        visitors[cell].push(token);
                        stops[token].push(cell);
                        slides.push(Slide { token, from, path: line[..=place].to_vec(), stopper });
                    }
                }
            }
        }
        if slides.len() == before {
            return Some(slides);
        }
    }
}
