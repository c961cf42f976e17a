//! A search in the order of the prefix, which jumps back over the choices that did not matter.
//!
//! Each result comes with a set of clauses. If the formula is true, they are those that True's
//! strategy leaves for the universal choices above to satisfy. If it is false, they are open
//! clauses that are false by themselves. A choice that the set does not rest on needs no second try.

use std::time::Instant;

use pspace_rules::logic::Literal;

use super::matrix::Matrix;
use super::trail::{Reason, Trail};
use super::walker::{Demands, Walker};
use crate::Stopped;
use crate::bits::{Bits, Sparse};
use crate::goal::memory::Meter;

/// How long the walker looks for an assignment that wins whatever False does.
const FIRST_FLIPS: usize = 200;

pub struct Search<'a> {
    matrix: &'a Matrix,
    trail: Option<Trail<'a>>,
    walker: Walker<'a>,
    /// For each choice on the trail that is on its second value: the clauses of its first.
    firsts: Vec<Option<Sparse>>,
    is_started: bool,
}

impl Demands for Trail<'_> {
    #[inline(always)]
    fn is_fixed(&self, variable: usize) -> bool {
        self.value(variable).is_some()
    }

    #[inline(always)]
    fn is_open(&self, clause: usize) -> bool {
        Trail::is_open(self, clause)
    }
}

fn knob(name: &str, usual: usize) -> usize {
    std::env::var(name).map_or(usual, |v| v.parse().unwrap())
}
static FLIPS: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| knob("FLIPS", 50));
static POLISH: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| knob("POLISH", 20));
static NEAR: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| knob("NEAR", 0));

impl<'a> Search<'a> {
    pub fn new(matrix: &'a Matrix) -> Search<'a> {
        let (trail, walker) = (Trail::start(matrix), Walker::new(matrix, 0));
        Search { matrix, trail, walker, firsts: Vec::new(), is_started: false }
    }

    /// Goes on with the search, and says whether the formula is true if it finds out in time.
    pub fn run(&mut self, meter: &mut Meter, until: Instant) -> Result<Option<bool>, Stopped> {
        let Some(mut trail) = self.trail.take() else { return Ok(Some(false)) };
        let mut effort = 0;
        while !meter.nodes.is_multiple_of(16) || effort == 0 || Instant::now() < until {
            effort = 256;
            meter.step(effort)?;
            if let Some((is_true, clauses)) = self.advance(&mut trail)
                && !self.retreat(&mut trail, is_true, clauses)
            {
                return Ok(Some(is_true));
            }
        }
        self.trail = Some(trail);
        Ok(None)
    }

    /// Follows the last choice, and then either has a result or makes the next choice.
    fn advance(&mut self, trail: &mut Trail) -> Option<(bool, Sparse)> {
        let last_choice = trail.steps.len().checked_sub(1).filter(|_| self.is_started);
        if let Some(clause) = trail.propagate() {
            return Some((false, Sparse::of([clause])));
        }
        trail.steps[last_choice.unwrap_or(0)..]
            .iter()
            .for_each(|step| self.walker.set(step.literal));
        let from = last_choice.map_or(0, |step| trail.steps[step].literal.index());
        let next =
            (from..self.matrix.variables()).find(|&variable| trail.value(variable).is_none());
        let flips = match next {
            _ if !std::mem::replace(&mut self.is_started, true) => {
                FIRST_FLIPS * self.matrix.variables().min(1000)
            }
            Some(variable) if self.matrix.is_universal[variable] => *FLIPS,
            _ => *NEAR,
        };
        if self.walker.satisfy(trail, flips) {
            self.walker.polish(trail, *POLISH);
            return Some((true, Sparse::of(self.walker.unsupported().iter().copied())));
        }
        let literal = Literal::new(next.expect("with every variable set, no clause is open"), true);
        let is_better_for_true = self.worth(trail, literal) > self.worth(trail, !literal);
        trail.set(
            literal.kept_if(is_better_for_true != self.matrix.is_universal[literal.index()]),
            Reason::Choice,
        );
        self.firsts.push(None);
        None
    }

    /// How much it is worth to True that the literal holds.
    fn worth(&self, trail: &Trail, literal: Literal) -> f32 {
        let danger = |clause: usize| -> f32 {
            let unset =
                self.matrix.clauses[clause].iter().filter(|one| trail.value(one.index()).is_none());
            unset
                .map(|one| if self.matrix.is_universal[one.index()] { 0.7 } else { 0.35 })
                .product()
        };
        self.matrix.clauses_with(literal).filter(|&clause| trail.is_open(clause)).map(danger).sum()
    }

    /// Carries a result up to the first choice that needs its second try, and makes that. Returns
    /// false if there is none.
    fn retreat(&mut self, trail: &mut Trail, is_true: bool, mut clauses: Sparse) -> bool {
        while let Some(step) = trail.steps.last() {
            let (literal, reason) = (step.literal, step.reason);
            let is_losers = self.matrix.is_universal[literal.index()] == is_true;
            let matters = is_losers
                && reason != Reason::Pure
                && match is_true {
                    true => trail.closed_last().iter().any(|&clause| clauses.contains(clause)),
                    false => {
                        self.matrix.clauses_with(!literal).any(|clause| clauses.contains(clause))
                    }
                };
            trail.undo();
            let first = if reason == Reason::Choice { self.firsts.pop().flatten() } else { None };
            if matters && is_true {
                self.matrix.clauses_with(literal).for_each(|clause| clauses.remove(clause));
            }
            match (reason, first) {
                _ if !matters => {}
                (Reason::Unit(clause), _) => clauses.insert(clause),
                (_, Some(first)) => clauses.add_all(&first),
                (_, None) => {
                    self.firsts.push(Some(clauses));
                    trail.set(!literal, Reason::Choice);
                    return true;
                }
            }
        }
        false
    }
}
