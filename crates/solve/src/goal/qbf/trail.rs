//! A partial assignment that follows units and pure literals, and can be undone.

use pspace_rules::logic::Literal;

use super::matrix::Matrix;

/// Why a literal was set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Choice,
    Pure,
    Unit(usize),
}

pub struct Step {
    pub literal: Literal,
    pub reason: Reason,
    /// How many clauses were closed before it.
    closed: usize,
}

pub struct Trail<'a> {
    matrix: &'a Matrix,
    values: Vec<Option<bool>>,
    pub steps: Vec<Step>,
    is_open: Vec<bool>,
    /// The satisfied clauses, in the order in which they became so.
    closed: Vec<usize>,
    /// For each literal, how many open clauses have it.
    counts: Vec<u32>,
    /// Clauses that may be units or false, and literals that may have left all open clauses.
    shortened: Vec<usize>,
    vanished: Vec<Literal>,
}

impl<'a> Trail<'a> {
    /// All that follows with no choice made; `None` if a clause is then false.
    pub fn start(matrix: &'a Matrix) -> Option<Trail<'a>> {
        let literals = (0..matrix.variables())
            .flat_map(|one| [true, false].map(|value| Literal::new(one, value)));
        let counts: Vec<_> =
            literals.clone().map(|literal| matrix.clauses_with(literal).count() as u32).collect();
        let mut trail = Trail {
            matrix,
            values: vec![None; matrix.variables()],
            steps: Vec::new(),
            is_open: vec![true; matrix.clauses.len()],
            closed: Vec::new(),
            shortened: (0..matrix.clauses.len()).collect(),
            vanished: literals.filter(|literal| counts[literal.code()] == 0).collect(),
            counts,
        };
        trail.propagate().is_none().then_some(trail)
    }

    #[inline(always)]
    pub fn value(&self, variable: usize) -> Option<bool> {
        self.values[variable]
    }

    #[inline(always)]
    pub fn is_open(&self, clause: usize) -> bool {
        self.is_open[clause]
    }

    /// The clauses that the last step was the first to satisfy.
    pub fn closed_last(&self) -> &[usize] {
        &self.closed[self.steps.last().map_or(0, |step| step.closed)..]
    }

    pub fn set(&mut self, literal: Literal, reason: Reason) {
        self.values[literal.index()] = Some(literal.is_positive());
        self.steps.push(Step { literal, reason, closed: self.closed.len() });
        for clause in self.matrix.clauses_with(literal) {
            if std::mem::take(&mut self.is_open[clause]) {
                self.closed.push(clause);
                for &other in &self.matrix.clauses[clause] {
                    self.counts[other.code()] -= 1;
                    if self.counts[other.code()] == 0 {
                        self.vanished.push(other);
                    }
                }
            }
        }
        self.shortened
            .extend(self.matrix.clauses_with(!literal).filter(|&clause| self.is_open[clause]));
    }

    pub fn undo(&mut self) {
        let step = self.steps.pop().expect("there is a step to undo");
        self.values[step.literal.index()] = None;
        for clause in self.closed.drain(step.closed..) {
            self.is_open[clause] = true;
            self.matrix.clauses[clause].iter().for_each(|other| self.counts[other.code()] += 1);
        }
    }

    /// Follows units and pure literals. Returns a clause that False can make false, if it meets one.
    pub fn propagate(&mut self) -> Option<usize> {
        loop {
            if let Some(clause) = self.shortened.pop() {
                if !self.is_open[clause] {
                    continue;
                }
                let mut unset = self.matrix.clauses[clause]
                    .iter()
                    .rev()
                    .filter(|one| self.values[one.index()].is_none());
                let Some(&last) = unset.find(|one| !self.matrix.is_universal[one.index()]) else {
                    self.shortened.clear();
                    self.vanished.clear();
                    return Some(clause);
                };
                if unset.next().is_none() {
                    self.set(last, Reason::Unit(clause));
                }
            } else if let Some(absent) = self.vanished.pop() {
                if self.values[absent.index()].is_none() {
                    self.set(
                        absent.kept_if(self.matrix.is_universal[absent.index()]),
                        Reason::Pure,
                    );
                }
            } else {
                return None;
            }
        }
    }
}
