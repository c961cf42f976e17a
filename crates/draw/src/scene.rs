//! What every medium shows. A cell is about one unit wide, and y grows downwards.

use std::collections::HashMap;

use kurbo::{Affine, BezPath, Circle, Point, Rect, Shape, Size, Vec2};
use pspace_rules::Cell;
use pspace_rules::puzzles::Tile;

use crate::font;
use crate::style::Rgb;

/// Longer labels are cut.
const LONGEST_LABEL: usize = 200;
const MARGIN: f64 = 0.2;

#[derive(Clone, Copy, Debug)]
pub struct Pen {
    pub colour: Rgb,
    pub width: f64,
    /// The lengths of a dash and of a gap.
    pub dash: Option<[f64; 2]>,
}

impl Pen {
    pub const fn new(colour: Rgb, width: f64) -> Pen {
        Pen { colour, width, dash: None }
    }

    pub const fn dashed(self, dash: f64, gap: f64) -> Pen {
        Pen { dash: Some([dash, gap]), ..self }
    }
}

#[derive(Clone, Debug)]
pub enum Outline {
    Circle(Circle),
    Path(BezPath),
}

#[derive(Clone, Debug)]
pub enum Mark {
    Shape {
        outline: Outline,
        fill: Option<Rgb>,
        pen: Option<Pen>,
    },
    /// It is centred on its point.
    Label {
        at: Point,
        text: String,
        size: f64,
        colour: Rgb,
    },
    /// A copy of one of the scene's symbols, which hold no stamps themselves.
    Stamp {
        at: Point,
        symbol: usize,
    },
}

/// What a symbol shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Motif {
    Cell(Cell),
    Tile(Tile),
    Mismatch,
}

/// A picture, as marks from back to front. It serialises to the JSON that the workbench paints.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub(crate) marks: Vec<Mark>,
    pub(crate) symbols: Vec<Scene>,
    /// Where each cell, or other part of a position, can be pointed at. A later spot lies on top.
    pub(crate) spots: Vec<(usize, Rect)>,
    extent: Option<Rect>,
    motifs: HashMap<Motif, usize>,
}

impl Outline {
    pub fn bounds(&self) -> Rect {
        match self {
            Outline::Circle(circle) => circle.bounding_box(),
            Outline::Path(path) => path.bounding_box(),
        }
    }
}

impl Mark {
    pub fn moved(mut self, by: Vec2) -> Mark {
        match &mut self {
            Mark::Shape { outline: Outline::Path(path), .. } => {
                path.apply_affine(Affine::translate(by))
            }
            Mark::Shape { outline: Outline::Circle(Circle { center: at, .. }), .. }
            | Mark::Label { at, .. }
            | Mark::Stamp { at, .. } => *at += by,
        }
        self
    }
}

/// The path through the points.
pub fn polyline(points: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = BezPath::new();
    for point in points {
        if path.elements().is_empty() { path.move_to(point) } else { path.line_to(point) }
    }
    path
}

pub fn polygon(points: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = polyline(points);
    path.close_path();
    path
}

impl Scene {
    /// All that the marks cover.
    pub(crate) fn extent(&self) -> Rect {
        self.extent.unwrap_or_default()
    }

    /// The same with a margin.
    pub(crate) fn frame(&self) -> Rect {
        self.extent().inflate(MARGIN, MARGIN)
    }

    /// How many shapes and labels it has. A long path counts as several, and a stamp as its symbol and two more.
    pub(crate) fn weight(&self) -> usize {
        let weight = |mark: &Mark| match mark {
            Mark::Stamp { symbol, .. } => 2 + self.symbols[*symbol].marks.len(),
            Mark::Shape { outline: Outline::Path(path), .. } => 1 + path.elements().len() / 8,
            _ => 1,
        };
        self.marks.iter().map(weight).sum()
    }

    fn cover(&mut self, area: Rect) {
        self.extent = Some(self.extent.map_or(area, |extent| extent.union(area)));
    }

    fn shape(&mut self, outline: Outline, fill: Option<Rgb>, pen: Option<Pen>) {
        self.cover(outline.bounds());
        self.marks.push(Mark::Shape { outline, fill, pen });
    }

    pub(crate) fn circle(
        &mut self,
        at: Point,
        radius: f64,
        fill: impl Into<Option<Rgb>>,
        pen: impl Into<Option<Pen>>,
    ) {
        self.shape(Outline::Circle(Circle::new(at, radius)), fill.into(), pen.into());
    }

    pub(crate) fn path(
        &mut self,
        path: impl Shape,
        fill: impl Into<Option<Rgb>>,
        pen: impl Into<Option<Pen>>,
    ) {
        self.shape(Outline::Path(path.into_path(0.01)), fill.into(), pen.into());
    }

