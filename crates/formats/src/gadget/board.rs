//! A gadget's board: a picture, or the keys of position JSON.

use std::collections::HashSet;

use pspace_rules::{
    Board, BoardError, BoardKind, Cell, CellId, Layout, MAX_CELLS, Position, Setup,
};
use toml::{Table, Value};

use super::keys::{Count, text_of};
use crate::error::{Result, excerpt, one_line};
use crate::{PositionJson, ReadError, Reader, board};

/// `reader` is playing the gadget's game.
pub fn read(reader: &Reader, mut keys: Table) -> Result<Position> {
    let growths = ["tails", "leaves"].map(|key| (key, keys.remove(key)));
    let mut setup = match keys.remove("picture") {
        Some(_) if !keys.is_empty() => {
            return Err(ReadError::syntax("a board has a `picture` or other keys, but not both"));
        }
        Some(picture) if reader.board_kind()? == BoardKind::Tiles => {
            crate::tiles::read_text(&text_of(&picture))?
        }
        Some(picture) => {
            let picture = text_of(&picture);
            let rows = picture.split(['|', '\n']).filter(|row| !row.trim().is_empty());
            board::read_rows(reader.board_kind()?, rows.map(|row| (None, row)))?
        }
        None => of_keys(reader, keys)?,
    };
    for (key, table) in growths {
        let wrong = || {
            ReadError::syntax(format!(
                "`{key}` must give a number for each cell, as in {{ hub = 3 }}"
            ))
        };
        for (name, count) in
            table.map_or(Ok(Table::new()), |table| table.try_into().map_err(|_| wrong()))?
        {
            let Count(count) = Count::try_from(count).map_err(ReadError::syntax)?;
            let root = find(&setup.board, &name)?;
            setup = grown(setup, root, count, key == "tails")?;
        }
    }
    Ok(Position::new(reader.given_game()?.clone(), setup)?)
}

fn of_keys(reader: &Reader, mut keys: Table) -> Result<Setup> {
    if let Some(Value::String(paths)) = keys.get("edges").cloned() {
        let paths = paths
            .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
            .filter(|path| !path.is_empty());
        let paths: Vec<Vec<_>> = paths.map(|path| path.split('-').collect()).collect();
        if paths.iter().flatten().any(|name| name.is_empty()) {
            return Err(ReadError::syntax(
                "`edges` must be paths such as a-b-c, with no space around a hyphen",
            ));
        }
        let mut seen = HashSet::new();
        let vertices: Vec<_> =
            paths.iter().flatten().copied().filter(|&name| seen.insert(name)).collect();
        keys.entry("vertices").or_insert(vertices.into());
        keys["edges"] =
            Vec::from_iter(paths.iter().flat_map(|path| path.windows(2).map(<[_]>::to_vec))).into();
    }
    let json = serde_json::to_value(keys).and_then(serde_json::from_value::<PositionJson>);
    let case =
        json.map_err(|error| ReadError::syntax(one_line(&error.to_string())))?.read(reader)?;
    match case.positions() {
        [one] if one.board().layout().is_graph() || one.board().tiles().is_some() => {
            Ok(Setup { board: one.board().clone(), cells: one.cells().to_vec() })
        }
        _ => {
            Err(ReadError::syntax("a gadget's board is one graph, grid, hex board or set of tiles"))
        }
    }
}

/// With `count` more free cells: a path from `root`, which on a hex board runs east, or its leaves.
fn grown(
    Setup { board, mut cells }: Setup,
    root: CellId,
    count: usize,
    is_path: bool,
) -> Result<Setup> {
    if count > MAX_CELLS {
        return Err(BoardError::TooManyCells.into());
    }
    let new = cells.len()..cells.len() + count;
    cells.resize(new.end, Cell::Free);
    let board = match board.layout() {
        Layout::Hex { places } if is_path => {
            let (q, r) = places[root];
            Board::hex(
                places
                    .iter()
                    .copied()
                    .chain((1..=count as i32).map(|step| (q.saturating_add(step), r)))
                    .collect(),
            )?
        }
        Layout::Graph { .. } => {
            let names = board.cells().map(|cell| plain_name(&board, cell));
            let stem = plain_name(&board, root) + if is_path { ".tail" } else { ".leaf" };
            let names = names.chain((1..=count).map(|number| format!("{stem}{number}")));
            let edges = new
                .clone()
                .map(|cell| (if is_path && cell > new.start { cell - 1 } else { root }, cell));
            Board::named_graph(names.collect(), board.edges().chain(edges))?
        }
        _ => {
            return Err(ReadError::syntax(
                "`leaves` need a graph, and `tails` a graph or a hex board",
            ));
        }
    };
    Ok(Setup { board, cells })
}

pub fn plain_name(board: &Board, cell: CellId) -> String {
    match board.layout() {
        Layout::Graph { names: Some(names) } => names[cell].clone(),
        _ => board.name(cell),
    }
}

/// The cell with this name. Only in a graph do spaces and letter case matter.
pub fn find(board: &Board, name: &str) -> Result<CellId> {
    let is_graph = matches!(board.layout(), Layout::Graph { .. });
    let wanted = if is_graph { name.to_owned() } else { name.replace(' ', "").to_lowercase() };
    let found = board.cells().find(|&cell| plain_name(board, cell) == wanted);
    found.ok_or_else(|| ReadError::syntax(format!("the board has no cell {}", excerpt(name))))
}
