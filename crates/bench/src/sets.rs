//! The sets of positions, read from `sets.toml`.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::peer::Peer;

/// Positions that share one row of the table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Set {
    pub name: String,
    pub title: String,
    pub kind: Kind,
    /// The table of the docs that it belongs in.
    #[serde(default = "default_table")]
    pub table: String,
    /// CPU seconds that pspace gets for each position.
    #[serde(default = "default_limit")]
    pub limit: u64,
    /// Whether the set is left out unless asked for.
    #[serde(default)]
    pub on_request: bool,
    pub cases: Vec<Case>,
}

fn default_limit() -> u64 {
    crate::peer::LIMIT
}

fn default_table() -> String {
    "winners".into()
}

/// What a set measures.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// CPU time, beside a peer's.
    Versus(Peer),
    /// CPU time.
    Alone,
    /// Wall time on two threads, beside that on one.
    Threads,
    /// Wall time from start to exit.
    StartUp,
}

/// A position, and what is asked about it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub game: String,
    #[serde(default)]
    pub ask: Question,
    /// As the `pspace` command line takes it, or a recipe for [`crate::generated`].
    pub position: String,
    /// Who moves first, if not Left.
    pub first: Option<String>,
    /// The game to reduce to, if that is what is timed.
    pub reduce_to: Option<String>,
    /// The game to compile it to first, if solving that is what is timed.
    pub compiled_to: Option<String>,
    /// The known answer, if there is one.
    #[serde(rename = "winner")]
    pub answer: Option<Answer>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Question {
    /// Who wins with Left to move.
    #[default]
    Winner,
    Value,
    Count,
}

/// The answer to a case.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Left,
    Right,
    /// A hash of the count or the temperatures. Unlike values, every program writes them the same way.
    Texts(u64),
    /// A reduction was written.
    Reduced,
}

impl Answer {
    pub fn of_texts<'a>(texts: impl Iterator<Item = &'a str>) -> Answer {
        Answer::Texts(
            BuildHasherDefault::<DefaultHasher>::default().hash_one(Vec::from_iter(texts)),
        )
    }
}

impl Case {
    /// The game and the position, which together identify the case.
    pub fn name(&self) -> String {
        let extras =
            [(" to ", &self.reduce_to), (" as ", &self.compiled_to), (", first ", &self.first)]
                .into_iter();
        let extras: String =
            extras.filter_map(|(label, word)| Some(format!("{label}{}", word.as_ref()?))).collect();
        format!("{} {}{extras}", self.game, self.position.rsplit('/').next().unwrap_or_default())
    }

    /// The rows of a grid position, with an empty board such as `2x3` written out.
    pub fn rows(&self) -> Vec<String> {
        match self.empty_size() {
            Some((rows, columns)) => vec![".".repeat(columns); rows],
            None => self.position.split('|').map(String::from).collect(),
        }
    }

    /// Rows and columns, if the position has the form `2x3`.
    pub fn empty_size(&self) -> Option<(usize, usize)> {
        let (rows, columns) = self.position.split_once('x')?;
        Some((rows.parse().ok()?, columns.parse().ok()?))
    }
}

/// The named sets, in the file's order. With no names: the usual sets, or `all` of them.
pub fn select(names: &[String], all: bool) -> Result<Vec<Set>> {
    #[derive(Deserialize)]
    struct File {
        set: Vec<Set>,
    }
    let File { set: mut sets } =
        toml::from_str(include_str!("../sets.toml")).context("cannot read sets.toml")?;

    let known: Vec<&str> = sets.iter().map(|set| set.name.as_str()).collect();
    for name in names {
        ensure!(
            sets.iter().any(|set| set.name == *name || set.table == *name),
            "no set is named {name}; there are: {}",
            known.join(", ")
        );
    }
    if names.is_empty() {
        sets.retain(|set| all || !set.on_request);
    } else {
        sets.retain(|set| {
            names.contains(&set.name) || names.contains(&set.table) && !set.on_request
        });
    }
    Ok(sets)
}

#[cfg(test)]
impl Case {
    pub fn new(game: &str, position: &str) -> Self {
        Self {
            game: game.into(),
            ask: Question::Winner,
            position: position.into(),
            first: None,
            reduce_to: None,
            compiled_to: None,
            answer: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_are_selected_by_name() {
        assert!(select(&[], true).unwrap().iter().all(|set| !set.cases.is_empty()));
        assert!(select(&[], false).unwrap().iter().all(|set| set.name != "large"));
        assert_eq!(select(&["large".into()], false).unwrap().len(), 1);
        assert!(select(&["chess".into()], false).is_err());
    }

    #[test]
    fn empty_boards_are_written_out() {
        assert_eq!(Case::new("nogo", "2x3").rows(), ["...", "..."]);
        assert_eq!(Case::new("nogo", "X.|.O").rows(), ["X.", ".O"]);
    }
}
