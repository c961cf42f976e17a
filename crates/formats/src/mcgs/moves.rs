//! Moves as MCGS writes them.

use pspace_rules::games::{Impartial, ValueGame};
use pspace_rules::language::RulesGame;
use pspace_rules::{Cell, CellId, Layout, Move, Player, Position, Ruleset};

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

    /// The file's names for a player's move in a term of the sum. MCGS counts each way to make it.
    pub fn names(&self, sum: &[Position], player: Player, term: usize, mv: &Move) -> Vec<String> {
        let (position, partisan) = (&sum[term], Impartial::partisan(&sum[term]));
        let sides = Player::BOTH.into_iter().filter(|&side| side == player || partisan.is_some());
        let ways = match RulesGame::of(&**partisan.as_ref().unwrap_or(position).game()) {
            Some(rules) => sides.flat_map(|side| rules.spellings(position, side, mv)).collect(),
            None => vec![mv.clone()],
        };
        let prefix = if sum.len() > 1 { format!("{term}:") } else { String::new() };
        ways.iter().map(|way| prefix.clone() + &name(position, way, self.strips[term])).collect()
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
    let (game, partisan) = (position.game(), Impartial::partisan(position));
    if let Some(rules) = RulesGame::of(&**partisan.as_ref().unwrap_or(position).game()) {
        let picks = game.picks(position, mv);
        let mark = match (crate::rules_file::stem(rules.name()), rules.direction(position, mv)) {
            ("toppling-dominoes", way) => {
                if way == Some(0) {
                    "R"
                } else {
                    "L"
                }
            }
            ("fission", _) => {
                if mv.origin() + 1 == picks[0] {
                    "_H"
                } else {
                    "_V"
                }
            }
            _ => "",
        };
        if !["nogo", "sheep", "domineering"].contains(&crate::rules_file::stem(rules.name())) {
            return Vec::from_iter(picks.into_iter().map(cell)).join("-") + mark;
        }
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
