//! The most events of one tangle that a run can hold, by core-guided MaxSAT (the OLL method).
//!
//! The events fall into groups of which a run holds at most one each. The tally starts at the
//! number of groups. Each set of groups that cannot all be served lowers it by one, and is replaced
//! by the wishes that no second, third and further one of them goes without.

use std::collections::BTreeMap;

use pspace_rules::logic::Literal;

use super::events::Events;
use super::{Halt, cliques};
use crate::Limits;
use crate::sat::Sat;

/// A tangle that is harder than this is left to the general search.
const MOST_CONFLICTS: i32 = 30_000;
const LARGEST_CORE: usize = 2000;
const MOST_LOSS: usize = 8;

pub struct Tally {
    sat: Sat,
    /// The events, sorted. An event's place here is its variable.
    events: Vec<usize>,
    /// For each event, those that must come after it if both are made.
    later: Vec<Vec<usize>>,
    /// The longest run with nothing assumed.
    pub best: i64,
    /// The wishes that such a run fulfils.
    wishes: Vec<Literal>,
    /// `losses[k]` holds if more than `k` wishes are not fulfilled.
    losses: Vec<Literal>,
    /// Which events the last run found holds.
    run: Vec<bool>,
}

fn made(event: usize) -> Literal {
    Literal::new(event, true)
}

impl Tally {
    pub fn new(all: &Events, events: Vec<usize>, limits: &Limits) -> Result<Tally, Halt> {
        let mut sat = Sat::new(events.len(), limits);
        let place = |event: &usize| events.binary_search(event).ok();
        let (mut conflicts, mut later) =
            (vec![Vec::new(); events.len()], vec![Vec::new(); events.len()]);
        for (own, &event) in events.iter().enumerate() {
            for victim in all.all[event].kills.iter().filter_map(place) {
                if all.kills(events[victim], event) {
                    conflicts[own].push(victim);
                } else {
                    later[victim].push(own);
                }
            }
            conflicts[own]
                .iter()
                .filter(|&&other| other < own)
                .for_each(|&other| sat.add([!made(own), !made(other)]));
            for ways in &all.all[event].needs {
                sat.add(ways.iter().filter_map(place).map(made).chain([!made(own)]));
                ways.iter().filter_map(place).for_each(|way| later[way].push(own));
            }
        }
        let group_of = match &all.groups {
            Some(groups) => events.iter().map(|&event| groups[event]).collect(),
            None => cliques::cover(&conflicts),
        };
        let mut groups: BTreeMap<usize, Vec<Literal>> = BTreeMap::new();
        group_of
            .into_iter()
            .enumerate()
            .for_each(|(event, group)| groups.entry(group).or_default().push(made(event)));
        let served = |members: Vec<Literal>| {
            let wish = sat.fresh();
            sat.add(members.into_iter().chain([!wish]));
            wish
        };
        let wishes: Vec<_> = groups.into_values().map(served).collect();
        let best = wishes.len() as i64;
        let mut tally =
            Tally { sat, events, later, best, wishes, losses: Vec::new(), run: Vec::new() };
        while !tally.has_run(&tally.wishes.clone())? {
            tally.relax()?;
        }
        Ok(tally)
    }

    /// Gives up one of the wishes that the last call found at fault.
    fn relax(&mut self) -> Result<(), Halt> {
        let (core, rest): (Vec<_>, _) =
            self.wishes.iter().partition(|&&wish| self.sat.has_failed(wish));
        if core.len() > LARGEST_CORE {
            return Err(Halt::Unsuited);
        }
        self.best -= 1;
        self.wishes = rest;
        let losses = self.count_false(&core, core.len());
        self.wishes.extend(losses[1..].iter().map(|&loss| !loss));
        Ok(())
    }

    /// A totalizer: entry `k` holds if more than `k` of the literals are false, for `k` below `cap`.
    fn count_false(&mut self, literals: &[Literal], cap: usize) -> Vec<Literal> {
        if literals.len() <= 1 {
            return literals.iter().map(|&literal| !literal).collect();
        }
        let halves = <[_; 2]>::from(literals.split_at(literals.len() / 2));
        let [low, high] = halves.map(|half| self.count_false(half, cap));
        let sum: Vec<_> = (0..cap.min(literals.len())).map(|_| self.sat.fresh()).collect();
        let unless = |count: &[Literal], least: usize| least.checked_sub(1).map(|k| !count[k]);
        for (i, j) in (0..=low.len()).flat_map(|i| (0..=high.len()).map(move |j| (i, j))) {
            if (1..=sum.len()).contains(&(i + j)) {
                self.sat.add(
                    [unless(&low, i), unless(&high, j), Some(sum[i + j - 1])].into_iter().flatten(),
                );
            }
        }
        sum
    }

    /// The longest run that holds or lacks each of the given events, as stated. One must exist.
    pub fn longest(&mut self, given: impl Iterator<Item = (usize, bool)>) -> Result<i64, Halt> {
        if self.losses.is_empty() {
            self.losses = self.count_false(&self.wishes.clone(), MOST_LOSS + 1);
        }
        let literal =
            |(event, is_made)| Some(made(self.events.binary_search(&event).ok()?).kept_if(is_made));
        let given: Vec<_> = given.filter_map(literal).collect();
        for loss in 0..=MOST_LOSS {
            let within = self.losses.get(loss).map(|&more| !more);
            if self.has_run(&[&given, within.as_slice()].concat())? {
                return Ok(self.best - loss as i64);
            }
        }
        Err(Halt::Unsuited)
    }

    /// The events of the last run that was found.
    pub fn run(&self) -> impl Iterator<Item = usize> {
        self.events.iter().zip(&self.run).filter_map(|(&event, &is_made)| is_made.then_some(event))
    }

    /// Whether some events meet the assumptions, and can be put in order.
    fn has_run(&mut self, assumptions: &[Literal]) -> Result<bool, Halt> {
        while self
            .sat
            .solve_within(assumptions.iter().copied(), MOST_CONFLICTS)?
            .ok_or(Halt::Unsuited)?
        {
            self.run = (0..self.events.len()).map(|event| self.sat.holds(made(event))).collect();
            let cycles = cycles(&self.later, self.run.clone());
            if cycles.is_empty() {
                return Ok(true);
            }
            cycles
                .into_iter()
                .for_each(|cycle| self.sat.add(cycle.into_iter().map(|event| !made(event))));
        }
        Ok(false)
    }
}

/// Some directed cycles among the chosen vertices, and at least one if there is any.
fn cycles(successors: &[Vec<usize>], mut is_unfinished: Vec<bool>) -> Vec<Vec<usize>> {
    let (mut found, mut path) = (Vec::new(), Vec::new());
    // For each vertex, how many of its successors have been followed.
    let mut followed = vec![0; successors.len()];
    for start in 0..successors.len() {
        path.extend(is_unfinished[start].then_some(start));
        while let Some(&vertex) = path.last() {
            followed[vertex] += 1;
            match successors[vertex].get(followed[vertex] - 1) {
                None => {
                    is_unfinished[vertex] = false;
                    path.pop();
                }
                Some(&next) if !is_unfinished[next] => {}
                Some(&next) if followed[next] == 0 => path.push(next),
                Some(next) => {
                    found.push(path.iter().copied().skip_while(|on| on != next).collect())
                }
            }
        }
    }
    found
}
