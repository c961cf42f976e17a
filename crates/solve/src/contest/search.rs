//! The game on the contested events alone.

use std::collections::HashMap;

use pspace_rules::Player;
use smallvec::SmallVec;

use super::events::Events;
use super::tally::Tally;
use super::{Halt, Proof};
use crate::key::Key;
use crate::meter::{Meter, Winners};

/// A set of contested events.
type Mask = u128;

/// Clusters of up to this many events are compared, to play only the first of equal ones.
const SMALL_CLUSTER: usize = 8;
const MOST_REMEMBERED_RUNS: usize = 1 << 18;

fn members(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(member)
    })
}

#[derive(Clone, Default)]
struct Contested {
    event: usize,
    kills: Mask,
    /// The opponent's events that it kills, or that kill it.
    rivals: Mask,
    /// Its own cluster, and the one before that is just like it.
    twins: [Mask; 2],
    /// How often it has decided a position lately.
    history: u64,
}

/// A tangle with contested events in it.
struct Part {
    owner: Player,
    contested: Mask,
    tally: Tally,
    /// The longest runs, by the events made and barred, and whether the owner is the prover.
    known: HashMap<(Mask, Mask, bool), i64>,
}

#[derive(Clone, Copy, Default)]
struct State {
    made: Mask,
    /// The events that each player's own have killed.
    killed_by: [Mask; 2],
}

pub struct Search<'a> {
    events: &'a Events,
    contested: Vec<Contested>,
    owned: [Mask; 2],
    parts: Vec<Part>,
    /// Left's moves less Right's, outside the parts.
    lead: i64,
    /// The events of a longest run there.
    banked: Vec<usize>,
    prover: Player,
    /// The lead in moves that the prover needs.
    margin: i64,
    known: Winners,
    meter: Meter,
}

