//! Tempo contracts. [`Plays`] finds what may not happen; here is what must be possible.

use std::collections::HashSet;

use pspace_formats::{COMPASS, Gadget, Tempo};
use pspace_rules::{Move, Player};
use pspace_solve::Limits;

use super::plays::{Actor, Plays, Step};
use super::{GadgetError, Refutation, Verdict, harness};

type Fault = (String, Vec<(Player, Move)>);

/// How to play a gadget. The moves are on its own cells, and then one cell for each port's wire.
pub struct Playbook {
    /// Left's and Right's move that takes the claim.
    pub claims: Option<[Move; 2]>,
    /// The opponent's moves after the player has taken it.
    pub leftovers: Vec<Move>,
    /// For each state of the ports and the claim, the rest of the player's budget.
    pub lines: Vec<Option<Vec<Move>>>,
}

pub(super) fn check(
    gadget: &Gadget,
    tempo: &Tempo,
    memory: usize,
    limits: &Limits,
) -> Result<Verdict, GadgetError> {
    let variables = &tempo.relation.variables;
    let names = (0..variables.count()).map(|index| variables.name(index).into_owned());
    let columns = names.chain(["Left's moves", "Right's moves"].map(String::from)).collect();
    let mut verdict = Verdict {
        contract: "tempo",
        columns,
        scope: "in every move order".into(),
        ..Verdict::default()
    };
    if let Some(reason) = harness::stray_contact(gadget) {
        verdict.refutation = Some(Refutation::at(&gadget.position, reason));
        return Ok(verdict);
    }
    let (mut harnesses, rank) = (0, |line: &[_]| (line.is_empty(), line.len()));
    let mut tried = HashSet::new();
    for harness in harness::all(gadget, tempo)? {
        let harness = harness?;
        let plays = Plays::new(gadget, tempo, &harness, memory, limits)?;
        harnesses += 1;
        tried.extend(harness.wires.iter().copied());
        match plays.fault() {
            Some((reason, line))
                if verdict
                    .refutation
                    .as_ref()
                    .is_none_or(|best| rank(&line) < rank(&best.line)) =>
            {
                verdict.refutation =
                    Some(Refutation { line, ..Refutation::at(&harness.position, reason) });
            }
            None if harnesses == 1 => verdict.rows = plays.table(),
            _ => {}
        }
    }
    for (index, port) in gadget.ports.iter().enumerate().filter(|_| verdict.refutation.is_none()) {
        let mut wanted = port
            .directions
            .iter()
            .flat_map(|&way| tempo.wire_lengths.iter().map(move |&length| (index, way, length)));
        if let Some((_, way, length)) = wanted.find(|wire| !tried.contains(wire)) {
            let (name, way) = (&port.name, COMPASS[way]);
            return Err(GadgetError::Untestable(format!(
                "the wire of {name} cannot run {length} cell(s) {way} without meeting another; change `directions` or `wire_lengths`"
            )));
        }
    }
    if gadget.ports.iter().any(|port| !port.directions.is_empty()) {
        let lengths = Vec::from_iter(tempo.wire_lengths.iter().map(usize::to_string)).join(", ");
        verdict.scope += &format!(", with wires of length {lengths} in every direction");
    }
    verdict.rows.retain(|_| verdict.refutation.is_none());
    Ok(verdict)
}

/// Whether the contract holds. A gadget that cannot be tested does not count.
pub(super) fn holds(
    gadget: &Gadget,
    tempo: &Tempo,
    memory: usize,
    limits: &Limits,
) -> Result<bool, GadgetError> {
    // Nearly every candidate fails with the first harness, which spares the others.
    let Ok(first) = harness::all(gadget, tempo)?.next().transpose() else { return Ok(false) };
    if let Some(harness) = first
        && (harness::stray_contact(gadget).is_some()
            || Plays::new(gadget, tempo, &harness, memory, limits)?.fault().is_some())
    {
        return Ok(false);
    }
    match check(gadget, tempo, memory, limits) {
        Err(GadgetError::Untestable(_)) => Ok(false),
        verdict => Ok(verdict?.refutation.is_none()),
    }
}

impl Playbook {
    /// That of a gadget whose contract holds.
    pub fn new(gadget: &Gadget, tempo: &Tempo) -> Result<Playbook, GadgetError> {
        let harness = harness::shortest(gadget, tempo)?;
        let plays = Plays::new(gadget, tempo, &harness, usize::MAX, &Limits::default())?;
        let [left, right] = Player::BOTH.map(|player| Some(plays.claim(0, player)?.mv.clone()));
        let answer = |step: &&Step| plays.steps(step.to, Actor::Inside(!tempo.player)).next();
        let leftovers = std::iter::successors(plays.claim(0, tempo.player), answer).skip(1);
        Ok(Playbook {
            leftovers: leftovers.map(|step| step.mv.clone()).collect(),
            claims: left.zip(right).map(<[_; 2]>::from),
            lines: plays.rows().map(|row| plays.line_for(row)).collect(),
        })
    }
}

