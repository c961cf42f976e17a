//! A gadget file with cells to be found, and the files that fill them in.

use pspace_rules::puzzles::Tile;
use pspace_rules::{BoardKind, Cell, CellId, Player, Position};
use serde::Deserialize;
use toml::{Spanned, Table, Value};

use super::board::{find, plain_name};
use super::keys::text_of;
use super::read::{located, parse};
use super::{Gadget, GadgetFile};
use crate::error::{Result, excerpt};
use crate::{ReadError, cell_letter, read_cell};

const MOST_CELLS: usize = 64;
const MOST_VERTICES: usize = 8;

#[derive(Deserialize)]
struct Head {
    find: Option<Spanned<FindKeys>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FindKeys {
    cells: Option<Vec<Value>>,
    #[serde(default)]
    vertices: usize,
    #[serde(default)]
    unknown: Vec<String>,
}

/// What a search is to fill in.
pub struct Unknowns {
    /// The gadget, with something in each unknown cell.
    pub gadget: Gadget,
    /// The unknown cells. Each may also be left out, unless it is a port.
    pub cells: Vec<CellId>,
    /// How many vertices may be added to a graph, with any edges to one another and to the rest.
    pub vertices: usize,
    /// What an unknown cell or a new vertex may hold.
    pub contents: Vec<Cell>,
    /// Or which tiles may go there.
    pub tiles: Vec<Tile>,
    file: GadgetFile,
    /// The file without `[find]`.
    keys: Table,
}

impl GadgetFile {
    fn with_keys(&self, keys: &Table) -> GadgetFile {
        GadgetFile { text: toml::to_string(keys).expect("it was read as TOML"), ..self.clone() }
    }

    /// Reads the file as the task for a search.
    pub fn unknowns(&self) -> Result<Unknowns> {
        self.read_unknowns().map_err(|error| error.in_file(&self.name))
    }