impl<'a> Search<'a> {
    pub fn new(events: &'a Events, mut lead: i64, meter: Meter) -> Result<Search<'a>, Halt> {
        let list = events.contested();
        let mask = |some: &[usize]| -> Mask {
            some.iter().filter_map(|event| list.binary_search(event).ok()).map(|bit| 1 << bit).sum()
        };
        let (mut contested, mut owned) = (vec![Contested::default(); list.len()], [0; 2]);
        for (bit, &event) in list.iter().enumerate() {
            owned[events.all[event].owner] |= 1 << bit;
            (contested[bit].event, contested[bit].kills) = (event, mask(&events.all[event].kills));
        }
        for (bit, &event) in list.iter().enumerate() {
            for rival in members(contested[bit].kills & owned[!events.all[event].owner]) {
                contested[bit].rivals |= 1 << rival;
                contested[rival].rivals |= 1 << bit;
            }
        }
        let mut last_alike = HashMap::new();
        for cluster in events.clusters().iter().filter(|cluster| cluster.len() <= SMALL_CLUSTER) {
            let own = mask(cluster);
            if own != 0 && cluster.iter().all(|&event| events.all[event].needs.is_empty()) {
                let row = |&event: &usize| {
                    let kills = cluster.iter().map(|&other| events.kills(event, other));
                    (events.all[event].owner, Vec::from_iter(kills))
                };
                let before = last_alike.insert(Vec::from_iter(cluster.iter().map(row)), own);
                members(own).for_each(|bit| contested[bit].twins = [own, before.unwrap_or(0)]);
            }
        }
        let (mut parts, mut banked) = (Vec::new(), Vec::new());
        for tangle in events.tangles() {
            let (owner, contested, before) =
                (events.all[tangle[0]].owner, mask(&tangle), banked.len());
            if contested != 0 {
                let tally = Tally::new(events, tangle, &meter.limits)?;
                parts.push(Part { owner, contested, tally, known: HashMap::new() });
            } else if tangle.len() == 1 {
                banked.extend(tangle);
            } else {
                banked.extend(Tally::new(events, tangle, &meter.limits)?.run());
            }
            lead += owner.sign() * (banked.len() - before) as i64;
        }
        let (prover, known) = (Player::Left, Winners::new(&meter));
        Ok(Search {
            events,
            contested,
            owned,
            parts,
            lead,
            banked,
            prover,
            margin: 0,
            known,
            meter,
        })
    }

    pub fn prove(mut self, first: Player) -> Result<Proof, Halt> {
        let start = State::default();
        for is_searched in [false, true] {
            for (winner, margin) in [(first, 1), (!first, 0)] {
                (self.prover, self.margin) = (winner, margin);
                let mut proof = Proof { winner, opening: None, plan: Default::default() };
                let footprint = |event: usize| self.events.all[event].footprint;
                if !is_searched && self.is_ahead(start)? {
                    let runs = self.parts.iter().flat_map(|part| part.tally.run());
                    proof.plan = runs.chain(self.banked.iter().copied()).map(footprint).collect();
                    return Ok(proof);
                } else if is_searched && winner == first {
                    if let Some(bit) = self.decisive_choice(start, first)? {
                        proof.opening = Some(footprint(self.contested[bit].event));
                        return Ok(proof);
                    }
                } else if is_searched && self.winner(start, first)? == winner {
                    return Ok(proof);
                }
            }
        }
        Err(Halt::Unsuited)
    }

    /// The events that can still be made, and have a rival that can.
    fn disputed(&self, state: State) -> Mask {
        let open = (self.owned[0] | self.owned[1])
            & !(state.made | state.killed_by[0] | state.killed_by[1]);
        members(open)
            .filter(|&bit| self.contested[bit].rivals & open != 0)
            .map(|bit| 1 << bit)
            .sum()
    }

    /// The prover if the proof goes through, and otherwise the opponent.
    fn winner(&mut self, state: State, mover: Player) -> Result<Player, Halt> {
        self.meter.step(self.contested.len())?;
        let is_over = self.disputed(state) == 0;
        let turn = 2 * if is_over { 2 } else { mover as u64 } + self.prover as u64;
        let key = Key::default()
            .with(turn)
            .with(state.made as u64)
            .with((state.made >> 64) as u64)
            .sealed();
        if let Some(winner) = self.known.get(key) {
            return Ok(winner);
        }
        let start = self.meter.nodes;
        let winner = if is_over {
            if self.is_ahead(state)? { self.prover } else { !self.prover }
        } else if self.decisive_choice(state, mover)?.is_some() {
            mover
        } else if mover == self.prover {
            !mover
        } else {
            self.winner(state, !mover)?
        };
        self.known.put(key, winner, self.meter.nodes - start);
        Ok(winner)
    }

    fn decisive_choice(&mut self, state: State, mover: Player) -> Result<Option<usize>, Halt> {
        let is_new = |&bit: &usize| {
            let [own, before] = self.contested[bit].twins;
            before == 0 || (own | before) & state.made != 0
        };
        let mut choices: SmallVec<[usize; 32]> =
            members(self.disputed(state) & self.owned[mover]).filter(is_new).collect();
        choices.sort_by_key(|&bit| std::cmp::Reverse(self.contested[bit].history));
        for &bit in &choices {
            let mut next = State { made: state.made | 1 << bit, ..state };
            next.killed_by[mover] |= self.contested[bit].kills;
            if self.winner(next, !mover)? == mover {
                // What is worth taking is worth denying.
                for alike in members(self.contested[bit].rivals | 1 << bit) {
                    self.contested[alike].history += 1 << choices.len().min(30);
                }
                return Ok(Some(bit));
            }
        }
        Ok(None)
    }

    /// Whether the prover has moves enough, even if the opponent gets all that is still disputed.
    fn is_ahead(&mut self, state: State) -> Result<bool, Halt> {
        let (mut lead, disputed) = (self.lead, self.disputed(state));
        for Part { owner, contested, tally, known } in &mut self.parts {
            let (made, is_prover) = (state.made & *contested, *owner == self.prover);
            let lost = state.killed_by[!*owner] | if is_prover { disputed } else { 0 };
            let key = (made, lost & *contested & !made, is_prover);
            if known.len() > MOST_REMEMBERED_RUNS {
                known.clear();
            }
            let longest = match known.get(&key) {
                Some(&longest) => longest,
                None => {
                    self.meter.step(1 << 12)?;
                    let events = |mask| members(mask).map(|bit| self.contested[bit].event);
                    // The prover's contested events came first. The opponent's may have come last.
                    let overtaken = events(if is_prover { made } else { 0 })
                        .flat_map(|event| self.events.all[event].kills.iter().copied())
                        .filter(|&victim| events(made).all(|event| event != victim));
                    let barred = events(key.1).chain(overtaken).map(|event| (event, false));
                    let longest =
                        tally.longest(events(made).map(|event| (event, true)).chain(barred))?;
                    *known.entry(key).or_insert(longest)
                }
            };
            lead += owner.sign() * longest;
        }
        Ok(self.prover.sign() * lead >= self.margin)
    }
}
