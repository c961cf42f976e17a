//! Local search for one assignment of some existential variables that satisfies the open clauses.

use pspace_rules::logic::Literal;

use super::matrix::Matrix;
use crate::key::scramble;

/// The odds of flipping a variable, by how many open clauses that breaks (Balint and Schoening).
const ODDS: [u64; 6] = [1280, 217, 79, 39, 23, 15];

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
        Walker { matrix, values, support, unsupported, places, wanting: Vec::new(), random: 0 }
    }

    /// The clauses that it leaves to the other variables.
    pub fn unsupported(&self) -> &[usize] {
        &self.unsupported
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
        let mut choices = smallvec::SmallVec::<[(u64, Literal); 8]>::new();
        let mut left = flips;
        while !wanting.is_empty() {
            let place = self.draw(wanting.len() as u64) as usize;
            if self.support[wanting[place]] > 0 {
                wanting.swap_remove(place);
                continue;
            } else if left == 0 {
                break;
            }
            left -= 1;
            choices.clear();
            let mut total = 0;
            for literal in self.movable(wanting.swap_remove(place), demands) {
                total += ODDS[self
                    .broken(literal)
                    .filter(|&clause| demands.is_open(clause))
                    .count()
                    .min(ODDS.len() - 1)];
                choices.push((total, literal));
            }
            let drawn = self.draw(total);
            let &(_, literal) = choices
                .iter()
                .find(|(bound, _)| drawn < *bound)
                .expect("an open clause can be satisfied");
            wanting.extend(self.broken(literal).filter(|&clause| demands.is_open(clause)));
            self.set(literal);
        }
        self.wanting = wanting;
        self.wanting.is_empty()
    }

    /// Supports more clauses, while keeping the open ones supported.
    pub fn polish(&mut self, demands: &impl Demands, steps: usize) {
        for _ in 0..steps {
            let place = self.draw(self.unsupported.len() as u64) as usize;
            let Some(&clause) = self.unsupported.get(place) else { return };
            let loss = |literal: Literal| {
                let gained = self
                    .matrix
                    .clauses_with(literal)
                    .filter(|&other| self.support[other] == 0)
                    .count();
                let lost = self
                    .broken(literal)
                    .try_fold(0, |lost, other| (!demands.is_open(other)).then_some(lost + 1))?;
                Some((lost - gained as i64, literal)).filter(|&(loss, _)| loss <= 0)
            };
            if let Some((_, literal)) = self.movable(clause, demands).filter_map(loss).min() {
                self.set(literal);
            }
        }
    }
}
