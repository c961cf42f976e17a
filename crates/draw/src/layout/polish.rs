//! Improves a drawing by moving one vertex at a time, after Davidson and Harel.

use fastrand::Rng;
use kurbo::{Point, Vec2};

use super::flaws::{clearance, meet};
use super::{Graph, centre, edges};

/// About how many distances a whole graph may take.
const EFFORT: f64 = 1e8;
const MOST_SWEEPS: f64 = 1500.0;

/// Each crossing costs `penalty`. If that is huge, none is ever added.
pub fn polish(graph: &Graph, mut points: Vec<Point>, penalty: f64, share: f64) -> Vec<Point> {
    let (all, mut rng) = (Vec::from_iter(edges(graph)), Rng::with_seed(1));
    let cost = |vertex: usize, at: Point, points: &[Point]| {
        let (mut total, mut crossings, repulsion) = (0.0, 0, |square: f64| 1.0 / (square + 1e-7));
        for (other, &point) in points.iter().enumerate().filter(|other| other.0 != vertex) {
            let near = graph[vertex]
                .iter()
                .filter(|&&end| end != other)
                .map(|&end| repulsion(clearance(point, [at, points[end]])));
            total += repulsion(at.distance_squared(point)) + 0.15 * near.sum::<f64>();
        }
        for &(a, b) in all.iter().filter(|&&(a, b)| a != vertex && b != vertex) {
            total += 0.15 * repulsion(clearance(at, [points[a], points[b]]));
            crossings += graph[vertex]
                .iter()
                .filter(|&&end| {
                    end != a && end != b && meet([at, points[end]], [points[a], points[b]])
                })
                .count();
        }
        total
            + penalty * crossings as f64
            + 0.5 * graph[vertex].iter().map(|&end| at.distance_squared(points[end])).sum::<f64>()
    };
    let sweeps = (share * EFFORT / (4 * all.len() * (all.len() + graph.len())) as f64)
        .clamp(3.0, MOST_SWEEPS) as u32;
    for sweep in 0..sweeps {
        let heat = (1.0 - f64::from(sweep) / f64::from(sweeps)).powi(2);
        for vertex in 0..graph.len() {
            let middle = centre(graph[vertex].iter().map(|&other| points[other]))
                .filter(|_| rng.u8(..4) == 0);
            let step = Vec2::from_angle(rng.f64() * std::f64::consts::TAU)
                * rng.f64().powi(2)
                * (0.05 + 2.5 * heat);
            let tried = middle.unwrap_or(points[vertex]) + step;
            if cost(vertex, tried, &points) < cost(vertex, points[vertex], &points) {
                points[vertex] = tried;
            }
        }
    }
    points
}
