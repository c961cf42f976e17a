//! Decides which colours in a drawing are the players' paint.
//!
//! Drawings use colour for decoration too: black is the usual outline, and white the usual blank.
//! Whatever might be either is refused, never guessed.

use std::rc::Rc;

use pspace_rules::{Cell, Player};

use crate::error::{Result, excerpt};
use crate::{Cause, Reader};

/// The colour attributes of one vertex.
#[derive(Clone, Default)]
pub(crate) struct Colouring {
    outline: Option<Rc<Colour>>,
    fill: Option<Rc<Colour>>,
}

struct Colour {
    word: String,
    line: usize,
    /// `None` for a colour that has no meaning in a game.
    content: Option<Cell>,
    is_black_or_white: bool,
}

impl Colour {
    fn new(word: &str, line: usize) -> Colour {
        let [left, right] = Player::BOTH.map(|player| Some(Cell::Stone(player)));
        let (content, is_black_or_white) = match word.trim().to_lowercase().as_str() {
            "left" | "blue" | "#0000ff" => (left, false),
            "right" | "red" | "#ff0000" => (right, false),
            "black" | "#000000" => (left, true),
            "white" | "#ffffff" => (right, true),
            "" | "none" | "free" | "empty" | "transparent" => (Some(Cell::Free), false),
            "gray" | "grey" | "lightgray" | "lightgrey" => (Some(Cell::Free), false),
            _ => (None, false),
        };
        Colour { word: excerpt(word), line, content, is_black_or_white }
    }

    fn is_paint(&self) -> bool {
        matches!(self.content, Some(Cell::Stone(_)))
    }
}

impl Colouring {
    /// Takes note of an attribute, if it is a colour.
    pub fn set(&mut self, attribute: &str, value: &str, line: usize) {
        let is = |name: &str| attribute.eq_ignore_ascii_case(name);
        if is("color") || is("colour") {
            self.outline = Some(Rc::new(Colour::new(value, line)));
        } else if is("fillcolor") {
            self.fill = Some(Rc::new(Colour::new(value, line)));
        }
    }

    /// Takes whatever `other` sets.
    pub fn update(&mut self, other: &Colouring) {
        self.outline = other.outline.clone().or(self.outline.take());
        self.fill = other.fill.clone().or(self.fill.take());
    }

    /// The fill counts, unless it is blank inside a blue or red outline.
    fn shown(&self) -> Option<&Colour> {
        match (self.fill.as_deref(), self.outline.as_deref()) {
            (Some(fill), Some(outline)) if outline.is_paint() && !outline.is_black_or_white => {
                Some(if fill.content == Some(Cell::Free) { outline } else { fill })
            }
            (fill, outline) => fill.or(outline),
        }
    }
}

/// The contents of the vertices that have these colours.
pub(crate) fn paint(reader: &Reader, vertices: &[Colouring]) -> Result<Vec<Cell>> {
    if reader.ignore_colours {
        return Ok(vec![Cell::Free; vertices.len()]);
    }
    let refuse = |colour: &Colour, why: &str| {
        let message = format!(
            "the colour {} {why}; paint with blue (Left) and red (Right) and leave free vertices \
             uncoloured, or give --ignore-colours",
            colour.word
        );
        Err(Cause::Ambiguous(message).on_line(colour.line))
    };
    let shown = || vertices.iter().filter_map(Colouring::shown);
    if let Some(unknown) = shown().find(|colour| colour.content.is_none()) {
        return refuse(unknown, "is not a player's");
    }
    let all = || vertices.iter().flat_map(|vertex| [&vertex.fill, &vertex.outline]).flatten();
    if let Some(plain) = shown().find(|colour| colour.is_black_or_white)
        && all().any(|colour| colour.is_paint() && !colour.is_black_or_white)
    {
        return refuse(plain, "beside blue or red may or may not be paint");
    }
    if let Some(any) = shown().next()
        && shown().filter(|colour| colour.is_paint()).count() == vertices.len()
    {
        return refuse(any, "may be decoration, since no vertex is left free");
    }
    let content = |vertex: &Colouring| vertex.shown()?.content;
    Ok(vertices.iter().map(|vertex| content(vertex).unwrap_or(Cell::Free)).collect())
}
