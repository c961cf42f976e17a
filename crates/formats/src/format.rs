//! The file formats, and how one is chosen.

use std::path::Path;

use pspace_rules::BoardKind;

use crate::board::grid;

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Position JSON: one object, an array of them, or one after another.
    Json,
    /// graph6 and sparse6 lines, in any mixture.
    Graph6,
    /// digraph6 lines. They are known only to be refused.
    Digraph6,
    /// A DIMACS graph.
    Dimacs,
    /// One edge a line.
    EdgeList,
    /// Graphviz's language.
    Dot,
    /// GraphML.
    GraphMl,
    /// A grid, a sheep board, tiles or a formula, whichever the game is played on.
    Text,
    /// MCGS's input language.
    Mcgs,
    /// One expression a line.
    Values,
    /// DIMACS CNF.
    Cnf,
    /// QDIMACS.
    Qdimacs,
    /// QCIR-G14.
    Qcir,
    /// AIGER, in ASCII or binary.
    Aiger,
}

impl Format {
    /// Every format.
    pub const ALL: [Format; 14] = [
        Format::Json,
        Format::Graph6,
        Format::Digraph6,
        Format::Dimacs,
        Format::EdgeList,
        Format::Dot,
        Format::GraphMl,
        Format::Text,
        Format::Mcgs,
        Format::Values,
        Format::Cnf,
        Format::Qdimacs,
        Format::Qcir,
        Format::Aiger,
    ];

    /// The format's names, the usual one first. Each also serves as a file extension.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Format::Json => &["json", "jsonl", "ndjson"],
            Format::Graph6 => &["g6", "s6", "graph6", "sparse6"],
            Format::Digraph6 => &["d6", "digraph6"],
            Format::Dimacs => &["col", "dimacs", "clq"],
            Format::EdgeList => &["edges", "edgelist", "csv", "tsv"],
            Format::Dot => &["dot", "gv"],
            Format::GraphMl => &["graphml"],
            Format::Text => &["txt", "text", "grid", "sheep", "tiles"],
            Format::Mcgs => &["test", "mcgs"],
            Format::Values => &["values", "cgs"],
            Format::Cnf => &["cnf"],
            Format::Qdimacs => &["qdimacs", "qcnf"],
            Format::Qcir => &["qcir"],
            Format::Aiger => &["aag", "aig", "aiger"],
        }
    }

    /// The format with this name or extension, in any letter case.
    pub fn from_name(name: &str) -> Option<Format> {
        let is_name = |known: &&str| known.eq_ignore_ascii_case(name.trim_start_matches('.'));
        Format::ALL.into_iter().find(|format| format.names().iter().any(is_name))
    }

    /// The usual names of all formats, for messages.
    pub fn choices() -> String {
        Format::ALL.map(|format| format.names()[0]).join(", ")
    }

    pub(crate) fn of_path(path: &Path) -> Option<Format> {
        Format::from_name(path.extension()?.to_str()?)
    }

    /// The format of a nameless stream, by its first line. A graph6 line may begin with any
    /// letter or bracket, so the others are known by characters that graph6 lacks, or by length.
    pub(crate) fn of_stream(first_line: &str, board: Option<BoardKind>) -> Format {
        let line = first_line.trim();
        let is_bare_opening = line.len() <= 4 && line.chars().all(|c| "[]{} ".contains(c));
        if line.starts_with("{version ") {
            Format::Mcgs
        } else if line.starts_with(['{', '[']) && (line.contains('"') || is_bare_opening) {
            Format::Json
        } else if board.is_none() {
            Format::Values
        } else if matches!(board, Some(kind) if !matches!(kind, BoardKind::Graph | BoardKind::Digraph))
            || line.contains(['.', '#']) && grid::could_be(line)
            || grid::is_full(line)
        {
            Format::Text
        } else {
            Format::Graph6
        }
    }
}
