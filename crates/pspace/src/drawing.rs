//! Chooses the panels of a figure, and renders them as a file.

use anyhow::{Context, Error, Result, bail, ensure};

use crate::draw::{Medium, Style, panels};
use crate::formats::{Case, GadgetFile};
use crate::solve::{Limits, Solver};
use crate::{Appraisal, Frame, GadgetChecked, GadgetFigure, Pane, Table, handout, thermograph_of};

const MOST_PANELS: usize = 500;
/// The most cells in all the frames of a line of play.
const MOST_CELLS: usize = 1_000_000;
/// The same for a game that a page plays by itself.
const MOST_PLAYED_CELLS: usize = 100_000;

/// The options of `pspace draw`.
///
/// ```
/// # use pspace::{formats::Reader, solve::{Limits, Settings, Solver}};
/// # let (solver, limits) = (Solver::new(Settings::default()), Limits::default());
/// let case = Reader::default().playing("col")?.inline("petersen")?;
/// let drawing = pspace::Drawing { extension: "svg".into(), ..Default::default() };
/// assert!(drawing.of_cases(&[case], &solver, &limits)?.starts_with(b"<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Drawing {
    /// The kind of file: `svg`, `tex`, `png`, `pdf` or `html`.
    pub extension: String,
    /// Whether TikZ comes as a bare picture, and not a whole document.
    pub snippet: bool,
    /// Whether to use black, white and grey only.
    pub mono: bool,
    /// Whether to leave out the names of cells.
    pub no_labels: bool,
    /// Moves, each of which gets a panel.
    pub line: Option<String>,
    /// Whether to draw a puzzle solved, or a game as the solver plays it.
    pub solution: bool,
    /// Whether to draw the thermograph.
    pub thermograph: bool,
    /// Whether a compiled position has its sources beside it.
    pub sources: bool,
}

/// What is to be drawn, panel by panel.
enum Content {
    Tables(Vec<(String, Table)>),
    Frames(Vec<Frame>),
}

impl Drawing {
    /// The medium that the extension names, or `None` for a page.
    pub fn medium(&self) -> Result<Option<Medium>> {
        let extension = self.extension.to_lowercase();
        match Medium::of_extension(&extension) {
            Some(Medium::Tikz) if self.snippet => Ok(Some(Medium::TikzSnippet)),
            None if extension != "html" => {
                bail!("a figure's extension must be .svg, .tex, .png, .pdf or .html")
            }
            medium => Ok(medium),
        }
    }

    /// How many cases fit in such a figure.
    pub fn most_cases(&self) -> usize {
        if self.line.is_some() || self.solution { 1 } else { MOST_PANELS }
    }

    /// The file that shows one or more cases.
    pub fn of_cases(&self, cases: &[Case], solver: &Solver, limits: &Limits) -> Result<Vec<u8>> {
        let (title, content) = self.content(cases, solver, limits)?;
        self.render(&title, content)
    }

    /// A gadget's check, and the file that shows its cases or its refutation.
    pub fn of_gadget(
        &self,
        file: &GadgetFile,
        solver: &Solver,
        limits: &Limits,
    ) -> Result<(GadgetChecked, Vec<u8>)> {
        ensure!(
            self.line.is_none() && !self.solution && !self.thermograph,
            "a gadget is drawn with its own cases"
        );
        let figure = GadgetFigure::new(file, self.style(), solver, limits).map_err(Error::msg)?;
        figure.checked.verdict.as_ref().map_err(|why| *why)?;
        let whole = self.medium()?.map(|_| vec![(String::new(), figure.scene())]);
        let bytes = self
            .render(&figure.checked.headline(), Content::Frames(whole.unwrap_or(figure.frames)))?;
        Ok((figure.checked, bytes))
    }

    fn style(&self) -> Style {
        Style { is_mono: self.mono, is_bare: self.no_labels }
    }

    fn render(&self, title: &str, content: Content) -> Result<Vec<u8>> {
        let style = self.style();
        let bytes = match (self.medium()?, content) {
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
                    title,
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
                    title,
                    tables
                        .into_iter()
                        .map(|(text, table)| (caption(text, &table), table.panes(style)))
                        .collect(),
                )
                .into())
            }
        };
        bytes.map_err(Error::msg)
    }

    fn content(
        &self,
        cases: &[Case],
        solver: &Solver,
        limits: &Limits,
    ) -> Result<(String, Content)> {
        let (is_page, style) = (self.medium()?.is_none(), self.style());
        let caption = |(index, case): (usize, &Case)| match (&case.place.member, &case.text) {
            _ if cases.len() == 1 => String::new(),
            (Some(member), _) => member.to_string(),
            (_, Some(text)) if text.len() <= 30 => text.clone(),
            _ => (index + 1).to_string(),
        };
        let captioned = || cases.iter().enumerate().map(caption).zip(cases);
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
