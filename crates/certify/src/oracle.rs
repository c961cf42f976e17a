//! Asks the solver about a claim.

use std::sync::Arc;

use pspace_rules::games::ValueGame;
use pspace_rules::{Move, Position};
use pspace_solve::{Limits, Solver};
use pspace_values::Store;
use pspace_verify::{Claim, Sum};

use crate::Error;

pub struct Oracle<'a> {
    pub solver: &'a Solver,
    pub limits: &'a Limits,
    /// The margins are numbers, so this stays empty.
    store: Arc<Store>,
}

impl<'a> Oracle<'a> {
    pub fn new(solver: &'a Solver, limits: &'a Limits) -> Oracle<'a> {
        Oracle { solver, limits, store: Arc::new(Store::new(0)) }
    }

    /// The terms of the position and of the margin, and where each of the former starts.
    fn sum(&self, position: &Position, claim: Claim) -> (Vec<usize>, Vec<Position>) {
        let (starts, mut sum): (Vec<_>, Vec<_>) = Sum::terms(position).into_iter().unzip();
        if claim.margin != 0 {
            let handicap = -claim.prover.sign() * claim.margin;
            sum.push(ValueGame::position(self.store.clone(), (handicap as i32).into()));
        }
        (starts, sum)
    }

    pub fn holds(&self, position: &Position, claim: Claim) -> Result<bool, Error> {
        Ok(self.solver.winner(&self.sum(position, claim).1, claim.mover, self.limits)?
            == claim.prover)
    }

    /// A move that wins for the prover, whose turn it is; or `None` to use up a spare move.
    pub fn winning_move(&self, position: &Position, claim: Claim) -> Result<Option<Move>, Error> {
        let (starts, sum) = self.sum(position, claim);
        let found = self
            .solver
            .decide(&sum, claim.mover, self.limits)?
            .winning_move
            .ok_or(Error::Unproved)?;
        Ok(starts.get(found.term).map(|&start| Sum::shifted(&found.mv, start)))
    }
}
