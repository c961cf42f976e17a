//! CaDiCaL, in the terms of this crate.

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
