//! A puzzle's solution, written and read.

use std::collections::HashMap;
use std::path::Path;

use pspace_rules::puzzles::{Place, Solution, Tile};
use pspace_rules::{Board, Setup};
use serde_json::{Value, json};

use crate::error::{Result, excerpt, one_line};
use crate::lines::{Document, lines};
use crate::{Cause, ReadError, tiles};

/// The tiles as they must lie, in the form of `tiles`; or each variable's value, by name.
pub fn solution_json(board: &Board, solution: &[u8]) -> Value {
    match (board.tiles(), board.formula()) {
        (Some(tiles), _) => tiles
            .turned(solution)
            .all()
            .iter()
            .map(|((x, y), tile)| json!([x, y, tile.to_string()]))
            .collect(),
        (_, formula) => {
            let name = |cell| {
                formula.map_or_else(
                    || board.name(cell),
                    |formula| formula.variables.name(cell).into_owned(),
                )
            };
            board.cells().map(|cell| (name(cell), solution[cell] == 1)).collect()
        }
    }
}

/// What someone offers as a solution.
#[derive(Clone, Debug)]
pub enum Proposal {
    /// Tiles as they lie.
    Tiles(Vec<(Place, Tile)>),
    /// Values by name.
    Values(HashMap<String, bool>),
    /// Values by the variable's place, from 0, as a SAT solver gives them.
    Numbered(HashMap<usize, bool>),
}

impl Proposal {
    /// Reads what `solve` writes as JSON, a puzzle's own formats, or a SAT solver's output.
    pub fn open(path: &Path) -> Result<Proposal> {
        let name = path.to_string_lossy();
        let file = std::fs::File::open(path)
            .map_err(|error| ReadError::from(Cause::from(error)).in_file(&name))?;
        Proposal::read(std::io::BufReader::new(file), &name)
    }

    /// The same from a stream, which messages will call `name`.
    pub fn read(input: impl std::io::BufRead + Send, name: &str) -> Result<Proposal> {
        Document::read(lines(input)).and_then(Proposal::of).map_err(|error| error.in_file(name))
    }

    fn of(document: Document) -> Result<Proposal> {
        let of_tiles = |Setup { board, .. }| {
            Proposal::Tiles(board.tiles().map_or(Vec::new(), |tiles| tiles.all().to_vec()))
        };
        if document.text.trim_start().starts_with(['{', '[']) {
            let bad = |error: serde_json::Error| {
                ReadError::syntax(format!("this is no solution: {}", one_line(&error.to_string())))
            };
            let json: Value = serde_json::from_str(&document.text).map_err(bad)?;
            let json = json
                .get("solution")
                .or(json.pointer("/solutions/0"))
                .or(json.get("tiles"))
                .filter(|inner| !inner.is_boolean())
                .unwrap_or(&json)
                .clone();
            return if json.is_array() {
                crate::json::read_tiles(serde_json::from_value(json).map_err(bad)?).map(of_tiles)
            } else {
                let mut json = json;
                for value in json.as_object_mut().into_iter().flat_map(|values| values.values_mut())
                {
                    if let Some(bit @ (0 | 1)) = value.as_u64() {
                        *value = (bit == 1).into();
                    }
                }
                serde_json::from_value(json).map(Proposal::Values).map_err(bad)
            };
        }
        let (mut values, mut collector) = (HashMap::new(), tiles::Collector::default());
        // MiniSat writes `SAT`, and then the literals with no `v`.
        let is_bare = document.text.split_whitespace().next() == Some("SAT");
        for (line, text) in document.lines() {
            let text = text.trim_start().trim_start_matches("Solvable:");
            let Some(literals) =
                text.strip_prefix("v ").or(is_bare.then(|| text.trim_start_matches("SAT")))
            else {
                collector.read_line(line, text).map_err(|error| error.on_line(line))?;
                continue;
            };
            for word in literals.split_whitespace().filter(|&word| word != "0") {
                let number = word.parse::<i32>().ok().filter(|&number| number != 0);
                let number = number.ok_or_else(|| {
                    ReadError::syntax(format!("{} is not a literal", excerpt(word))).on_line(line)
                })?;
                if values.insert(number.unsigned_abs() as usize - 1, number > 0) == Some(number < 0)
                {
                    return Err(
                        ReadError::syntax(format!("{word} is given both ways")).on_line(line)
                    );
                }
            }
        }
        if values.is_empty() {
            collector.finish().map(of_tiles)
        } else {
            Ok(Proposal::Numbered(values))
        }
    }

    /// The choice for each cell of the board, or why this is about another.
    pub fn choices(&self, board: &Board) -> std::result::Result<Solution, String> {
        let (given, choices): (_, std::result::Result<Solution, String>) =
            match (self, board.tiles(), board.formula()) {
                (Proposal::Tiles(given), Some(tiles), _) => {
                    let at: HashMap<_, _> = given.iter().copied().collect();
                    let turn = |&((x, y), tile): &(Place, Tile)| {
                        at.get(&(x, y))
                            .and_then(|&other| tile.turn_to(other))
                            .ok_or_else(|| format!("the tile {tile} is missing from {x},{y}"))
                    };
                    (given.len(), tiles.all().iter().map(turn).collect())
                }
                (Proposal::Values(given), _, Some(formula)) => {
                    let value = |name: &str| {
                        given
                            .get(name)
                            .map(|&value| value.into())
                            .ok_or_else(|| format!("{name} has no value"))
                    };
                    (
                        given.len(),
                        board.cells().map(|cell| value(&formula.variables.name(cell))).collect(),
                    )
                }
                (Proposal::Numbered(given), _, Some(_)) => {
                    let value = |cell| {
                        given
                            .get(&cell)
                            .map(|&value| value.into())
                            .ok_or_else(|| format!("{} has no value", board.name(cell)))
                    };
                    (given.len(), board.cells().map(value).collect())
                }
                _ => return Err("it is for another kind of puzzle".into()),
            };
        Some(choices?).filter(|choices| choices.len() == given).ok_or_else(|| {
            format!("it has {given} entries, but the puzzle has {}", board.cells().len())
        })
    }
}
