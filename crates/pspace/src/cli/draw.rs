//! `pspace draw`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use crate::cli::input::Input;
use crate::cli::memory::MONITOR;
use crate::cli::search::Search;
use crate::cli::{arguments, tell};
use crate::files::{check_vacant, replace};
use crate::reduce::gadget::built_in;
use crate::rows::Status;
use crate::solve::{Limits, Solver, Stopped};
use crate::{Drawing, open_gadget};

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

impl Draw {
    pub fn run(self) -> Result<Status> {
        let Draw { snippet, mono, no_labels, solution, thermograph, sources, .. } = self;
        let extension = self.output.extension().unwrap_or_default().to_string_lossy().into_owned();
        let line = self.line.clone();
        let drawing =
            Drawing { extension, snippet, mono, no_labels, line, solution, thermograph, sources };
        drawing.medium()?;
        check_vacant(&self.output, self.overwrite)?;
        let (solver, limits) = (Solver::new(self.search.settings()), self.search.limits(&MONITOR));
        match self.bytes(&drawing, &solver, &limits) {
            Err(error) if error.is::<Stopped>() || limits.check().is_err() => {
                tell(format_args!("nothing was drawn: {error}"));
                Ok(Status::Stopped)
            }
            bytes => replace(&self.output, &bytes?).map(|()| Status::Answered),
        }
    }

    fn bytes(&self, drawing: &Drawing, solver: &Solver, limits: &Limits) -> Result<Vec<u8>> {
        let is_gadget = |path: &&Path| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
                || path.to_str().and_then(built_in).is_some()
        };
        let Some(path) = self.input.lone_word().filter(is_gadget) else {
            return drawing.of_cases(
                &self.input.few(drawing.most_cases(), solver, limits)?,
                solver,
                limits,
            );
        };
        let (checked, bytes) = drawing.of_gadget(&open_gadget(path)?, solver, limits)?;
        if checked.holds() == Some(false) {
            tell(checked.headline());
        }
        Ok(bytes)
    }
}
