//! Lists a network's solutions: those of its tables by a SAT solver, and the rest along its trail.

use pspace_rules::logic::Literal;

use super::network::{Network, Step};
use super::table::{Table, members, value};
use crate::sat::Sat;
use crate::{Limits, Stopped};

pub struct Lister<'a> {
    network: &'a Network,
    sat: Sat,
    /// For each variable in use, the literal for each of its values.
    literals: Vec<[Option<Literal>; 4]>,
}

impl<'a> Lister<'a> {
    pub fn new(network: &'a Network, limits: &Limits) -> Lister<'a> {
        let mut lister = Lister {
            network,
            sat: Sat::new(0, limits),
            literals: vec![[None; 4]; network.domains.len()],
        };
        for variable in
            (0..network.domains.len()).filter(|&variable| !network.uses[variable].is_empty())
        {
            let (sat, values) =
                (&mut lister.sat, Vec::from_iter(members(network.domains[variable].into())));
            let mut literals = vec![sat.fresh()];
            if values.len() == 2 {
                literals.push(!literals[0]);
            } else {
                (1..values.len()).for_each(|_| literals.push(sat.fresh()));
                sat.add(literals.iter().copied());
                (0..values.len())
                    .for_each(|a| (0..a).for_each(|b| sat.add([!literals[a], !literals[b]])));
            }
            values
                .into_iter()
                .zip(literals)
                .for_each(|(value, literal)| lister.literals[variable][value] = Some(literal));
        }
        network.tables().for_each(|table| lister.add(table));
        lister
    }

    /// Bars each prefix of a row that no row of the table has.
    fn add(&mut self, table: &Table) {
        let mut pending =
            vec![(Vec::from_iter(table.rows.iter().map(|row| row.values)), Vec::new())];
        while let Some((rows, clause)) = pending.pop() {
            let column = clause.len();
            if rows.is_empty() {
                self.sat.add(clause);
            } else if let Some(&variable) = table.columns.get(column) {
                for (chosen, literal) in self.literals[variable as usize].into_iter().enumerate() {
                    let rows = || {
                        rows.iter().copied().filter(|&row| value(row, column) == chosen).collect()
                    };
                    pending.extend(
                        literal.map(|literal| (rows(), [&clause[..], &[!literal]].concat())),
                    );
                }
            }
        }
    }

    /// Values for the variables, which differ from all before on those in use.
    pub fn next(&mut self) -> Result<Option<Vec<u8>>, Stopped> {
        if !self.sat.solve([])? {
            return Ok(None);
        }
        let mut clause = Vec::new();
        let values = self.literals.iter().zip(&self.network.domains).map(|(literals, domain)| {
            let chosen = literals
                .iter()
                .position(|literal| literal.is_some_and(|literal| self.sat.holds(literal)));
            clause.extend(chosen.and_then(|chosen| Some(!literals[chosen]?)));
            chosen.map_or(domain.trailing_zeros() as u8, |chosen| chosen as u8)
        });
        let values = values.collect();
        self.sat.add(clause);
        Ok(Some(values))
    }
}

impl Step {
    /// Takes the first row from `start` on that agrees with the values, and returns its index.
    fn take(&self, start: usize, values: &mut [u8]) -> Option<usize> {
        let given = (0..self.columns.len()).filter(|column| self.gone >> column & 1 == 0);
        let agrees = |&row: &usize| {
            given.clone().all(|column| {
                value(self.rows[row], column) == usize::from(values[self.columns[column] as usize])
            })
        };
        let row = (start..self.rows.len()).find(agrees)?;
        members(self.gone).for_each(|column| {
            values[self.columns[column] as usize] = value(self.rows[row], column) as u8
        });
        Some(row)
    }
}

/// Every way to give values to the variables that are gone. No choice is a dead end.
pub fn extensions(network: &Network, mut values: Vec<u8>) -> impl Iterator<Item = Vec<u8>> {
    let trail = network.trail.as_deref().expect("the trail was kept");
    let (mut rows, mut is_first) = (vec![0; trail.len()], true);
    std::iter::from_fn(move || {
        let mut advance = |step: &usize| {
            trail[*step].take(rows[*step] + 1, &mut values).map(|row| rows[*step] = row).is_some()
        };
        let changed = if std::mem::take(&mut is_first) {
            trail.len()
        } else {
            (0..trail.len()).find(&mut advance)?
        };
        for step in (0..changed).rev() {
            rows[step] =
                trail[step].take(0, &mut values).expect("a sum that is not zero has a term");
        }
        Some(values.clone())
    })
}
