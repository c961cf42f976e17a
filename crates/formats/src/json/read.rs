//! Turns one JSON object into a position or a sum.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use pspace_rules::language::RulesGame;
use pspace_rules::{Board, BoardKind, Cell, CellId, Layout, Player, Position, Ruleset, Setup};
use serde::Deserialize;

use super::keys::{Edge, Grid, Vertex, Vertices};
use super::logic;
use crate::board::{self, grid, sheep};
use crate::error::{Result, excerpt, one_line};
use crate::graph::edges::Edges;
use crate::subject::Terms;
use crate::{Case, Cause, JSON_FORMAT, PositionJson, ReadError, Reader, expression};

/// Reads the object `text`, which starts on `line`.
pub(crate) fn read_case(reader: &Reader, text: &str, line: usize) -> Result<Case> {
    Ok(parse(text, line)?.read(reader)?.written(text))
}

impl PositionJson {
    /// The case that these keys describe.
    pub fn read(mut self, reader: &Reader) -> Result<Case> {
        let first = self.first.take().map(|word| player("first", &word)).transpose()?;
        let (source, mut terms) = (self.source.take().map(Arc::from), Terms::default());
        read_terms(reader, self, reader.game.as_ref(), &mut terms)?;
        Ok(Case { first, source, ..terms.into() })
    }
}

/// A term that names no game takes `outer_game`, that of the sum around it.
fn read_terms(
    reader: &Reader,
    mut json: PositionJson,
    outer_game: Option<&Arc<dyn Ruleset>>,
    terms: &mut Terms,
) -> Result<()> {
    if json.first.is_some() {
        return Err(ReadError::syntax("`first` belongs beside `sum`, not inside a term"));
    }
    let named = match (json.game.as_deref(), json.rules.take()) {
        (name, Some(text)) => Some(stored_game(reader, name.unwrap_or("game"), &text)?),
        (name, None) => name.map(|name| reader.named_game(name)).transpose()?,
    };
    let game = named.as_ref().or(outer_game);
    if json.sum.is_none() && json.value.is_none() {
        let game = game.ok_or(Cause::NoGame)?.clone();
        let for_arcs = (game.board_kind() == BoardKind::Digraph)
            .then(|| Reader { game: Some(game.clone()), ..reader.clone() });
        let mut setup =
            read_board(for_arcs.as_ref().unwrap_or(reader), game.board_kind(), &mut json)?;
        if json.has_board() {
            return Err(ReadError::syntax(
                "the position mixes the keys of different kinds of board",
            ));
        }
        fill(&mut setup, &mut json)?;
        return terms.push(Position::new(game, setup)?);
    }
    if json.has_board() || json.lists().iter().any(|(.., list)| !list.is_empty()) {
        return Err(ReadError::syntax(
            "boards and their vertices belong in the terms of a `sum`, not beside it or a `value`",
        ));
    }
    let sum = match (json.sum, json.value) {
        (None, Some(value)) => return expression::add_value(terms, &value),
        (Some(sum), None) => sum,
        _ => return Err(ReadError::syntax("a `value` is a term of its own, inside `sum`")),
    };
    sum.into_iter().enumerate().try_for_each(|(index, term)| {
        read_terms(reader, term, game, terms)
            .map_err(|error| ReadError::syntax(format!("term {index}: {error}")))
    })
}

/// The game whose rules a position carries. If the caller names it too, the rules must be the same.
fn stored_game(reader: &Reader, name: &str, text: &str) -> Result<Arc<dyn Ruleset>> {
    let partisan = name.strip_prefix("impartial-");
    let game = crate::read_rules(text.as_bytes(), partisan.unwrap_or(name))
        .map_err(|error| ReadError::syntax(format!("in `rules`, {error}")))?;
    let own = RulesGame::of(&*game).expect("it was read as rules");
    let given = reader.game.as_ref().and_then(|asked| RulesGame::of(&**asked));
    if given.is_some_and(|given| {
        given.name() == own.name()
            && Player::BOTH.into_iter().any(|player| given.rules(player) != own.rules(player))
    }) {
        return Err(ReadError::syntax(format!(
            "the position carries other rules than those now in {name}; leave out the game, or the key `rules`"
        )));
    }
    reader.agreed_game(if partisan.is_some() {
        pspace_rules::games::Impartial::of(game)
    } else {
        game
    })
}

