//! Counts by search, with arc consistency, components, and a cache that the threads share.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use smallvec::SmallVec;

use super::network::Network;
use super::table::members;
use super::weight::Weight;
use crate::key::Key;
use crate::meter::{Meter, Metered};
use crate::{Pruning, Settings, Stopped};

const SHARDS: usize = 64;
/// A component with fewer variables is left to one thread.
const LEAST_SHARED: usize = 28;
const CASES_A_THREAD: usize = 16;

/// A table of up to 64 rows, as sets of rows.
struct Factor {
    /// Each variable, and the rows that have each of its values.
    columns: SmallVec<[(u32, [u64; 4]); 4]>,
    /// Empty if all the weights are 1.
    weights: Vec<Weight>,
}

#[derive(Default)]
struct Shard {
    counts: HashMap<Key, Weight>,
    bytes: usize,
}

struct Problem<'a> {
    network: &'a Network,
    factors: Vec<Factor>,
    cache: Vec<Mutex<Shard>>,
    ranks: Option<Vec<u32>>,
    settings: &'a Settings,
}

/// Variables, and the tables that still bind them.
#[derive(Default)]
struct Component {
    variables: Vec<u32>,
    tables: Vec<u32>,
}

/// One thread's search.
struct Searcher<'a> {
    problem: &'a Problem<'a>,
    domains: Vec<u8>,
    /// For each table, the rows that agree with the domains.
    live: Vec<u64>,
    /// What the changed domains and tables were before.
    old_domains: Vec<(u32, u8)>,
    old_rows: Vec<(u32, u64)>,
    /// Scratch space, which is clear between uses.
    is_binding: Vec<bool>,
    is_found: Vec<bool>,
    scores: Vec<f32>,
    meter: Meter,
}

impl Metered for Searcher<'_> {
    fn meter(&mut self) -> &mut Meter {
        &mut self.meter
    }
}

/// The network must be tidy and connected.
pub fn count(network: &Network, settings: &Settings, meter: &Meter) -> Result<Weight, Stopped> {
    let mut common = Vec::new();
    let factors = network.all.iter().map(|table| {
        let mut weights: Vec<_> = table.rows.iter().map(|row| row.weight.clone()).collect();
        if weights.iter().all(|weight| *weight == weights[0]) {
            common.extend(std::mem::take(&mut weights).pop());
        }
        Factor {
            columns: (0..table.columns.len())
                .map(|column| (table.columns[column], table.rows_by_value(column)))
                .collect(),
            weights,
        }
    });
    let problem = Problem {
        network,
        factors: factors.collect(),
        cache: (0..SHARDS).map(|_| Mutex::default()).collect(),
        ranks: super::separators::ranks(network),
        settings,
    };
    let whole = Component {
        variables: (0..network.domains.len() as u32).collect(),
        tables: (0..network.all.len() as u32).collect(),
    };
    let threads = if whole.variables.len() < LEAST_SHARED { 1 } else { settings.threads };
    let cases = Searcher::new(&problem, meter)
        .cases(&whole, if threads > 1 { threads * CASES_A_THREAD } else { 1 });
    let next = AtomicUsize::new(0);
    let work = || {
        let (mut searcher, mut total) = (Searcher::new(&problem, meter), Weight::ZERO);
        while let Some(case) = cases.get(next.fetch_add(1, Relaxed)) {
            total.add(
                &searcher
                    .given(case, |searcher| searcher.rest(&whole))
                    .unwrap_or(Ok(Weight::ZERO))?,
            );
        }
        Ok(total)
    };
    let total = std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
        let mut total: Weight = work()?;
        others.into_iter().try_for_each(|other| {
            other.join().expect("a search does not panic").map(|part| total.add(&part))
        })?;
        Ok(total)
    })?;
    Ok(total.times(&Weight::product(&common, &meter.limits)?))
}

/// A value for a variable.
type Choice = (u32, usize);

