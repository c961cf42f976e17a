//! Checks a proof in textual LRAT whose steps are all by unit propagation.

use std::collections::HashMap;

use crate::{Body, Rejection, Watch};

type Clauses = HashMap<i64, Vec<i64>>;

pub fn check(
    variables: usize,
    given: Vec<Vec<i64>>,
    lines: Body,
    watch: Watch,
) -> Result<u64, Rejection> {
    if given.iter().any(Vec::is_empty) {
        return Ok(0);
    }
    let size = |clause: &Vec<i64>| 8 * clause.len() + 100;
    let mut bytes: usize = given.iter().map(size).sum();
    let mut clauses: Clauses = (1..).zip(given).collect();
    // For each variable, the last step that gave it a value, negated if that was false.
    let mut values = vec![0; variables + 1];
    for (step, line) in (1..).zip(lines) {
        let line = line?;
        let fault = |why: &str| Rejection::Line(line.number, why.into());
        let is_deletion = line.text.split_ascii_whitespace().nth(1) == Some("d");
        let numbers = line
            .text
            .split_ascii_whitespace()
            .filter(|&word| !is_deletion || word != "d")
            .map(str::parse);
        let numbers: Vec<i64> =
            numbers.collect::<Result<_, _>>().map_err(|_| fault("this is not LRAT"))?;
        let (&id, lists) = numbers.split_first().ok_or_else(|| fault("this is not LRAT"))?;
        match Vec::from_iter(lists.split(|&number| number == 0))[..] {
            [gone, []] if is_deletion => {
                bytes -= gone
                    .iter()
                    .filter_map(|id| clauses.remove(id))
                    .map(|clause| size(&clause))
                    .sum::<usize>()
            }
            [clause, hints, []]
                if clause.iter().all(|literal| literal.unsigned_abs() <= variables as u64) =>
            {
                if !is_implied(clause, hints, &clauses, &mut values, step) {
                    return Err(fault("the hints lead to no conflict"));
                } else if clause.is_empty() {
                    return Ok(step as u64);
                }
                bytes += size(&clause.to_vec());
                clauses.insert(id, clause.to_vec());
            }
            _ => return Err(fault("this is not LRAT on the puzzle's variables")),
        }
        if !watch(bytes) {
            return Err(Rejection::Stopped);
        }
    }
    Err(Rejection::Unfinished("the empty clause".into()))
}

/// Whether, with the clause false, each hint in turn has one literal left, until one has none.
fn is_implied(
    clause: &[i64],
    hints: &[i64],
    clauses: &Clauses,
    values: &mut [i64],
    step: i64,
) -> bool {
    let variable = |literal: i64| literal.unsigned_abs() as usize;
    // A clause that has a variable both ways gets one of them here, and is true in any case.
    clause.iter().for_each(|&literal| values[variable(literal)] = -literal.signum() * step);
    for hint in hints {
        let Some(hint) = clauses.get(hint) else { return false };
        let mut open = hint
            .iter()
            .copied()
            .filter(|&literal| values[variable(literal)] != -literal.signum() * step);
        let Some(unit) = open.next() else { return true };
        if open.any(|other| other != unit) {
            return false;
        }
        values[variable(unit)] = unit.signum() * step;
    }
    false
}
