//! Tries several ways to draw a connected graph, from the most natural to the surest.

use std::f64::consts::TAU;

use kurbo::{Point, Vec2};

use super::flaws::{crossings, gaps};
use super::polish::polish;
use super::{Graph, breadth_first, centre, edges, embedding, shift, stress};

/// The usual length of an edge.
const LENGTH: f64 = 1.3;
/// The room that a vertex needs from another, and from an edge.
const ROOM: [f64; 2] = [0.9, 0.45];
/// The most vertices and edges together for which every pair is looked at.
const SMALL: usize = 2000;
/// The most vertices for which a drawing without crossings is sought.
pub const MOST_PLANAR: usize = 20_000;

/// `share` is the part of the whole graph's effort that this component may take.
pub fn best(graph: &Graph, ports: &[usize], share: f64) -> Vec<Point> {
    let (count, links) = (graph.len(), edges(graph).count());
    let degree = graph.iter().map(Vec::len).max().unwrap_or(0);
    if degree <= 2 && links < count {
        let end =
            graph.iter().position(|neighbours| neighbours.len() < 2).expect("a path has an end");
        return forest(graph, &[end])
            .into_iter()
            .map(|point| Point::new(point.y * LENGTH, 0.0))
            .collect();
    } else if count > MOST_PLANAR {
        return scaled(graph, stress::points(graph, 0));
    }
    let is_small = count + links <= SMALL;
    // How much a drawing must grow to leave enough room.
    let growth = |points: &[Point]| {
        if is_small {
            gaps(graph, points).iter().zip(ROOM).map(|(gap, room)| room / gap).fold(1.0, f64::max)
        } else {
            1.0
        }
    };
    let finish = |points: Vec<Point>| {
        let factor = growth(&points).min(4.0);
        points.into_iter().map(|point| (point.to_vec2() * factor).to_point()).collect()
    };
    let natural =
        || (0..if is_small { 4 } else { 1 }).map(|seed| scaled(graph, stress::points(graph, seed)));
    let Some(faces) = embedding::faces(graph) else {
        if 4 * links > count * count || !is_small && links > 20 * count {
            return circle(count).collect();
        } else if let Some(points) = two_rings(graph).filter(|points| growth(points) < 4.0) {
            return finish(points);
        }
        let points = natural()
            .min_by_key(|points| if is_small { crossings(graph, points).count() } else { 0 })
            .expect("there is one");
        return finish(if growth(&points) > 2.0 {
            polish(graph, points, 0.5, share)
        } else {
            points
        });
    };
    let is_plane = |points: &Vec<Point>| crossings(graph, points).next().is_none();
    let is_good = |points: &Vec<Point>| is_plane(points) && growth(points) < 2.2;
    let hub = (0..count).max_by_key(|&vertex| graph[vertex].len()).unwrap_or(0);
    let wheel = || {
        let points = forest(graph, &[hub]);
        let round = points.iter().map(|point| point.x).fold(0.0, f64::max) + 1.0;
        let step =
            (round / TAU / points.iter().map(|point| point.y).fold(1.0, f64::max)).max(LENGTH);
        Vec::from_iter(
            points
                .into_iter()
                .map(|point| (Vec2::from_angle(TAU * point.x / round) * point.y * step).to_point()),
        )
    };
    let found = (degree > 6 && links < count)
        .then(wheel)
        .filter(is_good)
        .or_else(|| natural().find(is_good));
    let found = found.or_else(|| {
        Some(scaled(graph, barycentric(graph, &faces)))
            .filter(|points| is_small && is_plane(points) && growth(points) < 4.0)
    });
    let found = found.or_else(|| {
        natural()
            .take(if count <= 60 { 2 } else { 0 })
            .map(|points| polish(graph, points, 1e6, share / 4.0))
            .find(is_good)
    });
    finish(found.unwrap_or_else(|| {
        let sure = if links < count {
            forest(graph, &[hub])
        } else {
            outside(graph, ports).unwrap_or_else(|| shift::points(count, &faces, None))
        };
        if is_small { polish(graph, scaled(graph, sure), 1e12, share) } else { sure }
    }))
}

