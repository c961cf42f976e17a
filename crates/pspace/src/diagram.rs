//! A position as text for people.

use std::collections::BTreeMap;
use std::fmt;

use pspace_formats::{cell_letter, infix_text, tile_lines};
use pspace_rules::games::ValueGame;
use pspace_rules::logic::{Node, truth};
use pspace_rules::puzzles::{Place, Tile, Tiles};
use pspace_rules::{Cell, Layout, Position};

/// The most rows, columns or entries of a list that people are shown.
pub(crate) const MAX_SHOWN: usize = 100;

/// The words with spaces between them, cut after [`MAX_SHOWN`].
pub(crate) fn shortened(words: impl Iterator<Item = String>) -> String {
    let mut shown: Vec<_> = words.take(MAX_SHOWN + 1).collect();
    if let Some(last) = shown.get_mut(MAX_SHOWN) {
        *last = "...".into();
    }
    shown.join(" ")
}

/// The board as text, if it fits on a screen.
pub fn small_board(position: &Position) -> Option<String> {
    let text = (position.cells().len() <= 4 * MAX_SHOWN).then(|| Diagram(position).to_string())?;
    (text.lines().count() <= 40 && text.lines().all(|line| line.len() <= 120))
        .then(|| text.trim_end().to_owned())
}

/// Displays a heading and the board, each line with its ending.
pub(crate) struct Diagram<'a>(pub &'a Position);

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((store, value)) = ValueGame::value(self.0) {
            return writeln!(f, "the value {}", store.abbreviation(value, 10 * MAX_SHOWN));
        }
        let board = self.0.board();
        write!(f, "{} on ", self.0.game().name())?;
        match board.layout() {
            &Layout::Square { rows, columns } => {
                writeln!(f, "a {rows}x{columns} grid")?;
                self.squares(f, rows, columns)
            }
            Layout::Hex { places } => {
                writeln!(f, "a hex board of size {}; a cell is q,r", places.len())?;
                self.hexagons(f, places)?;
                let walls = board
                    .walls()
                    .iter()
                    .map(|&(a, b)| format!("{}|{}", board.name(a), board.name(b)));
                if board.walls().is_empty() {
                    Ok(())
                } else {
                    writeln!(f, "  walls: {}", shortened(walls))
                }
            }
            Layout::Tiles(tiles) => {
                if let Some(art) = tile_art(tiles) {
                    return write!(f, "tiles ({}); a tile is x,y\n{art}", size(self.0));
                }
                writeln!(f, "tiles ({}); a line is x y colours", size(self.0))?;
                let (lines, more) =
                    (tile_lines(tiles), (tiles.all().len() > MAX_SHOWN).then_some("..."));
                lines
                    .lines()
                    .take(MAX_SHOWN)
                    .chain(more)
                    .try_for_each(|line| writeln!(f, "  {line}"))
            }
            Layout::Graph { .. } => {
                writeln!(f, "a graph ({})", size(self.0))?;
                self.adjacency(f)
            }
            _ => {
                writeln!(f, "{} ({})", self.0.game().board_kind().description(), size(self.0))?;
                self.logic(f)
            }
        }
    }
}