    pub(crate) fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, pen: Pen) {
        self.path(polyline([from.into(), to.into()]), None, pen);
    }

    /// Strokes the paths, several to a mark.
    pub(crate) fn lines(&mut self, paths: impl IntoIterator<Item = BezPath>, pen: Pen) {
        let mut paths = paths.into_iter().peekable();
        while paths.peek().is_some() {
            self.path(BezPath::from_iter(paths.by_ref().take(8).flatten()), None, pen);
        }
    }

    pub(crate) fn arrowhead(&mut self, tip: Point, direction: Vec2, length: f64, colour: Rgb) {
        let back = direction.normalize() * length;
        self.path(
            polygon([tip, tip - back + back.turn_90() * 0.42, tip - back - back.turn_90() * 0.42]),
            colour,
            None,
        );
    }

    pub(crate) fn label(&mut self, at: impl Into<Point>, text: &str, size: f64, colour: Rgb) {
        let mut shown = String::new();
        for letter in text.chars().take(LONGEST_LABEL) {
            // XML has no way to write these.
            if letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') {
                shown.extend(letter.escape_default())
            } else {
                shown.push(letter)
            }
        }
        shown.extend(text.chars().nth(LONGEST_LABEL).map(|_| '…'));
        let at = at.into();
        self.cover(Rect::from_center_size(at, (font::width(&shown) * size, 1.1 * size)));
        self.marks.push(Mark::Label { at, text: shown, size, colour });
    }

    /// A label that keeps clear of a circle, on one side of it.
    pub(crate) fn label_beside(
        &mut self,
        circle: Circle,
        side: Vec2,
        text: &str,
        size: f64,
        colour: Rgb,
    ) {
        let half = Vec2::new(font::width(text).min(LONGEST_LABEL as f64) * size, size) / 2.0;
        let reach = Vec2::new(
            half.x * (2.0 * side.x).clamp(-1.0, 1.0),
            half.y * (2.0 * side.y).clamp(-1.0, 1.0),
        );
        self.label(circle.center + side * (circle.radius + 0.06) + reach, text, size, colour);
    }

    /// Puts down a symbol, which `draw` makes round the origin when it is first needed.
    pub(crate) fn stamp(&mut self, at: Point, motif: Motif, draw: impl FnOnce(&mut Scene)) {
        let symbol = *self.motifs.entry(motif).or_insert_with(|| {
            let mut symbol = Scene::default();
            draw(&mut symbol);
            self.symbols.push(symbol);
            self.symbols.len() - 1
        });
        self.cover(self.symbols[symbol].extent() + at.to_vec2());
        self.marks.push(Mark::Stamp { at, symbol });
    }

    pub(crate) fn spot(&mut self, part: usize, at: Point, size: impl Into<Size>) {
        self.spots.push((part, Rect::from_center_size(at, size)));
    }

    /// The same picture, larger by a factor.
    pub(crate) fn scaled(mut self, factor: f64) -> Scene {
        let grow = Affine::scale(factor);
        for mark in &mut self.marks {
            match mark {
                Mark::Stamp { at, .. } => *at = grow * *at,
                Mark::Label { at, size, .. } => (*at, *size) = (grow * *at, factor * *size),
                Mark::Shape { outline, pen, .. } => {
                    *pen = pen.map(|pen| Pen {
                        width: factor * pen.width,
                        dash: pen.dash.map(|dash| dash.map(|length| factor * length)),
                        ..pen
                    });
                    match outline {
                        Outline::Circle(circle) => {
                            *circle = Circle::new(grow * circle.center, factor * circle.radius)
                        }
                        Outline::Path(path) => path.apply_affine(grow),
                    }
                }
            }
        }
        self.spots.iter_mut().for_each(|spot| spot.1 = spot.1.scale_from_origin(factor));
        let symbols = self.symbols.into_iter().map(|symbol| symbol.scaled(factor)).collect();
        Scene {
            symbols,
            extent: self.extent.map(|extent| extent.scale_from_origin(factor)),
            ..self
        }
    }

    /// Adds another scene, with its parts numbered from `first_part`.
    pub(crate) fn append(&mut self, other: Scene, by: Vec2, first_part: usize) {
        self.cover(other.extent() + by);
        let known = self.symbols.len();
        self.marks.extend(other.marks.into_iter().map(|mark| match mark.moved(by) {
            Mark::Stamp { at, symbol } => Mark::Stamp { at, symbol: symbol + known },
            mark => mark,
        }));
        self.symbols.extend(other.symbols);
        self.spots
            .extend(other.spots.into_iter().map(|(part, area)| (part + first_part, area + by)));
    }
}
