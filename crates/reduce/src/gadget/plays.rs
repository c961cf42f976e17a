//! Every state of a harness that moves in any order can reach. The players need not alternate.

use std::collections::HashMap;

use pspace_formats::{Gadget, Tempo};
use pspace_rules::{Cell, Move, Player, Position};
use pspace_solve::{Limits, Stopped};

use super::harness::{Harness, Part};

/// Who makes a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Actor {
    /// A player, in the gadget.
    Inside(Player),
    /// The neighbour at this port.
    Probe(usize),
}

/// What has happened so far. The sets of ports are masks.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Record {
    pub made: [usize; 2],
    pub probed: usize,
    used: usize,
    pub claimant: Option<Player>,
}

pub struct Step {
    pub actor: Actor,
    pub mv: Move,
    pub is_claim: bool,
    pub to: usize,
}

pub struct State {
    pub record: Record,
    pub steps: Vec<Step>,
    position: Position,
    /// The state and the step that first led here.
    parent: Option<(usize, usize)>,
}

/// The states, in order of the number of moves that lead to them.
pub struct Plays<'a> {
    pub gadget: &'a Gadget,
    pub tempo: &'a Tempo,
    pub states: Vec<State>,
    /// A state that breaks the contract as it is reached, and how. The search stops there.
    pub breach: Option<(usize, String)>,
}

