//! The fixed part of a position: cells, which of them touch, and what they are called.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::logic::{Circuit, ConstraintGraph, Formula};
use crate::puzzles::Tiles;

/// A cell's number on its board, from 0.
pub type CellId = usize;

/// The most cells that a board may have.
pub const MAX_CELLS: usize = 1_000_000;

/// The most edges that a board may have.
pub const MAX_EDGES: usize = 10_000_000;

/// The six steps on a hex board, as axial `(q, r)` offsets. Steps `d` and `d + 3` are opposite.
pub const HEX_DIRECTIONS: [(i64, i64); 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];

/// Where the cells lie.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A graph with no geometry.
    Graph {
        /// Distinct names of the vertices. Without them a vertex goes by its number.
        names: Option<Vec<String>>,
    },
    /// A rectangle of squares, numbered row by row. Holes are blocked cells.
    Square {
        /// The height.
        rows: usize,
        /// The width.
        columns: usize,
    },
    /// Hexagons.
    Hex {
        /// Each cell's axial coordinates `(q, r)`.
        places: Vec<(i32, i32)>,
    },
    /// The variables of a formula.
    Formula(Arc<Formula>),
    /// The variables of a circuit.
    Circuit(Arc<Circuit>),
    /// The arcs of a constraint graph.
    Constraints(Arc<ConstraintGraph>),
    /// Tantrix tiles.
    Tiles(Arc<Tiles>),
}

/// Why a board cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// More than [`MAX_CELLS`] cells.
    #[error("the board has more than {MAX_CELLS} cells or variables, which is the limit")]
    TooManyCells,
    /// More than [`MAX_EDGES`] edges.
    #[error("the graph has more than {MAX_EDGES} edges, which is the limit")]
    TooManyEdges,
    /// An edge ends outside the graph.
    #[error("an edge names vertex {vertex}, but the {vertices} vertices are numbered from 0")]
    NoSuchVertex {
        /// The offending end.
        vertex: usize,
        /// How many vertices there are.
        vertices: usize,
    },
    /// An edge joins the named vertex to itself.
    #[error("vertex {0} has a self-loop")]
    SelfLoop(String),
    /// The named cell or vertex was given twice.
    #[error("{0} is listed twice")]
    Repeated(String),
}

/// A simple undirected graph of cells, with a layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    layout: Layout,
    /// Cell `c` has the neighbours `neighbours[starts[c]..starts[c + 1]]`, in increasing order.
    starts: Vec<usize>,
    neighbours: Vec<CellId>,
    walls: Vec<(CellId, CellId)>,
    /// The steps along edges that may not be taken, in order.
    barred: Vec<(CellId, CellId)>,
}

impl Board {
    /// A graph whose vertices go by their numbers. Parallel edges count once.
    pub fn graph(
        vertices: usize,
        edges: impl IntoIterator<Item = (CellId, CellId)>,
    ) -> Result<Board, BoardError> {
        Board::build(Layout::Graph { names: None }, vertices, edges)
    }

    /// A graph with one vertex for each name. Parallel edges count once.
    pub fn named_graph(
        names: Vec<String>,
        edges: impl IntoIterator<Item = (CellId, CellId)>,
    ) -> Result<Board, BoardError> {
        let mut seen = HashSet::new();
        if let Some(name) = names.iter().find(|name| !seen.insert(*name)) {
            return Err(BoardError::Repeated(format!("vertex {}", quoted(name))));
        }
        let vertices = names.len();
        Board::build(Layout::Graph { names: Some(names) }, vertices, edges)
    }

    /// A rectangle in which each square touches up to four others.
    pub fn square(rows: usize, columns: usize) -> Result<Board, BoardError> {
        if rows.max(columns) > MAX_CELLS {
            return Err(BoardError::TooManyCells);
        }
        let cells = rows.saturating_mul(columns);
        let across = (1..cells).filter(|cell| cell % columns != 0);
        let edges = (across.map(|cell| (cell - 1, cell)))
            .chain((columns..cells).map(|cell| (cell - columns, cell)));
        Board::build(Layout::Square { rows, columns }, cells, edges)
    }

