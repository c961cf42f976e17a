//! One thing to answer, as read from an input.

use std::sync::Arc;

use pspace_rules::{BoardError, MAX_CELLS, Player, Position};

use crate::{Place, ReadError};

/// The cases of an input, in order. They are read only as they are asked for.
pub type Cases<'a> = Box<dyn Iterator<Item = Result<Case, ReadError>> + Send + 'a>;

/// A position or a sum of positions, with what its input says about it.
#[derive(Clone, Debug)]
pub struct Case {
    /// The terms of the sum. A plain position is a sum of one term.
    pub sum: Arc<[Position]>,
    /// Who moves first, if the input says.
    pub first: Option<Player>,
    /// Present when the case is a command in an MCGS file.
    pub check: Option<Check>,
    /// Where it was read. It has a line only in a format that holds many cases.
    pub place: Place,
    /// The position as it was written, if that was on one line: an inline form, a graph6 code.
    pub text: Option<String>,
}

/// A test that an input asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Check {
    /// The winner that it expects, if it names one.
    pub expected: Option<Player>,
}

impl Case {
    pub(crate) fn on_line(mut self, line: usize) -> Case {
        self.place.line = Some(line);
        self
    }

    pub(crate) fn written(self, text: &str) -> Case {
        Case { text: Some(text.to_owned()), ..self }
    }
}

impl From<Arc<[Position]>> for Case {
    fn from(sum: Arc<[Position]>) -> Case {
        Case { sum, first: None, check: None, place: Place::default(), text: None }
    }
}

impl From<Position> for Case {
    fn from(position: Position) -> Case {
        Arc::<[Position]>::from([position]).into()
    }
}

/// The terms of a sum that is being read. Together they obey the cell limit of one board, or a short
/// text could ask for any amount of memory.
#[derive(Default)]
pub(crate) struct Terms {
    positions: Vec<Position>,
    cells: usize,
}

impl Terms {
    pub fn push(&mut self, term: Position) -> Result<(), ReadError> {
        self.cells += term.cells().len().max(1);
        if self.cells > MAX_CELLS {
            return Err(BoardError::TooManyCells.into());
        }
        self.positions.push(term);
        Ok(())
    }
}

impl From<Terms> for Case {
    fn from(terms: Terms) -> Case {
        Arc::<[Position]>::from(terms.positions).into()
    }
}
