//! Greedy variable elimination: the tables that have a variable are multiplied, and it is summed
//! out. The variable whose table would be smallest goes first.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::network::Network;
use super::table::{Table, members};
use crate::Stopped;
use crate::meter::Meter;

/// A variable in more tables than this is not tried.
const MOST_USES: usize = 24;
/// The levels of cost, each about 1.4 times the last.
const LEVELS: usize = 32;
const UNQUEUED: u8 = u8::MAX;

/// The variables to try, by level. One whose tables have changed is at level 0, to be judged anew.
struct Agenda {
    queues: [VecDeque<u32>; LEVELS],
    level_of: Vec<u8>,
    /// The levels that may hold something.
    occupied: u32,
}

impl Agenda {
    fn put(&mut self, variable: u32, level: usize) {
        if std::mem::replace(&mut self.level_of[variable as usize], level as u8) != level as u8 {
            self.queues[level].push_back(variable);
            self.occupied |= 1 << level;
        }
    }

    fn take(&mut self) -> Option<(u32, usize)> {
        loop {
            let level = members(self.occupied.into()).next()?;
            match self.queues[level].pop_front() {
                None => self.occupied &= !(1 << level),
                Some(variable) if usize::from(self.level_of[variable as usize]) == level => {
                    self.level_of[variable as usize] = UNQUEUED;
                    return Some((variable, level));
                }
                Some(_) => {}
            }
        }
    }
}

impl Network {
    /// Eliminates while no table gets more than `most` rows. False if there is no solution.
    pub fn eliminate(&mut self, most: usize, meter: &mut Meter) -> Result<bool, Stopped> {
        let mut agenda = Agenda {
            queues: Default::default(),
            level_of: vec![UNQUEUED; self.domains.len()],
            occupied: 0,
        };
        let mut counts = vec![0; self.domains.len()];
        loop {
            while let Some(index) = self.next_untidy() {
                meter.step(self.all[index as usize].rows.len())?;
                if !self.tidy(index) {
                    return Ok(false);
                }
                self.all[index as usize]
                    .columns
                    .iter()
                    .for_each(|&variable| agenda.put(variable, 0));
            }
            let Some((variable, level)) = agenda.take() else { return Ok(true) };
            if !(1..=MOST_USES).contains(&self.uses[variable as usize].len()) {
                continue;
            }
            let (rows, largest) =
                if level == 0 { self.forecast(variable, &mut counts) } else { (0.0, 0) };
            if rows > 2.0 * most as f32 {
                continue;
            } else if rows > largest as f32 {
                agenda.put(
                    variable,
                    ((rows * rows) as u64).max(2).ilog2().min(LEVELS as u32 - 1) as usize,
                );
            } else {
                meter.step(self.try_out(variable, most))?;
            }
        }
    }

    /// How many rows the variable's table would have if values were independent, and the most that
    /// one of its tables has now. `counts` is scratch space, and all zero.
    fn forecast(&self, variable: u32, counts: &mut [u8]) -> (f32, usize) {
        let tables = self.uses[variable as usize].iter().map(|&index| &self.all[index as usize]);
        let size = |variable: usize| self.domains[variable].count_ones() as f32;
        let (mut rows, mut matches, mut dense, mut largest) = (1.0, 1.0, 1.0, 0);
        for table in tables.clone() {
            (rows, largest) = (
                rows * table.rows.len() as f32 / std::mem::replace(&mut matches, 1.0),
                largest.max(table.rows.len()),
            );
            for column in table.columns.iter().map(|&column| column as usize) {
                matches *= if counts[column] > 0 { size(column) } else { 1.0 };
                counts[column] += 1;
            }
        }
        for column in tables.flat_map(|table| &table.columns).map(|&column| column as usize) {
            let count = usize::from(std::mem::take(&mut counts[column]));
            dense *= if count > 0 && count < self.uses[column].len() { size(column) } else { 1.0 };
        }
        ((rows / matches).min(dense), largest)
    }

    /// Eliminates the variable, unless its table turns out too large. Returns the work done.
    fn try_out(&mut self, variable: u32, most: usize) -> usize {
        let group: SmallVec<[u32; 4]> = self.uses[variable as usize].clone();
        let [first, second, rest @ ..] = &group[..] else { return 0 };
        let table = |index: &u32| &self.all[*index as usize];
        let join = |product: &Table, index| product.joined(table(index), 8 * most);
        let Some(mut product) =
            rest.iter().fold(join(table(first), second), |product, index| join(&product?, index))
        else {
            return 8 * most;
        };
        let is_private = |&column: &usize| {
            let uses = &self.uses[product.columns[column] as usize];
            uses.len() <= group.len() && uses.iter().all(|other| group.contains(other))
        };
        let private =
            (0..product.columns.len()).filter(is_private).fold(0, |set, column| set | 1 << column);
        let (whole, work) = (self.trail.is_some().then(|| product.clone()), product.rows.len());
        product.remove_columns(private);
        product.add_up_equal_rows();
        if product.rows.len() > most {
            return work;
        }
        whole.iter().for_each(|whole| self.note(whole, private));
        for index in &group {
            for column in std::mem::take(&mut self.all[*index as usize]).columns {
                let uses = &mut self.uses[column as usize];
                uses.swap_remove(
                    uses.iter().rposition(|other| other == index).expect("it is in use there"),
                );
            }
        }
        // Without a column, a table with no rows would pass for one that is gone.
        product
            .columns
            .extend((product.columns.is_empty() && product.rows.is_empty()).then_some(variable));
        product.columns.iter().for_each(|&column| self.uses[column as usize].push(*first));
        self.all[*first as usize] = product;
        self.mark(*first);
        work
    }
}
