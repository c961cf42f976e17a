//! A sparse table: the combinations of values that some variables may have, each with a weight.

use smallvec::SmallVec;

use super::weight::Weight;

/// A variable has up to four values, so a row's values fit in one word.
pub const MOST_COLUMNS: usize = 32;

#[derive(Clone)]
pub struct Row {
    /// Two bits for each column.
    pub values: u64,
    pub weight: Weight,
}

/// No two rows have the same values, and no weight is zero.
#[derive(Clone, Default)]
pub struct Table {
    /// Distinct variables.
    pub columns: SmallVec<[u32; 8]>,
    pub rows: Vec<Row>,
}

#[inline(always)]
pub fn value(values: u64, column: usize) -> usize {
    (values >> (2 * column) & 3) as usize
}

/// The members of a small set.
#[inline(always)]
pub fn members(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

impl Table {
    /// The table whose weights say how often each row is given.
    pub fn of(columns: SmallVec<[u32; 8]>, rows: impl IntoIterator<Item = u64>) -> Table {
        let mut table = Table {
            columns,
            rows: rows.into_iter().map(|values| Row { values, weight: Weight::ONE }).collect(),
        };
        table.add_up_equal_rows();
        table
    }

    #[inline]
    pub fn column_of(&self, variable: u32) -> Option<usize> {
        self.columns.iter().position(|&own| own == variable)
    }

    /// For each value, the set of rows that have it in the column, among the first 64.
    #[inline]
    pub fn rows_by_value(&self, column: usize) -> [u64; 4] {
        let (mut low, mut high, rows) = (0, 0, &self.rows[..self.rows.len().min(64)]);
        for (index, row) in rows.iter().enumerate() {
            let values = row.values >> (2 * column);
            low |= (values & 1) << index;
            high |= (values >> 1 & 1) << index;
        }
        let all = u64::MAX.unbounded_shr(64 - rows.len() as u32);
        [all & !low & !high, low & !high, !low & high, low & high]
    }

    /// For each value, a mask with the low bit of each column in which some row has it.
    #[inline]
    pub fn values_seen(&self) -> [u64; 4] {
        let mut seen = [0; 4];
        for &Row { values: low, .. } in &self.rows {
            let high = low >> 1;
            seen = [
                seen[0] | !low & !high,
                seen[1] | low & !high,
                seen[2] | !low & high,
                seen[3] | low & high,
            ];
        }
        seen
    }

    /// Takes out a set of columns. Rows may then be equal.
    pub fn remove_columns(&mut self, columns: u64) {
        for (gone, column) in members(columns).enumerate() {
            let below = (1 << (2 * (column - gone))) - 1;
            self.columns.remove(column - gone);
            self.rows
                .iter_mut()
                .for_each(|row| row.values = row.values & below | row.values >> 2 & !below);
        }
    }

    pub fn add_up_equal_rows(&mut self) {
        self.rows.sort_unstable_by_key(|row| row.values);
        self.rows.dedup_by(|row, kept| {
            (row.values == kept.values).then(|| kept.weight.add(&row.weight)).is_some()
        });
    }

    /// The product of two tables, with this one's columns first; unless it has over `most` rows.
    pub fn joined(&self, other: &Table, most: usize) -> Option<Table> {
        let (mut columns, mut shared) = (self.columns.clone(), 0);
        let mut places = [0; MOST_COLUMNS];
        for (place, &variable) in places.iter_mut().zip(&other.columns) {
            let known = self.column_of(variable);
            *place = known.unwrap_or(columns.len());
            match known {
                Some(column) => shared |= 3 << (2 * column),
                None => columns.push(variable),
            }
        }
        if columns.len() > MOST_COLUMNS {
            return None;
        }
        let places = &places[..other.columns.len()];
        let moved = |row: &Row| {
            places.iter().enumerate().fold(0, |values, (column, place)| {
                values | (value(row.values, column) as u64) << (2 * place)
            })
        };
        let mut partners: SmallVec<[(u64, &Weight); 32]> =
            other.rows.iter().map(|row| (moved(row), &row.weight)).collect();
        let is_sorted = partners.len() > 16;
        if is_sorted {
            partners.sort_unstable_by_key(|partner| partner.0 & shared);
        }
        let mut rows = Vec::with_capacity(2 * self.rows.len());
        for Row { values, weight } in &self.rows {
            let start = if is_sorted {
                partners.partition_point(|partner| partner.0 & shared < values & shared)
            } else {
                0
            };
            for &(more, factor) in &partners[start..] {
                if (more ^ values) & shared == 0 {
                    rows.push(Row { values: values | more, weight: weight.times(factor) });
                } else if is_sorted {
                    break;
                }
            }
            if rows.len() > most {
                return None;
            }
        }
        Some(Table { columns, rows })
    }
}
