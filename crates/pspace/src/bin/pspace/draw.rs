//! `pspace draw`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, bail, ensure};
use clap::Args;
use pspace::draw::{Medium, Style, panels};
use pspace::formats::Case;
use pspace::reduce::gadget::built_in;
use pspace::solve::{Limits, Monitor, Solver};
use pspace::{Appraisal, Frame, GadgetFigure, Pane, Table, handout, thermograph_of};

use crate::input::Input;
use crate::output::{check_vacant, replace};
use crate::search::Search;
use crate::status::Status;
use crate::{arguments, gadget, tell};

const MOST_PANELS: usize = 500;
/// The most cells in all the frames of a line of play.
const MOST_CELLS: usize = 1_000_000;
/// The same for a game that a page plays by itself.
const MOST_PLAYED_CELLS: usize = 100_000;

const EXAMPLES: &str = "\
POSITION may also be a gadget: a .toml file, or a built-in name.

Examples:
  pspace draw col petersen -o figure.svg
  pspace draw domineering 3x3 --line \"b1-b2 a3-b3\" --mono -o line.tex
  pspace draw domineering 2x5 --thermograph -o thermograph.pdf
  pspace draw sheep/and -o and.png
  pspace reduce positive-cnf col \"(x0 | x1) & x2\" | pspace draw - -o class.html";

#[derive(Args)]
#[command(override_usage = "pspace draw [OPTIONS] [GAME] POSITION -o FILE", after_help = EXAMPLES)]
pub struct Draw {
    /// The file to write: .svg, .tex, .png, .pdf or .html
    #[arg(short, long, value_name = "FILE", value_parser = arguments::path())]
    output: PathBuf,
    /// Replace a file that exists
    #[arg(long, alias = "force")]
    overwrite: bool,
    /// Write .tex as a bare tikzpicture, for \input, and not a whole document
    #[arg(long)]
    snippet: bool,
    /// Use black, white and grey only
    #[arg(long, alias = "monochrome")]
    mono: bool,
    /// Leave out the names of cells
    #[arg(long)]
    no_labels: bool,
    /// Draw a panel after each of these moves
    #[arg(long, value_name = "MOVES", value_parser = arguments::text, group = "subject")]
    line: Option<String>,
    /// Draw a puzzle solved, or a game as the solver plays it against itself
    #[arg(long, group = "subject")]
    solution: bool,
    /// Draw the thermograph of the position's value
    #[arg(long, group = "subject")]
    thermograph: bool,
    /// Draw a compiled position with its sources beside it
    #[arg(long)]
    sources: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    search: Search,
}

/// What is to be drawn, panel by panel.
enum Content {
    Tables(Vec<(String, Table)>),
    Frames(Vec<Frame>),
}

impl Draw {
    pub fn run(self) -> Result<Status> {
        let extension =
            self.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let medium = match Medium::of_extension(&extension) {
            Some(Medium::Tikz) if self.snippet => Some(Medium::TikzSnippet),
            None if extension != "html" => {
                bail!("the extension of -o must be .svg, .tex, .png, .pdf or .html")
            }
            medium => medium,
        };
        check_vacant(&self.output, self.overwrite)?;
        let (solver, limits) =
            (Solver::new(self.search.settings()), self.search.limits(&Monitor::default()));
        let style = Style { is_mono: self.mono, is_bare: self.no_labels };
        let (title, content) = match self.content(medium.is_none(), style, &solver, &limits) {
            Err(error) if error.is::<pspace::solve::Stopped>() || limits.check().is_err() => {
                tell(format_args!("nothing was drawn: {error}"));
                return Ok(Status::Stopped);
            }
            found => found?,
        };
        let bytes = match (medium, content) {
            (Some(medium), Content::Frames(frames)) => medium.render(&panels(frames)),
            (Some(medium), Content::Tables(tables)) => {
                let scene = |table: Table| {
                    if self.sources {
                        table.figure(style)
                    } else {
                        table.scene(table.board_pane(), style)
                    }
                };
                medium.render(&panels(
                    tables.into_iter().map(|(caption, table)| (caption, scene(table))).collect(),
                ))
            }
            (None, Content::Frames(frames)) => {
                let pane = |scene| Pane {
                    title: String::new(),
                    scene,
                    origins: Vec::new(),
                    moves: Vec::new(),
                };
                Ok(handout(
                    &title,
                    frames
                        .into_iter()
                        .map(|(caption, scene)| (caption, vec![pane(scene)]))
                        .collect(),
                )
                .into())
            }
            (None, Content::Tables(tables)) => {
                let caption = |caption: String, table: &Table| {
                    if table.winner().is_some() {
                        format!("{caption}. {}", table.status())
                    } else {
                        caption
                    }
                };
                Ok(handout(
                    &title,
                    tables
                        .into_iter()
                        .map(|(text, table)| (caption(text, &table), table.panes(style)))
                        .collect(),
                )
                .into())
            }
        };
        replace(&self.output, &bytes.map_err(Error::msg)?).map(|()| Status::Answered)
    }

