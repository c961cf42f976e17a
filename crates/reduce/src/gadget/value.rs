//! Value contracts.

use pspace_formats::{Gadget, ValueCase};
use pspace_rules::{Position, Setup};
use pspace_solve::{Failure, Limits, Solver};

use super::{GadgetError, Refutation, Verdict};

const LONGEST_VALUE: usize = 200;

pub fn check(
    gadget: &Gadget,
    cases: &[ValueCase],
    solver: &Solver,
    limits: &Limits,
) -> Result<Verdict, GadgetError> {
    let columns =
        gadget.ports.iter().map(|port| port.name.clone()).chain(["value".into()]).collect();
    let scope = "exactly, in each case listed".into();
    let mut verdict = Verdict { contract: "value", scope, columns, ..Verdict::default() };
    for case in cases {
        let mut setup = Setup {
            board: gadget.position.board().clone(),
            cells: gadget.position.cells().to_vec(),
        };
        gadget
            .ports
            .iter()
            .zip(&case.ports)
            .for_each(|(port, &content)| setup.cells[port.cell] = content);
        let position = Position::new(gadget.position.game().clone(), setup).ok();
        let (found, agrees) = match &position {
            Some(position) => compare(position, case, solver, limits)?,
            None => ("illegal".to_owned(), case.value.is_none()),
        };
        if !agrees && verdict.refutation.is_none() {
            let promised = case.value.as_ref().map_or("illegal", |(text, _)| text);
            let reason = format!("in the case {:?} it is {found}, and not {promised}", case.word);
            verdict.refutation =
                Some(Refutation::at(position.as_ref().unwrap_or(&gadget.position), reason));
        }
        verdict.rows.push(case.word.chars().map(String::from).chain([found]).collect());
    }
    Ok(verdict)
}

/// Whether the contract holds. It stops at the first case that fails.
pub fn holds(
    gadget: &Gadget,
    cases: &[ValueCase],
    solver: &Solver,
    limits: &Limits,
) -> Result<bool, GadgetError> {
    for case in cases {
        if check(gadget, std::slice::from_ref(case), solver, limits)?.refutation.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The position's value, and whether it is the one promised.
fn compare(
    position: &Position,
    case: &ValueCase,
    solver: &Solver,
    limits: &Limits,
) -> Result<(String, bool), GadgetError> {
    let compared =
        solver.with_values(std::slice::from_ref(position), limits, |calculator, values| {
            let found = calculator.store().abbreviation(values[0], LONGEST_VALUE).to_string();
            let Some((_, expression)) = &case.value else { return Ok((found, false)) };
            let terms = expression.evaluate(calculator, &[])?.terms;
            Ok((found, calculator.total(&terms)? == values[0]))
        });
    compared.map_err(|failure| match failure {
        Failure::Stopped(why) => why.into(),
        Failure::Refused(error) => {
            GadgetError::Untestable(format!("in the case {:?}: {error}", case.word))
        }
    })
}
