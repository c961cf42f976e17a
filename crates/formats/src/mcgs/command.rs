//! The commands of an MCGS file, and the results that they expect.

use std::collections::BTreeSet;

use pspace_rules::Player;
use pspace_values::Point;

use super::MoveNotation;
use super::term::About;
use crate::Cause;
use crate::error::{Result, excerpt};

/// A question that a file asks, with the result that it expects, if it gives one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    /// Who wins.
    Winner(Option<Player>),
    /// The size of the nimber.
    Nimber(Option<u32>),
    /// Every winning move, as the file writes them.
    Moves(Option<BTreeSet<String>>, MoveNotation),
    /// The corners of the Left and the Right wall.
    Thermograph(Option<[Vec<Point>; 2]>),
}

/// Who moves first, if that matters, and what is asked. Single spaces part the command's words.
pub(super) fn read(command: &str, sum: &About) -> Result<(Option<Player>, Check)> {
    let lower_case = command.to_lowercase();
    let words: Vec<_> = lower_case.split(' ').collect();
    let refuse = |why: &str| {
        Err(Cause::Unsupported(format!("the command {} {why}", excerpt(command))).into())
    };
    match words[..] {
        ["n", ..] | ["winning", "moves", "n", ..] if sum.has_partisan_term => {
            refuse("needs a sum of impartial games")
        }
        ["winning", "moves", ..] if sum.has_basic_value => {
            refuse("depends on how MCGS writes a basic value, and pspace keeps only the value")
        }
        _ => recognise(&words, command, sum).map_or_else(
            || refuse("is none of B, W, N, winning moves and thermograph, with a result that fits"),
            Ok,
        ),
    }
}

fn recognise(words: &[&str], command: &str, sum: &About) -> Option<(Option<Player>, Check)> {
    let player = |letter| match letter {
        "b" => Some(Player::Left),
        "w" => Some(Player::Right),
        _ => None,
    };
    Some(match *words {
        ["n"] => (None, Check::Nimber(None)),
        ["n", heap] => (None, Check::Nimber(Some(heap.parse().ok()?))),
        ["thermograph"] => (None, Check::Thermograph(None)),
        ["thermograph", ref rest @ ..] => (None, Check::Thermograph(Some(walls(&rest.concat())?))),
        ["winning", "moves", who, ref listed @ ..] => {
            let expected = match listed {
                [] => None,
                ["none"] => Some(BTreeSet::new()),
                _ => Some(command.split(' ').skip(3).map(str::to_owned).collect()),
            };
            let first = if who == "n" { Player::Left } else { player(who)? };
            (Some(first), Check::Moves(expected, sum.notation.clone()))
        }
        [who] => (Some(player(who)?), Check::Winner(None)),
        [who, "win"] => (player(who), Check::Winner(Some(player(who)?))),
        [who, "loss"] => (player(who), Check::Winner(Some(!player(who)?))),
        _ => return None,
    })
}

/// Reads `l:(1,-1)(0,0)r:(-1,-1)(0,0)`.
fn walls(text: &str) -> Option<[Vec<Point>; 2]> {
    let point = |text: &str| {
        let (value, temperature) = text.split_once(',')?;
        Some(Point { value: value.parse().ok()?, temperature: temperature.parse().ok()? })
    };
    let wall = |text: &str| {
        text.strip_prefix('(')?.strip_suffix(')')?.split(")(").map(point).collect::<Option<_>>()
    };
    let (left, right) = text.strip_prefix("l:")?.split_once("r:")?;
    Some([wall(left)?, wall(right)?])
}
