//! A thermograph, with values that grow to the left, as is usual.

use kurbo::{Circle, Point, Vec2};
use pspace_rules::Player;
use pspace_values::{Dyadic, Thermograph};

use crate::scene::{Pen, polyline};
use crate::style::{GREY, INK, MUTED};
use crate::{Scene, Style, font};

const SIDE: f64 = 5.0;
const TEXT: f64 = 0.3;

/// The walls and the mast. The temperature starts at 0 for a hot game, and otherwise at -1.
pub fn thermograph(graph: &Thermograph, stops: [Dyadic; 2], style: Style) -> Scene {
    let (mut walls, summit) = (
        graph.corners(),
        pspace_values::Point { value: graph.mean(), temperature: graph.temperature() },
    );
    for (wall, value) in walls.iter_mut().zip(stops) {
        if summit.temperature > Dyadic::ZERO {
            wall.retain(|corner| corner.temperature > Dyadic::ZERO);
            wall.insert(0, pspace_values::Point { value, temperature: Dyadic::ZERO });
        }
        wall.push(summit);
    }
    let floor = walls[0][0].temperature;
    // Measured from the mean, since a small game may sit on a number too large for floating point.
    let offset = |value: Dyadic| value.plus(-summit.value).unwrap_or_default().approximate();
    let height = |temperature: Dyadic| temperature.approximate() - floor.approximate();
    let span =
        height(summit.temperature).max(offset(walls[0][0].value) - offset(walls[1][0].value));
    let scale = SIDE / if span > 0.0 { span } else { 2.0 };
    let place = |corner: &pspace_values::Point| {
        Point::new(-offset(corner.value) * scale, -height(corner.temperature) * scale)
    };
    let (left, right, top) =
        (place(&walls[0][0]).x - 1.2, place(&walls[1][0]).x + 1.0, place(&summit).y - 1.4);

    let (mut scene, axis, guide) =
        (Scene::default(), Pen::new(INK, 0.025), Pen::new(GREY, 0.02).dashed(0.07, 0.07));
    let (mut xs, mut ys) = (Vec::<(f64, f64)>::new(), Vec::<f64>::new());
    // The most telling corners come first, and a later label is left out if it has no room.
    for corner in [&walls[0][0], &walls[1][0], &summit].into_iter().chain(walls.iter().flatten()) {
        let (at, value) = (place(corner), corner.value.to_string());
        let half = font::width(&value) * TEXT / 2.0 + 0.08;
        if xs.iter().all(|&(x, other)| (x - at.x).abs() > half + other) {
            xs.push((at.x, half));
            scene.line(at, (at.x, 0.0), guide);
            scene.line((at.x, 0.0), (at.x, 0.1), axis);
            scene.label((at.x, 0.35), &value, TEXT, INK);
        }
        if ys.iter().all(|y| (y - at.y).abs() > 1.1 * TEXT) {
            ys.push(at.y);
            scene.line(at, (right, at.y), guide);
            scene.line((right, at.y), (right + 0.1, at.y), axis);
            scene.label_beside(
                Circle::new((right, at.y), 0.12),
                Vec2::new(1.0, 0.0),
                &corner.temperature.to_string(),
                TEXT,
                INK,
            );
        }
    }
    scene.path(polyline([(left, 0.0), (right, 0.0), (right, top)].map(Point::from)), None, axis);
    scene.arrowhead((left - 0.1, 0.0).into(), Vec2::new(-1.0, 0.0), 0.2, INK);
    scene.arrowhead((right, top - 0.1).into(), Vec2::new(0.0, -1.0), 0.2, INK);
    scene.label((left - 0.7, 0.0), "value", TEXT, MUTED);
    scene.label((right, top - 0.4), "temperature", TEXT, MUTED);
    for player in Player::BOTH {
        scene.path(polyline(walls[player].iter().map(place)), None, style.line(player, 0.07));
    }
    scene.line(place(&summit), (0.0, top + 0.4), Pen::new(INK, 0.07));
    scene.arrowhead((0.0, top + 0.15).into(), Vec2::new(0.0, -1.0), 0.3, INK);
    scene
}
