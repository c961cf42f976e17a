//! A formula in play: its variables in order, and under them its text. A true literal is underlined,
//! a false one is struck out, and a subformula that is true turns grey.

use kurbo::Point;
use pspace_formats::{Span, infix_spans};
use pspace_rules::Player;
use pspace_rules::logic::{Formula, Literal};

use super::{View, variable_width};
use crate::scene::Pen;
use crate::style::{GREY, INK};
use crate::{Scene, font};

const SIZE: f64 = 0.4;
const LEADING: f64 = 0.8;

/// Puts things of given widths in lines.
struct Cursor {
    at: Point,
    width: f64,
}

impl Cursor {
    fn make_room(&mut self, width: f64) {
        if self.at.x > 0.0 && self.at.x + width > self.width {
            self.at = Point::new(0.0, self.at.y + LEADING);
        }
    }

    /// Returns the middle of what was put.
    fn put(&mut self, width: f64) -> Point {
        self.make_room(width);
        self.at.x += width;
        Point::new(self.at.x - width / 2.0, self.at.y)
    }
}

pub fn draw(formula: &Formula, view: &View, scene: &mut Scene) {
    let (text, spans) = infix_spans(formula);
    let ends = spans.iter().skip(1).map(|span| span.start).chain([text.len()]);
    let shown = |(span, end): (&Span, usize)| {
        let piece = text[span.start..end].replace('!', "¬").replace('&', "∧").replace('|', "∨");
        (*span, font::width(&piece) * SIZE, piece)
    };
    let pieces =
        Vec::from_iter(spans.iter().zip(ends).map(shown).filter(|piece| !piece.2.is_empty()));
    let length = pieces.iter().map(|piece| piece.1).sum::<f64>() + view.cells.len() as f64;
    let mut cursor = Cursor { at: Point::ZERO, width: (2.0 * length).sqrt().max(9.0) };
    for cell in 0..view.cells.len() {
        let text = formula.owners.as_ref().map_or("", |owners| ["∃", "∀"][owners[cell]]).to_owned()
            + &view.name(cell);
        view.draw_variable(cell, &text, cursor.put(variable_width(&text) + 0.15), scene);
    }
    cursor.at = Point::new(0.0, cursor.at.y + 1.3 * LEADING);
    let value = formula.values(view.cells);
    for run in pieces.chunk_by(|a, b| a.0.gate == b.0.gate) {
        cursor.make_room(run.iter().map(|piece| piece.1).sum());
        for (Span { gate, literal, .. }, width, text) in run {
            let (at, truth) = (cursor.put(*width), literal.and_then(&value));
            let is_settled = gate.is_some_and(|gate| {
                value(Literal::of_gate(gate)) == Some(true)
                    && Literal::of_gate(gate).node() != formula.root.node()
            });
            let hue = truth
                .filter(|_| !view.style.is_mono)
                .map(|truth| view.style.fill(Player::of_truth(truth)));
            let (colour, indent) = (
                hue.unwrap_or(if is_settled && truth.is_none() { GREY } else { INK }),
                text.len() - text.trim_start().len(),
            );
            let shift = (indent as f64 - (text.len() - text.trim_end().len()) as f64)
                * font::width(" ")
                * SIZE
                / 2.0;
            scene.label((at.x + shift, at.y), text.trim(), SIZE, colour);
            if let Some(truth) = truth {
                let y = at.y + if truth { 0.25 } else { 0.02 };
                scene.line(
                    (at.x - width / 2.0, y),
                    (at.x + width / 2.0, y),
                    Pen::new(colour, 0.035),
                );
            }
            let parts = gate
                .map(|gate| view.cells.len() + gate)
                .into_iter()
                .chain(literal.map(Literal::index));
            parts.for_each(|part| scene.spot(part, at, (*width, 0.6)));
        }
    }
}
