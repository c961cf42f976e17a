//! Moves in a sum, and lines of play, as text.
//!
//! In a sum of several terms, a move or a cell is preceded by its term's index from 0: `1:b2`.

use pspace_rules::{IllegalMove, Layout, Player, Position};
use pspace_solve::SumMove;

/// `name`, which belongs to one term, as it is written in the whole sum.
pub(crate) fn in_sum(sum: &[Position], term: usize, name: String) -> String {
    if sum.len() == 1 { name } else { format!("{term}:{name}") }
}

/// The notation for a move of `sum`.
pub fn move_name(sum: &[Position], SumMove { term, mv }: &SumMove) -> String {
    in_sum(sum, *term, sum[*term].move_name(mv))
}

/// The legal move of `player` in `sum` that `text` stands for.
pub fn read_move(sum: &[Position], player: Player, text: &str) -> Result<SumMove, IllegalMove> {
    let find = || {
        let (term, name) = if sum.len() == 1 { ("0", text) } else { text.split_once(':')? };
        let term: usize = term.parse().ok()?;
        Some(SumMove { term, mv: sum.get(term)?.read_move(player, name).ok()? })
    };
    find().ok_or_else(|| IllegalMove { player, text: text.to_owned() })
}

/// A line of play with a move that cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}: {illegal}")]
pub struct PlayError {
    /// Which move, from 1.
    pub number: usize,
    /// What it was.
    pub illegal: IllegalMove,
}

/// Makes the `moves` in `sum`, and returns the next player.
///
/// The players alternate, from `next` or else Left. A move such as `right:b2` names its player
/// instead.
pub fn play(
    sum: &mut [Position],
    mut next: Option<Player>,
    moves: &str,
) -> Result<Option<Player>, PlayError> {
    for (number, (named, text)) in (1..).zip(words(moves, sum)) {
        let player = named.or(mover(sum, next)).unwrap_or(Player::Left);
        let SumMove { term, mv } =
            read_move(sum, player, text).map_err(|illegal| PlayError { number, illegal })?;
        sum[term] = sum[term].after(&mv);
        next = Some(!player);
    }
    Ok(mover(sum, next))
}

/// Each move of a line, with its player if it names one.
pub(crate) fn words<'a>(moves: &'a str, sum: &[Position]) -> Vec<(Option<Player>, &'a str)> {
    let named = |word: &'a str| {
        word.split_once(':').and_then(|(who, text)| Some((Some(Player::from_word(who)?), text)))
    };
    split(moves, sum).map(|word| named(word).unwrap_or((None, word))).collect()
}

/// Who moves: as the position or `given` says, or as is usual in the game.
pub(crate) fn mover(sum: &[Position], given: Option<Player>) -> Option<Player> {
    let [position] = sum else { return given };
    position.game().turn(position).or(given).or_else(|| position.game().usual_first(position))
}

/// Splits at spaces, semicolons and commas, but not inside a quoted name, a value or a
/// hexagon's `q,r`.
fn split<'a>(moves: &'a str, sum: &[Position]) -> impl Iterator<Item = &'a str> + use<'a> {
    let has_hexagons = sum
        .iter()
        .any(|term| matches!(term.board().layout(), Layout::Hex { .. } | Layout::Tiles(_)));
    let (mut quoted, mut escaped, mut depth) = (false, false, 0);
    let words = moves.split(move |c: char| {
        quoted ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        depth += i32::from(!quoted && c == '{') - i32::from(!quoted && c == '}');
        !quoted && depth <= 0 && (c.is_whitespace() || c == ';' || c == ',' && !has_hexagons)
    });
    words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty())
}
