//! `--where`: conditions on a row's columns.

use anyhow::{Result, bail, ensure};

use crate::rows::Fields;
use crate::solve::{Failure, Limits, Solver};
use crate::values::{Calculator, Expression, Value, ValueError};

/// The columns that hold values, and so compare as games do. The others compare as text.
const VALUES: [&str; 13] = [
    "value",
    "reduced",
    "atomic_weight",
    "temperature",
    "mean",
    "left_stop",
    "right_stop",
    "birthday",
    "nimber",
    "vertices",
    "edges",
    "degree",
    "line",
];

/// Conditions that must all hold.
pub struct Filter(Vec<Condition>);

enum Condition {
    Text {
        column: &'static str,
        text: String,
        is_equal: bool,
    },
    /// A comparison, and the column that each of its given values is.
    Values(Expression, Vec<&'static str>),
}

impl Filter {
    /// Reads conditions on the given columns.
    pub fn new(conditions: &[String], columns: &[&'static str]) -> Result<Filter> {
        let each = conditions
            .iter()
            .flat_map(|text| text.split(" and "))
            .flat_map(|text| text.split("&&"));
        Ok(Filter(each.map(|text| Condition::new(text, columns)).collect::<Result<_>>()?))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The columns that it reads.
    pub(super) fn columns(&self) -> impl Iterator<Item = &'static str> {
        self.0
            .iter()
            .flat_map(|condition| match condition {
                Condition::Text { column, .. } => std::slice::from_ref(column),
                Condition::Values(_, columns) => columns,
            })
            .copied()
    }

    pub(super) fn keeps(
        &self,
        row: &Fields,
        solver: &Solver,
        limits: &Limits,
    ) -> Result<bool, Failure> {
        for condition in &self.0 {
            if !condition.holds(row, solver, limits)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Condition {
    fn new(text: &str, columns: &[&'static str]) -> Result<Condition> {
        let column = |name: &str| {
            columns.iter().copied().find(|known| known.eq_ignore_ascii_case(name.trim()))
        };
        if let Some((name, word)) = text.split_once('=')
            && let Some(column) = column(name.trim_end_matches('!'))
            && !VALUES.contains(&column)
        {
            let text = word.trim_start_matches('=').trim().trim_matches(['"', '\'']).to_owned();
            let words: &[&str] = match column {
                "outcome" => &["L", "R", "N", "P"],
                "winner" | "first" => &["left", "right"],
                "agrees" | "holds" => &["true", "false"],
                "comparison" => &["less", "equal", "greater", "confused"],
                _ => &[&text],
            };
            let Some(&word) = words.iter().find(|word| word.eq_ignore_ascii_case(&text)) else {
                bail!("--where: {column} is never {text:?}, but one of {}", words.join(", "));
            };
            return Ok(Condition::Text {
                column,
                text: word.into(),
                is_equal: !name.ends_with('!'),
            });
        }
        let (mut expression, mut used) = (Expression::default(), Vec::new());
        let read = expression.add_terms(text, &mut |name, argument| {
            let column = column(name).filter(|_| argument.is_none())?;
            used.push(column);
            let is_value = VALUES.contains(&column).then_some(used.len() - 1);
            Some(is_value.ok_or_else(|| format!("{column} holds text, so write {column}=WORD")))
        });
        if let Err(error) = read {
            bail!(
                "--where {text:?}, column {}: {error}\nThe columns are {}",
                error.column,
                columns.join(", ")
            );
        }
        let is_claim = expression.relation().is_some_and(|relation| relation.holds(None).is_some());
        ensure!(is_claim, "--where takes a comparison, such as \"temperature >= 2\" or outcome=P");
        Ok(Condition::Values(expression, used))
    }

    /// A comparison with an empty cell does not hold.
    fn holds(&self, row: &Fields, solver: &Solver, limits: &Limits) -> Result<bool, Failure> {
        let (expression, columns) = match self {
            Condition::Text { column, text, is_equal } => {
                return Ok((row.get(column).unwrap_or_default() == *text) == *is_equal);
            }
            Condition::Values(expression, columns) => (expression, columns),
        };
        let Some(cells) = columns.iter().map(|name| row.get(name)).collect::<Option<Vec<_>>>()
        else {
            return Ok(false);
        };
        solver.with_values(&[], limits, |calculator, _| {
            let given = cells
                .iter()
                .map(|cell| value_of(cell, calculator))
                .collect::<Result<Vec<_>, _>>()?;
            let parts = expression.evaluate(calculator, &given)?;
            let total = calculator.total(&parts.terms)?;
            let (relation, rival) =
                expression.relation().zip(parts.rival).expect("it is a comparison");
            Ok(relation.holds(calculator.compare(total, rival)?) == Some(true))
        })
    }
}

fn value_of(cell: &str, calculator: &mut Calculator) -> Result<Value, ValueError> {
    let expression = Expression::read(cell).map_err(|_| ValueError::OutOfRange)?;
    let terms = expression.evaluate(calculator, &[])?.terms;
    calculator.total(&terms)
}
