//! A graph whose vertices are the cells.

use std::f64::consts::TAU;

use kurbo::{Circle, Point, Vec2};
use pspace_rules::{Cell, CellId};

use super::{THIN, View, draw_content, draw_port};
use crate::layout::Drawing;
use crate::scene::{Motif, Pen};
use crate::style::{GREY, INK, MUTED, PALE, PAPER};
use crate::{Scene, font};

const RADIUS: f64 = 0.27;

pub fn draw(drawing: &Drawing, view: &View, scene: &mut Scene) {
    let (board, points, cells) = (view.position.board(), &drawing.points, view.cells);
    for (area, caption) in &drawing.boxes {
        scene.path(area.to_rounded_rect(0.2), PALE, Pen::new(GREY, 0.02));
        scene.label_beside(
            Circle::new((area.x0 + 0.08, area.y0 + 0.24), 0.0),
            Vec2::new(1.0, 0.0),
            caption,
            0.28,
            MUTED,
        );
    }
    let is_gone =
        |&(a, b): &(CellId, CellId)| cells[a] == Cell::Blocked || cells[b] == Cell::Blocked;
    for (gone, pen) in
        [(true, Pen::new(GREY, 0.025).dashed(0.08, 0.06)), (false, Pen::new(INK, 0.035))]
    {
        scene.lines(
            board.edges().filter(|edge| is_gone(edge) == gone).map(|(a, b)| drawing.route(a, b)),
            pen,
        );
    }
    for (from, to) in board
        .edges()
        .flat_map(|(a, b)| [(a, b), (b, a)])
        .filter(|&(from, to)| !board.leads(to, from))
    {
        let way = (points[to] - points[from]).normalize();
        scene.arrowhead(
            points[to] - way * RADIUS,
            way,
            0.24,
            if is_gone(&(from, to)) { GREY } else { INK },
        );
    }
    for (cell, &content) in cells.iter().enumerate() {
        scene.stamp(points[cell], Motif::Cell(content), |symbol| {
            match content {
                Cell::Blocked => symbol.circle(
                    Point::ZERO,
                    RADIUS,
                    PAPER,
                    Pen::new(GREY, 0.025).dashed(0.08, 0.06),
                ),
                Cell::Free | Cell::Tinted(_) => {
                    symbol.circle(Point::ZERO, RADIUS, view.style.free(), THIN)
                }
                _ => {}
            }
            draw_content(content, RADIUS, view.style, symbol);
        });
        scene.spot(cell, points[cell], (0.7, 0.7));
    }
    view.draw_line(|cell| points[cell], RADIUS, scene);
    let side = |cell: CellId| {
        widest_gap(board.neighbours(cell).iter().map(|&other| points[other] - points[cell]))
    };
    let ports = view.notes.gadget.map_or(&[][..], |gadget| &gadget.ports);
    for (index, port) in ports.iter().enumerate() {
        let (way, is_input) =
            (side(port.cell), view.notes.gadget.is_some_and(|gadget| index < gadget.inputs));
        let end = draw_port(points[port.cell] + way * (RADIUS + 0.05), way, is_input, scene);
        scene.label_beside(Circle::new(end, 0.0), way, &port.name, 0.32, INK);
    }
    for cell in board
        .cells()
        .filter(|&cell| !view.style.is_bare && ports.iter().all(|port| port.cell != cell))
    {
        let (name, colour) = (
            view.name(cell),
            match cells[cell] {
                Cell::Free => Some(INK),
                Cell::Stone(player) => Some(view.style.on(player)),
                _ => None,
            },
        );
        match colour.filter(|_| font::width(&name) < 2.0) {
            Some(colour) => {
                scene.label(points[cell], &name, (0.42 / font::width(&name)).min(0.26), colour)
            }
            None => scene.label_beside(
                Circle::new(points[cell], RADIUS + 0.04),
                side(cell),
                &name,
                0.24,
                MUTED,
            ),
        }
    }
}

/// The direction that is furthest from all of these.
pub fn widest_gap(directions: impl Iterator<Item = Vec2>) -> Vec2 {
    let mut angles = Vec::from_iter(directions.map(Vec2::angle));
    angles.sort_by(f64::total_cmp);
    angles.extend(angles.first().map(|first| first + TAU));
    let widest = angles.windows(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
    widest.map_or(Vec2::new(0.0, 1.0), |pair| Vec2::from_angle(pair[0].midpoint(pair[1])))
}
