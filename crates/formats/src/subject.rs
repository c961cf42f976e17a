//! What a case is about: positions to be added, or an expression that may mention some.

use std::sync::Arc;

use pspace_rules::{BoardError, MAX_CELLS, Position};
use pspace_values::Expression;

use crate::Cause;
use crate::error::Result;

/// A sum of positions, or an expression.
#[derive(Clone, Debug)]
pub enum Subject {
    /// The terms of a sum. A plain position is a sum of one term.
    Sum(Arc<[Position]>),
    /// Anything with a value, a function or a comparison in it.
    Expression(Arc<Calculation>),
}

/// An expression, and the positions that it mentions.
#[derive(Clone, Debug, Default)]
pub struct Calculation {
    /// Its given values are those of the positions.
    pub expression: Expression,
    /// The positions, in the order in which they are written.
    pub positions: Vec<Position>,
}

impl Subject {
    /// Every position that the subject mentions.
    pub fn positions(&self) -> &[Position] {
        match self {
            Subject::Sum(terms) => terms,
            Subject::Expression(calculation) => &calculation.positions,
        }
    }

    /// The same, with each position in the impartial version of its game.
    pub fn impartial(&self) -> Result<Subject> {
        if self.positions().is_empty() && matches!(self, Subject::Expression(_)) {
            let why = "a position has an impartial version, but a value has none";
            return Err(Cause::Unsupported(why.into()).into());
        }
        if let Some(term) = self.positions().iter().find(|term| !term.game().is_normal_play()) {
            let why = format!(
                "{} is not won by moving last, so it has no impartial version",
                term.game().name()
            );
            return Err(Cause::Unsupported(why).into());
        }
        let positions = self.positions().iter().map(Position::impartial);
        Ok(match self {
            Subject::Sum(_) => Subject::Sum(positions.collect()),
            Subject::Expression(old) => Subject::Expression(Arc::new(Calculation {
                expression: old.expression.clone(),
                positions: positions.collect(),
            })),
        })
    }
}

impl From<Position> for Subject {
    fn from(position: Position) -> Subject {
        Subject::Sum(Arc::from([position]))
    }
}

/// The terms of a sum that is being read.
#[derive(Default)]
pub(crate) struct Terms {
    pub expression: Expression,
    pub mentioned: Mentioned,
}

/// Positions that together obey the cell limit of one board, or a short text could ask for any
/// amount of memory.
#[derive(Default)]
pub(crate) struct Mentioned {
    positions: Vec<Position>,
    cells: usize,
}

impl Mentioned {
    /// Returns the position's index.
    pub fn push(&mut self, position: Position) -> Result<usize> {
        self.cells += position.cells().len().max(1);
        if self.cells > MAX_CELLS {
            return Err(BoardError::TooManyCells.into());
        }
        self.positions.push(position);
        Ok(self.positions.len() - 1)
    }
}

impl Terms {
    pub fn of(subject: &Subject) -> Result<Terms> {
        let mut terms = Terms::default();
        subject.positions().iter().try_for_each(|position| terms.push(position.clone()))?;
        if let Subject::Expression(calculation) = subject {
            terms.expression = calculation.expression.clone();
        }
        Ok(terms)
    }

    pub fn push(&mut self, term: Position) -> Result<()> {
        self.expression.add_given(self.mentioned.push(term)?);
        Ok(())
    }
}

impl From<Terms> for Subject {
    fn from(Terms { expression, mentioned: Mentioned { positions, .. } }: Terms) -> Subject {
        let is_plain_sum = expression.given_terms().eq((0..positions.len()).map(Some));
        if is_plain_sum && expression.relation().is_none() {
            Subject::Sum(positions.into())
        } else {
            Subject::Expression(Arc::new(Calculation { expression, positions }))
        }
    }
}
