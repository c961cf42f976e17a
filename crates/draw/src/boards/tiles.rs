//! Tantrix tiles, with their lines as arcs of circles.

use kurbo::{BezPath, Circle, Point, Vec2};
use pspace_rules::CellId;
use pspace_rules::Player::{Left, Right};
use pspace_rules::puzzles::{Colour, Tile, Tiles};

use super::{View, draw_port, hexagon};
use crate::scene::{Motif, Pen};
use crate::style::{GREEN, GREY, INK, MUTED, PALE, PAPER, YELLOW};
use crate::{Scene, Style};

/// The way out through an edge.
fn normal(edge: usize) -> Vec2 {
    Vec2::from_angle((60.0 * edge as f64 - 90.0).to_radians())
}

pub fn draw(tiles: &Tiles, view: &View, scene: &mut Scene) {
    let place = |cell: CellId| {
        let [x, y] = <[i32; 2]>::from(tiles.all()[cell].0).map(f64::from);
        Point::new(x * 0.75f64.sqrt(), x / 2.0 - y)
    };
    let tile =
        |cell: CellId| tiles.all()[cell].1.turned(view.notes.turns.map_or(0, |turns| turns[cell]));
    for cell in 0..tiles.all().len() {
        scene.stamp(place(cell), Motif::Tile(tile(cell)), |symbol| {
            draw_tile(tile(cell), view.style, symbol)
        });
        scene.spot(cell, place(cell), (1.0, 1.0));
    }
    let clashes = tiles.joints().filter(|&(a, edge, b)| {
        view.notes.turns.is_some() && tile(a).colour(edge) != tile(b).colour(edge + 3)
    });
    for (a, _, b) in clashes {
        scene.stamp(place(a).midpoint(place(b)), Motif::Mismatch, |symbol| {
            symbol.circle(Point::ZERO, 0.12, INK, Pen::new(PAPER, 0.025));
            [1.0, -1.0].into_iter().for_each(|slope| {
                symbol.line((-0.055, -0.055 * slope), (0.055, 0.055 * slope), Pen::new(PAPER, 0.03))
            });
        });
    }
    let Some(gadget) = view.notes.gadget else { return };
    for (index, port) in gadget.ports.iter().enumerate() {
        let way = normal(port.edge);
        let end = draw_port(place(port.cell) + way / 2.0, way, index < gadget.inputs, scene);
        scene.label_beside(Circle::new(end, 0.0), way, &port.name, 0.3, INK);
    }
}

fn draw_tile(tile: Tile, style: Style, symbol: &mut Scene) {
    symbol.path(hexagon(0.0), PALE, Pen::new(MUTED, 0.02));
    for (from, to) in (0..6)
        .flat_map(|to| (0..to).map(move |from| (from, to)))
        .filter(|&(from, to)| tile.colour(from) == tile.colour(to))
    {
        // A handle is 4/3 tan(angle/4) of the radius: of 120 degrees round a corner, or of 60.
        let handle = match (to - from).min(6 + from - to) {
            1 => 2.0 / 9.0,
            _ => (15f64.to_radians().tan()) * 2.0 / 3f64.sqrt(),
        };
        let (point, mut arc) =
            (|edge, reach: f64| (normal(edge) * reach).to_point(), BezPath::new());
        arc.move_to(point(from, 0.5));
        arc.curve_to(point(from, 0.5 - handle), point(to, 0.5 - handle), point(to, 0.5));
        let (colour, pattern) = match (tile.colour(from), style.is_mono) {
            (Colour::Blue, _) => (style.fill(Left), None),
            (Colour::Red, _) => (style.fill(Right), None),
            (Colour::Yellow, false) => (YELLOW, None),
            (Colour::Green, false) => (GREEN, None),
            (Colour::Yellow, true) => (PAPER, Some(Pen::new(INK, 0.12).dashed(0.02, 0.045))),
            (Colour::Green, true) => (GREY, None),
        };
        for pen in [Pen::new(INK, 0.16), Pen::new(colour, 0.125)].into_iter().chain(pattern) {
            symbol.path(arc.clone(), None, pen);
        }
    }
}
