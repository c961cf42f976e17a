//! `pspace generate`.

use std::fmt;

use anyhow::Result;
use clap::Args;
use serde::{Serialize, Serializer};

use crate::census::Origin;
use crate::cli::input::Input;
use crate::cli::job::{Census, Job};
use crate::cli::output::Output;
use crate::cli::search::Search;
use crate::formats::{PositionJson, tile_lines};
use crate::rows::{Report, Status};
use crate::rules::Position;
use crate::{MAX_GENERATED_TILES, unique_tantrix};

#[derive(Args)]
#[command(after_help = "Example:\n  pspace generate tantrix --tiles 10 --seed 7 -o puzzle.txt")]
pub struct Generate {
    /// The kind of puzzle
    #[arg(value_parser = ["tantrix"], ignore_case = true)]
    puzzle: String,
    /// How many tiles it has
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u16).range(3..=MAX_GENERATED_TILES as i64))]
    tiles: u16,
    /// The same seed gives the same puzzle
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    output: Output,
}

struct Generated(Position);

impl Generate {
    pub fn run(self, origin: Origin) -> Result<Status> {
        let (Generate { tiles, seed, output, .. }, search) = (self, Search::default());
        let (input, census, settings) = (Input::none(), Census::default(), search.settings());
        Job { input, output, census, search, settings, origin }.run(move |_, solver, limits| {
            unique_tantrix(tiles.into(), seed, solver, limits)
                .map(Generated)
                .map_err(|why| why.to_string())
        })
    }
}

impl Serialize for Generated {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        PositionJson::new(std::slice::from_ref(&self.0), None).serialize(serializer)
    }
}

impl fmt::Display for Generated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .board()
            .tiles()
            .into_iter()
            .try_for_each(|tiles| f.write_str(tile_lines(tiles).trim_end()))
    }
}

impl Report for Generated {
    const COLUMNS: &[&str] = &["game", "tiles"];
    const IS_POSITION: bool = true;

    fn status(&self) -> Status {
        Status::Answered
    }
}
