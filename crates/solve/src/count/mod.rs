//! Counts and lists the solutions of a puzzle.
//!
//! The puzzle becomes a product of small tables over its edge colours or variables (`encoding`).
//! Elimination shrinks that for as long as the tables stay small, and each component of what is left
//! is searched.

mod elimination;
mod encoding;
mod listing;
mod network;
mod search;
mod separators;
mod table;
mod weight;

use num_bigint::BigUint;
use pspace_rules::Position;
use pspace_rules::puzzles::Solution;

use self::network::Network;
use self::weight::Weight;
use crate::meter::Meter;
use crate::{Limits, Pruning, Settings, Stopped};

/// The most rows that a table may have if it is to be searched.
const SEARCHED_ROWS: usize = u64::BITS as usize;
/// Elimination gets one more try on each component, with tables of up to this many rows.
const MOST_ROWS: usize = 1 << 11;
/// With more variables than this, a SAT solver first looks whether there are only a few solutions.
const MANY_VARIABLES: usize = 64;
const FEW_SOLUTIONS: usize = 16;

/// The network after elimination, or `None` if it has no solution.
fn reduced(
    puzzle: &Position,
    keeps_trail: bool,
    settings: &Settings,
    meter: &mut Meter,
) -> Result<Option<Network>, Stopped> {
    meter.limits.check()?;
    let mut network = encoding::network(puzzle, settings.memory)?;
    network.trail = keeps_trail.then(Vec::new);
    let rows = if settings.prunings.has(Pruning::Kernels) { SEARCHED_ROWS } else { 0 };
    Ok(network.eliminate(rows, meter)?.then_some(network))
}

pub fn count(puzzle: &Position, settings: &Settings, limits: &Limits) -> Result<BigUint, Stopped> {
    let mut meter = Meter::new(limits, settings.memory);
    let Some(mut network) = reduced(puzzle, false, settings, &mut meter)? else {
        return Ok(BigUint::ZERO);
    };
    let mut factors = std::mem::take(&mut network.factors);
    for component in network.components() {
        factors.push(count_component(&component, settings, &mut meter)?);
        if factors.last() == Some(&Weight::ZERO) {
            return Ok(BigUint::ZERO);
        }
    }
    Ok(Weight::product(&factors, limits)?.into())
}

fn count_component(
    component: &Network,
    settings: &Settings,
    meter: &mut Meter,
) -> Result<Weight, Stopped> {
    if settings.prunings.has(Pruning::Kernels) {
        let mut rest = component.clone();
        if !rest.eliminate(MOST_ROWS, meter)? {
            return Ok(Weight::ZERO);
        } else if rest.tables().next().is_none() {
            return Weight::product(&rest.factors, &meter.limits);
        }
    }
    if component.domains.len() > MANY_VARIABLES {
        let mut lister = listing::Lister::new(component, &meter.limits);
        let mut total = Weight::ZERO;
        for _ in 0..FEW_SOLUTIONS {
            let Some(values) = lister.next()? else { return Ok(total) };
            total.add(&component.weight_of(&values));
        }
    }
    search::count(component, settings, meter)
}

pub fn solutions(
    puzzle: &Position,
    most: usize,
    settings: &Settings,
    limits: &Limits,
) -> Result<Vec<Solution>, Stopped> {
    let (mut meter, mut found) = (Meter::new(limits, settings.memory), Vec::new());
    let Some(network) = reduced(puzzle, true, settings, &mut meter)? else { return Ok(found) };
    let mut lister = listing::Lister::new(&network, limits);
    while found.len() < most
        && let Some(values) = lister.next()?
    {
        let whole = listing::extensions(&network, values)
            .flat_map(|values| encoding::solutions(puzzle, values));
        for solution in whole.take(most - found.len()) {
            limits.check()?;
            // Written out, a solution takes many times its own size.
            if found.len() * (solution.len() + size_of::<Solution>()) > settings.memory / 64 {
                return Err(Stopped::Memory);
            }
            found.push(solution);
        }
    }
    Ok(found)
}
