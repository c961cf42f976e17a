//! `pspace reduce`, and the arguments that it shares with `pspace check`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use pspace::Reduced;
use pspace::formats::{self, Format, GadgetFile, Reader};
use pspace::reduce::{Catalogue, Instance, OWN_CREDIT, Options, Route};
use pspace::solve::{Limits, Solver};

use crate::census::{Census, Job};
use crate::input::Input;
use crate::origin::Origin;
use crate::output::Output;
use crate::rows::Report;
use crate::search::Search;
use crate::status::Status;

const EXAMPLES: &str = "\
The target goes to -o, as .json, .txt, .cnf, .qdimacs or .qcir; or else down a pipe as JSON.

Examples:
  pspace reduce snort by-player-anywhere-same petersen -o snort.cnf
  pspace reduce qbf sheep formula.qdimacs -o board.json
  pspace reduce positive-cnf col \"(x0 | x1) & (x1 | x2)\" --planar | pspace solve -";

#[derive(Args)]
#[command(next_help_heading = "Reduction")]
pub struct Construction {
    /// Pass through this game; repeat it for several, in order
    #[arg(long, value_name = "GAME", value_delimiter = ',')]
    via: Vec<String>,
    /// Glue the board from your own gadgets: the .toml files in this folder
    #[arg(long, value_name = "FOLDER", value_parser = crate::arguments::path())]
    gadgets: Option<PathBuf>,
    /// Keep formulas in CNF, with clauses no wider than before
    #[arg(long)]
    cnf: bool,
    /// Make circuits planar, with crossovers
    #[arg(long)]
    planar: bool,
    /// Follow the paper to the letter, errors included
    #[arg(long)]
    as_printed: bool,
    /// Put Fjords on a hex board, with walls
    #[arg(long)]
    hex: bool,
    /// Build Battle Sheep from the paper's stacks of 3 and its single makeup stack
    #[arg(long)]
    paper_gadgets: bool,
}

impl Construction {
    fn catalogue(&self) -> Result<Catalogue> {
        let Some(folder) = &self.gadgets else { return Ok(Catalogue::built_in()) };
        let entries = folder.read_dir().and_then(|entries| {
            entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()
        });
        let mut paths =
            entries.with_context(|| format!("cannot read the folder {}", folder.display()))?;
        paths.retain(|path| {
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        });
        paths.sort();
        let files = paths
            .iter()
            .map(|path| GadgetFile::open(&Reader::with_files(), path))
            .collect::<Result<_, _>>()?;
        Ok(Catalogue::with_gadgets(
            files,
            &Solver::new(Search::default().settings()),
            &Limits::default(),
        )?)
    }
    /// The route between the games that the first two arguments name. The second is taken out.
    /// If `may_stay`, a game leads to itself in no steps.
    pub fn route(&self, input: &mut Input, may_stay: bool) -> Result<(Route, Options)> {
        let [from, to] = input
            .take_target()
            .context("give the game to reduce from, and the game to reduce to")?;
        let names = [&from].into_iter().chain(&self.via).chain([&to]);
        let games = names
            .map(|name| Reader::with_files().find_game(name))
            .collect::<Result<Vec<_>, _>>()?;
        let mut names = Vec::from_iter(games.iter().map(|game| game.name()));
        names.dedup_by(|a, b| may_stay && a == b);
        let route = self.catalogue()?.route(&names)?;
        ensure!(
            self.gadgets.is_none() || route.0.iter().any(|step| step.credit == OWN_CREDIT),
            "the gadgets are not for a game on this route"
        );
        let Construction { cnf, planar, as_printed, hex, paper_gadgets, .. } = *self;
        let options = Options { cnf, planar, as_printed, hex, paper_gadgets };
        route.accepts(options)?;
        Ok((route, options))
    }
}

#[derive(Args)]
#[command(override_usage = "pspace reduce [OPTIONS] FROM TO POSITION", after_help = EXAMPLES)]
pub struct Reduce {
    /// First add random parity constraints to a formula, which may leave just one solution
    #[arg(long, value_name = "SEED")]
    isolate: Option<u64>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    construction: Construction,
    #[command(flatten)]
    output: Output,
}

impl Reduce {
    pub fn run(self, origin: Origin) -> Result<Status> {
        let Reduce { isolate, mut input, construction, mut output } = self;
        let (route, options) = construction.route(&mut input, isolate.is_some())?;
        output.prefers_json = output.file().is_some() || !io::stdout().is_terminal();
        let search = Search::default();
        let (census, settings) = (Census::default(), search.settings());
        Job { input, output, census, search, settings, origin }.run(move |case, _, _| {
            Reduced::new(&route, options, isolate, case).map_err(|error| error.to_string())
        })
    }
}

impl Report for Reduced {
    const COLUMNS: &[&str] = &["game", "first", "swapped", "steps"];
    const IS_POSITION: bool = true;

    fn status(&self) -> Status {
        Status::Answered
    }

    fn board(&self, _: &formats::Case) -> Option<pspace::rules::Position> {
        Some(self.chain.target().position.clone())
    }

    fn remark(&self) -> Option<String> {
        let board = pspace::small_board(&self.chain.target().position);
        Some(board.map_or_else(|| self.to_string(), |board| format!("{self}\n\n{board}")))
    }

    fn export(&self, format: Format) -> Result<String, String> {
        let Instance { position, first } = self.chain.target();
        formats::export(position, *first, format)
    }
}
