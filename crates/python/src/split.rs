//! One position in pieces, for a cluster.

use pspace::formats::Case;
use pyo3::prelude::*;

use crate::error::refusal;
use crate::options::{Options, Subject};
use crate::questions::{Told, told};
use crate::waiting::Wait;

#[pyclass]
pub struct Split {
    tree: pspace::Split,
    case: Case,
    subject: Subject,
}

/// `None` if the position does not split.
#[pyfunction]
pub fn split(
    py: Python<'_>,
    game: Option<&str>,
    position: &str,
    options: &str,
    pieces: usize,
) -> PyResult<Option<Split>> {
    let options = Options::read(options)?;
    let (subject, wanted) = (options.subject(py, game, position)?, options.wanted());
    Wait::new(py, options.time_limit()?).run(move |limits| {
        let case = subject.adjusted(limits)?;
        match pspace::Split::new(&case, wanted, pieces, &subject.solver, limits) {
            // Asked whole, it will say that it is unknown.
            Err(_) if limits.check().is_err() => Ok(None),
            Err(why) => Err(why.to_string()),
            Ok(tree) => Ok(tree.map(|tree| Split { tree, case, subject })),
        }
    })
}

#[pymethods]
impl Split {
    fn pieces(&self) -> Vec<(usize, String)> {
        self.tree.pieces().into_iter().map(|(piece, json)| (piece, json.to_string())).collect()
    }

    fn settle(&mut self, piece: usize, winner: &str) -> PyResult<()> {
        self.tree.settle(piece, pspace::words::player(winner).map_err(refusal)?);
        Ok(())
    }

    fn matters(&self, piece: usize) -> bool {
        self.tree.matters(piece)
    }

    fn answer(&self, py: Python<'_>, stopped: &str) -> PyResult<Told> {
        let (tree, solver, stopped) =
            (self.tree.clone(), self.subject.solver.clone(), crate::gadgets::limit(stopped));
        let answer = Wait::new(py, None)
            .run(move |limits| Ok::<_, String>(tree.answer(stopped, &solver, limits)))?;
        Ok(told(&self.case, &answer))
    }
}
