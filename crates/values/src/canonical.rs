//! The canonical form of a game, from the values of its options.
//!
//! Each side's options are kept from that side's point of view (Right's are negated), so one
//! routine serves both.

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::order::{Order, at_most_by_stops};
use crate::watch::deeper;
use crate::{Dyadic, Stop, Store, Value, ValueError};

/// Up to this weight, a comparison with the game being built is not worth remembering.
const LIGHT: u32 = 24;

pub(crate) fn canonical(
    store: &Store,
    order: &mut Order,
    lefts: &mut Vec<Value>,
    rights: &mut Vec<Value>,
) -> Result<Value, ValueError> {
    rights.iter_mut().for_each(|option| *option = -*option);
    let best_stop = |options: &[Value]| options.iter().map(|&option| store.stops(option)[1]).max();
    let (left, right) = (best_stop(lefts), best_stop(rights).map(|stop| -stop));
    // The simplicity theorem: the game is the simplest number that fits between its options.
    let low = left.map(|stop| (stop.number, !stop.left_moved_last));
    let high = right.map(|stop| (stop.number, stop.left_moved_last));
    if let Some(number) = Dyadic::simplest(low, high)? {
        return Ok(number.into());
    }
    let stops =
        [left, right].map(|stop| stop.expect("a game with a side that cannot move is a number"));
    remove_dominated(store, order, lefts)?;
    remove_dominated(store, order, rights)?;
    let mut game = Draft { store, order, stops, sides: [lefts, rights], known: HashMap::default() };
    let bypassed = [0, 1].map(|side| game.without_reversible(side));
    for (options, bypassed) in [&mut *lefts, &mut *rights].into_iter().zip(bypassed) {
        if let Some(bypassed) = bypassed {
            options.clear();
            options.extend(bypassed);
            remove_dominated(store, order, options)?;
        }
    }
    order.watch.check()?;
    store.intern(stops, [lefts, rights])
}

/// Keeps the maximal options, each once.
fn remove_dominated(
    store: &Store,
    order: &mut Order,
    options: &mut Vec<Value>,
) -> Result<(), ValueError> {
    let mut kept = 0;
    for next in 0..options.len() {
        order.watch.step()?;
        let option = options[next];
        if options[..kept].iter().any(|&better| order.at_most(store, option, better)) {
            continue;
        }
        let rivals = std::mem::take(&mut kept);
        for rival in 0..rivals {
            if !order.at_most(store, options[rival], option) {
                options[kept] = options[rival];
                kept += 1;
            }
        }
        options[kept] = option;
        kept += 1;
    }
    options.truncate(kept);
    Ok(())
}

/// A game that is no number, given by its options. "Side 1" is its negative.
struct Draft<'a> {
    store: &'a Store,
    order: &'a mut Order,
    stops: [Stop; 2],
    sides: [&'a [Value]; 2],
    known: HashMap<(Value, usize), bool, FixedState>,
}

impl Draft<'_> {
    /// The side's options with the reversible ones bypassed, or `None` if there are none such.
    fn without_reversible(&mut self, side: usize) -> Option<SmallVec<[Value; 16]>> {
        let store = self.store;
        let mut options = SmallVec::<[Value; 16]>::from_slice(self.sides[side]);
        let (mut next, mut changed) = (0, false);
        // A number's own options never matter here: in a game that is no number, they are
        // dominated by the option that attains the stop.
        while let Some(&option) = options.get(next).filter(|_| self.order.watch.step().is_ok()) {
            let mut replies = store.right_options(option).filter(|_| !option.is_number());
            let Some(reply) = replies.find(|&reply| self.is_at_least(side, reply)) else {
                next += 1;
                continue;
            };
            options.swap_remove(next);
            for further in store.left_options(reply).filter(|_| !reply.is_number()) {
                if !options.contains(&further) {
                    options.push(further);
                }
            }
            changed = true;
        }
        changed.then_some(options)
    }

    /// Whether the game, seen from `side`, is at least `other`.
    fn is_at_least(&mut self, side: usize, other: Value) -> bool {
        let store = self.store;
        let stops = if side == 0 { self.stops } else { [-self.stops[1], -self.stops[0]] };
        if let Some(answer) = at_most_by_stops(store.stops(other), stops) {
            return answer;
        }
        let play = |game: &mut Self| {
            !game.sides[1 - side].iter().any(|&reply| game.order.at_most(store, -reply, other))
                && !store.left_options(other).any(|option| game.is_at_least(1 - side, -option))
        };
        if store.weight(other.form) <= LIGHT {
            return play(self);
        } else if let Some(&answer) = self.known.get(&(other, side)) {
            return answer;
        }
        let answer = self.order.watch.step().is_err() || deeper(|| play(self));
        self.known.insert((other, side), answer);
        answer
    }
}
