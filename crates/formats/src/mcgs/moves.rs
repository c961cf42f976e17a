//! Moves as MCGS writes them.

use pspace_rules::games::ValueGame;
use pspace_rules::{Cell, CellId, Layout, Move, Position};

/// How a file writes the moves of one sum.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveNotation {
    /// For each term, whether its cells go by their numbers from 1.
    strips: Vec<bool>,
}

impl MoveNotation {
    pub(super) fn add_term(&mut self, is_strip: bool) {
        self.strips.push(is_strip);
    }

    /// The file's name for a move in a term of the sum.
    pub fn name(&self, sum: &[Position], term: usize, mv: &Move) -> String {
        let name = name(&sum[term], mv, self.strips[term]);
        if sum.len() > 1 { format!("{term}:{name}") } else { name }
    }
}

fn name(position: &Position, mv: &Move, is_strip: bool) -> String {
    let cell = |cell: CellId| match position.board().layout() {
        _ if is_strip => (cell + 1).to_string(),
        Layout::Hex { places } => {
            format!("{}{}", Layout::column_letters(places[cell].0 as usize), places[cell].1 + 1)
        }
        _ => position.board().name(cell),
    };
    if let Some((_, option)) = ValueGame::value(&position.after(mv)) {
        return format!("*{}", option.as_nimber().expect("other values have no names for moves"));
    }
    match *mv.writes() {
        // The pins taken, and the two rows that they leave.
        _ if position.game().name() == "kayles" => {
            let (before, taken) = (mv.origin(), mv.writes().len());
            let after = position.cells().len() - before - taken;
            format!("{taken}-{}-{}", before.min(after), before.max(after))
        }
        [(at, Cell::Stone(colour))] => format!("{}_{}", cell(at), ["X", "O"][colour]),
        [(from, _), (to, Cell::Stack(_, moved))] => format!("{}-{}-{moved}", cell(from), cell(to)),
        _ => mv.cells().map(cell).collect::<Vec<_>>().join("-"),
    }
}
