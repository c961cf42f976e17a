//! `pspace reduce`, and the arguments that it shares with `pspace check`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use crate::Reduced;
use crate::census::Origin;
use crate::cli::input::Input;
use crate::cli::job::{Census, Job};
use crate::cli::memory::Memory;
use crate::cli::output::Output;
use crate::cli::search::Search;
use crate::reduce::{Options, Route};
use crate::rows::Status;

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
    #[arg(long, value_name = "FOLDER", value_parser = crate::cli::arguments::path())]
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
    /// The route between the games that the first two arguments name. The second is taken out.
    /// If `may_stay`, a game leads to itself in no steps.
    pub fn route(&self, input: &mut Input, may_stay: bool) -> Result<(Route, Options)> {
        let [from, to] = input
            .take_target()
            .context("give the game to reduce from, and the game to reduce to")?;
        let Construction { cnf, planar, as_printed, hex, paper_gadgets, .. } = *self;
        let options = Options { cnf, planar, as_printed, hex, paper_gadgets };
        let games = [&[from], &self.via[..], &[to]].concat();
        Ok((crate::route(&games, options, self.gadgets.as_deref(), may_stay)?, options))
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
    #[command(flatten)]
    memory: Memory,
}

impl Reduce {
    pub fn run(self, origin: Origin) -> Result<Status> {
        let Reduce { isolate, mut input, construction, mut output, memory } = self;
        let (route, options) = construction.route(&mut input, isolate.is_some())?;
        output.prefers_json = output.file().is_some() || !io::stdout().is_terminal();
        let search = Search::from(memory);
        let (census, settings) = (Census::default(), search.settings());
        Job { input, output, census, search, settings, origin }.run(move |case, _, _| {
            Reduced::new(&route, options, isolate, case).map_err(|error| error.to_string())
        })
    }
}
