//! A move, as the cells that it writes.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use crate::language::Recipe;
use crate::{Cell, CellId};

/// A lazy list of moves: a tall stack has more of them than memory could hold.
pub type Moves<'a> = Box<dyn Iterator<Item = Move> + 'a>;

/// A lazy list of runs.
pub type Runs<'a> = Box<dyn Iterator<Item = Run> + 'a>;

/// One move, or several that differ only in a number, under one name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// The notation of the move, with a range such as `1..7` in place of the number.
    pub name: String,
    /// How many moves it stands for.
    pub moves: u64,
}

/// A move: the cells that it writes, each with its new content.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    writes: SmallVec<[(CellId, Cell); 2]>,
    recipe: Uncompared<Option<Box<Recipe>>>,
}

/// What takes no part in telling moves apart.
#[derive(Clone, Debug)]
struct Uncompared<T>(T);

impl<T> PartialEq for Uncompared<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Uncompared<T> {}

impl<T> PartialOrd for Uncompared<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Uncompared<T> {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl<T> Hash for Uncompared<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Move {
    /// The move that makes these writes. Their order is the ruleset's to choose.
    pub fn new(writes: impl IntoIterator<Item = (CellId, Cell)>) -> Move {
        Move { writes: writes.into_iter().collect(), recipe: Uncompared(None) }
    }

    pub(crate) fn made_by(self, recipe: Recipe) -> Move {
        Move { recipe: Uncompared(Some(Box::new(recipe))), ..self }
    }

    /// How a rules file makes it.
    pub(crate) fn recipe(&self) -> Option<&Recipe> {
        self.recipe.0.as_deref()
    }

    /// The cells that the move writes, each with its new content.
    pub fn writes(&self) -> &[(CellId, Cell)] {
        &self.writes
    }

    /// The first cell written: the one painted or removed, or the stack moved from.
    pub fn origin(&self) -> CellId {
        self.writes[0].0
    }

    /// The cells that the move writes.
    pub fn cells(&self) -> impl Iterator<Item = CellId> + '_ {
        self.writes.iter().map(|&(cell, _)| cell)
    }

    /// `name`, followed by `=blue` or `=red` if all that the move does is to paint a cell.
    pub(crate) fn with_colour(&self, name: String) -> String {
        match self.writes[..] {
            [(_, Cell::Stone(colour))] => format!("{name}={}", ["blue", "red"][colour]),
            _ => name,
        }
    }

    /// Whether `other` makes just these writes, in any order.
    pub fn has_same_writes(&self, other: &Move) -> bool {
        self.writes.len() == other.writes.len()
            && self.writes.iter().all(|write| other.writes.contains(write))
    }

    /// Whether the cells hold all that the move writes.
    pub fn is_made(&self, cells: &[Cell]) -> bool {
        self.writes.iter().all(|&(cell, content)| cells[cell] == content)
    }

    /// Makes the move on `cells`, whether or not it is legal.
    pub fn apply(&self, cells: &mut [Cell]) {
        for &(cell, content) in &self.writes {
            cells[cell] = content;
        }
    }
}