    /// Hexagons at the given axial coordinates.
    pub fn hex(places: Vec<(i32, i32)>) -> Result<Board, BoardError> {
        let mut cell_at = HashMap::new();
        for (cell, &(q, r)) in places.iter().enumerate() {
            if cell_at.insert((i64::from(q), i64::from(r)), cell).is_some() {
                return Err(BoardError::Repeated(format!("cell {q},{r}")));
            }
        }
        let cell_at = &cell_at;
        let edges = cell_at.iter().flat_map(|(&(q, r), &cell)| {
            let ahead = HEX_DIRECTIONS[..3].iter();
            ahead.filter_map(move |(dq, dr)| Some((cell, *cell_at.get(&(q + dq, r + dr))?)))
        });
        Board::build(Layout::Hex { places }, cell_at.len(), edges)
    }

    /// The same board, with a wall between the touching cells for which `is_walled` holds. They are
    /// then no longer neighbours.
    pub fn with_walls(
        self,
        is_walled: impl Fn(CellId, CellId) -> bool,
    ) -> Result<Board, BoardError> {
        let (walls, edges): (Vec<_>, Vec<_>) = self.edges().partition(|&(a, b)| is_walled(a, b));
        let open = Board::build(self.layout, self.starts.len() - 1, edges)?;
        Ok(Board { walls: [self.walls, walls].concat(), ..open })
    }

    /// The same graph, in which an edge leads only the way that these arcs do.
    #[must_use]
    pub fn directed(self, arcs: impl IntoIterator<Item = (CellId, CellId)>) -> Board {
        let arcs = HashSet::<_>::from_iter(arcs);
        let steps =
            self.cells().flat_map(|from| self.neighbours(from).iter().map(move |&to| (from, to)));
        Board { barred: steps.filter(|step| !arcs.contains(step)).collect(), ..self }
    }

    /// Whether some edge leads only one way.
    pub fn is_directed(&self) -> bool {
        !self.barred.is_empty()
    }

    /// Whether the edge between two neighbours leads this way.
    pub fn leads(&self, from: CellId, to: CellId) -> bool {
        self.barred.binary_search(&(from, to)).is_err()
    }

    /// A rhombus of hexagons, numbered row by row. The column is `q` and the row is `r`.
    pub fn rhombus(rows: usize, columns: usize) -> Result<Board, BoardError> {
        if rows.max(columns).max(rows.saturating_mul(columns)) > MAX_CELLS {
            return Err(BoardError::TooManyCells);
        }
        let row = |r| (0..columns as i32).map(move |q| (q, r));
        Board::hex((0..rows as i32).flat_map(row).collect())
    }

    /// The board whose cells are a formula's variables.
    pub fn of_formula(formula: Formula) -> Result<Board, BoardError> {
        let cells = formula.variables.count();
        Board::build(Layout::Formula(Arc::new(formula)), cells, [])
    }

    /// The board whose cells are a circuit's variables.
    pub fn of_circuit(circuit: Circuit) -> Result<Board, BoardError> {
        let cells = circuit.variables().count();
        Board::build(Layout::Circuit(Arc::new(circuit)), cells, [])
    }

    /// The board whose cells are a constraint graph's arcs.
    pub fn of_constraints(graph: ConstraintGraph) -> Result<Board, BoardError> {
        let cells = if graph.vertices > MAX_CELLS { graph.vertices } else { graph.arcs.len() };
        Board::build(Layout::Constraints(Arc::new(graph)), cells, [])
    }

    /// The board whose cells are Tantrix tiles.
    pub fn of_tiles(tiles: Tiles) -> Result<Board, BoardError> {
        let cells = tiles.all().len();
        Board::build(Layout::Tiles(Arc::new(tiles)), cells, [])
    }

    /// The tiles, if the board is made of them.
    pub fn tiles(&self) -> Option<&Tiles> {
        if let Layout::Tiles(tiles) = &self.layout { Some(tiles) } else { None }
    }

    /// The formula, if the board is one.
    pub fn formula(&self) -> Option<&Formula> {
        if let Layout::Formula(formula) = &self.layout { Some(formula) } else { None }
    }

    /// The circuit, if the board is one.
    pub fn circuit(&self) -> Option<&Circuit> {
        if let Layout::Circuit(circuit) = &self.layout { Some(circuit) } else { None }
    }

    /// The constraint graph, if the board is one.
    pub fn constraints(&self) -> Option<&ConstraintGraph> {
        if let Layout::Constraints(graph) = &self.layout { Some(graph) } else { None }
    }

