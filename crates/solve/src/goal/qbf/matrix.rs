//! A prenex CNF whose variables are numbered in the order of the prefix.

use std::ops::Range;

use petgraph::unionfind::UnionFind;
use pspace_rules::logic::{Clauses, Formula, Lists, Literal};
use pspace_rules::{Cell, Player};

use super::trail::Trail;

pub struct Matrix {
    /// None is a tautology, and each ends with an existential literal: False would set a later
    /// universal one against it.
    pub clauses: Clauses,
    /// For each literal, the clauses that have it.
    occurrences: Lists<u32>,
    pub is_universal: Vec<bool>,
}

impl Matrix {
    /// What is left of a formula. Without a prefix the players alternate, from `mover`.
    pub fn new(formula: &Formula, cells: &[Cell], mut mover: Player) -> Matrix {
        let (clauses, variables) = formula.encoded(cells);
        let mut is_universal = vec![false; variables];
        for variable in (0..cells.len()).filter(|&variable| cells[variable] == Cell::Free) {
            is_universal[variable] =
                formula.owners.as_ref().map_or(mover, |owners| owners[variable]) == Player::Right;
            mover = !mover;
        }
        Matrix::of(clauses.iter(), is_universal)
    }

    fn of<C: AsRef<[Literal]>>(
        clauses: impl Iterator<Item = C>,
        is_universal: Vec<bool>,
    ) -> Matrix {
        let mut reduced = Clauses::default();
        for clause in clauses {
            let last = clause.as_ref().iter().rposition(|literal| !is_universal[literal.index()]);
            reduced.push(clause.as_ref()[..last.map_or(0, |last| last + 1)].iter().copied());
        }
        let occurrences = reduced.inverted(2 * is_universal.len(), |literal| literal.code());
        Matrix { clauses: reduced, occurrences, is_universal }
    }

    pub fn variables(&self) -> usize {
        self.is_universal.len()
    }

    #[inline(always)]
    pub fn clauses_with(&self, literal: Literal) -> impl Iterator<Item = usize> + Clone {
        self.occurrences[literal.code()].iter().map(|&clause| clause as usize)
    }

    /// The runs of variables with one quantifier.
    pub fn blocks(&self) -> impl Iterator<Item = Range<usize>> {
        self.is_universal.chunk_by(|a, b| a == b).scan(0, |end, block| {
            *end += block.len();
            Some(*end - block.len()..*end)
        })
    }

    /// The parts with no variable in common that are left after units and pure literals, the
    /// smallest first. `None` if the formula is false already.
    pub fn simplified(&self) -> Option<Vec<Matrix>> {
        let trail = Trail::start(self)?;
        let open = (0..self.clauses.len()).filter(|&clause| trail.is_open(clause));
        let unset = |clause: usize| {
            self.clauses[clause].iter().copied().filter(|one| trail.value(one.index()).is_none())
        };
        let rest = Matrix::of(
            open.map(|clause| unset(clause).collect::<Vec<_>>()),
            self.is_universal.clone(),
        );
        let mut sets = UnionFind::new(self.variables());
        for pair in rest.clauses.iter().flat_map(|clause| clause.windows(2)) {
            sets.union(pair[0].index(), pair[1].index());
        }
        let part_of = sets.into_labeling();
        let mut order: Vec<_> = rest.clauses.iter().collect();
        order.sort_by_key(|clause| part_of[clause[0].index()]);
        let parts =
            order.chunk_by(|a, b| part_of[a[0].index()] == part_of[b[0].index()]).map(|clauses| {
                let mut used: Vec<_> = clauses
                    .iter()
                    .flat_map(|clause| clause.iter().map(|one| one.index()))
                    .collect();
                used.sort_unstable();
                used.dedup();
                let renumbered = |one: &Literal| {
                    Literal::new(
                        used.partition_point(|&other| other < one.index()),
                        one.is_positive(),
                    )
                };
                let clauses =
                    clauses.iter().map(|clause| clause.iter().map(renumbered).collect::<Vec<_>>());
                Matrix::of(
                    clauses,
                    used.iter().map(|&variable| self.is_universal[variable]).collect(),
                )
            });
        let mut parts: Vec<_> = parts.collect();
        parts.sort_by_key(Matrix::variables);
        Some(parts)
    }
}