fn parse(text: &str, line: usize) -> Result<PositionJson> {
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }
    if !text.starts_with('{') {
        let found = excerpt(text);
        return Err(ReadError::syntax(format!("a position is an object in braces, not {found}")));
    }
    let parsed = serde_json::from_str::<PositionJson>(text);
    // A newer format may have new keys, and its number is the better message.
    let format = match &parsed {
        Ok(json) => json.format,
        Err(_) => serde_json::from_str::<Version>(text).ok().map(|version| version.format),
    };
    match format {
        Some(format) if format > JSON_FORMAT => Err(Cause::NewerFormat(format).into()),
        _ if parsed.is_err() && text.contains("\"degree\":") && text.contains("\"outcome\":") => {
            Err(ReadError::syntax(
                "this is a result, not a position; its `input` key holds the position",
            ))
        }
        _ if parsed.is_err() && text.contains("\"error\":") => {
            Err(ReadError::syntax("this is an earlier command's error, not a position"))
        }
        _ => parsed.map_err(|error| located(&error, line)),
    }
}

/// The error of a parse that began on `line`.
pub(super) fn located(error: &serde_json::Error, line: usize) -> ReadError {
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    let message = one_line(&message.replace("EOF", "the text ends"));
    ReadError::syntax(format!("bad JSON: {message}")).on_line(line + error.line().max(1) - 1)
}

pub(super) fn player(key: &str, word: &str) -> Result<Player> {
    let message = || format!("`{key}` is {}, but must be \"left\" or \"right\"", excerpt(word));
    Player::from_word(word).ok_or_else(|| ReadError::syntax(message()))
}

fn read_board(reader: &Reader, kind: BoardKind, json: &mut PositionJson) -> Result<Setup> {
    if let Some(text) = json.formula.take() {
        return Ok(Setup::empty(logic::read_formula(kind, &text, json)?));
    } else if let Some(gates) = json.gates.take() {
        return Ok(Setup::empty(logic::read_circuit(gates, json)?));
    } else if let Some(arcs) = json.arcs.take() {
        return logic::read_constraints(arcs, json);
    } else if let Some(tiles) = json.tiles.take() {
        return read_tiles(tiles);
    }
    match (json.vertices.take(), json.edges.take(), json.grid.take(), json.cells.take()) {
        (Some(vertices), edges, None, None) => {
            Ok(Setup::empty(read_graph(reader, vertices, &edges.unwrap_or_default())?))
        }
        (None, None, Some(Grid::Inline(text)), None) => board::read_line(BoardKind::Square, &text),
        (None, None, Some(Grid::Rows(rows)), None) => {
            grid::read(rows.iter().map(|row| (None, row.as_str())))
        }
        (None, None, None, Some(hexagons)) => {
            let mut board = Board::hex(hexagons.iter().map(|&(q, r, _)| (q, r)).collect())?;
            if let Some(walls) = json.walls.take() {
                board = walled(board, &walls)?;
            }
            let cells = hexagons.iter().map(|&(.., n)| sheep::stack(n).map_err(ReadError::syntax));
            Ok(Setup { board, cells: cells.collect::<Result<_>>()? })
        }
        _ => Err(ReadError::syntax(
            "a position has exactly one board: `vertices` with `edges`, `grid`, `cells`, \
             `tiles`, `formula`, `gates` or `arcs`",
        )),
    }
}

