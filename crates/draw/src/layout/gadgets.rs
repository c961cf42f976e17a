//! Lays out a compiled graph by the gadgets that it was glued from.

use std::collections::HashMap;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect, Vec2};
use pspace_formats::Gadget;
use pspace_reduce::{Assembly, Chain, Piece};
use pspace_rules::{Board, CellId, Layout};

use super::candidates::forest;
use super::{Drawing, Layers, adjacency, bounds, graph};
use crate::boards::graph::widest_gap;
use crate::boards::variable_name;
use crate::font;

/// How much a graph is spread out to make room for gadgets on its vertices and edges.
const SPREAD: f64 = 4.6;

/// `None` unless that many steps end in a graph of gadgets.
pub fn compiled(chain: &Chain, steps: usize) -> Option<Drawing> {
    let image = chain.images[..steps].last()?;
    let is_graph = matches!(image.target.position.board().layout(), Layout::Graph { .. });
    let (assembly, source) =
        (image.assembly.as_ref().filter(|_| is_graph)?, chain.instance(steps - 1).position.board());
    let count = image.target.position.cells().len();
    if source.layout().is_graph() {
        let base = compiled(chain, steps - 1)
            .unwrap_or_else(|| Drawing::at(graph(source.cells().len(), source.edges(), &[])));
        return Some(grafted(assembly, count, base, source));
    }
    let origins = chain.origins(steps - 1);
    let caption = |piece: &Piece| {
        let origin = piece
            .cells
            .iter()
            .flatten()
            .last()
            .and_then(|&cell| origins[cell])
            .filter(|&part| part < source.cells().len());
        origin.map_or_else(
            || piece.gadget.role.clone().unwrap_or_default(),
            |variable| variable_name(source, variable),
        )
    };
    Some(in_layers(assembly, count, caption))
}

/// A gadget's own drawing, with its first `shared` ports at the bottom and the others at the top.
fn own_points(gadget: &Gadget, shared: usize) -> Vec<Point> {
    let board = gadget.position.board();
    let ports = Vec::from_iter(
        gadget.ports.iter().enumerate().map(|(index, port)| (port.cell, index < shared)),
    );
    let (count, edges) = (
        board.cells().len(),
        board.edges().filter(|&(a, b)| !gadget.is_probe(a) && !gadget.is_probe(b)),
    );
    let (own, roots) = (adjacency(count, edges), Vec::from_iter(ports.iter().map(|port| port.0)));
    let is_connected = super::breadth_first(&own, &roots, &mut vec![false; count]).len() == count;
    if is_connected
        && (shared == ports.len() || ports.len() == 1 && super::edges(&own).count() < count)
    {
        let depth = if shared > 0 { -1.0 } else { 0.9 };
        forest(&own, &roots)
            .into_iter()
            .map(|point| Point::new(0.9 * point.x, depth * point.y))
            .collect()
    } else {
        // A vertex that is not shown draws the ports of each side together, and keeps their way out clear.
        let sides = [&ports[..shared], &ports[shared..]]
            .into_iter()
            .filter(|side| side.len() > 1)
            .zip(count..);
        let ties =
            sides.clone().flat_map(|(side, knot)| side.iter().map(move |port| (port.0, knot)));
        graph(count + sides.count(), super::edges(&own).chain(ties), &ports)[..count].to_vec()
    }
}