/// A drawing with the ports on the outer face, if there is one.
fn outside(graph: &Graph, ports: &[usize]) -> Option<Vec<Point>> {
    let apex = graph.len();
    let joined =
        super::adjacency(apex + 1, edges(graph).chain(ports.iter().map(|&port| (port, apex))));
    let faces = (!ports.is_empty()).then(|| embedding::faces(&joined))??;
    Some(shift::points(apex + 1, &faces, Some(apex))[..apex].to_vec())
}

fn scaled(graph: &Graph, points: Vec<Point>) -> Vec<Point> {
    let mean = edges(graph).map(|(a, b)| points[a].distance(points[b])).sum::<f64>()
        / edges(graph).count() as f64;
    points.into_iter().map(|point| (point.to_vec2() * LENGTH / mean).to_point()).collect()
}

fn circle(count: usize) -> impl Iterator<Item = Point> {
    let angle = TAU / count as f64;
    (0..count).map(move |index| (Vec2::from_angle(angle * index as f64) * 1.6 / angle).to_point())
}

/// Half of the vertices on a circle and the rest on a smaller one, if turning both is a symmetry, as
/// it is for the Petersen graph in its usual numbering.
fn two_rings(graph: &Graph) -> Option<Vec<Point>> {
    let half = graph.len() / 2;
    let next = |vertex: usize| vertex / half * half + (vertex + 1) % half;
    let is_symmetric =
        graph.len() == 2 * half && edges(graph).all(|(a, b)| graph[next(a)].contains(&next(b)));
    is_symmetric.then(|| {
        [2.0, 1.0]
            .into_iter()
            .flat_map(|size| circle(half).map(move |point| (point.to_vec2() * size).to_point()))
            .collect()
    })
}

/// Tutte's drawing: the longest face is a circle, and any other vertex lies amid its neighbours.
fn barycentric(graph: &Graph, faces: &[Vec<usize>]) -> Vec<Point> {
    let (mut points, mut is_fixed) = (vec![Point::ZERO; graph.len()], vec![false; graph.len()]);
    let outer = faces.iter().max_by_key(|face| face.len()).expect("there is a face");
    outer
        .iter()
        .zip(circle(outer.len()))
        .for_each(|(&vertex, point)| (points[vertex], is_fixed[vertex]) = (point, true));
    let depths =
        forest(graph, &Vec::from_iter((0..graph.len()).filter(|&vertex| is_fixed[vertex])));
    for vertex in (0..200).flat_map(|_| 0..graph.len()).filter(|&vertex| !is_fixed[vertex]) {
        // Outer neighbours pull harder, or the middle would shrink to a dot.
        let pulls = graph[vertex].iter().flat_map(|&other| {
            std::iter::repeat_n(
                points[other],
                if depths[other].y < depths[vertex].y { 2 } else { 1 },
            )
        });
        points[vertex] = centre(pulls).unwrap_or_default();
    }
    points
}

/// The breadth-first forest, with y for the depth, each leaf in a column of its own, and a parent
/// over the middle of its leaves.
pub fn forest(graph: &Graph, roots: &[usize]) -> Vec<Point> {
    let order = breadth_first(graph, roots, &mut vec![false; graph.len()]);
    let mut widths = vec![0f64; graph.len()];
    for &(vertex, parent) in order.iter().rev() {
        widths[vertex] = widths[vertex].max(1.0);
        widths[parent] += if parent == vertex { 0.0 } else { widths[vertex] };
    }
    let (mut points, mut free, mut next_root) =
        (vec![Point::ZERO; graph.len()], vec![0.0; graph.len()], 0.0);
    for (vertex, parent) in order {
        let (cursor, depth) = if parent == vertex {
            (&mut next_root, 0.0)
        } else {
            (&mut free[parent], points[parent].y + 1.0)
        };
        let left = *cursor;
        *cursor += widths[vertex];
        (free[vertex], points[vertex]) =
            (left, Point::new(left + (widths[vertex] - 1.0) / 2.0, depth));
    }
    points
}