impl<'a> Searcher<'a> {
    fn new(problem: &'a Problem<'a>, meter: &Meter) -> Searcher<'a> {
        let Network { domains, all, .. } = problem.network;
        Searcher {
            problem,
            domains: domains.clone(),
            live: all.iter().map(|table| u64::MAX >> (64 - table.rows.len())).collect(),
            old_domains: Vec::new(),
            old_rows: Vec::new(),
            is_binding: vec![false; all.len()],
            is_found: vec![false; domains.len()],
            scores: vec![0.0; domains.len()],
            meter: meter.clone(),
        }
    }

    /// About this many lists of choices, of which each solution has just one.
    fn cases(&mut self, whole: &Component, count: usize) -> Vec<Vec<Choice>> {
        let (mut open, mut closed) = (std::collections::VecDeque::from([Vec::new()]), Vec::new());
        while open.len() + closed.len() < count
            && let Some(case) = open.pop_front()
        {
            let branch = |searcher: &mut Self| {
                searcher
                    .branch(whole)
                    .map(|variable| (variable, searcher.domains[variable as usize]))
            };
            match self.given(&case, branch) {
                Some(Some((variable, domain))) => open.extend(
                    members(domain.into()).map(|value| [&case[..], &[(variable, value)]].concat()),
                ),
                Some(None) => closed.push(case),
                None => {}
            }
        }
        closed.into_iter().chain(open).collect()
    }

    /// Does the work with the choices made, unless they leave a table with no rows.
    fn given<R>(&mut self, choices: &[Choice], work: impl FnOnce(&mut Self) -> R) -> Option<R> {
        let (domains, rows) = (self.old_domains.len(), self.old_rows.len());
        let result = choices.iter().all(|&choice| self.choose(choice)).then(|| work(self));
        self.old_domains
            .drain(domains..)
            .rev()
            .for_each(|(variable, old)| self.domains[variable as usize] = old);
        self.old_rows.drain(rows..).rev().for_each(|(table, old)| self.live[table as usize] = old);
        result
    }

    fn choose(&mut self, (variable, value): Choice) -> bool {
        let (problem, mut next) = (self.problem, self.old_domains.len());
        self.old_domains
            .push((variable, std::mem::replace(&mut self.domains[variable as usize], 1 << value)));
        while let Some(&(changed, _)) = self.old_domains.get(next) {
            next += 1;
            for &table in &problem.network.uses[changed as usize] {
                let (columns, before) =
                    (&problem.factors[table as usize].columns, self.live[table as usize]);
                let (_, rows) =
                    columns.iter().find(|column| column.0 == changed).expect("it is in use there");
                let live = before
                    & members(self.domains[changed as usize].into())
                        .fold(0, |all, value| all | rows[value]);
                if live == 0 {
                    return false;
                } else if live == before {
                    continue;
                }
                self.old_rows
                    .push((table, std::mem::replace(&mut self.live[table as usize], live)));
                for &(other, rows) in columns {
                    let (old, seen) = (
                        self.domains[other as usize],
                        (0..4)
                            .fold(0, |set, value| set | u8::from(rows[value] & live != 0) << value),
                    );
                    if old & seen == 0 {
                        return false;
                    } else if old & seen != old {
                        self.old_domains.push((other, old));
                        self.domains[other as usize] = old & seen;
                    }
                }
            }
        }
        true
    }

    /// The number of combinations that the table's domains have.
    #[inline]
    fn combinations(&self, table: u32) -> f32 {
        self.problem.factors[table as usize]
            .columns
            .iter()
            .map(|column| self.domains[column.0 as usize].count_ones() as f32)
            .product()
    }

    /// A variable with a choice left: one that separates, or else that is in the most and the tightest tables.
    fn branch(&mut self, Component { variables, tables }: &Component) -> Option<u32> {
        let open = variables
            .iter()
            .filter(|&&variable| !self.domains[variable as usize].is_power_of_two());
        if let Some(ranks) = &self.problem.ranks {
            return open.copied().max_by_key(|&variable| ranks[variable as usize]);
        }
        for &table in tables {
            let tightness =
                1.02 - self.live[table as usize].count_ones() as f32 / self.combinations(table);
            self.problem.factors[table as usize]
                .columns
                .iter()
                .for_each(|column| self.scores[column.0 as usize] += tightness);
        }

        let best = open
            .max_by(|&&a, &&b| self.scores[a as usize].total_cmp(&self.scores[b as usize]))
            .copied();
        for &table in tables {
            self.problem.factors[table as usize]
                .columns
                .iter()
                .for_each(|column| self.scores[column.0 as usize] = 0.0);
        }
        best
    }

    /// The count of what is left of a component after some choices.
    fn rest(&mut self, whole: &Component) -> Result<Weight, Stopped> {
        let (problem, mut product, mut parts) = (self.problem, Weight::ONE, Vec::new());
        for &table in &whole.tables {
            let (live, weights) =
                (self.live[table as usize], &problem.factors[table as usize].weights);
            if !weights.is_empty() && live.is_power_of_two() {
                product = product.times(&weights[live.trailing_zeros() as usize]);
            } else {
                self.is_binding[table as usize] =
                    !weights.is_empty() || (live.count_ones() as f32) < self.combinations(table);
            }
        }
        for &first in &whole.variables {
            let values = self.domains[first as usize].count_ones();
            if values > 1 && !self.is_found[first as usize] {
                let part = self.gather(first);
                if part.tables.is_empty() {
                    product = product.times(&Weight::Small(values.into()));
                } else {
                    parts.push(part);
                }
            }
        }
        whole.variables.iter().for_each(|&variable| self.is_found[variable as usize] = false);
        parts.sort_by_key(|part| part.tables.len());
        for part in &parts {
            if product != Weight::ZERO {
                product = product.times(&self.count(part)?);
            }
        }
        Ok(product)
    }

    /// The component of a variable. Its tables are no longer marked as binding.
    fn gather(&mut self, first: u32) -> Component {
        let (mut part, mut next) =
            (Component { variables: Vec::with_capacity(16), tables: Vec::with_capacity(32) }, 0);
        part.variables.push(first);
        self.is_found[first as usize] = true;
        while let Some(&variable) = part.variables.get(next) {
            next += 1;
            for &table in &self.problem.network.uses[variable as usize] {
                if std::mem::take(&mut self.is_binding[table as usize]) {
                    part.tables.push(table);
                    let others =
                        self.problem.factors[table as usize].columns.iter().map(|column| column.0);
                    let open =
                        others.filter(|&other| !self.domains[other as usize].is_power_of_two());
                    part.variables.extend(open.filter(|&other| {
                        !std::mem::replace(&mut self.is_found[other as usize], true)
                    }));
                }
            }
        }
        part
    }

    fn count(&mut self, part: &Component) -> Result<Weight, Stopped> {
        if let [table] = part.tables[..]
            && self.problem.factors[table as usize].weights.is_empty()
        {
            return Ok(Weight::Small(self.live[table as usize].count_ones().into()));
        }
        // The live rows fix the domains, so the tables say it all.
        let key: Key = part
            .tables
            .iter()
            .map(|&table| {
                Key::default().with(table.into()).with(self.live[table as usize]).sealed()
            })
            .sum();
        let Problem { cache, settings, .. } = self.problem;
        let shard = || cache[key.0 as usize % SHARDS].lock().expect("nothing panics with the lock");
        if let Some(known) =
            shard().counts.get(&key).filter(|_| settings.prunings.has(Pruning::Table))
        {
            return Ok(known.clone());
        }
        let variable = self.branch(part).expect("a binding table has an open variable");
        let total = self.descend(8 * (part.tables.len() + part.variables.len()), |searcher| {
            let mut total = Weight::ZERO;
            for value in members(searcher.domains[variable as usize].into()) {
                total.add(
                    &searcher
                        .given(&[(variable, value)], |searcher| searcher.rest(part))
                        .unwrap_or(Ok(Weight::ZERO))?,
                );
            }
            Ok(total)
        })?;
        let mut shard = shard();
        // A map doubles as it grows, and holds the old room and the new at once.
        shard.bytes += 4 * size_of::<(Key, Weight)>() + total.heap_bytes();
        if shard.bytes > settings.memory / (2 * SHARDS) {
            *shard = Shard::default();
        }
        shard.counts.insert(key, total.clone());
        Ok(total)
    }
}
