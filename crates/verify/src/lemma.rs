//! One line of a game's proof.

use std::fmt;

use pspace_rules::{Cell, CellId, Move, Player};

use crate::Claim;

/// A claim about a position, and why it follows from earlier ones.
pub struct Lemma {
    /// What is claimed.
    pub claim: Claim,
    /// How the position differs from that of the line before, or from the start.
    pub changes: Move,
    /// The reason.
    pub step: Step,
}

/// A rule of inference.
pub enum Step {
    /// The game is won already.
    End,
    /// The prover makes this move.
    Play(Move),
    /// Each of the opponent's moves has been answered.
    Every,
    /// Only the opponent can move, and each move that could spoil this one has been answered.
    Around(Move),
    /// These groups of regions, named by their first cells, are each worth a margin, and the rest
    /// makes up the difference.
    Sum(Vec<Vec<CellId>>),
    /// It is known of a rotation or a reflection.
    Image,
    /// It is known for the other player, with the colours exchanged.
    Swap,
    /// The prover wins even after giving the opponent these variables.
    Give(Vec<CellId>),
}

const LETTERS: [(&str, Cell); 6] = [
    (".", Cell::Free),
    ("#", Cell::Blocked),
    ("X", Cell::Stone(Player::Left)),
    ("O", Cell::Stone(Player::Right)),
    ("L", Cell::Tinted(Player::Left)),
    ("R", Cell::Tinted(Player::Right)),
];

fn content(word: &str) -> Option<Cell> {
    let (owner, height) =
        word.strip_prefix('-').map_or((Player::Left, word), |height| (Player::Right, height));
    let letter = LETTERS.iter().find(|letter| letter.0 == word).map(|letter| letter.1);
    letter.or_else(|| Some(Cell::Stack(owner, height.parse().ok().filter(|&height| height > 0)?)))
}

impl Lemma {
    /// Reads a line about a board with this many cells.
    pub fn read(line: &str, cells: usize) -> Option<Lemma> {
        let words = Vec::from_iter(line.split_ascii_whitespace());
        let [prover, mover, margin, rest @ ..] = &words[..] else { return None };
        let player =
            |word: &str| Player::BOTH.into_iter().find(|&player| ["L", "R"][player] == word);
        let claim = Claim {
            prover: player(prover)?,
            mover: player(mover)?,
            margin: margin.parse::<i32>().ok()?.into(),
        };
        let cell = |word: &str| word.parse().ok().filter(|&cell| cell < cells);
        let write = |word: &&str| {
            word.split_once('=').and_then(|(at, what)| Some((cell(at)?, content(what)?)))
        };
        let writes =
            |words: &[&str]| words.iter().map(write).collect::<Option<Vec<_>>>().map(Move::new);
        let list = |words: &[&str]| words.iter().map(|word| cell(word)).collect::<Option<Vec<_>>>();
        let (changes, rest) = rest.split_at(rest.iter().position(|word| !word.contains('='))?);
        let step = match rest {
            ["end"] => Step::End,
            ["play", mv @ ..] => Step::Play(writes(mv)?),
            ["every"] => Step::Every,
            ["around", mv @ ..] => Step::Around(writes(mv)?),
            ["sum", groups @ ..] => Step::Sum(
                groups
                    .iter()
                    .map(|group| list(&Vec::from_iter(group.split('+'))))
                    .collect::<Option<_>>()?,
            ),
            ["image"] => Step::Image,
            ["swap"] => Step::Swap,
            ["give", given @ ..] => Step::Give(list(given)?),
            _ => return None,
        };
        Some(Lemma { claim, changes: writes(changes)?, step })
    }
}

impl fmt::Display for Lemma {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let writes = |f: &mut fmt::Formatter<'_>, writes: &[(CellId, Cell)]| {
            writes.iter().try_for_each(|&(cell, content)| match content {
                Cell::Stack(owner, height) => write!(f, " {cell}={}{height}", ["", "-"][owner]),
                _ => write!(
                    f,
                    " {cell}={}",
                    LETTERS.iter().find(|letter| letter.1 == content).ok_or(fmt::Error)?.0
                ),
            })
        };
        let joined =
            |cells: &[CellId], by| Vec::from_iter(cells.iter().map(CellId::to_string)).join(by);
        let (word, mv, cells): (_, &[_], Vec<_>) = match &self.step {
            Step::End => ("end", &[], vec![]),
            Step::Play(mv) => ("play", mv.writes(), vec![]),
            Step::Every => ("every", &[], vec![]),
            Step::Around(mv) => ("around", mv.writes(), vec![]),
            Step::Sum(groups) => {
                ("sum", &[], groups.iter().map(|group| joined(group, "+")).collect())
            }
            Step::Image => ("image", &[], vec![]),
            Step::Swap => ("swap", &[], vec![]),
            Step::Give(given) => ("give", &[], vec![joined(given, " ")]),
        };
        let Claim { prover, mover, margin } = self.claim;
        write!(f, "{} {} {margin}", ["L", "R"][prover], ["L", "R"][mover])?;
        writes(f, self.changes.writes())?;
        write!(f, " {word}")?;
        writes(f, mv)?;
        cells.iter().try_for_each(|cell| write!(f, " {cell}"))
    }
}