impl<'a> Plays<'a> {
    pub fn new(
        gadget: &'a Gadget,
        tempo: &'a Tempo,
        harness: &Harness,
        memory: usize,
        limits: &Limits,
    ) -> Result<Plays<'a>, Stopped> {
        let start = State {
            record: Record::default(),
            steps: Vec::new(),
            position: harness.position.clone(),
            parent: None,
        };
        let mut plays = Plays { gadget, tempo, states: vec![start], breach: None };
        plays.breach = plays.excess(Record::default()).map(|why| (0, why));
        let (mut known, mut next, mut bytes) = (HashMap::<(Vec<Cell>, Record), usize>::new(), 0, 0);
        while next < plays.states.len() && plays.breach.is_none() {
            let (position, before) =
                (plays.states[next].position.clone(), plays.states[next].record);
            for (player, mv) in Player::BOTH
                .into_iter()
                .flat_map(|player| position.moves(player).map(move |mv| (player, mv)))
            {
                let Some((actor, record, leak)) = plays.judge(&harness.parts, before, player, &mv)
                else {
                    continue;
                };
                let (after, fresh) = (position.after(&mv), plays.states.len());
                let to = if leak.is_some() {
                    fresh
                } else {
                    *known.entry((after.cells().to_vec(), record)).or_insert(fresh)
                };
                bytes += 2 * size_of::<Step>();
                if to == fresh {
                    bytes += 2 * (size_of_val(after.cells()) + 2 * size_of::<State>());
                    let parent = Some((next, plays.states[next].steps.len()));
                    plays.states.push(State { record, steps: Vec::new(), position: after, parent });
                    plays.breach = leak.or_else(|| plays.excess(record)).map(|why| (to, why));
                }
                plays.states[next].steps.push(Step {
                    actor,
                    mv,
                    is_claim: record.claimant != before.claimant,
                    to,
                });
                limits.check()?;
                if bytes > memory {
                    return Err(Stopped::Memory);
                } else if plays.breach.is_some() {
                    break;
                }
            }
            next += 1;
        }
        Ok(plays)
    }

    /// Whose move it is, the record after it, and how it leaks. `None` for a move that the
    /// neighbours' own contracts rule out.
    fn judge(
        &self,
        parts: &[Part],
        mut record: Record,
        player: Player,
        mv: &Move,
    ) -> Option<(Actor, Record, Option<String>)> {
        let (mut wires, mut probes, mut is_inside) = (0usize, 0usize, false);
        for cell in mv.cells() {
            match parts[cell] {
                Part::Gadget => is_inside = true,
                Part::Wire(port) => wires |= 1 << port,
                Part::Probe(port) => probes |= 1 << port,
            }
        }
        let (ports, is_used) = (wires | probes, wires & record.used != 0);
        let port = ports.trailing_zeros() as usize;
        let is_neighbours = !is_inside
            && ports.is_power_of_two()
            && (probes != 0 || port < self.gadget.inputs && !is_used);
        let name = || &self.gadget.ports[port].name;
        let (actor, leak) = if is_neighbours {
            if player != self.tempo.player || record.probed & ports != 0 {
                return None;
            }
            record.probed |= ports;
            (Actor::Probe(port), None)
        } else {
            record.made[player] += 1;
            if self.tempo.claim.is_some_and(|claim| mv.cells().any(|cell| cell == claim.cell)) {
                record.claimant.get_or_insert(player);
            }
            let leak = if probes != 0 {
                Some(format!("a move crosses the border at port {}", name()))
            } else {
                (wires != 0 && player != self.tempo.player)
                    .then(|| format!("{player} plays in the wire of {}", name()))
            };
            (Actor::Inside(player), leak)
        };
        record.used |= wires;
        Some((
            actor,
            record,
            leak.or_else(|| is_used.then(|| format!("the wire of {} is played in twice", name()))),
        ))
    }

    /// The moves that `player` has in all, once the claim has gone as recorded.
    pub fn budget(&self, player: Player, record: Record) -> usize {
        let is_beaten = player != self.tempo.player && record.claimant == Some(!player);
        self.tempo.budget[player]
            - self.tempo.claim.filter(|_| is_beaten).map_or(0, |claim| claim.cost)
    }

    /// The state of the ports and the claim, as a mask. An input is active if its probe has left
    /// the wire alone, and an output if its probe has used it.
    pub fn row(&self, record: Record) -> usize {
        let claim =
            usize::from(record.claimant == Some(self.tempo.player)) << self.gadget.ports.len();
        claim | (record.probed ^ ((1 << self.gadget.inputs) - 1))
    }

    pub fn is_full(&self, record: Record) -> bool {
        record.made[self.tempo.player] == self.tempo.budget[self.tempo.player]
    }

    pub fn allows(&self, row: usize) -> bool {
        let bit = |index: usize| Cell::Stone(Player::of_truth(row >> index & 1 == 1));
        self.tempo
            .relation
            .value(&Vec::from_iter((0..self.tempo.relation.variables.count()).map(bit)))
            == Some(true)
    }

    pub fn describe(&self, row: usize) -> String {
        let variables = &self.tempo.relation.variables;
        let bits = (0..variables.count())
            .map(|index| format!("{}={}", variables.name(index), row >> index & 1));
        bits.fold(String::new(), |text, bit| {
            if text.is_empty() { format!(" with {bit}") } else { format!("{text} {bit}") }
        })
    }

    fn excess(&self, record: Record) -> Option<String> {
        let over = Player::BOTH
            .into_iter()
            .find(|&player| record.made[player] > self.budget(player, record));
        let over = over
            .map(|player| format!("{player} exceeds a budget of {}", self.budget(player, record)));
        over.or_else(|| {
            let (player, row) = (self.tempo.player, self.row(record));
            (self.is_full(record) && !self.allows(row)).then(|| {
                format!(
                    "{player} uses the full budget{}, which the relation forbids",
                    self.describe(row)
                )
            })
        })
    }

    pub fn mover(&self, actor: Actor) -> Player {
        if let Actor::Inside(player) = actor { player } else { self.tempo.player }
    }

    /// A shortest line to the state.
    pub fn line_to(&self, state: usize) -> Vec<(Player, Move)> {
        let links = std::iter::successors(self.states[state].parent, |&(parent, _)| {
            self.states[parent].parent
        });
        let steps = links.map(|(parent, step)| &self.states[parent].steps[step]);
        let mut line: Vec<_> =
            steps.map(|step| (self.mover(step.actor), step.mv.clone())).collect();
        line.reverse();
        line
    }
}
