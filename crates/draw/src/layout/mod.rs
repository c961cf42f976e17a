//! Where the vertices of a graph go. Everything here is deterministic.

mod candidates;
mod embedding;
mod flaws;
mod gadgets;
mod layers;
mod polish;
mod shift;
mod stress;

pub use gadgets::compiled;
pub use layers::Layers;

use std::collections::HashMap;

use kurbo::{Affine, BezPath, Point, Rect, Vec2};

use crate::scene::polyline;

/// A graph's places.
#[derive(Default)]
pub struct Drawing {
    pub points: Vec<Point>,
    /// The edges that are not straight, each from its lower vertex.
    pub routes: HashMap<(usize, usize), BezPath>,
    /// The area and the name of each gadget.
    pub boxes: Vec<(Rect, String)>,
}

impl Drawing {
    pub fn at(points: Vec<Point>) -> Drawing {
        Drawing { points, ..Drawing::default() }
    }

    pub fn route(&self, low: usize, high: usize) -> BezPath {
        self.routes
            .get(&(low, high))
            .cloned()
            .unwrap_or_else(|| polyline([self.points[low], self.points[high]]))
    }
}

/// Each vertex's neighbours.
type Graph = [Vec<usize>];

fn adjacency(vertices: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Vec<Vec<usize>> {
    let mut graph = vec![Vec::new(); vertices];
    for (a, b) in edges {
        graph[a].push(b);
        graph[b].push(a);
    }
    for neighbours in &mut graph {
        neighbours.sort_unstable();
        neighbours.dedup();
    }
    graph
}

fn edges(graph: &Graph) -> impl Iterator<Item = (usize, usize)> + Clone {
    graph
        .iter()
        .enumerate()
        .flat_map(|(a, others)| others.iter().filter(move |&&b| a < b).map(move |&b| (a, b)))
}

/// The vertices that the roots reach, nearest first, each with its parent. A root is its own.
fn breadth_first(graph: &Graph, roots: &[usize], is_seen: &mut [bool]) -> Vec<(usize, usize)> {
    roots.iter().for_each(|&root| is_seen[root] = true);
    let (mut found, mut next) = (Vec::from_iter(roots.iter().map(|&root| (root, root))), 0);
    while let Some(&(vertex, _)) = found.get(next) {
        let fresh =
            graph[vertex].iter().filter(|&&other| !std::mem::replace(&mut is_seen[other], true));
        found.extend(fresh.map(|&other| (other, vertex)));
        next += 1;
    }
    found
}

fn bounds(points: &[Point]) -> Rect {
    points
        .iter()
        .map(|&point| Rect::from_points(point, point))
        .reduce(|a, b| a.union(b))
        .unwrap_or_default()
}

fn centre(points: impl Iterator<Item = Point>) -> Option<Point> {
    let (sum, count) =
        points.fold((Vec2::ZERO, 0.0), |(sum, count), point| (sum + point.to_vec2(), count + 1.0));
    (count > 0.0).then(|| (sum / count).to_point())
}

/// Lays out each component, and puts them in rows. `ports` are vertices to keep on the outside: below
/// if they are inputs, and otherwise above.
pub fn graph(
    vertices: usize,
    edges: impl IntoIterator<Item = (usize, usize)>,
    ports: &[(usize, bool)],
) -> Vec<Point> {
    let (whole, mut is_seen, mut numbers) =
        (adjacency(vertices, edges), vec![false; vertices], vec![0; vertices]);
    let mut parts = Vec::new();
    for first in 0..vertices {
        if is_seen[first] {
            continue;
        }
        let mut members = Vec::from_iter(
            breadth_first(&whole, &[first], &mut is_seen).into_iter().map(|found| found.0),
        );
        members.sort_unstable();
        members.iter().enumerate().for_each(|(number, &vertex)| numbers[vertex] = number);
        let own = Vec::from_iter(
            members
                .iter()
                .map(|&vertex| Vec::from_iter(whole[vertex].iter().map(|&other| numbers[other]))),
        );
        let ports =
            Vec::from_iter(ports.iter().filter_map(|&(port, is_input)| {
                Some((members.binary_search(&port).ok()?, is_input))
            }));
        let mut points = candidates::best(
            &own,
            &Vec::from_iter(ports.iter().map(|port| port.0)),
            members.len() as f64 / vertices as f64,
        );
        let mut turn = Affine::rotate(upright(&own, &points, &ports));
        // Ports of one kind read from left to right.
        if let Some([a, b]) = ports.windows(2).find(|pair| pair[0].1 == pair[1].1)
            && (turn * points[a.0]).x > (turn * points[b.0]).x
        {
            turn = Affine::FLIP_X * turn;
        }
        points.iter_mut().for_each(|point| *point = turn * *point);
        parts.push((members, bounds(&points).inflate(0.65, 0.65), points));
    }
    let width = (2.0 * parts.iter().map(|part| part.1.area()).sum::<f64>()).sqrt().max(12.0);
    let (mut all, mut corner, mut height) = (vec![Point::ZERO; vertices], Point::ZERO, 0f64);
    for (members, area, points) in parts {
        if corner.x > 0.0 && corner.x + area.width() > width {
            corner = Point::new(0.0, corner.y + std::mem::take(&mut height));
        }
        members
            .into_iter()
            .zip(points)
            .for_each(|(vertex, point)| all[vertex] = point + (corner - area.origin()));
        (corner.x, height) = (corner.x + area.width(), height.max(area.height()));
    }
    all
}

/// The turn that makes signals flow upwards; or else squares up the edges, lays the long axis
/// flat, or puts the first vertex at the top.
fn upright(graph: &Graph, points: &[Point], ports: &[(usize, bool)]) -> f64 {
    let middle = centre(points.iter().copied()).unwrap_or_default();
    let end = |is_input| {
        centre(ports.iter().filter(|port| port.1 == is_input).map(|port| points[port.0]))
            .unwrap_or(middle)
    };
    let (flow, up) = (end(false) - end(true), -std::f64::consts::FRAC_PI_2);
    // The mean direction of some vectors, where those a whole turn over `folds` apart count as one.
    let prevailing = |vectors: Vec<Vec2>, folds: f64| {
        let total: f64 = vectors.iter().map(|one| one.hypot2()).sum();
        let sum = vectors.iter().fold(Vec2::ZERO, |sum, one| {
            sum + Vec2::from_angle(folds * one.angle()) * one.hypot2()
        });
        (sum.hypot() / total, -sum.angle() / folds)
    };
    let axis = prevailing(points.iter().map(|&point| point - middle).collect(), 2.0);
    let square = prevailing(edges(graph).map(|(a, b)| points[a] - points[b]).collect(), 4.0);
    let turn = if flow.hypot() > 0.2 {
        return up - flow.angle();
    } else if square.0 > 0.6 {
        square.1 + ((axis.1 - square.1) / up).round() * up
    } else if axis.0 > 0.1 {
        axis.1
    } else {
        return up - (points[0] - middle).angle();
    };
    // The first vertex goes on the left.
    if (Affine::rotate(turn) * (points[0] - middle).to_point()).x > 0.0 {
        turn + 2.0 * up
    } else {
        turn
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use rustworkx_core::petgraph::graph::UnGraph;
    use rustworkx_core::planar::is_planar;

    use super::*;

    /// Random edges, each kept if the graph stays planar, and perhaps a few more.
    fn nearly_planar(rng: &mut Rng, vertices: usize, extra: usize) -> (Vec<Vec<usize>>, bool) {
        let test = |edges: &[(usize, usize)]| {
            is_planar(&UnGraph::<(), ()>::from_edges(
                self::edges(&adjacency(vertices, edges.to_vec()))
                    .map(|(a, b)| (a as u32, b as u32)),
            ))
        };
        let mut edges = Vec::from_iter((1..vertices).map(|vertex| (rng.usize(..vertex), vertex)));
        for left in (0..rng.usize(..5 * vertices)).rev() {
            let high = rng.usize(1..vertices);
            edges.push((rng.usize(..high), high));
            edges.truncate(edges.len() - usize::from(left >= extra && !test(&edges)));
        }
        (adjacency(vertices, edges.clone()), test(&edges))
    }

    #[test]
    fn a_graph_is_embedded_just_if_it_is_planar() {
        let mut rng = Rng::with_seed(1);
        for case in 0..400 {
            let (graph, is_planar) = nearly_planar(&mut rng, 3 + case % 30, case % 3);
            let faces = embedding::faces(&graph);
            assert_eq!(faces.is_some(), is_planar, "{graph:?}");
            if let Some(faces) = faces {
                assert_eq!(graph.len() + faces.len(), edges(&graph).count() + 2);
                assert_eq!(
                    flaws::crossings(&graph, &shift::points(graph.len(), &faces, None)).count(),
                    0,
                    "{graph:?}"
                );
            }
        }
    }

    #[test]
    fn planar_graphs_are_drawn_without_crossings() {
        let mut rng = Rng::with_seed(2);
        for vertices in (3..30).chain([60, 600]) {
            let (planar, _) = nearly_planar(&mut rng, vertices, 0);
            assert_eq!(
                flaws::crossings(&planar, &graph(vertices, edges(&planar), &[])).count(),
                0,
                "{planar:?}"
            );
        }
        let square = [(0.0, 0.0), (1.0, 1.0), (0.0, 1.0), (1.0, 0.0)].map(Point::from);
        assert_eq!(flaws::crossings(&adjacency(4, [(0, 1), (2, 3)]), &square).count(), 1);
    }
}
