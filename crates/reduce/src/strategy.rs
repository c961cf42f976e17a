//! A strategy for the source of a chain, carried over to its target.

use std::collections::HashMap;
use std::slice::from_ref;

use pspace_rules::logic::Circuit;
use pspace_rules::{Cell, Move, Player, Position};
use pspace_solve::{Limits, Solver, Stopped, active_wires};

use crate::Chain;

/// Plays the target of a chain, and answers any legal move, in or out of the intended order.
///
/// It solves only the source; or, if some step carries no strategies, the target of the last such.
pub struct Strategy<'a> {
    chain: &'a Chain,
    solver: &'a Solver,
    limits: &'a Limits,
    /// How many steps lie between the source and the game that is being asked about.
    step: usize,
    solved: HashMap<(Vec<Cell>, Player), Option<Move>>,
    /// The variables that were last asked about, and the wires that they make active.
    wiring: Option<(Vec<bool>, Vec<bool>)>,
}

impl<'a> Strategy<'a> {
    /// `None` if the last step carries no strategies.
    pub fn new(chain: &'a Chain, solver: &'a Solver, limits: &'a Limits) -> Option<Strategy<'a>> {
        chain.images.last()?.carry.as_ref()?;
        Some(Strategy {
            chain,
            solver,
            limits,
            step: chain.images.len() + 1,
            solved: HashMap::new(),
            wiring: None,
        })
    }

    /// The move of `player` in a position of the target.
    ///
    /// If the player wins the chain's instance and has made every move so far this way, it is legal
    /// and wins. Otherwise it is the best that the construction offers, and may be illegal or `None`.
    pub fn reply(&mut self, position: &Position, player: Player) -> Result<Option<Move>, Stopped> {
        self.advice(position, player)
    }

    /// The same, for the game one step nearer to the source.
    pub(crate) fn advice(
        &mut self,
        position: &Position,
        player: Player,
    ) -> Result<Option<Move>, Stopped> {
        self.step -= 1;
        let chain = self.chain;
        let found = match chain.images[..self.step].last().and_then(|image| image.carry.as_ref()) {
            Some(carry) => carry(position, player, self),
            None => self.solve(position, player),
        };
        self.step += 1;
        found
    }

    fn solve(&mut self, position: &Position, player: Player) -> Result<Option<Move>, Stopped> {
        let key = (position.cells().to_vec(), player);
        if let Some(known) = self.solved.get(&key) {
            return Ok(known.clone());
        }
        let found = self.solver.decide(from_ref(position), player, self.limits)?.winning_move;
        let mv = found.map(|found| found.mv).or_else(|| position.moves(player).next());
        Ok(self.solved.entry(key).or_insert(mv).clone())
    }

    /// The wires that True makes active with these variables. If the goal cannot be, no gate's output is.
    pub(crate) fn wires(
        &mut self,
        circuit: &Circuit,
        variables: Vec<bool>,
    ) -> Result<&[bool], Stopped> {
        if self.wiring.as_ref().is_none_or(|(known, _)| *known != variables) {
            let mut wires = active_wires(circuit, &variables, self.limits)?
                .unwrap_or_else(|| variables.clone());
            wires.resize(circuit.wires(), false);
            self.wiring = Some((variables, wires));
        }
        Ok(self.wiring.as_ref().map_or(&[], |(_, wires)| wires))
    }
}
