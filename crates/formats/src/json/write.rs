//! Turns a position into its JSON.

use std::fmt;

use pspace_rules::games::{Impartial, ValueGame};
use pspace_rules::language::RulesGame;
use pspace_rules::{BoardKind, Cell, CellId, Layout, Player, Position};

use super::keys::{Edge, Grid, Vertex, Vertices};
use crate::{Case, JSON_FORMAT, PositionJson, cell_letter};

impl PositionJson {
    /// The stored form of a sum, or of its only term, with who is to move if that is known.
    pub fn new(sum: &[Position], first: Option<Player>) -> PositionJson {
        let mut json = PositionJson::default();
        match sum {
            [position] => json = PositionJson::term(position),
            _ => json.sum = Some(sum.iter().map(PositionJson::term).collect()),
        }
        json.format = Some(JSON_FORMAT);
        json.first = first
            .filter(|_| sum.iter().all(|term| term.game().puzzle().is_none()))
            .map(|player| player.word().to_owned());
        json
    }

    /// The stored form of a case's positions, with what they were reduced from.
    pub fn of_case(case: &Case) -> PositionJson {
        let mut json = PositionJson::new(case.positions(), case.first);
        json.source = case.source.as_deref().cloned().map(Box::new);
        json
    }

    fn term(position: &Position) -> PositionJson {
        let (board, cells) = (position.board(), position.cells());
        let mut json = PositionJson::default();
        if let Some((store, value)) = ValueGame::value(position) {
            json.value = Some(store.notation(value));
            return json;
        }
        json.game = Some(position.game().name().to_owned());
        let partisan = Impartial::partisan(position);
        if let Some(game) = RulesGame::of(&**partisan.as_ref().unwrap_or(position).game()) {
            json.rules = (!game.is_in_library()).then(|| game.text().to_owned());
        }
        let vertex = |cell: CellId| match board.layout() {
            Layout::Graph { names: None } => Vertex::Number(cell),
            Layout::Graph { names: Some(names) } => Vertex::Name(names[cell].clone()),
            _ => Vertex::Name(board.name(cell)),
        };
        let stack = |cell: CellId| {
            if let Cell::Stack(owner, height) = cells[cell] {
                Some((vertex(cell), owner.sign() * height as i64))
            } else {
                None
            }
        };
        json.stacks =
            board.cells().filter(|_| board.places().is_none()).filter_map(stack).collect();
        match board.layout() {
            Layout::Square { columns, .. } => {
                let letter = |&cell| cell_letter(cell).unwrap_or('.');
                let rows = cells.chunks((*columns).max(1));
                let rows = rows.map(|row| row.iter().map(letter).collect());
                json.grid = Some(Grid::Rows(rows.collect()));
                return json;
            }
            Layout::Graph { names } => {
                json.vertices =
                    Some(names.clone().map_or(Vertices::Count(cells.len()), Vertices::Names));
                let takes_arcs = position.game().board_kind() == BoardKind::Digraph;
                let pairs = board.edges().flat_map(|(a, b)| {
                    [(a, b), (b, a)].into_iter().take(1 + usize::from(takes_arcs))
                });
                json.edges = Some(
                    pairs
                        .filter(|&(a, b)| board.leads(a, b))
                        .map(|(a, b)| Edge([a, b].map(vertex)))
                        .collect(),
                );
            }
            Layout::Hex { places } => {
                let hexagons = places.iter().zip(cells).map(|(&(q, r), &cell)| match cell {
                    Cell::Stack(owner, n) => (q, r, i128::from(owner.sign()) * i128::from(n)),
                    _ => (q, r, 0),
                });
                json.cells = Some(hexagons.collect());
                let walls = board.walls().iter().map(|&(a, b)| Edge([a, b].map(vertex)));
                json.walls = Some(Vec::from_iter(walls)).filter(|walls| !walls.is_empty());
            }
            Layout::Tiles(tiles) => {
                json.tiles = Some(
                    tiles
                        .all()
                        .iter()
                        .map(|&((x, y), tile)| (x, y, Vertex::Name(tile.to_string())))
                        .collect(),
                );
                return json;
            }
            layout => {
                super::logic::write(board, cells, &mut json);
                if let Layout::Constraints(_) = layout {
                    return json;
                }
            }
        }
        for (_, content, list) in json.lists() {
            list.extend(board.cells().filter(|&cell| cells[cell] == content).map(vertex));
        }
        json
    }
}

/// One line of JSON.
impl fmt::Display for PositionJson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
