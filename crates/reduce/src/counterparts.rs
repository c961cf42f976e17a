//! Which part of a source each part of its image stands for. This serves pictures, and no proof.
//!
//! A position's parts are its cells, and then the gates and the goal of its [`Netlist`].

use std::collections::HashMap;

use fastrand::Rng;
use pspace_rules::games::B2cl;
use pspace_rules::logic::GateKind;
use pspace_rules::{Cell, Move, Player};

use crate::{Chain, Netlist, PartKind};

const PRIME: u64 = (1 << 61) - 1;

/// A subformula's negation and itself, as polynomials at one random point. However an And or an Or
/// is cut into gates, it has the same fingerprint.
type Fingerprint = [u64; 2];

fn not(value: u64) -> u64 {
    (PRIME + 1 - value) % PRIME
}

fn all(values: impl Iterator<Item = u64>) -> u64 {
    values.fold(1, |product, value| {
        (u128::from(product) * u128::from(value) % u128::from(PRIME)) as u64
    })
}

fn random(seed: usize) -> Fingerprint {
    let value = Rng::with_seed(seed as u64).u64(2..PRIME);
    [not(value), value]
}

fn fingerprints(netlist: &Netlist, variable: impl Fn(usize) -> Fingerprint) -> Vec<Fingerprint> {
    let mut found: Vec<Fingerprint> = Vec::new();
    for (index, part) in netlist.0.iter().enumerate() {
        let inputs = |value: bool| {
            part.inputs.iter().map(move |&(input, is_kept)| (input, usize::from(value == is_kept)))
        };
        let every = |value| all(inputs(value).map(|(input, side)| found[input][side]));
        let some = |value| not(all(inputs(value).map(|(input, side)| not(found[input][side]))));
        found.push(match part.kind {
            PartKind::Variable => variable(index),
            PartKind::Gate(GateKind::Choice) => random(index),
            PartKind::Gate(GateKind::Or) => [every(false), some(true)],
            _ => [some(false), every(true)],
        });
    }
    found
}

/// The origins of the target's parts, given those of its variables. `literals` has the target's
/// variables that stand for a source variable being false and true, where those are separate.
fn with_gates(
    source: &Netlist,
    target: &Netlist,
    mut origins: Vec<Option<usize>>,
    literals: &HashMap<usize, [Option<usize>; 2]>,
) -> Vec<Option<usize>> {
    let variable = |index: usize| match literals.get(&index) {
        Some(&[Some(no), Some(yes)]) if no != yes => [random(no)[1], random(yes)[1]],
        _ => random(index),
    };
    let own = fingerprints(source, variable);
    let goal = own.len() - 1;
    let known: HashMap<u64, usize> =
        (0..goal).rev().flat_map(|part| own[part].map(|value| (value, part))).collect();
    let count = origins.len();
    origins.extend(
        fingerprints(target, random)[count..].iter().map(|values| known.get(&values[1]).copied()),
    );
    let is_variable = |origin: usize| source.0[origin].kind == PartKind::Variable;
    // A gate with no counterpart is a piece of the one that it feeds, or else serves a variable.
    for (index, part) in target.0.iter().enumerate().rev() {
        for &(input, _) in part.inputs.iter().filter(|input| input.0 >= count) {
            origins[input] =
                origins[input].or(origins[index].filter(|&origin| !is_variable(origin)));
        }
    }
    for (index, part) in target.0.iter().enumerate() {
        let served = part
            .inputs
            .iter()
            .find_map(|input| origins[input.0].filter(|&origin| is_variable(origin)));
        origins[index] =
            if part.kind == PartKind::Goal { Some(goal) } else { origins[index].or(served) };
    }
    origins
}

/// The same for two formulas on the same variables.
pub(crate) fn on_same_variables(source: &Netlist, target: &Netlist) -> Vec<Option<usize>> {
    let variables = target.0.iter().take_while(|part| part.kind == PartKind::Variable).count();
    with_gates(source, target, (0..variables).map(Some).collect(), &HashMap::new())
}

impl Chain {
    /// For each part of one step's image, the part of that step's source that it stands for.
    pub fn origins(&self, step: usize) -> Vec<Option<usize>> {
        let (source, image) = (&self.instance(step).position, &self.images[step]);
        if let Some(origins) = &image.origins {
            return origins.clone();
        }
        let (board, target) = (source.board(), image.target.position.board());
        let (mut origins, mut literals) =
            (vec![None; target.cells().len()], HashMap::<_, [_; 2]>::new());
        // In order, so that a cell in the lines of two variables goes to the later, whose opening it is.
        for cell in board.cells().filter(|&cell| source.cells()[cell] == Cell::Free) {
            for player in Player::BOTH {
                let mv = if board.constraints().is_some() {
                    B2cl::flip(cell)
                } else {
                    Move::new([(cell, Cell::Stone(player))])
                };
                let line = (image.script)(player, &mv).unwrap_or_default();
                let mut writes = line
                    .iter()
                    .flat_map(Move::writes)
                    .filter(|write| write.0 < target.cells().len());
                writes.clone().for_each(|&(written, _)| origins[written] = Some(cell));
                literals.entry(cell).or_default()[usize::from(player == Player::Left)] =
                    writes.find(|write| write.1 == Cell::Stone(Player::Left)).map(|write| write.0);
            }
        }
        match Netlist::of(board).zip(Netlist::of(target)) {
            Some((source, target)) => with_gates(&source, &target, origins, &literals),
            None => origins,
        }
    }
}
