//! Orders the variables so that each clause's lie close together, since a clause pays for each
//! variable that it crosses.

use fastrand::Rng;
use pspace_rules::logic::Clauses;

const STAGES: usize = 50;
/// The most literals to look at.
const MOST_WORK: usize = 60_000_000;

/// Each variable's column: by annealing, unless the given order is better. Unused ones come last.
pub fn columns(clauses: &Clauses, variables: usize) -> Vec<usize> {
    let uses = clauses.inverted(variables, |literal| literal.index());
    let mut order: Vec<_> = (0..variables).collect();
    order.sort_by_key(|&variable| uses[variable].is_empty());
    let (mut columns, used) =
        (vec![0; variables], order.partition_point(|&variable| !uses[variable].is_empty()));
    order.iter().enumerate().for_each(|(column, &variable)| columns[variable] = column);
    let span = |clause: u32, columns: &[usize]| {
        let (low, high) = clauses[clause as usize]
            .iter()
            .map(|one| columns[one.index()])
            .fold((usize::MAX, 0), |(low, high), at| (low.min(at), high.max(at)));
        high.saturating_sub(low)
    };
    let total = |columns: &[usize]| {
        (0..clauses.len() as u32).map(|clause| span(clause, columns)).sum::<usize>()
    };
    let (given, mut rng) = (columns.clone(), Rng::with_seed(1));
    let work_a_swap =
        4 * clauses.iter().map(|clause| clause.len().pow(2)).sum::<usize>() / used.max(1) + 1;
    let swaps = (MOST_WORK / work_a_swap).min(50 * used * used.saturating_sub(2)) / STAGES;
    let start = 3 * total(&given) / (2 * used.max(1));
    for left in (0..STAGES).rev() {
        let (heat, reach) =
            (start * left * left / (4 * STAGES * STAGES), 2 + used * left / (2 * STAGES));
        for _ in 0..swaps {
            let from = rng.usize(..used);
            let to = rng.usize(from.saturating_sub(reach)..used.min(from + reach + 1));
            let (a, b) = (order[from], order[to]);
            let cost = |columns: &[usize]| {
                uses[a].iter().chain(&uses[b]).map(|&clause| span(clause, columns)).sum::<usize>()
            };
            let before = cost(&columns);
            columns.swap(a, b);
            if cost(&columns) <= before + rng.usize(..=heat).min(rng.usize(..=heat)) {
                order.swap(from, to);
            } else {
                columns.swap(a, b);
            }
        }
    }
    if total(&columns) < total(&given) { columns } else { given }
}
