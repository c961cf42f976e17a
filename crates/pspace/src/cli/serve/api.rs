//! The answers to the page's requests.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Error, Result, bail};
use serde::Serialize;
use serde_json::{Value, json};

use super::request::{Request, Start};
use crate::cli::search::Search;
use crate::draw::{Medium, Style};
use crate::formats::{Case, GadgetFile, PositionJson, Reader, Subject, read_cell, read_rules};
use crate::reduce::Catalogue;
use crate::reduce::gadget::LIBRARY;
use crate::rules::{Position, Registry, Setup};
use crate::solve::{Limits, Monitor, Solver};
use crate::{
    Answer, Appraisal, GadgetFigure, Pane, Table, Wanted, handout, read_move, thermograph_of,
};

/// How many tables are kept, so that a move does not compile and lay out its board again.
const KEPT_TABLES: usize = 8;
/// The most moves whose values are found.
const MOST_VALUED: usize = 100;
const LONGEST_VALUE: usize = 80;

pub struct Workbench {
    /// It knows the games, and opens no file.
    reader: Mutex<Reader>,
    solver: Solver,
    search: Search,
    kept: Mutex<VecDeque<(Start, Table)>>,
}

/// A media type, and a body.
type Body = (&'static str, Vec<u8>);

fn body(value: impl Serialize) -> Result<Body> {
    Ok(("application/json", serde_json::to_vec(&value)?))
}

impl Workbench {
    pub fn new(reader: Reader, solver: Solver, search: Search) -> Workbench {
        Workbench { reader: reader.into(), solver, search, kept: Mutex::default() }
    }

    fn reader(&self) -> MutexGuard<'_, Reader> {
        self.reader.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn answer(&self, name: &str, text: &[u8], monitor: &Monitor) -> Result<Body> {
        let request: Request =
            serde_json::from_slice(text).context("the request is not understood")?;
        let (solver, limits, style) = (
            &self.solver,
            &self.search.limits(monitor),
            Style { is_mono: request.mono, ..Style::default() },
        );
        let table = || self.table(&request, limits);
        let figure = || {
            let file = GadgetFile::read(
                &self.reader(),
                request.gadget.as_deref().unwrap_or_default().as_bytes(),
                "gadget",
            )?;
            GadgetFigure::new(&file, style, solver, limits).map_err(Error::msg)
        };
        match name {
            "catalogue" => body(catalogue(&self.reader().games)),
            "rules" => {
                let (name, text) = request.file.as_ref().context("`file` is missing")?;
                let game = read_rules(text.as_bytes(), name)?;
                self.reader().games.add(game.clone());
                self.kept.lock().unwrap_or_else(PoisonError::into_inner).clear();
                body(json!({"name": game.name()}))
            }
            "table" => view(&table()?, style),
            "reply" => body(table()?.reply(solver, limits)),
            "winners" => {
                let (sum, mover) = table()?.state(request.pane);
                solver.objection(&sum).map_or(Ok(()), |why| Err(Error::msg(why)))?;
                body(Answer::find(
                    solver,
                    &Case { first: Some(mover), ..Subject::Sum(sum.into()).into() },
                    Wanted::EveryMove,
                    limits,
                )?)
            }
            "values" => self.values(&table()?, style, limits),
            "edit" => body(
                json!({"position": edited(&table()?, request.edit.as_ref().context("`edit` is missing")?)?}),
            ),
            "gadget" => {
                let figure = figure()?;
                body(
                    json!({"headline": figure.checked.headline(), "checked": figure.checked, "frames": figure.frames}),
                )
            }
            "export" => Ok((
                "application/octet-stream",
                match (request.export.as_str(), Medium::of_extension(&request.export)) {
                    (_, Some(medium)) if request.gadget.is_some() => {
                        medium.render(&figure()?.scene()).map_err(Error::msg)?
                    }
                    (_, Some(medium)) => {
                        medium.render(&table()?.figure(style)).map_err(Error::msg)?
                    }
                    ("json", _) => (table()?.position_json().to_string() + "\n").into(),
                    ("html", _) => handout(
                        "pspace",
                        table().map(|table| vec![(table.status(), table.panes(style))])?,
                    )
                    .into(),
                    _ => bail!("`export` must be svg, tex, tikz, png, pdf, html or json"),
                },
            )),
            _ => bail!("there is no request called {name:?}"),
        }
    }

    fn table(&self, Request { start, moves, .. }: &Request, limits: &Limits) -> Result<Table> {
        let kept = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept().iter().find(|(known, _)| known == start).map(|(_, table)| table.clone());
        let mut table = match known {
            Some(table) => table,
            None => {
                let reader = self.reader().clone();
                let (table, mut kept) = (start.table(reader, &self.solver, limits)?, kept());
                kept.push_front((start.clone(), table.clone()));
                kept.truncate(KEPT_TABLES);
                table
            }
        };
        for run in moves.chunk_by(|a, b| a.0 == b.0) {
            limits.check()?;
            table
                .play(run[0].0, &Vec::from_iter(run.iter().map(|(_, mv)| mv.as_str())).join(" "))
                .map_err(Error::msg)?;
        }
        Ok(table)
    }

    /// The position's value and thermograph, and the value after each move.
    fn values(&self, table: &Table, style: Style, limits: &Limits) -> Result<Body> {
        let (sum, pane) = (table.sum(), table.board_pane());
        let appraise = |sum: &[Position]| {
            Appraisal::find(&self.solver, &Subject::Sum(sum.into()), None, limits)
        };
        let text = |appraisal: &Appraisal| match appraisal {
            Appraisal::Worth(Ok(worth)) => {
                Some(worth.store.abbreviation(worth.value, LONGEST_VALUE))
            }
            _ => None,
        };
        let (whole, mut moves) = (appraise(&sum)?, serde_json::Map::new());
        for choice in
            table.choices(pane).into_iter().take(MOST_VALUED).filter(|_| whole.stopped().is_none())
        {
            let (mv, mut next) = (read_move(&sum, table.mover(), &choice.0)?, sum.clone());
            next[mv.term].play(&mv.mv);
            moves.extend(text(&appraise(&next)?).map(|value| (choice.0, value.into())));
        }
        body(
            json!({"value": text(&whole), "stopped": whole.stopped().map(|why| why.word()), "thermograph": thermograph_of(&whole, style), "moves": moves}),
        )
    }
}

fn catalogue(registry: &Registry) -> Value {
    let reductions = Catalogue::built_in();
    let games = registry.games().iter().map(|game| {
        let routes = registry.games().iter().filter(|to| to.name() != game.name()).filter_map(|to| reductions.route(&[game.name(), to.name()]).ok().map(|route| (to, route)));
        let targets = routes.map(|(to, route)| {
            let options = std::collections::BTreeSet::from_iter(route.0.iter().flat_map(|step| step.options).filter(|&&name| name != "as-printed"));
            json!({"name": to.name(), "options": options})
        });
        json!({"name": game.name(), "summary": game.summary(), "board": game.board_kind().description(), "targets": Vec::from_iter(targets)})
    });
    json!({"games": Vec::from_iter(games), "gadgets": LIBRARY})
}

fn view(table: &Table, style: Style) -> Result<Body> {
    #[derive(Serialize)]
    struct View {
        panes: Vec<Pane>,
        status: String,
        mover: &'static str,
        sides: [String; 2],
        is_over: bool,
        is_puzzle: bool,
        has_values: bool,
    }
    body(View {
        panes: table.panes(style),
        status: table.status(),
        mover: table.mover().word(),
        sides: table.side_names(),
        is_over: table.winner().is_some(),
        is_puzzle: table.puzzle().is_some(),
        has_values: table.board_pane() == 0
            && table.sum().iter().all(|term| term.game().is_normal_play()),
    })
}

/// The position JSON with one cell changed. The cells are numbered on through a sum.
fn edited(table: &Table, (cell, content): &(usize, String)) -> Result<String> {
    let (mut sum, mut cell) = (table.sum(), *cell);
    let holds = |term: &&mut Position| {
        cell.checked_sub(term.cells().len()).map(|rest| cell = rest).is_none()
    };
    let term = sum.iter_mut().find(holds).context("there is no such cell")?;
    let mut setup = Setup { board: term.board().clone(), cells: term.cells().to_vec() };
    setup.cells[cell] =
        read_cell(content).context("a cell holds a grid's letter, or a stack's height")?;
    *term = Position::new(term.game().clone(), setup)?;
    Ok(PositionJson::new(&sum, Some(table.mover())).to_string())
}