pub(crate) fn read_tiles(all: Vec<super::keys::TileJson>) -> Result<Setup> {
    let tile = |(x, y, word)| match word {
        Vertex::Number(number) => Ok(((x, y), crate::tiles::tile(&number.to_string())?)),
        Vertex::Name(colours) => Ok(((x, y), crate::tiles::tile(&colours)?)),
    };
    crate::tiles::setup(all.into_iter().map(tile).collect::<Result<_>>()?, |_, error| error)
}

fn walled(board: Board, pairs: &[Edge]) -> Result<Board> {
    let names: HashMap<_, _> = board.cells().map(|cell| (board.name(cell), cell)).collect();
    let find = |end: &Vertex| end.find("walls", names.len(), |name| names.get(name).copied());
    let mut walls = HashSet::new();
    for Edge([one, other]) in pairs {
        let (a, b) = (find(one)?, find(other)?);
        if !board.neighbours(a).contains(&b) {
            return Err(ReadError::syntax(format!(
                "`walls` lists {one} and {other}, which do not touch"
            )));
        }
        walls.insert((a.min(b), a.max(b)));
    }
    Ok(board.with_walls(|a, b| walls.contains(&(a, b)))?)
}

fn read_graph(reader: &Reader, vertices: Vertices, pairs: &[Edge]) -> Result<Board> {
    let (count, names) = match &vertices {
        Vertices::Count(count) => (*count, HashMap::new()),
        Vertices::Names(names) => (names.len(), names.iter().cloned().zip(0..).collect()),
    };
    let find = |end: &Vertex| end.find("edges", count, |name| names.get(name).copied());
    let mut edges = Edges::new(reader);
    pairs.iter().try_for_each(|Edge([a, b])| edges.add_pair(find(a)?, find(b)?, None))?;
    match vertices {
        Vertices::Count(count) => edges.into_graph(count),
        Vertices::Names(names) => edges.into_named_graph(names),
    }
}

/// Paints, tints and blocks the listed vertices.
fn fill(Setup { board, cells }: &mut Setup, json: &mut PositionJson) -> Result<()> {
    let names: LazyCell<HashMap<String, CellId>, _> = LazyCell::new(|| match board.layout() {
        Layout::Graph { names: Some(names) } => names.iter().cloned().zip(0..).collect(),
        _ => board.cells().map(|cell| (board.name(cell), cell)).collect(),
    });
    for (vertex, height) in std::mem::take(&mut json.stacks) {
        let cell = vertex.find("stacks", cells.len(), |name| names.get(name).copied())?;
        cells[cell] = sheep::stack(height.into()).map_err(ReadError::syntax)?;
    }
    for (key, content, list) in json.lists() {
        for vertex in list {
            let cell = vertex.find(key, cells.len(), |name| names.get(name).copied())?;
            if cells[cell] != Cell::Free && cells[cell] != content {
                let (name, has) = (board.name(cell), cells[cell].kind());
                return Err(ReadError::syntax(format!(
                    "`{key}` lists vertex {name}, which is {has} already"
                )));
            }
            cells[cell] = content;
        }
    }
    Ok(())
}

impl Vertex {
    /// This vertex among `count` vertices, as listed under `key`.
    pub(super) fn find(
        &self,
        key: &str,
        count: usize,
        named: impl Fn(&str) -> Option<CellId>,
    ) -> Result<CellId> {
        let fault = |what| ReadError::syntax(format!("`{key}` lists vertex {what}"));
        match self {
            &Vertex::Number(number)
                if named(&number.to_string()).is_some_and(|cell| cell != number) =>
            {
                Err(fault(format!(
                    "{number}, which is one vertex's place and another's name; write names in quotes"
                )))
            }
            &Vertex::Number(number) if number < count => Ok(number),
            Vertex::Number(number) => {
                Err(fault(format!("{number}, but the {count} vertices are numbered from 0")))
            }
            Vertex::Name(name) => named(name)
                .ok_or_else(|| fault(format!("{}, but none has that name", excerpt(name)))),
        }
    }
}