impl Plays<'_> {
    pub(super) fn rows(&self) -> std::ops::Range<usize> {
        0..1 << self.tempo.relation.variables.count()
    }

    fn steps(&self, state: usize, actor: Actor) -> impl Iterator<Item = &Step> {
        self.states[state].steps.iter().filter(move |step| step.actor == actor)
    }

    fn claim(&self, state: usize, player: Player) -> Option<&Step> {
        self.steps(state, Actor::Inside(player)).find(|step| step.is_claim)
    }

    /// For each state of the ports, the most moves that each side makes in any play.
    fn table(&self) -> Vec<Vec<String>> {
        let mut most = vec![None; self.rows().len()];
        for state in &self.states {
            let best: &mut [usize; 2] = most[self.row(state.record)].get_or_insert_default();
            *best = Player::BOTH.map(|player| best[player].max(state.record.made[player]));
        }
        let bits = self.tempo.relation.variables.count();
        let row = |number: usize| {
            let row = number.reverse_bits().checked_shr(usize::BITS - bits as u32).unwrap_or(0);
            let moves = most[row]
                .map_or(["-"; 2].map(String::from), |made| made.map(|moves| moves.to_string()));
            (0..bits).map(|bit| (row >> bit & 1).to_string()).chain(moves).collect()
        };
        self.rows().map(row).collect()
    }

    fn fault(&self) -> Option<Fault> {
        if let Some((state, why)) = &self.breach {
            return Some((why.clone(), self.line_to(*state)));
        }
        let player = self.tempo.player;
        let missing = || {
            let row = self.rows().find(|&row| self.allows(row) && self.line_for(row).is_none())?;
            let budget = self.tempo.budget[player];
            Some((
                format!("{player} cannot use the full budget of {budget}{}", self.describe(row)),
                Vec::new(),
            ))
        };
        self.interference().or_else(missing)
    }

    /// A way in which one side can hinder the other, other than by the claim.
    fn interference(&self) -> Option<Fault> {
        let (player, opponent) = (self.tempo.player, !self.tempo.player);
        // The moves that the opponent has made or could make alone. A step leads to a later state.
        let mut totals: Vec<_> =
            self.states.iter().map(|state| state.record.made[opponent]).collect();
        for state in (0..totals.len()).rev() {
            totals[state] = self
                .steps(state, Actor::Inside(opponent))
                .fold(totals[state], |best, step| best.max(totals[step.to]));
        }
        if totals[0] < self.tempo.budget[opponent] {
            return Some((
                format!(
                    "{opponent} has {} of a budget of {}",
                    totals[0], self.tempo.budget[opponent]
                ),
                Vec::new(),
            ));
        }
        for (index, state) in self.states.iter().enumerate() {
            let is_waiting = |&side: &Player| {
                self.tempo.claim.is_some()
                    && state.record.claimant.is_none()
                    && state.record.made[side] == 0
            };
            if let Some(side) = Player::BOTH
                .into_iter()
                .filter(is_waiting)
                .find(|&side| self.claim(index, side).is_none())
            {
                return Some((format!("{side} cannot take the claim"), self.line_to(index)));
            }
            for step in &state.steps {
                let (mover, next) = (self.mover(step.actor), &self.states[step.to]);
                let cost = self.budget(opponent, state.record) - self.budget(opponent, next.record);
                let is_kept = |old: &Step| {
                    self.mover(old.actor) == opponent
                        || next.steps.iter().any(|new| new.mv == old.mv && new.actor == old.actor)
                };
                let why = if (mover == player || step.is_claim)
                    && totals[step.to] + cost < totals[index]
                {
                    format!("{opponent} is left short of the budget")
                } else if mover == opponent && !step.is_claim && !state.steps.iter().all(is_kept) {
                    format!("{opponent} takes a move away from {player}")
                } else {
                    continue;
                };
                return Some((why, [self.line_to(index), vec![(mover, step.mv.clone())]].concat()));
            }
        }
        None
    }

    /// The player's moves for a row, in the order that a whole circuit is played in: after the
    /// claim and the gadgets that feed this one, and before those that it feeds.
    fn line_for(&self, row: usize) -> Option<Vec<Move>> {
        self.play_for(row).map(|(_, line)| line)
    }

    /// The state after the claim and the inputs' probes.
    pub(super) fn start_for(&self, row: usize) -> Option<usize> {
        let claimant = if row >> self.gadget.ports.len() & 1 == 1 {
            self.tempo.player
        } else {
            !self.tempo.player
        };
        let start = if self.tempo.claim.is_some() { self.claim(0, claimant)?.to } else { 0 };
        (0..self.gadget.inputs)
            .filter(|port| row >> port & 1 == 0)
            .try_fold(start, |state, port| self.probe(state, port))
    }

    fn probe(&self, state: usize, port: usize) -> Option<usize> {
        Some(self.steps(state, Actor::Probe(port)).next()?.to)
    }

    /// The row's line, and the state after it and the outputs' probes.
    pub(super) fn play_for(&self, row: usize) -> Option<(usize, Vec<Move>)> {
        let (player, outputs) = (self.tempo.player, self.gadget.inputs..self.gadget.ports.len());
        let (mut pending, mut seen) = (vec![(self.start_for(row)?, Vec::new())], HashSet::new());
        while let Some((state, line)) = pending.pop() {
            if self.is_full(self.states[state].record)
                && let Some(end) = outputs
                    .clone()
                    .filter(|port| row >> port & 1 == 1)
                    .try_fold(state, |state, port| self.probe(state, port))
            {
                return Some((end, line));
            }
            let steps =
                self.steps(state, Actor::Inside(player)).filter(|step| seen.insert(step.to));
            pending.extend(
                steps.map(|step| (step.to, [&line[..], std::slice::from_ref(&step.mv)].concat())),
            );
        }
        None
    }
}
