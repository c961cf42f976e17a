//! Gathers a graph's edges, minding self-loops and the size limit.

use pspace_rules::{Board, BoardError, CellId, MAX_EDGES};

use crate::error::Result;
use crate::{Cause, ReadError, Reader};

pub(crate) struct Edges {
    pairs: Vec<(CellId, CellId)>,
    drop_loops: bool,
    /// Whether the game is played on directed graphs. If so, each pair leads one way.
    pub takes_arcs: bool,
    /// The line of the first self-loop. Its vertex may not have its final name until the end.
    loop_line: Option<usize>,
}

impl Edges {
    pub fn new(reader: &Reader) -> Edges {
        Edges {
            pairs: Vec::new(),
            drop_loops: reader.drop_loops,
            takes_arcs: reader.takes_arcs(),
            loop_line: None,
        }
    }

    /// Adds an edge that leads both ways.
    pub fn add(&mut self, a: CellId, b: CellId, line: Option<usize>) -> Result<()> {
        self.add_pair(a, b, line)?;
        if self.takes_arcs { self.add_pair(b, a, line) } else { Ok(()) }
    }

    /// Adds an edge that leads one way.
    pub fn add_arc(&mut self, a: CellId, b: CellId, line: Option<usize>) -> Result<()> {
        if self.takes_arcs { self.add_pair(a, b, line) } else { Err(Cause::Directed.into()) }
    }

    /// Adds a pair from a format that does not say which it is. The game decides.
    pub fn add_pair(&mut self, a: CellId, b: CellId, line: Option<usize>) -> Result<()> {
        if self.pairs.len() == MAX_EDGES {
            return Err(BoardError::TooManyEdges.into());
        }
        if a == b {
            self.loop_line = self.loop_line.or(line);
        }
        self.pairs.push((a, b));
        Ok(())
    }

    pub fn renumber(&mut self, numbers: &[CellId]) {
        self.pairs.iter_mut().for_each(|(a, b)| (*a, *b) = (numbers[*a], numbers[*b]));
    }

    pub fn into_graph(self, vertices: usize) -> Result<Board> {
        self.finish(Board::graph(vertices, self.kept()))
    }

    pub fn into_named_graph(self, names: Vec<String>) -> Result<Board> {
        self.finish(Board::named_graph(names, self.kept()))
    }

    fn finish(&self, board: std::result::Result<Board, BoardError>) -> Result<Board> {
        let board = board.map_err(|error| self.locate(error))?;
        Ok(if self.takes_arcs { board.directed(self.kept()) } else { board })
    }

    fn kept(&self) -> impl Iterator<Item = (CellId, CellId)> + '_ {
        self.pairs.iter().copied().filter(|(a, b)| a != b || !self.drop_loops)
    }

    fn locate(&self, error: BoardError) -> ReadError {
        let BoardError::SelfLoop(vertex) = error else { return error.into() };
        let mut error = ReadError::from(Cause::SelfLoop(vertex));
        error.place.line = self.loop_line;
        error
    }
}