/// A shared vertex lies in the first piece that has it, and its edges into a later one follow a wire.
fn in_layers(assembly: &Assembly, count: usize, caption: impl Fn(&Piece) -> String) -> Drawing {
    let (mut owners, mut known) = (vec![None; count], HashMap::new());
    let (mut shapes, mut areas, mut links, mut first_links) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (index, piece) in assembly.pieces.iter().enumerate() {
        first_links.push(links.len());
        links.extend(
            (0..piece.gadget.ports.len())
                .map_while(|port| Some((owners[piece.port(port)]?, index))),
        );
        piece.cells.iter().flatten().for_each(|&cell| _ = owners[cell].get_or_insert(index));
        let shared = links.len() - first_links[index];
        let shape = known
            .entry((Arc::as_ptr(&piece.gadget), shared))
            .or_insert_with(|| Arc::new(own_points(&piece.gadget, shared)));
        let (area, name) = (bounds(shape), caption(piece));
        // The name stands beside the wire that leaves at the top.
        let exit = piece.gadget.ports[shared..]
            .iter()
            .map(|port| (shape[port.cell].x - area.center().x).abs())
            .fold(0.0, f64::max);
        let margin = (exit + font::width(&name) * 0.28 + 0.35 - area.width() / 2.0).max(0.5);
        areas.push((
            Rect::new(area.x0 - margin, area.y0 - 0.75, area.x1 + margin, area.y1 + 0.45),
            name,
        ));
        shapes.push(shape.clone());
    }
    first_links.push(links.len());
    let layers = Layers::new(&Vec::from_iter(areas.iter().map(|area| area.0.size())), &links);
    let mut drawing = Drawing::at(vec![Point::ZERO; count]);
    let shared_cells = assembly
        .pieces
        .iter()
        .zip(first_links.windows(2))
        .flat_map(|(piece, range)| (0..range[1] - range[0]).map(|port| piece.port(port)));
    let departures: HashMap<_, _> =
        shared_cells.zip((0..).map(|link| layers.departure(link))).collect();
    for (index, (piece, (area, name))) in assembly.pieces.iter().zip(areas).enumerate() {
        let (ports, own_links, centre) = (
            &piece.gadget.ports,
            first_links[index]..first_links[index + 1],
            layers.centres[index],
        );
        let offset = |cell: CellId| shapes[index][cell] - area.center();
        let exits = ports
            .iter()
            .enumerate()
            .skip(own_links.len())
            .filter_map(|(number, port)| Some((*departures.get(&piece.port(number))?, port)));
        let pulls = own_links.clone().map(|link| layers.arrival(link)).zip(ports).chain(exits);
        let twist: f64 = pulls.map(|(x, port)| offset(port.cell).x * (x - centre.x)).sum();
        let place = |cell: CellId| {
            centre
                + Vec2::new(offset(cell).x * if twist < 0.0 { -1.0 } else { 1.0 }, offset(cell).y)
        };
        for (own, cell) in
            piece.cells.iter().enumerate().filter_map(|(own, &cell)| Some((own, cell?)))
        {
            drawing.points[cell] =
                if owners[cell] == Some(index) { place(own) } else { drawing.points[cell] };
        }
        for (number, (link, port)) in own_links.zip(ports).enumerate() {
            let (vertex, neighbours) =
                (piece.port(number), piece.gadget.position.board().neighbours(port.cell));
            let wire = layers.wire(link, drawing.points[vertex], place(port.cell));
            for inner in neighbours.iter().filter_map(|&own| piece.cells[own]) {
                let mut route = wire.clone();
                route.line_to(drawing.points[inner]);
                drawing.routes.insert((vertex.min(inner), vertex.max(inner)), route);
            }
        }
        drawing.boxes.push((Rect::from_center_size(centre, area.size()), name));
    }
    drawing
}

/// Puts gadgets on the vertices and the edges of a graph that is drawn already, whose vertices come first.
fn grafted(assembly: &Assembly, count: usize, base: Drawing, source: &Board) -> Drawing {
    let grow = Affine::scale(SPREAD);
    let mut drawing = Drawing::at(base.points.iter().map(|&point| grow * point).collect());
    drawing.boxes = base
        .boxes
        .iter()
        .map(|(area, name)| (grow.transform_rect_bbox(*area), name.clone()))
        .collect();
    // A vertex that the source lacks stands beside the one that it is joined to.
    drawing.points.resize(count, Point::ZERO);
    let mut around = vec![Vec::new(); count];
    for piece in assembly.pieces.iter().filter(|piece| piece.gadget.ports.len() == 2) {
        let (low, high) = (piece.port(0).min(piece.port(1)), piece.port(0).max(piece.port(1)));
        if high >= source.cells().len() {
            let side = widest_gap(
                source.neighbours(low).iter().map(|&other| base.points[other] - base.points[low]),
            );
            drawing.points[high] = drawing.points[low] + side * SPREAD * 0.8;
        }
        let mut route = base.routes.get(&(low, high)).map_or_else(
            || crate::scene::polyline([drawing.points[low], drawing.points[high]]),
            |route| grow * route.clone(),
        );
        route.pop();
        let (fork, end) = (route.current_position().unwrap_or_default(), drawing.points[high]);
        around[low].push(
            route.elements().get(1).and_then(|step| step.end_point()).unwrap_or(end)
                - drawing.points[low],
        );
        around[high].push(fork - end);
        let inner = Vec::from_iter(
            piece.cells.iter().flatten().copied().filter(|&cell| cell != low && cell != high),
        );
        for (index, &cell) in inner.iter().enumerate() {
            drawing.points[cell] = fork.midpoint(end)
                + (end - fork).normalize().turn_90()
                    * 0.75
                    * (index as f64 - (inner.len() - 1) as f64 / 2.0);
            let mut own = BezPath::clone(&route);
            own.line_to(drawing.points[cell]);
            drawing.routes.insert((low, cell), own);
        }
    }
    let mut known = HashMap::new();
    for piece in assembly.pieces.iter().filter(|piece| piece.gadget.ports.len() == 1) {
        let (vertex, shape) = (
            piece.port(0),
            known.entry(Arc::as_ptr(&piece.gadget)).or_insert_with(|| own_points(&piece.gadget, 1)),
        );
        let turn = widest_gap(around[vertex].iter().copied()).angle() + std::f64::consts::FRAC_PI_2;
        let place = Affine::translate(-shape[piece.gadget.ports[0].cell].to_vec2())
            .then_scale(0.8)
            .then_rotate(turn)
            .then_translate(drawing.points[vertex].to_vec2());
        piece.cells.iter().zip(shape.iter()).for_each(|(cell, &point)| {
            cell.iter().for_each(|&cell| drawing.points[cell] = place * point)
        });
    }
    drawing
}