/// What a position is made of, as counts with their names.
pub(crate) fn counts(position: &Position) -> [(&'static str, usize); 2] {
    let (board, cells) = (position.board(), position.cells().len());
    match board.layout() {
        Layout::Formula(formula) => {
            let operands =
                formula.gates.iter().flat_map(|(_, operands)| operands).chain([&formula.root]);
            [
                ("variables", cells),
                (
                    "literals",
                    operands.filter(|one| matches!(one.node(), Node::Variable(_))).count(),
                ),
            ]
        }
        Layout::Tiles(tiles) => [("tiles", cells), ("joints", tiles.joints().count())],
        Layout::Circuit(circuit) => [("variables", cells), ("gates", circuit.gates().len())],
        Layout::Constraints(graph) => [("vertices", graph.vertices), ("arcs", cells)],
        _ => [("vertices", cells), ("edges", board.edge_count())],
    }
}

/// The same as text.
pub(crate) fn size(position: &Position) -> String {
    counts(position).map(|(name, count)| format!("{name}: {count}")).join(", ")
}

impl Diagram<'_> {
    fn squares(&self, f: &mut fmt::Formatter<'_>, rows: usize, columns: usize) -> fmt::Result {
        if rows.max(columns) > MAX_SHOWN || rows.min(columns) == 0 {
            return self.adjacency(f);
        }
        let width = Layout::column_letters(columns - 1).len();
        f.write_str("   ")?;
        (0..columns).try_for_each(|c| write!(f, " {:>width$}", Layout::column_letters(c)))?;
        for (number, row) in (1..).zip(self.0.cells().chunks(columns)) {
            write!(f, "\n{number:>3}")?;
            row.iter().try_for_each(|&cell| write!(f, " {:>width$}", symbol(cell)))?;
        }
        writeln!(f)
    }

    /// Each row stands half a cell to the right of the one above, so that neighbours touch.
    fn hexagons(&self, f: &mut fmt::Formatter<'_>, places: &[(i32, i32)]) -> fmt::Result {
        let halves = |&(q, r): &(i32, i32)| 2 * i64::from(q) + i64::from(r);
        let leftmost = places.iter().map(halves).min().unwrap_or(0);
        let mut rows: BTreeMap<i32, BTreeMap<i32, (usize, String)>> = BTreeMap::new();
        for (place @ &(q, r), &cell) in places.iter().zip(self.0.cells()) {
            let indent = halves(place) - leftmost;
            if indent > 2 * MAX_SHOWN as i64 || rows.len() > MAX_SHOWN {
                return self.adjacency(f);
            }
            rows.entry(r).or_default().insert(q, (indent as usize, symbol(cell)));
        }
        let longest = rows.values().flat_map(BTreeMap::values).map(|(_, text)| text.len()).max();
        let half = longest.unwrap_or(0) / 2 + 1;
        let label = |r: &i32, row: &BTreeMap<i32, _>| {
            format!("r={r}, q from {}", row.keys().next().unwrap_or(&0))
        };
        let margin = rows.iter().map(|(r, row)| label(r, row).len()).max().unwrap_or(0);
        for (r, row) in &rows {
            write!(f, "  {:margin$} ", label(r, row))?;
            let mut written = 0;
            for (indent, text) in row.values() {
                let end = (indent + 2) * half;
                write!(f, "{text:>0$}", end - written)?;
                written = end;
            }
            writeln!(f)?;
        }
        Ok(())
    }

    /// A formula, the gates of a circuit or the arcs of a constraint graph, and what has been played.
    fn logic(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (board, cells) = (self.0.board(), self.0.cells());
        let mut lines = Vec::new();
        if let Some(formula) = board.formula() {
            let owners = formula.owners.iter().flatten().zip(board.cells());
            lines.push(shortened(
                owners.map(|(&owner, one)| ["∃", "∀"][owner].to_owned() + &board.name(one)),
            ));
            lines.push(
                infix_text(formula)
                    .split(' ')
                    .take(10 * MAX_SHOWN + 1)
                    .enumerate()
                    .map(|(n, word)| if n < 10 * MAX_SHOWN { word } else { "..." })
                    .collect::<Vec<_>>()
                    .join(" "),
            );
        } else if let Some(circuit) = board.circuit() {
            let name = |&wire: &usize| {
                if wire < cells.len() { board.name(wire) } else { format!("#{wire}") }
            };
            let names = |wires: &[usize]| wires.iter().map(name).collect::<Vec<_>>().join(", ");
            lines.push(format!("goal {}", name(&circuit.goal())));
            let gates = circuit.gates().iter().take(MAX_SHOWN);
            lines.extend(gates.map(|gate| {
                format!(
                    "{} = {}({})",
                    names(gate.outputs()),
                    gate.kind.word(),
                    names(gate.inputs())
                )
            }));
        } else if let Some(graph) = board.constraints() {
            lines.push(format!("goal: arc {}", graph.goal));
            lines.extend(graph.arcs.iter().zip(cells).enumerate().take(MAX_SHOWN).map(
                |(number, (arc, &cell))| {
                    let ((from, to), state) = (
                        arc.ends(cell),
                        if cell == Cell::Free { arc.owner.word() } else { "flipped" },
                    );
                    format!(
                        "arc {number}: {} > {}, weight {}, {state}",
                        graph.name(from),
                        graph.name(to),
                        arc.weight
                    )
                },
            ));
        }
        lines.iter_mut().skip(MAX_SHOWN).for_each(|last| *last = "...".into());
        let set = |one: usize| {
            Some(format!("{}={}", board.name(one), if truth(cells[one])? { 'T' } else { 'F' }))
        };
        lines.push(shortened(board.cells().filter_map(set)));
        lines.iter().filter(|line| !line.is_empty()).try_for_each(|line| writeln!(f, "  {line}"))
    }

    /// A line for each cell: what it holds, its name, and its neighbours.
    fn adjacency(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (board, cells) = (self.0.board(), self.0.cells());
        for cell in board.cells().take(MAX_SHOWN) {
            write!(f, "  {} {}", symbol(cells[cell]), board.name(cell))?;
            match &Vec::from_iter(
                board.neighbours(cell).iter().copied().filter(|&other| board.leads(cell, other)),
            )[..]
            {
                [] => writeln!(f)?,
                others => writeln!(f, ": {}", shortened(others.iter().map(|&n| board.name(n))))?,
            }
        }
        if cells.len() > MAX_SHOWN {
            writeln!(f, "  ...")?;
        }
        Ok(())
    }
}

