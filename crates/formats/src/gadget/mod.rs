//! Gadgets: a small board, its ports, and a contract about play on it. `docs/gadgets.md` has the format.

mod board;
mod keys;
mod read;
mod unknowns;

pub use unknowns::Unknowns;

use std::io::BufRead;
use std::path::Path;

use pspace_rules::logic::Formula;
use pspace_rules::puzzles::Colour;
use pspace_rules::{Cell, CellId, Player, Position};
use pspace_values::Expression;
use serde::Deserialize;

use crate::error::Result;
use crate::lines::{Document, lines};
use crate::{Cause, ReadError, Reader};

/// The names of the [`HEX_DIRECTIONS`](pspace_rules::HEX_DIRECTIONS), as boards are drawn.
pub const COMPASS: [&str; 6] = ["e", "se", "sw", "w", "nw", "ne"];

/// A gadget, at one value of its parameter.
#[derive(Clone, Debug)]
pub struct Gadget {
    /// What it stands for in a reduction, such as `and`.
    pub role: Option<String>,
    /// Its board.
    pub position: Position,
    /// The inputs, and then the outputs.
    pub ports: Vec<Port>,
    /// How many of them are inputs.
    pub inputs: usize,
    /// What it promises.
    pub contract: Contract,
}

/// A place at which a gadget meets another.
#[derive(Clone, Debug)]
pub struct Port {
    /// Its name.
    pub name: String,
    /// The cell that the two gadgets share; or with `directions`, the stack at which a wire ends.
    pub cell: CellId,
    /// The hex directions in which a wire may leave.
    pub directions: Vec<usize>,
    /// Cells of the board that stand in for the other gadget, and are no part of this one.
    pub probe: Vec<CellId>,
    /// For Tantrix: the tile's edge.
    pub edge: usize,
}

/// What a gadget promises.
#[derive(Clone, Debug)]
pub enum Contract {
    /// How many moves each player has, and what they can do to the ports.
    Tempo(Tempo),
    /// Its value in each case.
    Value(Vec<ValueCase>),
    /// Its solutions, one for each row, when every input is blue or red.
    Count(Vec<CountRow>),
}

/// The colours of the inputs and then the outputs, in one solution.
pub type CountRow = Vec<Colour>;

/// A tempo contract.
#[derive(Clone, Debug)]
pub struct Tempo {
    /// The player who carries the signals.
    pub player: Player,
    /// The moves that Left and Right have.
    pub budget: [usize; 2],
    /// The states that can be reached on a full budget. Its variables are the ports, then the claim.
    pub relation: Formula,
    /// What the players compete for, in a variable.
    pub claim: Option<Claim>,
    /// The lengths of wire to try.
    pub wire_lengths: Vec<usize>,
}

/// A cell that either player can take.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    /// The cell.
    pub cell: CellId,
    /// How many moves of the opponent's budget are lost if the player takes it.
    pub cost: usize,
}

/// One case of a value contract.
#[derive(Clone, Debug)]
pub struct ValueCase {
    /// The case as it is written: a board letter for each port.
    pub word: String,
    /// What each port holds.
    pub ports: Vec<Cell>,
    /// The value as it is written, and its meaning. `None` if the position must be illegal.
    pub value: Option<(String, Expression)>,
}

/// A whole number that a gadget depends on.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parameter {
    /// Its name.
    pub name: String,
    /// The least value to check.
    pub from: u32,
    /// The greatest.
    pub to: u32,
}

/// A gadget's file, which gives a gadget for each value of its parameter.
#[derive(Clone)]
pub struct GadgetFile {
    /// What messages call it.
    pub name: String,
    /// Its parameter, if it has one.
    pub parameter: Option<Parameter>,
    text: String,
    reader: Reader,
}

impl Gadget {
    /// Its tempo contract, if it has that kind.
    pub fn tempo(&self) -> Option<&Tempo> {
        if let Contract::Tempo(tempo) = &self.contract { Some(tempo) } else { None }
    }

    /// Whether the cell only stands in for another gadget.
    pub fn is_probe(&self, cell: CellId) -> bool {
        self.ports.iter().any(|port| port.probe.contains(&cell))
    }
}

impl GadgetFile {
    /// Reads a file.
    pub fn open(reader: &Reader, path: &Path) -> Result<GadgetFile> {
        let name = path.to_string_lossy();
        let file = std::fs::File::open(path)
            .map_err(|error| ReadError::from(Cause::from(error)).in_file(&name))?;
        let folder = reader.folder.as_ref().map(|_| path.parent().unwrap_or(path).to_owned());
        GadgetFile::read(&Reader { folder, ..reader.clone() }, std::io::BufReader::new(file), &name)
    }

    /// Reads a stream, which messages will call `name`.
    pub fn read(reader: &Reader, input: impl BufRead + Send, name: &str) -> Result<GadgetFile> {
        let mut lines = lines(input);
        if lines.peek().is_none() {
            return Err(ReadError::syntax("there is no gadget in it").in_file(name));
        }
        let Document { text, first_line, .. } =
            Document::read(lines).map_err(|error| error.in_file(name))?;
        let text = "\n".repeat(first_line - 1) + text.trim_end() + "\n";
        let parameter = read::parameter(&text).map_err(|error| error.in_file(name))?;
        Ok(GadgetFile { name: name.to_owned(), parameter, text, reader: reader.clone() })
    }

    /// The gadget for a value of the parameter. A file without one ignores the value.
    pub fn at(&self, value: usize) -> Result<Gadget> {
        let text = match &self.parameter {
            Some(Parameter { name, .. }) => &read::filled_in(&self.text, name, value),
            None => &self.text,
        };
        read::gadget(&self.reader, text).map_err(|error| error.in_file(&self.name))
    }

    /// The file as it was read.
    pub fn text(&self) -> &str {
        &self.text
    }
}
