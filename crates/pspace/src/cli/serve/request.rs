//! What the page sends. It holds the whole state of play, so the server remembers only rules files.

use anyhow::{Context, Error, Result, ensure};
use serde::Deserialize;

use crate::formats::{Case, Reader};
use crate::reduce::{Catalogue, Options};
use crate::solve::{Limits, Solver};
use crate::{Reduced, Table, words};

/// The most cells on a table.
const MOST_CELLS: usize = 300_000;

/// What is on the table before any move.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Start {
    /// Empty if the position names its game.
    game: String,
    /// An inline form, or a file's text. It never names a file.
    position: String,
    /// That file's extension.
    format: String,
    first: String,
    /// The games to reduce it through, the target last.
    route: Vec<String>,
    options: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    pub start: Start,
    /// Each is a pane and a move in it.
    pub moves: Vec<(usize, String)>,
    pub pane: usize,
    pub mono: bool,
    /// A gadget's file.
    pub gadget: Option<String>,
    /// The extension to export to.
    pub export: String,
    /// A cell to edit, and its new content: a grid's letter, or a stack's signed height.
    pub edit: Option<(usize, String)>,
    /// The name and the text of a rules file.
    pub file: Option<(String, String)>,
}

impl Start {
    fn case(&self, reader: Reader) -> Result<Case> {
        let format =
            Some(&self.format).filter(|name| !name.is_empty()).map(|name| words::format(name));
        let reader = Reader { format: format.transpose().map_err(Error::msg)?, ..reader };
        let reader = if self.game.is_empty() { reader } else { reader.playing(&self.game)? };
        let mut case = Reader { folder: None, ..reader }.single(self.position.trim().as_ref())?;
        if !self.first.is_empty() {
            case.first = Some(words::player(&self.first).map_err(Error::msg)?);
        }
        Ok(case)
    }

    pub fn table(&self, reader: Reader, solver: &Solver, limits: &Limits) -> Result<Table> {
        let case = self.case(reader)?;
        let mut table = match case.positions().first().filter(|_| !self.route.is_empty()) {
            None => Table::of_case(&case, solver, limits).map_err(Error::msg)?,
            Some(source) => {
                let games = Vec::from_iter(
                    [source.game().name()].into_iter().chain(self.route.iter().map(String::as_str)),
                );
                let (route, options) = (
                    Catalogue::built_in().route(&games)?,
                    Options::from_names(&self.options).context("an option is unknown")?,
                );
                route.accepts(options)?;
                Table::of_chain(Reduced::new(&route, options, None, &case)?.chain)
            }
        };
        let cells: usize = table.sum().iter().map(|term| term.cells().len()).sum();
        ensure!(
            cells <= MOST_CELLS,
            "the board has {cells} cells, and the workbench takes {MOST_CELLS}; `pspace draw` takes more"
        );
        table.begin();
        Ok(table)
    }
}