    fn read_unknowns(&self) -> Result<Unknowns> {
        let (Head { find: task }, mut keys) = (parse(&self.text)?, parse::<Table>(&self.text)?);
        let task = task.filter(|_| self.parameter.is_none()).ok_or_else(|| {
            ReadError::syntax("a search needs a [find] table, and no `parameter`")
        })?;
        keys.remove("find");
        let game =
            self.reader.find_game(keys.get("game").and_then(Value::as_str).unwrap_or_default())?;
        let picture = keys.get("board").and_then(|board| board.get("picture")).map(text_of);
        // The unknown cells are those that differ when the question marks are filled in two ways.
        let filled = |filler: &str| {
            let text =
                picture.as_ref().map_or(self.text.clone(), |_| self.text.replace('?', filler));
            super::read::of_keys(&self.reader, &text, parse(&text)?)
        };
        let has_stacks = game.allows(Cell::Stack(Player::Left, 2));
        let [one, other] = match game.board_kind() {
            BoardKind::Tiles => ["1", "2"],
            _ if has_stacks => ["0", "2"],
            _ => [".", "#"],
        };
        let (gadget, rival) = (filled(one)?, filled(other)?.position);
        let board = gadget.position.board();
        let differs = |&cell: &CellId| match (board.tiles(), rival.board().tiles()) {
            (Some(own), Some(other)) => own.all()[cell] != other.all()[cell],
            _ => gadget.position.cells()[cell] != rival.cells()[cell],
        };
        let mut cells = Vec::from_iter(board.cells().filter(differs));
        located(&self.text, task, |FindKeys { cells: words, vertices, unknown }| {
            cells.extend(unknown.iter().map(|name| find(board, name)).collect::<Result<Vec<_>>>()?);
            cells.sort_unstable();
            cells.dedup();
            let words = Vec::from_iter(words.iter().flatten().map(text_of));
            let content = |word: &String| {
                let found = read_cell(word)
                    .filter(|&content| content == Cell::Free || game.allows(content));
                found.ok_or_else(|| {
                    ReadError::syntax(format!(
                        "{} is nothing that a cell of {} can hold",
                        excerpt(word),
                        game.name()
                    ))
                })
            };
            let (mut contents, mut tiles) = (Vec::new(), Vec::new());
            match board.tiles() {
                Some(_) if words.is_empty() => tiles.extend(Tile::all()),
                Some(_) => {
                    tiles =
                        words.iter().map(|word| crate::tiles::tile(word)).collect::<Result<_>>()?
                }
                // To be left out is always a choice.
                None => {
                    contents = words
                        .iter()
                        .filter(|&word| word != "#" && word != "1")
                        .map(content)
                        .collect::<Result<_>>()?
                }
            }
            let fault = if contents.is_empty() && tiles.is_empty() {
                "`cells` must list what may go in an unknown cell, as in [\".\", \"X\"]".to_owned()
            } else if cells.is_empty() && vertices == 0 {
                "nothing is unknown; put ? in the picture, or give `vertices` or `unknown`".into()
            } else if vertices > 0
                && (board.lattice().is_some() || board.tiles().is_some() || board.is_directed())
            {
                "`vertices` can be added only to an undirected graph".into()
            } else if cells.len() > MOST_CELLS || vertices > MOST_VERTICES {
                format!(
                    "a search takes up to {MOST_CELLS} unknown cells and {MOST_VERTICES} new vertices"
                )
            } else {
                return Ok(Unknowns {
                    gadget: gadget.clone(),
                    cells,
                    vertices,
                    contents,
                    tiles,
                    file: self.clone(),
                    keys,
                });
            };
            Err(ReadError::syntax(fault))
        })
    }
}

impl Unknowns {
    /// The file of the gadget with this board.
    pub fn filled_with(&self, position: &Position) -> GadgetFile {
        let (board, mut keys, mut own) = (position.board(), self.keys.clone(), Table::new());
        if let Some(tiles) = board.tiles() {
            own.insert("picture".into(), crate::tile_lines(tiles).into());
        } else if let Some(picture) = picture(position) {
            own.insert("picture".into(), picture.into());
        } else {
            let json = serde_json::to_value(crate::PositionJson::new(
                std::slice::from_ref(position),
                None,
            ))
            .expect("it has only strings as keys");
            own = Table::try_from(json).expect("a board has no null");
            own.retain(|key, _| !["format", "game", "rules"].contains(&key));
            let name = |cell| plain_name(board, cell);
            if board.lattice().is_none()
                && !board.is_directed()
                && board.cells().all(|cell| {
                    name(cell) == board.name(cell) && name(cell).starts_with(char::is_alphabetic)
                })
            {
                own.insert(
                    "edges".into(),
                    Vec::from_iter(board.edges().map(|(a, b)| format!("{}-{}", name(a), name(b))))
                        .join(" ")
                        .into(),
                );
            }
        }
        keys.insert("board".into(), own.into());
        self.file.with_keys(&keys)
    }
}

/// The rows of a grid, or of a small sheep board whose coordinates start from 0.
fn picture(position: &Position) -> Option<String> {
    let (board, cells) = (position.board(), position.cells());
    let places = board
        .cells()
        .map(|cell| {
            board.coordinates(cell).filter(|&(x, y)| (0..100).contains(&x) && (0..100).contains(&y))
        })
        .collect::<Option<Vec<_>>>()?;
    let (is_hex, (width, height)) = (
        board.places().is_some(),
        (places.iter().map(|at| at.0).max()?, places.iter().map(|at| at.1).max()?),
    );
    let symbol = |place| match (
        places.iter().position(|&at| at == place).map_or(Cell::Blocked, |cell| cells[cell]),
        is_hex,
    ) {
        (Cell::Stack(owner, height), true) => {
            Some(format!("{}{height}", [if height == 1 { "+" } else { "" }, "-"][owner]))
        }
        (Cell::Free, true) => Some("0".into()),
        (Cell::Blocked, true) => Some("1".into()),
        (content, _) => cell_letter(content).filter(|_| !is_hex).map(String::from),
    };
    let row = |y: i32| {
        Some(
            " ".repeat(if is_hex { y as usize } else { 0 })
                + &(0..=width).map(|x| symbol((x, y))).collect::<Option<Vec<_>>>()?.join(" ")
                + "\n",
        )
    };
    (0..=height).map(row).collect::<Option<_>>().filter(|_| board.walls().is_empty())
}
