//! A search in the order of the prefix, which jumps back over the choices that did not matter.
//!
//! Each result comes with a set. If the formula is true, it holds the clauses that True's strategy
//! leaves for the universal choices above to satisfy. If it is false, it holds the literals of a
//! false clause, got by resolution. A choice that the set does not rest on needs no second try.

use std::time::Instant;

use pspace_rules::logic::Literal;

use super::matrix::Matrix;
use super::trail::{Reason, Trail};
use super::walker::{Demands, Walker};
use crate::Stopped;
use crate::bits::{Bits, Sparse};
use crate::meter::Meter;

/// How long the walker looks for an assignment that wins whatever False does: at the start,
/// this many flips for each variable.
const FIRST_FLIPS: usize = 200;
/// Later it gets this many flips for each node that a success at that variable tends to save.
const FLIPS_PER_NODE: f32 = 2.0;
const POLISH_STEPS: usize = 20;

pub struct Search<'a> {
    matrix: &'a Matrix,
    trail: Option<Trail<'a>>,
    walker: Walker<'a>,
    /// For each choice on the trail that is on its second value: the set of its first.
    firsts: Vec<Option<Sparse>>,

    records: Vec<Record>,
    nodes: u64,
}

/// How the choices at one variable have fared lately.
#[derive(Clone)]
struct Record {
    /// From -1 to 1: how much better true has been for True than false.
    lean: f32,
    /// The nodes that it has taken to prove True's win from here.
    payoff: f32,
    /// The count of nodes when its present choice was made.
    entered: u64,
}

fn literal_of(code: usize) -> Literal {
    Literal::new(code / 2, code.is_multiple_of(2))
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

impl<'a> Search<'a> {
    pub fn new(matrix: &'a Matrix) -> Search<'a> {
        let (trail, walker) = (Trail::start(matrix), Walker::new(matrix, 0));
        let records = vec![Record { lean: 0.0, payoff: 500.0, entered: 0 }; matrix.variables()];
        Search { matrix, trail, walker, firsts: Vec::new(), records, nodes: 0 }
    }

    /// Goes on with the search, and says whether the formula is true if it finds out in time.
    pub fn run(&mut self, meter: &mut Meter, until: Instant) -> Result<Option<bool>, Stopped> {
        let Some(mut trail) = self.trail.take() else { return Ok(Some(false)) };
        let start = self.nodes;
        while self.nodes == start || !self.nodes.is_multiple_of(16) || Instant::now() < until {
            meter.step(256)?;
            if let Some((is_true, found)) = self.advance(&mut trail)
                && !self.retreat(&mut trail, is_true, found)
            {
                return Ok(Some(is_true));
            }
        }
        self.trail = Some(trail);
        Ok(None)
    }

    /// Follows the last choice, and then either has a result or makes the next choice.
    fn advance(&mut self, trail: &mut Trail) -> Option<(bool, Sparse)> {
        self.nodes += 1;
        let last_choice = trail.steps.len().checked_sub(1).filter(|_| self.nodes > 1);
        if let Some(clause) = trail.propagate() {
            return Some((
                false,
                Sparse::of(trail.clause(clause).iter().map(|literal| literal.code())),
            ));
        }
        trail.steps[last_choice.unwrap_or(0)..]
            .iter()
            .for_each(|step| self.walker.set(step.literal));
        let from = last_choice.map_or(0, |step| trail.steps[step].literal.index());
        let next =
            (from..self.matrix.variables()).find(|&variable| trail.value(variable).is_none());
        let flips = match next {
            _ if self.nodes == 1 => FIRST_FLIPS * self.matrix.variables().min(1000),
            Some(variable) if self.matrix.is_universal[variable] => {
                (self.records[variable].payoff * FLIPS_PER_NODE).min(1e6) as usize
            }
            _ => 0,
        };
        if self.walker.satisfy(trail, flips) {
            return Some((true, Sparse::of(self.walker.polish(trail, POLISH_STEPS))));
        }
        let literal = Literal::new(next.expect("with every variable set, no clause is open"), true);
        let is_better_for_true = self.preference(trail, literal) > 0.0;
        trail.set(
            literal.kept_if(is_better_for_true != self.matrix.is_universal[literal.index()]),
            Reason::Choice,
        );
        self.firsts.push(None);
        self.records[literal.index()].entered = self.nodes;
        None
    }

    /// How much True would rather have the literal than its negation.
    fn preference(&self, trail: &Trail, literal: Literal) -> f32 {
        let [with, without] = [literal, !literal].map(|one| self.worth(trail, one));
        let advice =
            self.walker.advice(literal.index()).map_or(0.0, |value| if value { 2.0 } else { -2.0 });
        (with - without) / (with + without + 1e-9)
            + 0.3 * self.records[literal.index()].lean
            + advice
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

    /// Whether the last step is the only one since the latest choice that the clause rests on.
    fn is_alone(&self, trail: &Trail, clause: &Sparse) -> bool {
        let choice =
            trail.steps.iter().rposition(|step| step.reason == Reason::Choice).unwrap_or(0);
        let existential =
            clause.iter().map(|code| code / 2).filter(|&one| !self.matrix.is_universal[one]);
        existential.filter(|&one| trail.place(one) >= Some(choice)).count() == 1
    }

    /// Carries a result up to the first choice that needs its second try, and makes that. Returns
    /// false if there is none.
    fn retreat(&mut self, trail: &mut Trail, is_true: bool, mut found: Sparse) -> bool {
        let mut is_learnt = false;
        while let Some(step) = trail.steps.last() {
            let (literal, reason) = (step.literal, step.reason);
            // Universal reduction.
            while !is_true
                && let Some(last) = found.last().filter(|code| self.matrix.is_universal[code / 2])
            {
                found.remove(last);
            }
            let is_losers = self.matrix.is_universal[literal.index()] == is_true;
            let matters = is_losers
                && reason != Reason::Pure
                && match is_true {
                    true => trail.closed_last().iter().any(|&clause| found.contains(clause)),
                    false => found.contains((!literal).code()),
                };
            if matters && !is_true {
                // The first unique implication point: the only literal left of the latest choice's.
                if !is_learnt && self.is_alone(trail, &found) {
                    trail.learn(found.iter().map(literal_of).collect());
                    is_learnt = true;
                }
                found.remove((!literal).code());
                if let Reason::Unit(clause) = reason {
                    trail
                        .clause(clause)
                        .iter()
                        .filter(|&&other| other != literal)
                        .for_each(|other| found.insert(other.code()));
                }
            }
            trail.undo();
            let first = if reason == Reason::Choice { self.firsts.pop().flatten() } else { None };
            if reason == Reason::Choice && (!matters || first.is_some()) {
                let record = &mut self.records[literal.index()];
                let saved = if is_true { (self.nodes - record.entered) as f32 } else { 0.0 };
                record.payoff += (saved - record.payoff) / 4.0;
                if !is_losers {
                    record.lean += (if literal.is_positive() == is_true { 1.0 } else { -1.0 }
                        - record.lean)
                        / 5.0;
                }
            }
            if matters && is_true {
                self.matrix.clauses_with(literal).for_each(|clause| found.remove(clause));
            }
            match (reason, first) {
                _ if !matters => {}
                (Reason::Unit(_), _) => {}
                (_, Some(first)) => {
                    found.add_all(&first);
                    is_learnt = false;
                }
                (_, None) => {
                    self.firsts.push(Some(found));
                    trail.set(!literal, Reason::Choice);
                    return true;
                }
            }
        }
        false
    }
}
