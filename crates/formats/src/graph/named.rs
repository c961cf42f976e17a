//! Builds a graph whose vertices are met by name.

use std::collections::HashMap;

use pspace_rules::{BoardError, Cell, CellId, MAX_CELLS, Setup};

use super::edges::Edges;
use crate::Reader;
use crate::error::Result;

pub(super) struct NamedGraph {
    /// The vertices' names, in the order in which they were met.
    pub names: Vec<String>,
    pub edges: Edges,
    numbers: HashMap<String, CellId>,
}

impl NamedGraph {
    pub fn new(reader: &Reader) -> NamedGraph {
        NamedGraph { names: Vec::new(), edges: Edges::new(reader), numbers: HashMap::new() }
    }

    /// The vertex with this name, which is added if it is new.
    pub fn vertex(&mut self, name: &str) -> Result<CellId> {
        if let Some(&vertex) = self.numbers.get(name) {
            return Ok(vertex);
        }
        if self.names.len() == MAX_CELLS {
            return Err(BoardError::TooManyCells.into());
        }
        self.numbers.insert(name.to_owned(), self.names.len());
        self.names.push(name.to_owned());
        Ok(self.names.len() - 1)
    }

    /// Vertices called 0 to n-1 take those numbers, so that name and number never disagree.
    pub fn into_setup(self, cells: Vec<Cell>) -> Result<Setup> {
        let NamedGraph { names, mut edges, .. } = self;
        let number = |name: &String| {
            name.parse().ok().filter(|&n: &CellId| n < names.len() && n.to_string() == *name)
        };
        let Some(numbers) = names.iter().map(number).collect::<Option<Vec<_>>>() else {
            return Ok(Setup { board: edges.into_named_graph(names)?, cells });
        };
        edges.renumber(&numbers);
        let mut setup = Setup::empty(edges.into_graph(names.len())?);
        numbers.into_iter().zip(cells).for_each(|(vertex, cell)| setup.cells[vertex] = cell);
        Ok(setup)
    }
}
