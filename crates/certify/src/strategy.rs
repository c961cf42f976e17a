//! Follows a winning strategy, and writes each lemma after those that it rests on.

use std::collections::HashMap;
use std::io::Write;

use pspace_rules::{Cell, Move, Player, Position};
use pspace_solve::{Limits, Solver, Stopped};
use pspace_verify::{Claim, Family, Game, Knowledge, Lemma, Outline, Step};

use crate::Error;
use crate::carriers::Carriers;
use crate::oracle::Oracle;
use crate::regions::Bound;

/// So many replies are looked up before the solver is asked. One that is known costs no further lemma.
const MOST_LOOKED_UP: usize = 64;
/// A position with more moves to answer, such as a tall stack's, is given up.
const MOST_ANSWERED: usize = 1_000_000;

pub struct Prover<'a> {
    pub game: &'a Game,
    pub oracle: Oracle<'a>,
    pub known: Knowledge,
    /// By a region's key and the prover.
    pub bounds: HashMap<(Vec<u8>, Player), Bound>,
    pub carriers: Carriers,
    /// About how much memory those two take.
    pub bytes: usize,
    /// The cells of the last lemma.
    cells: Vec<Cell>,
    output: &'a mut dyn Write,
}

pub fn write(
    game: &Game,
    wins: &[(Player, Player)],
    solver: &Solver,
    limits: &Limits,
    output: &mut dyn Write,
) -> Result<(), Error> {
    let (start, oracle) = (&game.start, Oracle::new(solver, limits));
    let mut prover = Prover {
        game,
        oracle,
        known: Knowledge::default(),
        bounds: HashMap::new(),
        carriers: Carriers::new(),
        bytes: 0,
        cells: start.cells().to_vec(),
        output,
    };
    for &(first, winner) in wins {
        let claim = Claim::outright(first, winner);
        let opposite = Claim { prover: !claim.prover, mover: !claim.mover, ..claim };
        if game.family.negative(start).is_some_and(|negative| prover.knows(&negative, opposite)) {
            prover.state(start, claim, Step::Swap)?;
        } else if game.family == Family::Claiming {
            prover.prove_by_carriers(start, claim)?;
        } else {
            prover.prove(start, claim)?;
        }
    }
    Ok(())
}

/// A game can be 100,000 moves deep.
pub fn deeper<R>(work: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(256 << 10, 4 << 20, work)
}

impl Prover<'_> {
    pub fn knows(&self, position: &Position, claim: Claim) -> bool {
        self.known.implies(&self.game.family.outline(position), claim)
    }

    /// Writes a lemma, unless it is known.
    pub fn state(&mut self, position: &Position, claim: Claim, step: Step) -> Result<(), Error> {
        self.record(position, self.game.family.outline(position), claim, step)
    }

    pub fn record(
        &mut self,
        position: &Position,
        outline: Outline,
        claim: Claim,
        step: Step,
    ) -> Result<(), Error> {
        if self.known.bytes() + self.bytes > self.oracle.solver.settings().memory {
            return Err(Stopped::Memory.into());
        } else if !self.known.implies(&outline, claim) {
            let changes = Move::new(
                position
                    .cells()
                    .iter()
                    .copied()
                    .enumerate()
                    .filter(|&(cell, content)| self.cells[cell] != content),
            );
            changes.apply(&mut self.cells);
            writeln!(self.output, "{}", Lemma { claim, changes, step })?;
            self.known.add(outline, claim);
        }
        Ok(self.oracle.limits.check()?)
    }

    /// Makes a true claim known.
    pub fn prove(&mut self, position: &Position, claim: Claim) -> Result<(), Error> {
        let outline = self.game.family.outline(position);
        if self.known.implies(&outline, claim) {
            return Ok(());
        }
        let step = deeper(|| self.step(position, &outline, claim))?;
        step.map_or(Ok(()), |step| self.record(position, outline, claim, step))
    }

    /// Proves what the claim rests on. `None` if that has made the claim itself known.
    fn step(
        &mut self,
        position: &Position,
        outline: &Outline,
        claim: Claim,
    ) -> Result<Option<Step>, Error> {
        if !self.game.family.splits() && self.game.has_won(position, claim) {
            return Ok(Some(Step::End));
        } else if self.game.family.is_placement()
            && outline.most.is_some_and(|most| most[claim.prover] == 0)
        {
            return self.bound_run(position, claim.prover).map(|_| None);
        } else if self.game.images(position).any(|image| self.knows(&image, claim)) {
            return Ok(Some(Step::Image));
        } else if let Some(step) = self.peel(position, claim)? {
            return Ok(Some(step));
        } else if claim.mover != claim.prover {
            return self.answer_all(position, outline, claim).map(|()| Some(Step::Every));
        }
        let Some(mv) = self.reply(position, claim)? else {
            return self
                .prove(position, Claim { mover: !claim.prover, margin: claim.margin + 1, ..claim })
                .map(|()| None);
        };
        self.follow(position, claim, &mv).map(|()| Some(Step::Play(mv)))
    }

    fn follow(&mut self, position: &Position, claim: Claim, mv: &Move) -> Result<(), Error> {
        let (next, claim) = claim.after(position, mv);
        self.prove(&next, claim)
    }

    /// A winning move, or `None` if a spare move does as well.
    fn reply(&self, position: &Position, claim: Claim) -> Result<Option<Move>, Error> {
        let known = position.moves(claim.prover).take(MOST_LOOKED_UP).find(|mv| {
            let (next, claim) = claim.after(position, mv);
            self.knows(&next, claim)
        });
        if known.is_some() { Ok(known) } else { self.oracle.winning_move(position, claim) }
    }

    fn answer_all(
        &mut self,
        position: &Position,
        outline: &Outline,
        claim: Claim,
    ) -> Result<(), Error> {
        let mut moves = Vec::from_iter(position.moves(claim.mover).take(MOST_ANSWERED + 1));
        if moves.len() > MOST_ANSWERED {
            return Err(Stopped::Memory.into());
        }
        let contested = self
            .game
            .family
            .is_placement()
            .then(|| self.game.family.contested(position, claim.mover));
        let saves_work =
            contested.as_ref().is_some_and(|contested| contested.len() + 1 < moves.len());
        if claim.margin > 0 || saves_work {
            self.answer_pass(position, outline, claim.after_pass())?;
        }
        if let Some(contested) =
            contested.filter(|_| self.known.implies(outline, claim.after_pass()))
        {
            moves = contested;
        }
        moves.iter().try_for_each(|mv| self.follow(position, claim, mv))
    }

    /// Proves the claim by a move on the board, if one wins. One does unless the prover has spare moves.
    fn answer_pass(
        &mut self,
        position: &Position,
        outline: &Outline,
        claim: Claim,
    ) -> Result<(), Error> {
        if self.known.implies(outline, claim) {
            return Ok(());
        }
        let mut found = self.reply(position, claim)?;
        let mut moves = position.moves(claim.prover);
        while found.is_none() {
            let Some(mv) = moves.next() else { return Ok(()) };
            let (next, claim) = claim.after(position, &mv);
            found = self.oracle.holds(&next, claim)?.then_some(mv);
        }
        found.map_or(Ok(()), |mv| {
            self.follow(position, claim, &mv)
                .and_then(|()| self.state(position, claim, Step::Play(mv)))
        })
    }
}