/// The tiles as hexagons with their edges' colours, if they fit on a screen.
fn tile_art(tiles: &Tiles) -> Option<String> {
    let corner =
        |&((x, y), _): &(Place, Tile)| (7 * i64::from(x), 2 * i64::from(x) - 4 * i64::from(y));
    let corners = || tiles.all().iter().map(corner);
    let (left, top) = (corners().map(|at| at.0).min()?, corners().map(|at| at.1).min()?);
    let mut canvas = Vec::<Vec<char>>::new();
    for laid @ &((x, y), tile) in tiles.all() {
        let (column, row, name) =
            ((corner(laid).0 - left) as usize, (corner(laid).1 - top) as usize, format!("{x},{y}"));
        if column > 100 || row > 60 || name.len() > 5 {
            return None;
        }
        let [a, b, c, d, e, g] = std::array::from_fn(|edge| tile.colour(edge).letter());
        let lines = [
            "  _____".into(),
            format!(" /  {a}  \\"),
            format!("/{g}{name:^5}{b}\\"),
            format!("\\{e}     {c}/"),
            format!(" \\__{d}__/"),
        ];
        canvas.resize(canvas.len().max(row + lines.len()), vec![' '; 112]);
        for (line, text) in canvas[row..].iter_mut().zip(lines) {
            // A tile's top is the bottom of the one above, which holds a colour.
            line[column..]
                .iter_mut()
                .zip(text.chars())
                .filter(|(old, _)| matches!(old, ' ' | '_'))
                .filter(|(_, new)| *new != ' ')
                .for_each(|(old, new)| *old = new);
        }
    }
    Some(String::from_iter(canvas.iter().flat_map(|line| {
        ["  ".into(), String::from_iter(line).trim_end().to_owned(), "\n".into()]
    })))
}

fn symbol(cell: Cell) -> String {
    match cell {
        Cell::Stack(owner, height) => format!("{}{height}", ["+", "-"][owner]),
        _ => cell_letter(cell).into_iter().collect(),
    }
}
