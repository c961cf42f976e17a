//! A product of tables, and the simplifications that never make it larger.

use smallvec::SmallVec;

use super::table::{MOST_COLUMNS, Row, Table, members, value};
use super::weight::Weight;

/// How to give values to some variables that are gone, once the others have theirs.
#[derive(Clone)]
pub struct Step {
    pub columns: Box<[u32]>,
    pub rows: Box<[u64]>,
    /// The columns of the variables that are gone.
    pub gone: u64,
}

/// The count is the product of the factors, times the sum over all values of the variables in use
/// of the product of the tables.
#[derive(Clone, Default)]
pub struct Network {
    /// A table with neither rows nor columns is gone.
    pub all: Vec<Table>,
    /// For each variable, the set of its values.
    pub domains: Vec<u8>,
    /// For each variable, the tables that have it.
    pub uses: Vec<SmallVec<[u32; 4]>>,
    pub factors: Vec<Weight>,
    /// The way back to whole solutions, if those are wanted.
    pub trail: Option<Vec<Step>>,
    /// The tables that have changed, or whose variables have.
    untidy: Vec<u32>,
    is_untidy: Vec<bool>,
}

impl Network {
    /// Every variable must be in some table. Every table must have a row or a column.
    pub fn new(domains: Vec<u8>, tables: Vec<Table>) -> Network {
        let mut uses = vec![SmallVec::new(); domains.len()];
        for (index, table) in (0..).zip(&tables) {
            table.columns.iter().for_each(|&variable| uses[variable as usize].push(index));
        }
        let (untidy, is_untidy) =
            ((0..tables.len() as u32).rev().collect(), vec![true; tables.len()]);
        Network { all: tables, domains, uses, untidy, is_untidy, ..Network::default() }
    }

    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.all.iter().filter(|table| !table.rows.is_empty())
    }

    /// The parts that share no variable, each with its variables numbered from 0.
    pub fn components(mut self) -> Vec<Network> {
        let (mut found, mut numbers) = (Vec::new(), vec![None; self.domains.len()]);
        for first in 0..self.all.len() as u32 {
            let (mut pending, mut domains, mut tables) = (Vec::new(), Vec::new(), Vec::new());
            pending.extend(Some(first).filter(|_| !self.all[first as usize].rows.is_empty()));
            while let Some(index) = pending.pop() {
                let mut table = std::mem::take(&mut self.all[index as usize]);
                for variable in &mut table.columns {
                    let old = *variable as usize;
                    *variable = *numbers[old].get_or_insert_with(|| {
                        pending.extend(&self.uses[old]);
                        domains.push(self.domains[old]);
                        domains.len() as u32 - 1
                    });
                }
                tables.extend(Some(table).filter(|table| !table.rows.is_empty()));
            }
            found.extend((!tables.is_empty()).then(|| Network::new(domains, tables)));
        }
        found.sort_by_key(|component| component.all.len());
        found
    }

    /// The product of the tables at values that they all allow.
    pub fn weight_of(&self, values: &[u8]) -> Weight {
        self.tables().fold(Weight::ONE, |product, table| {
            let fits = |row: &&Row| {
                (0..table.columns.len()).all(|column| {
                    value(row.values, column) == usize::from(values[table.columns[column] as usize])
                })
            };
            product.times(&table.rows.iter().find(fits).expect("the values are allowed").weight)
        })
    }

    pub fn mark(&mut self, table: u32) {
        if !std::mem::replace(&mut self.is_untidy[table as usize], true) {
            self.untidy.push(table);
        }
    }

    pub fn next_untidy(&mut self) -> Option<u32> {
        self.untidy.pop().inspect(|&table| self.is_untidy[table as usize] = false)
    }

    /// Notes that the table no longer has the variable.
    pub fn release(&mut self, variable: u32, table: u32) {
        let uses = &mut self.uses[variable as usize];
        uses.swap_remove(uses.iter().rposition(|&other| other == table).expect("it had"));
        if let [last] = uses[..] {
            self.mark(last);
        }
    }

    pub fn note(&mut self, table: &Table, gone: u64) {
        if let Some(trail) = &mut self.trail {
            trail.push(Step {
                columns: table.columns[..].into(),
                rows: table.rows.iter().map(|row| row.values).collect(),
                gone,
            });
        }
    }

    /// Simplifies one table and what it says about its variables. False if it has no rows left.
    pub fn tidy(&mut self, index: u32) -> bool {
        let mut table = std::mem::take(&mut self.all[index as usize]);
        if table.columns.is_empty() && table.rows.is_empty() {
            return true;
        } else if !self.make_consistent(&mut table, index) {
            return false;
        }
        let (mut constant, mut private) = (0, 0);
        for (column, &variable) in table.columns.iter().enumerate() {
            if self.domains[variable as usize].is_power_of_two() {
                constant |= 1 << column;
            } else if self.uses[variable as usize].len() == 1 {
                private |= 1 << column;
            }
        }
        if private != 0 {
            self.note(&table, private);
        }
        self.drop_columns(&mut table, index, constant | private);
        if private != 0 {
            table.add_up_equal_rows();
        }
        while self.drop_a_needless_column(&mut table, index) {}
        if table.columns.is_empty() {
            self.factors.extend(
                table
                    .rows
                    .into_iter()
                    .map(|row| row.weight)
                    .filter(|weight| *weight != Weight::ONE),
            );
        } else {
            self.all[index as usize] = table;
        }
        true
    }

    /// Drops the rows that have a value outside a domain, and then the values that no row has.
    fn make_consistent(&mut self, table: &mut Table, index: u32) -> bool {
        let Table { columns, rows } = table;
        let mut barred = [0; 4];
        for (column, &variable) in columns.iter().enumerate() {
            let outside = u64::from(!self.domains[variable as usize]);
            (0..4).for_each(|value| barred[value] |= (outside >> value & 1) << (2 * column));
        }
        rows.retain(|&Row { values: low, .. }| {
            let high = low >> 1;
            barred[0] & !low & !high
                | barred[1] & low & !high
                | barred[2] & !low & high
                | barred[3] & low & high
                == 0
        });
        let seen = table.values_seen();
        for (column, &variable) in table.columns.iter().enumerate() {
            let domain = (0..4)
                .fold(0, |domain, value| domain | (seen[value] >> (2 * column) & 1) << value)
                as u8;
            if std::mem::replace(&mut self.domains[variable as usize], domain) != domain {
                for place in 0..self.uses[variable as usize].len() {
                    let other = self.uses[variable as usize][place];
                    if other != index {
                        self.mark(other);
                    }
                }
            }
        }
        !table.rows.is_empty()
    }

    fn drop_columns(&mut self, table: &mut Table, index: u32, columns: u64) {
        members(columns).for_each(|column| self.release(table.columns[column], index));
        table.remove_columns(columns);
    }

    /// Merges columns that determine each other, which makes wires and crossings vanish; or drops
    /// one on which the table does not depend.
    fn drop_a_needless_column(&mut self, table: &mut Table, index: u32) -> bool {
        let (mut parts, mut signs) = ([[0; 4]; MOST_COLUMNS], [0; MOST_COLUMNS]);
        for column in 0..table.columns.len() {
            parts[column] = table.rows_by_value(column);
            signs[column] = parts[column].iter().fold(0u64, |sum, &rows| {
                sum.wrapping_add(rows.wrapping_mul(rows | 1).wrapping_mul(rows))
            });
            for earlier in (0..column).filter(|&earlier| signs[earlier] == signs[column]) {
                let uses = |column: usize| self.uses[table.columns[column] as usize].len();
                let (kept, gone) = if uses(earlier) >= uses(column) {
                    (earlier, column)
                } else {
                    (column, earlier)
                };
                if let Some(meanings) = bijection(table, kept, gone) {
                    let (kept, variable) = (table.columns[kept], table.columns[gone]);
                    self.drop_columns(table, index, 1 << gone);
                    self.substitute(variable, kept, meanings);
                    return true;
                }
            }
        }
        for (column, parts) in
            parts.iter().enumerate().take(table.columns.len()).filter(|_| table.rows.len() <= 64)
        {
            let mut values = (0..4).filter(|&value| parts[value] != 0);
            let first = values.next().expect("there is a row");
            let has_twins = |other: usize| {
                parts[other].count_ones() == parts[first].count_ones()
                    && members(parts[first]).all(|row| {
                        let Row { values, weight } = &table.rows[row];
                        let twin = values ^ ((first ^ other) as u64) << (2 * column);
                        members(parts[other]).any(|row| {
                            table.rows[row].values == twin && table.rows[row].weight == *weight
                        })
                    })
            };
            // The table that has a variable last must sum over it.
            if self.uses[table.columns[column] as usize].len() > 1 && values.all(has_twins) {
                table.rows.retain(|row| value(row.values, column) == first);
                self.drop_columns(table, index, 1 << column);
                return true;
            }
        }
        false
    }

    /// Replaces a variable in all its tables. `meanings` has the value of `kept` for each of its own.
    fn substitute(&mut self, variable: u32, kept: u32, meanings: [Option<u64>; 4]) {
        if self.trail.is_some() {
            let rows = (0..).zip(meanings).filter_map(|(own, meaning)| Some(own | meaning? << 2));
            self.note(&Table::of([variable, kept][..].into(), rows), 1);
        }
        for index in std::mem::take(&mut self.uses[variable as usize]) {
            let table = &mut self.all[index as usize];
            let (column, twin) =
                (table.column_of(variable).expect("it is in use there"), table.column_of(kept));
            table.rows.retain_mut(|Row { values, .. }| {
                let Some(meaning) = meanings[value(*values, column)] else { return false };
                *values = *values & !(3 << (2 * column)) | meaning << (2 * column);
                twin.is_none_or(|twin| value(*values, twin) as u64 == meaning)
            });
            if twin.is_some() {
                table.remove_columns(1 << column);
            } else {
                table.columns[column] = kept;
                self.uses[kept as usize].push(index);
            }
            self.mark(index);
        }
        if let [only] = self.uses[kept as usize][..] {
            self.mark(only);
        }
    }
}

/// For each value in column `gone`, the one that it goes with in column `kept`, if they pair off.
fn bijection(table: &Table, kept: usize, gone: usize) -> Option<[Option<u64>; 4]> {
    let (mut forward, mut back) = ([None; 4], [None; 4]);
    let pairs_off = table.rows.iter().all(|row| {
        let (from, to) = (value(row.values, gone), value(row.values, kept));
        *forward[from].get_or_insert(to as u64) == to as u64
            && *back[to].get_or_insert(from) == from
    });
    pairs_off.then_some(forward)
}
