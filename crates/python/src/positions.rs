//! Positions in and out: as JSON, as graphs, as figures and as files.

use std::borrow::Cow;
use std::path::PathBuf;

use pspace::formats::{self, Format, PositionJson};
use pspace::rows::to_json;
use pspace::rules::{BoardKind, Cell, Layout, Player, Registry};
use pspace::{Description, Drawing, GameEntry, files};
use pyo3::prelude::*;

use crate::error::refusal;
use crate::options::Options;
use crate::waiting::Wait;

#[pyfunction]
pub fn games() -> Vec<(String, String)> {
    let registry = Registry::built_in();
    registry
        .games()
        .iter()
        .map(|game| GameEntry::new(&**game))
        .map(|entry| (to_json(&entry), entry.to_string()))
        .collect()
}

#[pyfunction]
pub fn takes_arcs(game: &str) -> PyResult<bool> {
    Ok(formats::Reader::with_files().find_game(game).map_err(refusal)?.board_kind()
        == BoardKind::Digraph)
}

/// The position's JSON.
#[pyfunction]
pub fn read(py: Python<'_>, game: Option<&str>, position: &str, options: &str) -> PyResult<String> {
    let subject = Options::read(options)?.subject(py, game, position)?;
    Wait::new(py, None).try_in_place(move |limits| {
        let mut case = subject.adjusted(limits)?;
        case.subject =
            formats::Subject::Sum(Description::find(&case, &subject.solver, limits)?.sum);
        Ok::<_, String>(PositionJson::of_case(&case).to_string())
    })
}

/// The key of position JSON that lists such cells, and the height of a stack.
fn state(cell: Cell) -> Option<(String, Option<i128>)> {
    Some(match cell {
        Cell::Free => return None,
        Cell::Stone(owner) => (owner.word().into(), None),
        Cell::Tinted(owner) => (format!("tinted_{}", owner.word()), None),
        Cell::Stack(owner, height) => {
            ("stacks".into(), Some(i128::from(owner.sign()) * i128::from(height)))
        }
        Cell::Blocked => ("blocked".into(), None),
    })
}

type States = Vec<Option<(String, Option<i128>)>>;

/// What the vertices with these colour attributes hold.
#[pyfunction]
pub fn paint(vertices: Vec<Vec<(String, String)>>) -> PyResult<States> {
    Ok(formats::Reader::default()
        .paint(&vertices)
        .map_err(refusal)?
        .into_iter()
        .map(state)
        .collect())
}

/// What moves call each cell.
#[pyfunction]
pub fn cell_names(py: Python<'_>, position: &str) -> PyResult<Vec<String>> {
    let case = Options::default().subject(py, None, position)?.case;
    Ok(case
        .positions()
        .iter()
        .flat_map(|term| term.board().cells().map(|cell| term.board().name(cell)))
        .collect())
}

/// The vertices' names if they have any, their states, the edges, and whether those are arcs.
type Graph = (Option<Vec<String>>, States, Vec<(usize, usize)>, bool);

#[pyfunction]
pub fn graph(py: Python<'_>, position: &str) -> PyResult<Graph> {
    let case = Options::default().subject(py, None, position)?.case;
    let [position] = case.positions() else { return Err(refusal("a sum is not one graph")) };
    let board = position.board();
    let names = match board.layout() {
        Layout::Graph { names } => names.clone(),
        layout if layout.is_graph() => Some(board.cells().map(|cell| board.name(cell)).collect()),
        _ => return Err(refusal(format!("{} is not played on a graph", position.game().name()))),
    };
    let has_arcs = position.game().board_kind() == BoardKind::Digraph;
    let steps =
        board.cells().flat_map(|from| board.neighbours(from).iter().map(move |&to| (from, to)));
    let edges =
        steps.filter(|&(from, to)| if has_arcs { board.leads(from, to) } else { from < to });
    Ok((names, position.cells().iter().copied().map(state).collect(), edges.collect(), has_arcs))
}

#[pyfunction]
pub fn draw(
    py: Python<'_>,
    position: &str,
    drawing: &str,
    options: &str,
) -> PyResult<Cow<'static, [u8]>> {
    let (options, drawing): (_, Drawing) =
        (Options::read(options)?, serde_json::from_str(drawing).map_err(refusal)?);
    let subject = options.subject(py, None, position)?;
    Wait::new(py, options.time_limit()?).run(move |limits| {
        drawing.of_cases(&[subject.case], &subject.solver, limits).map(Cow::from)
    })
}

/// Writes a whole file, or leaves any earlier one as it was.
#[pyfunction]
pub fn save(py: Python<'_>, path: PathBuf, contents: &[u8]) -> PyResult<()> {
    py.detach(|| files::replace(&path, contents)).map_err(refusal)
}

/// Writes a position in the format that the extension names.
#[pyfunction]
pub fn save_position(py: Python<'_>, path: PathBuf, json: &str) -> PyResult<()> {
    let format = path.extension().and_then(|extension| Format::from_name(extension.to_str()?));
    let case = Options::default().subject(py, None, json)?.case;
    let text = match (format, case.positions()) {
        (Some(Format::Json), _) => format!("{json}\n"),
        (
            Some(format @ (Format::Text | Format::Cnf | Format::Qdimacs | Format::Qcir)),
            [position],
        ) => formats::export(position, case.first.unwrap_or(Player::Left), format)
            .map_err(refusal)?,
        _ => {
            return Err(refusal(
                "write a position as .json, or a formula as .txt, .cnf, .qdimacs or .qcir",
            ));
        }
    };
    save(py, path, text.as_bytes())
}