    fn build(
        layout: Layout,
        vertices: usize,
        edges: impl IntoIterator<Item = (CellId, CellId)>,
    ) -> Result<Board, BoardError> {
        if vertices > MAX_CELLS {
            return Err(BoardError::TooManyCells);
        }
        let mut arcs = Vec::new();
        for (a, b) in edges {
            let vertex = a.max(b);
            if vertex >= vertices {
                return Err(BoardError::NoSuchVertex { vertex, vertices });
            }
            if a == b {
                return Err(BoardError::SelfLoop(layout.name(a)));
            }
            if arcs.len() >= 2 * MAX_EDGES {
                return Err(BoardError::TooManyEdges);
            }
            arcs.extend([(a as u32, b as u32), (b as u32, a as u32)]);
        }
        arcs.sort_unstable();
        arcs.dedup();
        let start = |cell| arcs.partition_point(|&(from, _)| (from as usize) < cell);
        Ok(Board {
            layout,
            starts: (0..=vertices).map(start).collect(),
            neighbours: arcs.iter().map(|&(_, to)| to as CellId).collect(),
            walls: Vec::new(),
            barred: Vec::new(),
        })
    }

    /// Where the cells lie.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Every cell's number.
    pub fn cells(&self) -> std::ops::Range<CellId> {
        0..self.starts.len() - 1
    }

    /// The cells that touch `cell`, in increasing order.
    pub fn neighbours(&self, cell: CellId) -> &[CellId] {
        &self.neighbours[self.starts[cell]..self.starts[cell + 1]]
    }

    /// How many edges there are.
    pub fn edge_count(&self) -> usize {
        self.neighbours.len() / 2
    }

    /// Every edge once, with its lower end first.
    pub fn edges(&self) -> impl Iterator<Item = (CellId, CellId)> + '_ {
        self.cells().flat_map(move |a| {
            let later = self.neighbours(a).iter().filter(move |&&b| a < b);
            later.map(move |&b| (a, b))
        })
    }

    /// The pairs of cells that a wall keeps apart.
    pub fn walls(&self) -> &[(CellId, CellId)] {
        &self.walls
    }

    /// Each cell's axial coordinates, on a hex board.
    pub fn places(&self) -> Option<&[(i32, i32)]> {
        if let Layout::Hex { places } = &self.layout { Some(places) } else { None }
    }

    /// The cell one step from `cell` in one of the [`HEX_DIRECTIONS`], on a hex board.
    pub fn hex_step(&self, cell: CellId, direction: usize) -> Option<CellId> {
        let places = self.places()?;
        let place = |cell: CellId| (i64::from(places[cell].0), i64::from(places[cell].1));
        let ((q, r), (dq, dr)) = (place(cell), HEX_DIRECTIONS[direction]);
        (self.neighbours(cell).iter().copied()).find(|&next| place(next) == (q + dq, r + dr))
    }

    /// What `cell` is called in moves and messages: `c2` (column c, second row from the top) on a
    /// square board, `q,r` on a hex board, and its name or number in a graph. A name that holds
    /// anything but letters, digits, `_` and `.` stands in double quotes.
    pub fn name(&self, cell: CellId) -> String {
        self.layout.name(cell)
    }
}

impl Layout {
    /// Whether the cells are the vertices of a graph, a grid or a hex board.
    pub fn is_graph(&self) -> bool {
        matches!(self, Layout::Graph { .. } | Layout::Square { .. } | Layout::Hex { .. })
    }

    /// The letters of a square board's column: `a` to `z`, then `aa`, as in a spreadsheet.
    pub fn column_letters(column: usize) -> String {
        let mut letters = match column / 26 {
            0 => String::new(),
            higher => Layout::column_letters(higher - 1),
        };
        letters.push(char::from(b'a' + (column % 26) as u8));
        letters
    }

    fn name(&self, cell: CellId) -> String {
        match self {
            Layout::Graph { names: None } | Layout::Constraints(_) => cell.to_string(),
            Layout::Formula(formula) => quoted(&formula.variables.name(cell)),
            Layout::Circuit(circuit) => quoted(&circuit.variables().name(cell)),
            Layout::Graph { names: Some(names) } => quoted(&names[cell]),
            Layout::Square { columns, .. } => {
                let letters = Layout::column_letters(cell % columns);
                format!("{letters}{}", cell / columns + 1)
            }
            Layout::Tiles(tiles) => format!("{},{}", tiles.all()[cell].0.0, tiles.all()[cell].0.1),
            Layout::Hex { places } => format!("{},{}", places[cell].0, places[cell].1),
        }
    }
}

/// Quotes a name that could be mistaken for move notation, and escapes control characters.
fn quoted(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    if !name.is_empty() && name.chars().all(is_plain) {
        name.to_owned()
    } else {
        format!("{name:?}")
    }
}
