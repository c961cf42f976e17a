//! Makes distances on the page match those in the graph, by stochastic gradient descent (Zheng,
//! Pawar and Goodman). A large graph measures only its edges and the distances to a few pivots.

use fastrand::Rng;
use kurbo::Point;

use super::{Graph, breadth_first, edges};

const EPOCHS: i32 = 30;
/// About how many distances are kept.
const MOST_TERMS: usize = 400_000;

pub fn points(graph: &Graph, seed: u64) -> Vec<Point> {
    let (count, mut rng) = (graph.len(), Rng::with_seed(seed));
    let pivots = (MOST_TERMS / count).clamp(4, count.max(4)).min(count);
    let mut terms = Vec::from_iter(
        edges(graph).flat_map(|(a, b)| [(a as u32, b as u32, 1f32), (b as u32, a as u32, 1.0)]),
    );
    let (mut nearest, mut pivot, mut farthest) = (vec![u32::MAX; count], rng.usize(..count), 1);
    for _ in 0..pivots {
        let mut distances = vec![0; count];
        for (vertex, parent) in breadth_first(graph, &[pivot], &mut vec![false; count]) {
            distances[vertex] = distances[parent] + u32::from(vertex != pivot);
            (nearest[vertex], farthest) =
                (nearest[vertex].min(distances[vertex]), farthest.max(distances[vertex]));
            terms.extend(
                (distances[vertex] > 1)
                    .then(|| (vertex as u32, pivot as u32, distances[vertex] as f32)),
            );
        }
        pivot = (0..count).max_by_key(|&vertex| nearest[vertex]).expect("there is a vertex");
    }
    let mut points = Vec::from_iter((0..count).map(|_| Point::new(rng.f64(), rng.f64())));
    let (start, epochs) =
        (f64::from(farthest).powi(2), if count <= 100 { 10 * EPOCHS } else { EPOCHS });
    for epoch in 0..epochs {
        let rate = start * (0.005 / start).powf(f64::from(epoch) / f64::from(epochs - 1));
        rng.shuffle(&mut terms);
        for &(own, other, distance) in &terms {
            let (apart, distance) =
                (points[own as usize] - points[other as usize], f64::from(distance));
            // A far pivot stands for many vertices.
            let weight =
                if distance > 1.0 { (count / pivots) as f64 } else { 1.0 } / distance.powi(2);
            points[own as usize] -=
                apart * (weight * rate).min(1.0) * (1.0 - distance / apart.hypot().max(1e-9));
        }
    }
    points
}
