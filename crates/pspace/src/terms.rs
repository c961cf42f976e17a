//! A case as a sum that can be played.

use std::sync::Arc;

use pspace_formats::{Calculation, Case, Subject};
use pspace_rules::Position;
use pspace_rules::games::ValueGame;
use pspace_solve::{Failure, Limits, Solver};
use pspace_values::{Value, ValueError};

/// The terms of `subject`. One that is more than a bare position is played as its canonical form.
pub fn terms(
    solver: &Solver,
    subject: &Subject,
    limits: &Limits,
) -> Result<Arc<[Position]>, Failure> {
    let terms = match subject {
        Subject::Sum(terms) => terms.clone(),
        Subject::Expression(calculation) => evaluated(solver, calculation, limits)?,
    };
    solver.objection(&terms).map_or(Ok(terms), refuse)
}

/// The case's position, unless it is a sum or an expression.
pub(crate) fn lone_position(case: &Case) -> Option<&Position> {
    if let (Subject::Sum(_), [position]) = (&case.subject, case.positions()) {
        Some(position)
    } else {
        None
    }
}

fn refuse<T>(why: &'static str) -> Result<T, Failure> {
    Err(Failure::Refused(ValueError::Undefined(why)))
}

fn evaluated(
    solver: &Solver,
    Calculation { expression, positions }: &Calculation,
    limits: &Limits,
) -> Result<Arc<[Position]>, Failure> {
    if expression.relation().is_some() {
        return refuse("a comparison cannot be played; `pspace value` answers it");
    } else if solver.settings().misere {
        return refuse("misère play takes positions and their sums, but no values");
    }
    let mut needed: Vec<_> = expression.given_operands().collect();
    needed.sort_unstable();
    needed.dedup();
    let operands: Vec<_> = needed.iter().map(|&index| positions[index].clone()).collect();
    solver.with_values(&operands, limits, |calculator, values| {
        // A bare position is searched instead, which is far quicker than finding its value.
        let mut given = vec![Value::ZERO; positions.len()];
        needed.iter().zip(values).for_each(|(&index, &value)| given[index] = value);
        let values = expression.evaluate(calculator, &given)?.terms;
        // The search adds them too, but could not say that the total is out of range.
        calculator.total(&values)?;
        let terms = expression.given_terms().zip(values).map(|(bare, value)| match bare {
            Some(index) => positions[index].clone(),
            None => ValueGame::position(calculator.store().clone(), value),
        });
        Ok(terms.collect())
    })
}
