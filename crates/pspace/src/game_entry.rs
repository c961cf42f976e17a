//! A game in the list of games.

use std::fmt;

use serde::Serialize;

use crate::rules::Ruleset;

/// A line of `pspace games`.
#[derive(Serialize)]
pub struct GameEntry<'a> {
    name: &'a str,
    aliases: &'a [&'a str],
    board: &'a str,
    impartial: bool,
    summary: &'a str,
}

impl<'a> GameEntry<'a> {
    /// The entry for a game.
    pub fn new(game: &'a dyn Ruleset) -> GameEntry<'a> {
        GameEntry {
            name: game.name(),
            aliases: game.aliases(),
            board: game.board_kind().description(),
            impartial: game.is_impartial(),
            summary: game.summary(),
        }
    }
}

impl fmt::Display for GameEntry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let GameEntry { name, aliases, board, impartial, summary } = *self;
        let kind = if impartial { "Impartial" } else { "Partisan" };
        let also = match aliases {
            [] => String::new(),
            _ => format!(" Also called {}.", aliases.join(", ")),
        };
        write!(f, "{name}\n    {summary}.\n    {kind}, on {board}.{also}")
    }
}
