//! Square and hex boards. Row 1, or r = 0, is at the top.

use kurbo::{Circle, Point, Rect, Vec2};
use pspace_rules::{Cell, CellId, Layout};

use super::{THIN, View, draw_content, draw_port, ground, hexagon};
use crate::Scene;
use crate::scene::{Motif, Pen, polyline};
use crate::style::{INK, MUTED, PAPER};

const RADIUS: f64 = 0.36;

pub fn squares(rows: usize, columns: usize, view: &View, scene: &mut Scene) {
    let place = |cell: CellId| Point::new((cell % columns) as f64, (cell / columns) as f64);
    draw_cells(
        view,
        place,
        |symbol, content| symbol.path(Rect::new(-0.5, -0.5, 0.5, 0.5), ground(content), THIN),
        scene,
    );
    if !view.style.is_bare {
        (0..columns).for_each(|column| {
            scene.label((column as f64, -0.8), &Layout::column_letters(column), 0.28, MUTED)
        });
        (0..rows)
            .for_each(|row| scene.label((-0.85, row as f64), &(row + 1).to_string(), 0.28, MUTED));
    }
}

pub fn hexagons(places: &[(i32, i32)], view: &View, scene: &mut Scene) {
    let place = |cell: CellId| {
        let [q, r] = [places[cell].0, places[cell].1].map(f64::from);
        Point::new(q + r / 2.0, r * 0.75f64.sqrt())
    };
    draw_cells(
        view,
        place,
        |symbol, content| symbol.path(hexagon(30.0), ground(content), THIN),
        scene,
    );
    let wall = |&(a, b): &(CellId, CellId)| {
        let (middle, along) = (place(a).midpoint(place(b)), (place(b) - place(a)).turn_90() * 0.31);
        polyline([middle - along, middle + along])
    };
    scene.lines(view.position.board().walls().iter().map(wall), Pen::new(INK, 0.11));
    if let [(_, mv)] = &view.notes.line[view.notes.line.len().saturating_sub(1)..]
        && let [(from, Cell::Stack(..)), (to, Cell::Stack(..))] = *mv.writes()
    {
        let step = (place(to) - place(from)).normalize() * (RADIUS + 0.03);
        scene.line(place(from) + step, place(to) - step * 1.3, Pen::new(INK, 0.045));
        scene.arrowhead(place(to) - step, step, 0.22, INK);
    }
    if !view.style.is_bare && view.notes.gadget.is_none() {
        let free = (0..places.len()).filter(|&cell| view.cells[cell] == Cell::Free);
        free.for_each(|cell| {
            scene.label(place(cell) + Vec2::new(0.0, 0.25), &view.name(cell), 0.18, MUTED)
        });
    }
}

fn draw_cells(
    view: &View,
    place: impl Fn(CellId) -> Point,
    outline: impl Fn(&mut Scene, Cell),
    scene: &mut Scene,
) {
    let is_covered = std::collections::HashSet::<_>::from_iter(
        view.notes.line.iter().flat_map(|(_, mv)| view.position.game().picks(view.position, mv)),
    );
    for (cell, &content) in view.cells.iter().enumerate() {
        let content = if content == Cell::Blocked && is_covered.contains(&cell) {
            Cell::Free
        } else {
            content
        };
        scene.stamp(place(cell), Motif::Cell(content), |symbol| {
            outline(symbol, content);
            draw_content(content, RADIUS, view.style, symbol);
        });
        scene.spot(cell, place(cell), (1.0, 1.0));
    }
    view.draw_line(&place, RADIUS, scene);
    let Some(gadget) = view.notes.gadget else { return };
    let (board, own) = (view.position.board(), gadget.position.cells().len());
    for (index, port) in gadget.ports.iter().enumerate() {
        let (at, way) =
            (place(port.cell), |way: &usize| Vec2::from_angle((60.0 * *way as f64).to_radians()));
        let Some(first) = port.directions.first().map(way) else {
            let tag = Rect::from_center_size(
                at + Vec2::new(0.0, 0.34),
                (crate::font::width(&port.name) * 0.24 + 0.12, 0.3),
            );
            scene.path(tag.to_rounded_rect(0.06), PAPER, THIN);
            scene.label(tag.center(), &port.name, 0.24, INK);
            continue;
        };
        // With a probe attached, the arrow stands beyond the wire that leads to it.
        let length = |way: usize| {
            std::iter::successors(Some(port.cell), |&cell| {
                board.hex_step(cell, way).filter(|&next| next >= own)
            })
            .count()
        };
        let wire =
            port.directions.iter().max_by_key(|&&way| length(way)).filter(|&&way| length(way) > 1);
        let (ways, reach) = wire.map_or((&port.directions[..], 0.5), |way| {
            (std::slice::from_ref(way), length(*way) as f64 - 0.5)
        });
        ways.iter()
            .map(way)
            .for_each(|way| _ = draw_port(at + way * reach, way, index < gadget.inputs, scene));
        scene.label_beside(
            Circle::new(at, reach + 0.5),
            wire.map_or(first, way),
            &port.name,
            0.34,
            INK,
        );
    }
}
