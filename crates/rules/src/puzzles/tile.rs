//! The 56 Tantrix tiles.

use std::fmt;
use std::str::FromStr;

/// The colour of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Colour {
    /// True, in the reductions.
    Blue,
    /// False.
    Red,
    /// Yellow.
    Yellow,
    /// Green.
    Green,
}

impl Colour {
    /// Every colour.
    pub const ALL: [Colour; 4] = [Colour::Blue, Colour::Red, Colour::Yellow, Colour::Green];

    /// Its name.
    pub fn word(self) -> &'static str {
        ["blue", "red", "yellow", "green"][self as usize]
    }

    /// Its initial.
    pub fn letter(self) -> char {
        ['b', 'r', 'y', 'g'][self as usize]
    }

    /// The colour with this initial, in either case.
    pub fn from_letter(letter: char) -> Option<Colour> {
        Colour::ALL.into_iter().find(|colour| colour.letter() == letter.to_ascii_lowercase())
    }
}

/// A tile as it lies: its colours clockwise from the top edge. Its six turns all differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile([Colour; 6]);

/// Why a text is no tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotATile {
    /// It is not six colours, or a number in range.
    #[error("a tile is six of the letters b, r, y and g, or a number from 1 to 56")]
    Spelling,
    /// The colours do not pair up.
    #[error("a tile has three colours, each on two edges")]
    Colours,
    /// The pattern is `abcabc`.
    #[error("no tile has three straight lines")]
    Straight,
}

/// By printed number. Two public tables agree on these; a third exchanges 25 and 28.
const NUMBERED: &str = "\
    yybrbr rrbyyb bbyyrr brybyr bbryyr ybryrb bbyryr bbryry rbyryb yyrbrb \
    rrbyby rrybyb bbyrry bbrryy ggryyr ggyrry yygrgr yyrgrg rrgygy rrygyg \
    ggrryy rrgyyg ggyyrr ggbrrb bbggrr bbgrrg rrbgbg bbrrgg rrgbgb bbrggr \
    ggryry grygyr ggyryr rgyryg ygryrg ggrbrb bbgrgr bbrgrg gbrgrb bgrbrg \
    ggbrbr rbgrgb bbyygg ybgygb bbggyy ggbyby bbyggy ggbyyb bbgyyg bgybyg \
    gbygyb ggybyb yygbgb yybgbg bbgygy bbygyg";

impl Tile {
    /// The tiles, in the order of their printed numbers.
    pub fn all() -> impl Iterator<Item = Tile> {
        NUMBERED.split(' ').map(|word| word.parse().expect("they are tiles"))
    }

    /// The colour of an edge. Edge `e + 3` is opposite edge `e`.
    #[inline]
    pub fn colour(self, edge: usize) -> Colour {
        self.0[edge % 6]
    }

    /// The tile after this many sixths of a clockwise turn.
    #[inline]
    #[must_use]
    pub fn turned(self, sixths: u8) -> Tile {
        Tile(std::array::from_fn(|edge| self.colour(edge + 6 - usize::from(sixths % 6))))
    }

    /// How far it must be turned to lie as `other`, if it is the same tile.
    pub fn turn_to(self, other: Tile) -> Option<u8> {
        (0..6).find(|&sixths| self.turned(sixths) == other)
    }
}

impl FromStr for Tile {
    type Err = NotATile;

    /// Reads six initials or a printed number.
    fn from_str(text: &str) -> Result<Tile, NotATile> {
        let Ok(letters) = <[u8; 6]>::try_from(text.as_bytes()) else {
            let number = text
                .parse::<usize>()
                .ok()
                .and_then(|number| Tile::all().nth(number.checked_sub(1)?));
            return number.ok_or(NotATile::Spelling);
        };
        let (mut colours, mut counts) = ([Colour::Blue; 6], [0; 4]);
        for (colour, letter) in colours.iter_mut().zip(letters) {
            *colour = Colour::from_letter(letter.into()).ok_or(NotATile::Spelling)?;
            counts[*colour as usize] += 1;
        }
        if counts.iter().any(|&count| count != 0 && count != 2) {
            return Err(NotATile::Colours);
        }
        if colours[..3] == colours[3..] { Err(NotATile::Straight) } else { Ok(Tile(colours)) }
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_iter(self.0.map(Colour::letter)))
    }
}
