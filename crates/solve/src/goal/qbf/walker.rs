//! Local search for one assignment of some existential variables that satisfies the open clauses.

use pspace_rules::logic::Literal;

use super::matrix::Matrix;
use crate::key::scramble;

/// The odds of flipping a variable, by how many open clauses that breaks (Balint and Schoening).
const ODDS: [u64; 8] = [4096, 800, 200, 60, 20, 7, 3, 1];

const LONG_WALK: usize = 50;

/// What the walker may not change, and what it must satisfy.
pub trait Demands {
    fn is_fixed(&self, variable: usize) -> bool;
    fn is_open(&self, clause: usize) -> bool;
}

pub struct Walker<'a> {
    matrix: &'a Matrix,
    /// The value of each of its variables.
    values: Vec<Option<bool>>,
    /// For each clause, how many of its literals the walker makes true.
    support: Vec<u32>,
    /// The clauses with no support, and each one's place in that list.
    unsupported: Vec<usize>,
    places: Vec<usize>,
    wanting: Vec<usize>,
    random: u64,
    /// The assignment of the last long walk that left the fewest open clauses unsupported.
    best: Vec<Option<bool>>,
}

impl<'a> Walker<'a> {
    /// A walker over the existential variables from `first` on.
    pub fn new(matrix: &'a Matrix, first: usize) -> Walker<'a> {
        let value = |one: usize| (one >= first && !matrix.is_universal[one]).then_some(true);
        let values: Vec<_> = (0..matrix.variables()).map(value).collect();
        let count = |clause: &[Literal]| {
            clause.iter().filter(|one| values[one.index()] == Some(one.is_positive())).count()
                as u32
        };
        let support: Vec<_> = matrix.clauses.iter().map(count).collect();
        let unsupported: Vec<_> =
            (0..support.len()).filter(|&clause| support[clause] == 0).collect();
        let mut places = vec![0; support.len()];
        unsupported.iter().enumerate().for_each(|(place, &clause)| places[clause] = place);
        Walker {
            matrix,
            best: values.clone(),
            values,
            support,
            unsupported,
            places,
            wanting: Vec::new(),
            random: 0,
        }
    }

    /// Makes the literal true, if its variable is one of the walker's.
    #[inline]
    pub fn set(&mut self, literal: Literal) {
        if self.values[literal.index()] != Some(!literal.is_positive()) {
            return;
        }
        self.values[literal.index()] = Some(literal.is_positive());
        for clause in self.matrix.clauses_with(literal) {
            self.support[clause] += 1;
            if self.support[clause] == 1 {
                let place = self.places[clause];
                self.places[*self.unsupported.last().expect("it holds this clause")] = place;
                self.unsupported.swap_remove(place);
            }
        }
        for clause in self.matrix.clauses_with(!literal) {
            self.support[clause] -= 1;
            if self.support[clause] == 0 {
                self.places[clause] = self.unsupported.len();
                self.unsupported.push(clause);
            }
        }
    }

    fn draw(&mut self, below: u64) -> u64 {
        self.random += 1;
        ((u128::from(scramble(scramble(self.random))) * u128::from(below)) >> 64) as u64
    }

    /// The clauses that would lose their only support if the literal were made true.
    #[inline(always)]
    fn broken(&self, literal: Literal) -> impl Iterator<Item = usize> {
        self.matrix.clauses_with(!literal).filter(|&clause| self.support[clause] == 1)
    }

    #[inline(always)]
    fn movable(&self, clause: usize, demands: &impl Demands) -> impl Iterator<Item = Literal> {
        let literals = self.matrix.clauses[clause].iter().copied();
        literals.filter(|one| self.values[one.index()].is_some() && !demands.is_fixed(one.index()))
    }

    /// Flips variables until every open clause is supported, and says whether that was reached.
    pub fn satisfy(&mut self, demands: &impl Demands, flips: usize) -> bool {
        let mut wanting = std::mem::take(&mut self.wanting);
        wanting.clear();
        wanting.extend(self.unsupported.iter().filter(|&&clause| demands.is_open(clause)));
        let mut fewest = if flips < LONG_WALK { 0 } else { usize::MAX };
        for _ in 0..flips {
            if wanting.len() < fewest {
                fewest = wanting.len();
                self.best.clone_from(&self.values);
            }
            let place = self.draw(wanting.len() as u64) as usize;
            let Some(&clause) = wanting.get(place) else { break };
            let literal = self.pick(clause, demands, |clause| demands.is_open(clause).into());
            wanting.extend(self.broken(literal).filter(|&clause| demands.is_open(clause)));
            self.set(literal);
            wanting.retain(|&clause| self.support[clause] == 0);
        }
        self.wanting = wanting;
        self.wanting.is_empty()
    }

    /// The variable's value in the best assignment seen lately.
    pub fn advice(&self, variable: usize) -> Option<bool> {
        self.best[variable]
    }

    /// Walks on from an assignment that supports the open clauses. Returns the fewest unsupported
    /// clauses that it sees with none of them open.
    pub fn polish(&mut self, demands: &impl Demands, steps: usize) -> Vec<usize> {
        let mut best = self.unsupported.clone();
        for _ in 0..steps {
            let start = self.draw(self.unsupported.len() as u64) as usize;
            let (before, after) = self.unsupported.split_at(start);
            let mut turn = after.iter().chain(before).copied();
            let wanting = turn.clone().find(|&clause| demands.is_open(clause));
            if wanting.is_none() && self.unsupported.len() < best.len() {
                best.clone_from(&self.unsupported);
            }
            let Some(clause) = wanting
                .or_else(|| turn.find(|&clause| self.movable(clause, demands).next().is_some()))
            else {
                break;
            };
            let literal =
                self.pick(clause, demands, |clause| 1 + usize::from(demands.is_open(clause)));
            self.set(literal);
        }
        best
    }

    /// A literal of the clause, by odds that fall with the cost of the clauses that it breaks.
    #[inline(always)]
    fn pick(
        &mut self,
        clause: usize,
        demands: &impl Demands,
        cost: impl Fn(usize) -> usize,
    ) -> Literal {
        let (mut choices, mut total) = (smallvec::SmallVec::<[(u64, Literal); 8]>::new(), 0);
        for literal in self.movable(clause, demands) {
            total += ODDS[self.broken(literal).map(&cost).sum::<usize>().min(ODDS.len() - 1)];
            choices.push((total, literal));
        }
        let drawn = self.draw(total);
        choices.iter().find(|(bound, _)| drawn < *bound).expect("the clause can be satisfied").1
    }
}
