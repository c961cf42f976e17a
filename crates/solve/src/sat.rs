//! CaDiCaL, in the terms of this crate.

use std::path::Path;

use cadical_sys::{CaDiCal, Status, Terminator};
use pspace_rules::logic::Literal;

use crate::{Limits, Stopped};

/// An incremental SAT solver.
pub struct Sat {
    solver: CaDiCal,
    variables: usize,
    limits: Limits,
}

impl Terminator for Limits {
    fn terminated(&mut self) -> bool {
        self.check().is_err()
    }
}

fn number(literal: Literal) -> i32 {
    (literal.index() as i32 + 1) * if literal.is_positive() { 1 } else { -1 }
}

impl Sat {
    /// A solver with this many variables so far.
    pub fn new(variables: usize, limits: &Limits) -> Sat {
        let mut solver = CaDiCal::new();
        // The first would add variables of its own. The second costs more than it saves on the
        // many easy calls made here.
        solver.set("factor", 0);
        solver.set("lucky", 0);
        solver.connect_terminator(limits.clone());
        solver.resize(variables as i32);
        Sat { solver, variables, limits: limits.clone() }
    }

    /// Whether a DIMACS file is unsatisfiable. If so, `proof` shows it in textual LRAT. The outer
    /// error is about the files.
    pub fn refute(
        clauses: &Path,
        proof: &Path,
        limits: &Limits,
    ) -> Result<Result<bool, Stopped>, String> {
        let mut solver = CaDiCal::new();
        for (option, value) in [("factor", 0), ("lrat", 1), ("binary", 0), ("quiet", 1)] {
            solver.set(option, value);
        }
        if !solver.trace_proof2(&proof.to_string_lossy()) {
            return Err(format!("cannot write {}", proof.display()));
        }
        // Only its own reader keeps the numbers of the given clauses apart from those that it derives.
        solver.read_dimacs2(&clauses.to_string_lossy(), &mut 0, 1)?;
        solver.connect_terminator(limits.clone());
        let status = solver.solve();
        solver.close_proof_trace(false);
        Ok(limits.check().map(|()| status == Status::UNSATISFIABLE))
    }

    /// A new variable.
    pub fn fresh(&mut self) -> Literal {
        self.variables += 1;
        Literal::new(self.variables - 1, true)
    }

    /// Adds a clause.
    pub fn add(&mut self, clause: impl IntoIterator<Item = Literal>) {
        clause.into_iter().for_each(|literal| self.solver.add(number(literal)));
        self.solver.add(0);
    }

    /// Makes the search try the literal first.
    pub fn prefer(&mut self, literal: Literal) {
        self.solver.phase(number(literal));
    }

    /// Whether the clauses and the assumptions can all hold.
    pub fn solve(
        &mut self,
        assumptions: impl IntoIterator<Item = Literal>,
    ) -> Result<bool, Stopped> {
        self.solve_within(assumptions, -1)?.ok_or(Stopped::Cancelled)
    }

    /// The same, but `None` after this many conflicts. What was learnt is kept.
    pub fn solve_within(
        &mut self,
        assumptions: impl IntoIterator<Item = Literal>,
        conflicts: i32,
    ) -> Result<Option<bool>, Stopped> {
        assumptions.into_iter().for_each(|literal| self.solver.assume(number(literal)));
        self.solver.limit("conflicts", conflicts);
        match self.solver.solve() {
            Status::SATISFIABLE => Ok(Some(true)),
            Status::UNSATISFIABLE => Ok(Some(false)),
            Status::UNKNOWN => self.limits.check().map(|()| None),
        }
    }

    /// Whether the literal is true in the solution just found.
    pub fn holds(&mut self, literal: Literal) -> bool {
        self.solver.val(number(literal)) == number(literal)
    }

    /// Whether the assumption is among those that the last call found at fault.
    pub fn has_failed(&mut self, assumption: Literal) -> bool {
        self.solver.failed(number(assumption))
    }
}
