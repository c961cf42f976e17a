//! How each kind of board is drawn, and what they share.

pub mod circuit;
pub mod constraints;
pub mod formula;
pub mod graph;
pub mod grid;
pub mod tiles;

use kurbo::{BezPath, Point, Vec2};
use pspace_rules::logic::truth;
use pspace_rules::{Cell, CellId, Layout, Player, Position};

use crate::scene::{Pen, polygon, polyline};
use crate::style::{GREY, INK, PAPER};
use crate::{Notes, Scene, Style, font};

const THIN: Pen = Pen::new(INK, 0.025);

/// One state of a board.
pub struct View<'a> {
    pub position: &'a Position,
    pub cells: &'a [Cell],
    pub notes: &'a Notes<'a>,
    pub style: Style,
}

impl View<'_> {
    /// A cell's name as it was typed.
    fn name(&self, cell: CellId) -> String {
        match self.position.board().layout() {
            Layout::Graph { names: Some(names) } => names[cell].clone(),
            _ => variable_name(self.position.board(), cell),
        }
    }

    /// The cells that the last move picked.
    fn last_picks(&self) -> Vec<CellId> {
        self.notes
            .line
            .last()
            .map_or(Vec::new(), |(_, mv)| self.position.game().picks(self.position, mv))
    }

    /// Shows the moves that only cover cells, as dominoes do, and rings the last move.
    fn draw_line(&self, place: impl Fn(CellId) -> Point, radius: f64, scene: &mut Scene) {
        for (player, mv) in self
            .notes
            .line
            .iter()
            .filter(|(_, mv)| mv.writes().iter().all(|write| write.1 == Cell::Blocked))
        {
            let picks = Vec::from_iter(
                self.position.game().picks(self.position, mv).into_iter().map(&place),
            );
            if let (Some(&from), Some(&to)) = (picks.first(), picks.last()) {
                scene.path(capsule(from, to, radius * 0.9), self.style.fill(*player), THIN);
            }
        }
        for cell in self.last_picks().into_iter().filter(|&cell| self.cells[cell] != Cell::Blocked)
        {
            scene.circle(place(cell), radius + 0.075, None, Pen::new(INK, 0.045));
        }
    }

    /// A variable as a rounded box with its name, filled by its value.
    fn draw_variable(&self, cell: CellId, text: &str, at: Point, scene: &mut Scene) {
        let (holder, size) =
            (truth(self.cells[cell]).map(Player::of_truth), (variable_width(text), 0.6));
        let pen = if self.last_picks().contains(&cell) { Pen::new(INK, 0.08) } else { THIN };
        scene.path(
            kurbo::Rect::from_center_size(at, size).to_rounded_rect(0.15),
            holder.map_or(self.style.free(), |side| self.style.fill(side)),
            pen,
        );
        scene.label(at, text, 0.3, holder.map_or(INK, |side| self.style.on(side)));
        scene.spot(cell, at, size);
    }
}

/// A variable's name as it was typed.
pub fn variable_name(board: &pspace_rules::Board, cell: CellId) -> String {
    let variables = board
        .formula()
        .map(|formula| &formula.variables)
        .or(board.circuit().map(|circuit| circuit.variables()));
    variables.map_or_else(|| board.name(cell), |variables| variables.name(cell).into_owned())
}

fn variable_width(text: &str) -> f64 {
    (font::width(text) * 0.3 + 0.3).max(0.6)
}

/// What a cell holds, round the origin.
fn draw_content(content: Cell, radius: f64, style: Style, scene: &mut Scene) {
    match content {
        Cell::Free | Cell::Blocked => {}
        Cell::Tinted(player) => scene.circle(Point::ZERO, radius * 0.45, style.fill(player), THIN),
        Cell::Stone(player) => scene.circle(Point::ZERO, radius, style.fill(player), THIN),
        Cell::Stack(player, height) => {
            scene.circle(Point::ZERO, radius, style.fill(player), THIN);
            let text = height.to_string();
            scene.label(
                Point::ZERO,
                &text,
                (1.6 * radius / font::width(&text)).min(1.15 * radius),
                style.on(player),
            );
        }
    }
}

/// A hexagon round the origin whose opposite sides are one unit apart. A corner lies at `angle`.
fn hexagon(angle: f64) -> BezPath {
    polygon((0..6).map(|corner| {
        (Vec2::from_angle((angle + 60.0 * f64::from(corner)).to_radians()) / 3f64.sqrt()).to_point()
    }))
}

fn capsule(from: Point, to: Point, radius: f64) -> BezPath {
    let shape = kurbo::Rect::new(-radius, -radius, from.distance(to) + radius, radius)
        .to_rounded_rect(radius);
    kurbo::Affine::rotate((to - from).angle()).then_translate(from.to_vec2())
        * kurbo::Shape::into_path(shape, 0.01)
}

/// A port's arrow, which starts at `edge` and runs `outwards`. Returns its outer end.
fn draw_port(edge: Point, outwards: Vec2, is_input: bool, scene: &mut Scene) -> Point {
    let (near, far) = (edge + outwards * 0.04, edge + outwards * 0.5);
    let (tail, tip) = if is_input { (far, near) } else { (near, far) };
    scene.path(polyline([tail, tail.lerp(tip, 0.7)]), None, Pen::new(INK, 0.04));
    scene.arrowhead(tip, tip - tail, 0.2, INK);
    far
}

/// The background of a cell of a grid.
fn ground(content: Cell) -> crate::style::Rgb {
    if content == Cell::Blocked { GREY } else { PAPER }
}
