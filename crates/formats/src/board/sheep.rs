//! Sheep boards, one number a cell: the column is `q` and the row is `r`.

use pspace_rules::{Board, Cell, Player, Setup};

use super::{Rectangle, Row, fields};
use crate::error::{Result, excerpt};

/// Blocked cells only pad the rectangle, so they are left off the board.
pub(crate) fn read<'a>(rows: impl Iterator<Item = Row<'a>>) -> Result<Setup> {
    let Rectangle { columns, cells, .. } = Rectangle::read(rows, fields, read_cell)?;
    let kept = cells.into_iter().enumerate().filter(|&(_, cell)| cell != Cell::Blocked);
    let place = |index| ((index % columns) as i32, (index / columns) as i32);
    let (places, cells) = kept.map(|(index, cell)| (place(index), cell)).unzip();
    Ok(Setup { board: Board::hex(places)?, cells })
}

fn read_cell(text: &str) -> std::result::Result<Cell, String> {
    if text == "1" {
        return Ok(Cell::Blocked);
    }
    let tokens = text.replace('\u{2212}', "-").parse().map_err(|_| {
        let text = excerpt(text);
        format!(
            "{text} is not a cell; a sheep board has 0 (free), 1 (blocked), n (Left), -n (Right)"
        )
    })?;
    stack(tokens)
}

/// The cell with this many tokens: Left's if positive, Right's if negative.
pub(crate) fn stack(tokens: i128) -> std::result::Result<Cell, String> {
    let owner = if tokens > 0 { Player::Left } else { Player::Right };
    match u64::try_from(tokens.unsigned_abs()) {
        Ok(0) => Ok(Cell::Free),
        Ok(height) => Ok(Cell::Stack(owner, height)),
        Err(_) => Err(format!("the stack has more than {} tokens, which is the limit", u64::MAX)),
    }
}
