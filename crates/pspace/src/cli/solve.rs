//! `pspace solve`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use crate::census::Origin;
use crate::cli::input::Input;
use crate::cli::job::{Census, Job};
use crate::cli::output::Output;
use crate::cli::search::Search;
use crate::files::{check_vacant, is_among};
use crate::formats::Proposal;
use crate::rows::Status;
use crate::solve::Settings;
use crate::{Answer, Judged, Wanted};

const EXAMPLES: &str = "\
Without a first player, the answer is the outcome class: L or R if that side wins whoever
starts, N if the first player wins, P if the second does.

Examples:
  pspace solve nogo 4x5
  pspace solve domineering 4x4 --first vertical --moves
  pspace solve sheep \"-8 0 0 | 0 0 8\" --time-limit 60
  pspace solve \"nogo(3x3) + domineering(2x3) + {1|0}\"
  pspace solve kayles path:1..20 --misere
  pspace solve cases.test
  geng -c 6 | pspace solve snort - -o snort6.jsonl";

#[derive(Args)]
#[command(override_usage = "pspace solve [OPTIONS] [GAME] POSITION", after_help = EXAMPLES)]
pub struct Solve {
    /// List every winning move, not just one
    #[arg(long)]
    moves: bool,
    /// Let a player with no move win
    #[arg(long, alias = "misère")]
    misere: bool,
    /// For a puzzle: test the solution in this file, instead of looking for one
    #[arg(long, value_name = "FILE", value_parser = crate::cli::arguments::path(), conflicts_with_all = ["moves", "misere"])]
    check: Option<PathBuf>,
    /// Write a proof of the result, for `pspace verify` to check
    #[arg(long, value_name = "FILE", value_parser = crate::cli::arguments::path(), conflicts_with_all = ["check", "resume", "shard"])]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    census: Census,
    #[command(flatten)]
    search: Search,
}

impl Solve {
    pub fn run(self, origin: Origin) -> Result<Status> {
        let Solve { moves, misere, check, certificate, input, output, mut census, search } = self;
        let wanted = if moves { Wanted::EveryMove } else { Wanted::OneMove };
        let mut settings = Settings { misere, ..search.settings() };
        if let Some(path) = &certificate {
            ensure!(path != Path::new("-"), "a certificate needs a file");
            check_vacant(path, output.overwrite)?;
            let others = Vec::from_iter(input.paths().into_iter().chain(output.file()));
            ensure!(
                !is_among(path, &others),
                "{} is the input or the output; give the certificate a file of its own",
                path.display()
            );
            // The proof needs the other half.
            (census.takes_one, settings.memory) = (true, settings.memory / 2);
        }
        let job = Job { input, output, census, search, settings, origin };
        if let Some(path) = check {
            let proposal = Proposal::open(&path)?;
            return job.run(move |case, _, _| Judged::find(case, &proposal));
        }
        job.run(move |case, solver, limits| {
            let answer =
                Answer::find(solver, case, wanted, limits).map_err(|error| error.to_string())?;
            certificate
                .iter()
                .try_fold(answer, |answer, path| answer.certified(case, path, solver, limits))
        })
    }
}
