//! A partial assignment that follows units and pure literals, and can be undone.

use pspace_rules::logic::Literal;

use super::learnt::Learnt;
use super::matrix::Matrix;

/// Why a literal was set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Choice,
    Pure,
    /// The clause with this index, counting the learnt ones after the formula's.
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
    learnt: Learnt,
    /// How many steps the learnt clauses have seen.
    watched: usize,
    /// For each variable that is set, its place among the steps.
    places: Vec<usize>,
    /// For each literal, whether a learnt clause with it can do nothing. Pure literals are found without
    /// the learnt clauses, so one that True set against such a clause must not count as false.
    settles: Vec<bool>,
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
            learnt: Learnt::new(matrix.variables()),
            watched: 0,
            places: vec![0; matrix.variables()],
            settles: vec![false; 2 * matrix.variables()],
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
        self.places[literal.index()] = self.steps.len();
        self.settles[literal.code()] = true;
        self.settles[(!literal).code()] =
            reason == Reason::Pure && !self.matrix.is_universal[literal.index()];
        self.lock(reason, true);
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
        self.watched = self.watched.min(self.steps.len());
        (self.settles[step.literal.code()], self.settles[(!step.literal).code()]) = (false, false);
        self.lock(step.reason, false);
        for clause in self.closed.drain(step.closed..) {
            self.is_open[clause] = true;
            self.matrix.clauses[clause].iter().for_each(|other| self.counts[other.code()] += 1);
        }
    }

    /// A clause of the formula, or a learnt one.
    pub fn clause(&self, index: usize) -> &[Literal] {
        index
            .checked_sub(self.matrix.clauses.len())
            .map_or_else(|| &self.matrix.clauses[index], |slot| &self.learnt.clauses[slot])
    }

    /// The place among the steps of a variable that is set.
    pub fn place(&self, variable: usize) -> Option<usize> {
        self.values[variable].map(|_| self.places[variable])
    }

    /// Learns a clause. Its latest existential literals will be the first to become unset.
    pub fn learn(&mut self, mut clause: Vec<Literal>) {
        clause.sort_unstable_by_key(|one| {
            (self.matrix.is_universal[one.index()], !self.places[one.index()])
        });
        self.learnt.add(clause);
    }

    fn lock(&mut self, reason: Reason, is_locked: bool) {
        if let Reason::Unit(index) = reason
            && let Some(slot) = index.checked_sub(self.matrix.clauses.len())
        {
            self.learnt.is_locked[slot] = is_locked;
        }
    }

    /// Looks at the learnt clauses that watch a literal just made false. Returns a false one.
    fn visit_watchers(&mut self, falsified: Literal) -> Option<usize> {
        let (mut watchers, mut conflict) =
            (std::mem::take(&mut self.learnt.watchers[falsified.code()]), None);
        watchers.retain_mut(|&mut (slot, ref mut settler)| {
            if conflict.is_some() || self.settles[settler.code()] {
                return true;
            }
            let (index, clause) =
                (self.matrix.clauses.len() + slot as usize, &self.learnt.clauses[slot as usize]);
            if let Some(&literal) = clause.iter().find(|literal| self.settles[literal.code()]) {
                *settler = literal;
                return true;
            }
            let unset =
                || (0..clause.len()).filter(|&place| self.values[clause[place].index()].is_none());
            let existential =
                unset().filter(|&place| !self.matrix.is_universal[clause[place].index()]);
            let Some(last) = existential.max_by_key(|&place| clause[place].index()) else {
                conflict = Some(index);
                return true;
            };
            let mut blockers =
                unset().filter(|&place| clause[place].index() < clause[last].index());
            let Some(blocker) = blockers.next_back() else {
                self.set(clause[last], Reason::Unit(index));
                return true;
            };
            let (own, next) =
                (usize::from(clause[0] != falsified), if last < 2 { blocker } else { last });
            self.learnt.watchers[clause[next].code()].push((slot, *settler));
            self.learnt.clauses[slot as usize].swap(own, next);
            false
        });
        self.learnt.watchers[falsified.code()] = watchers;
        conflict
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
            } else if let Some(step) = self.steps.get(self.watched) {
                self.watched += 1;
                if let Some(clause) = self.visit_watchers(!step.literal) {
                    self.shortened.clear();
                    self.vanished.clear();
                    return Some(clause);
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
