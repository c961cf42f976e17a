//! Tantrix tiles as `x y colours`, one or more a line.

use std::fmt::Write;

use pspace_rules::puzzles::{Place, Tile, Tiles};
use pspace_rules::{Board, BoardError, MAX_CELLS, Setup};

use crate::ReadError;
use crate::error::{Result, excerpt};
use crate::lines::Lines;

/// The tiles so far, and where each was written.
#[derive(Default)]
pub(crate) struct Collector {
    tiles: Vec<(Place, Tile)>,
    lines: Vec<usize>,
    has_title: bool,
}

pub(crate) fn tile(word: &str) -> Result<Tile> {
    word.parse().map_err(|why| ReadError::syntax(format!("{} is no tile: {why}", excerpt(word))))
}

fn coordinate(word: &str) -> Option<i32> {
    word.parse().ok().or_else(|| word.replace('\u{2212}', "-").parse().ok())
}

impl Collector {
    pub fn read_line(&mut self, line: usize, text: &str) -> Result<()> {
        let text = &text[..text
            .find(['#', '/'])
            .filter(|&at| text[at..].starts_with('#') || text[at..].starts_with("//"))
            .unwrap_or(text.len())];
        let is_separator =
            |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '(' | ')' | '"');
        let words = text.split(is_separator).filter(|word| !word.is_empty());
        // A line of words above the tiles is a title or a header, but one with a tile's colours is not.
        if self.tiles.is_empty()
            && text.trim_start_matches(is_separator).starts_with(char::is_alphabetic)
        {
            self.has_title = true;
            let column =
                |name: &str| words.clone().position(|word| word.eq_ignore_ascii_case(name));
            if column("x").zip(column("y")).is_some_and(|places| places != (0, 1))
                && words.clone().count() <= 4
            {
                return Err(ReadError::syntax(
                    "the columns must be x, y and the tile, in that order",
                ));
            }
            let is_mistyped_tile = words.clone().count() == 3
                && words.clone().skip(1).all(|word| coordinate(word).is_some());
            if !is_mistyped_tile && !words.clone().any(|word| word.len() == 6 && tile(word).is_ok())
            {
                return Ok(());
            }
        }
        let mut words = words.peekable();
        while words.peek().is_some() {
            let (Some(x), Some(y), Some(word)) = (
                words.next().and_then(coordinate),
                words.next().and_then(coordinate),
                words.next(),
            ) else {
                return Err(ReadError::syntax(format!(
                    "expected `x y colours`, as in `0 1 rrbbyy`, but found {}",
                    excerpt(text.trim())
                )));
            };
            if self.tiles.len() == MAX_CELLS {
                return Err(BoardError::TooManyCells.into());
            }
            self.tiles.push(((x, y), tile(word)?));
            self.lines.push(line);
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Setup> {
        if self.has_title && self.tiles.is_empty() {
            return Err(ReadError::syntax(
                "there are words but no tiles; a tile is `x y colours`, as in `0 1 rrbbyy`",
            ));
        }
        let lines = self.lines;
        setup(self.tiles, |pair, error| match pair.map(|tile| lines[tile]) {
            [_, 0] => error,
            [first, second] if first == second => error.on_line(second),
            [first, second] => {
                ReadError::syntax(format!("{error}; the other is on line {first}")).on_line(second)
            }
        })
    }
}

/// `locate` adds to the error for two tiles in one place.
pub(crate) fn setup(
    all: Vec<(Place, Tile)>,
    locate: impl Fn([usize; 2], ReadError) -> ReadError,
) -> Result<Setup> {
    let places: Vec<_> = all.iter().map(|tile| tile.0).collect();
    let twice = |pair: [usize; 2]| {
        locate(
            pair,
            ReadError::syntax(format!(
                "two tiles lie on {},{}",
                places[pair[0]].0, places[pair[0]].1
            )),
        )
    };
    Ok(Setup::empty(Board::of_tiles(Tiles::new(all).map_err(twice)?)?))
}

pub(crate) fn read(lines: Lines) -> Result<Setup> {
    let mut collector = Collector::default();
    for line in lines {
        let line = line?;
        collector.read_line(line.number, &line.text).map_err(|error| error.on_line(line.number))?;
    }
    collector.finish()
}

/// Tiles in a text that has no lines of its own in a file.
pub(crate) fn read_text(text: &str) -> Result<Setup> {
    let mut collector = Collector::default();
    text.lines().try_for_each(|line| collector.read_line(0, line))?;
    collector.finish()
}

/// A line for each tile.
pub fn tile_lines(tiles: &Tiles) -> String {
    let mut text = String::new();
    tiles.all().iter().for_each(|((x, y), tile)| {
        writeln!(text, "{x} {y} {tile}").expect("a string takes any text")
    });
    text
}