    fn content(
        &self,
        is_page: bool,
        style: Style,
        solver: &Solver,
        limits: &Limits,
    ) -> Result<(String, Content)> {
        let is_gadget = |path: &&Path| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
                || path.to_str().and_then(built_in).is_some()
        };
        if let Some(path) = self.input.lone_word().filter(is_gadget) {
            ensure!(
                self.line.is_none() && !self.solution && !self.thermograph,
                "a gadget is drawn with its own cases"
            );
            let figure =
                GadgetFigure::new(&gadget::open(path).map_err(Error::msg)?, style, solver, limits)
                    .map_err(Error::msg)?;
            figure.checked.verdict.as_ref().map_err(|why| *why)?;
            if figure.checked.holds() == Some(false) {
                tell(figure.checked.headline());
            }
            let (title, whole) = (
                figure.checked.headline(),
                (!is_page).then(|| vec![(String::new(), figure.scene())]),
            );
            return Ok((title, Content::Frames(whole.unwrap_or(figure.frames))));
        }
        let cases = self.input.few(
            if self.line.is_some() || self.solution { 1 } else { MOST_PANELS },
            solver,
            limits,
        )?;
        let caption = |(index, case): (usize, &Case)| match (&case.place.member, &case.text) {
            _ if cases.len() == 1 => String::new(),
            (Some(member), _) => member.to_string(),
            (_, Some(text)) if text.len() <= 30 => text.clone(),
            _ => (index + 1).to_string(),
        };
        let captioned = || cases.iter().enumerate().map(caption).zip(&cases);
        if self.thermograph || cases.iter().all(|case| case.positions().is_empty()) {
            let frame = |(caption, case): (String, &Case)| {
                let appraisal = Appraisal::find(solver, &case.subject, None, limits)?;
                appraisal.stopped().map_or(Ok(()), Err)?;
                Ok((
                    caption,
                    thermograph_of(&appraisal, style).context("a comparison has no thermograph")?,
                ))
            };
            return Ok((
                "Thermograph".into(),
                Content::Frames(captioned().map(frame).collect::<Result<_>>()?),
            ));
        }
        let tables =
            captioned().map(|(caption, case)| Ok((caption, Table::of_case(case, solver, limits)?)));
        let tables = tables.collect::<Result<Vec<_>, String>>().map_err(Error::msg)?;
        let (first, cells) = (
            &tables[0].1,
            cases[0].positions().iter().map(|term| term.cells().len()).sum::<usize>().max(1),
        );
        ensure!(
            !self.sources || first.board_pane() > 0,
            "--sources needs a position just as `reduce` wrote it; --line draws moves in it"
        );
        let title =
            Vec::from_iter((0..=first.board_pane()).map(|pane| first.title(pane))).join(" → ");
        let tables = match &self.line {
            Some(moves) => {
                ensure!(
                    first.split(moves).len() * cells <= MOST_CELLS,
                    "the panels would have over {MOST_CELLS} cells, which is the limit"
                );
                first.through(moves)
            }
            None if self.solution && first.puzzle().is_some() => {
                first.played_out(1, solver, limits).and_then(|mut steps| {
                    steps
                        .drain(1..)
                        .next()
                        .map(|(_, table)| vec![(String::new(), table)])
                        .ok_or("the puzzle has no solution".into())
                })
            }
            None if self.solution => {
                first.played_out((MOST_CELLS / cells).min(MOST_PANELS), solver, limits)
            }
            None if is_page && first.board_pane() > 0 && tables.len() == 1 => {
                first.played_out(MOST_PLAYED_CELLS / cells, solver, limits)
            }
            None => Ok(tables),
        };
        Ok((title, Content::Tables(tables.map_err(Error::msg)?)))
    }
}
