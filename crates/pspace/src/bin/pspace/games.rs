//! `pspace games`.

use std::io;

use anyhow::Result;
use clap::Args;
use pspace::rules::{Registry, Ruleset};
use serde::Serialize;

use crate::output::deliver;
use crate::rows::to_json;
use crate::status::Status;

#[derive(Args)]
pub struct Games {
    /// Print one JSON object for each game, a line each
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    aliases: &'a [&'a str],
    board: &'a str,
    impartial: bool,
    summary: &'a str,
}

impl<'a> Entry<'a> {
    fn new(game: &'a dyn Ruleset) -> Entry<'a> {
        Entry {
            name: game.name(),
            aliases: game.aliases(),
            board: game.board_kind().description(),
            impartial: game.is_impartial(),
            summary: game.summary(),
        }
    }

    fn for_people(&self) -> String {
        let Entry { name, aliases, board, impartial, summary } = *self;
        let kind = if impartial { "Impartial" } else { "Partisan" };
        let also = match aliases {
            [] => String::new(),
            _ => format!(" Also called {}.", aliases.join(", ")),
        };
        format!("{name}\n    {summary}.\n    {kind}, on {board}.{also}")
    }
}

impl Games {
    pub fn run(self) -> Result<Status> {
        let registry = Registry::built_in();
        let entries = registry.games().iter().map(|game| Entry::new(&**game));
        let lines = entries
            .map(|entry| if self.json { to_json(&entry) } else { entry.for_people() } + "\n");
        deliver(&mut io::stdout(), &lines.collect::<String>())?;
        Ok(Status::Answered)
    }
}
