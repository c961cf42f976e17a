//! What can be wrong with a drawing.

use kurbo::{Point, Rect};

use super::{Graph, edges};

/// Whether two segments with no end in common meet.
#[inline]
pub fn meet([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let straddles = |from: Point, to: Point, ends: [Point; 2]| {
        let [one, other] = ends.map(|end| (to - from).cross(end - from));
        one * other <= 1e-12
    };
    Rect::from_points(a, b).inflate(1e-9, 1e-9).overlaps(Rect::from_points(c, d))
        && straddles(a, b, [c, d])
        && straddles(c, d, [a, b])
}

/// The square of a point's distance from a segment.
#[inline]
pub fn clearance(point: Point, [from, to]: [Point; 2]) -> f64 {
    let along = ((point - from).dot(to - from) / (to - from).hypot2().max(1e-12)).clamp(0.0, 1.0);
    point.distance_squared(from.lerp(to, along))
}

/// An item for each pair of edges that cross.
pub fn crossings<'a>(graph: &'a Graph, points: &'a [Point]) -> impl Iterator<Item = ()> + 'a {
    let mut all = Vec::from_iter(
        edges(graph).map(|(a, b)| if points[a].x <= points[b].x { [a, b] } else { [b, a] }),
    );
    all.sort_by(|one, other| points[one[0]].x.total_cmp(&points[other[0]].x));
    (0..all.len()).flat_map(move |index| {
        let (own, place) = (all[index], |end: usize| points[end]);
        let near =
            all[index + 1..].iter().take_while(|other| points[other[0]].x <= points[own[1]].x);
        std::iter::repeat_n(
            (),
            near.filter(|other| {
                !other.iter().any(|end| own.contains(end)) && meet(own.map(place), other.map(place))
            })
            .count(),
        )
    })
}

/// The least distance between two vertices, and between a vertex and an edge that is not its own.
pub fn gaps(graph: &Graph, points: &[Point]) -> [f64; 2] {
    let least =
        |squares: &mut dyn Iterator<Item = f64>| squares.fold(f64::INFINITY, f64::min).sqrt();
    let others = |(a, b): (usize, usize)| {
        (0..points.len())
            .filter(move |&one| one != a && one != b)
            .map(move |one| clearance(points[one], [points[a], points[b]]))
    };
    [
        least(
            &mut (0..points.len())
                .flat_map(|a| (0..a).map(move |b| points[a].distance_squared(points[b]))),
        ),
        least(&mut edges(graph).flat_map(others)),
    ]
}
