//! A constraint graph. A heavy arc has weight 2, and a grey one is flipped.

use std::collections::HashMap;

use kurbo::{Circle, ParamCurve, Point, QuadBez};
use pspace_rules::Cell;
use pspace_rules::logic::ConstraintGraph;

use super::View;
use super::graph::widest_gap;
use crate::Scene;
use crate::scene::Pen;
use crate::style::{GREY, INK, MUTED};

pub fn draw(graph: &ConstraintGraph, points: &[Point], view: &View, scene: &mut Scene) {
    let (mut parallel, mut around) = (HashMap::new(), vec![Vec::new(); points.len()]);
    for (number, (arc, &cell)) in graph.arcs.iter().zip(view.cells).enumerate() {
        let (low, high) = (arc.from.min(arc.to), arc.from.max(arc.to));
        let earlier: &mut i32 = parallel.entry((low, high)).or_default();
        let across = (points[high] - points[low]).normalize().turn_90();
        let bend = across * f64::from((*earlier + 1) / 2 * (1 - *earlier % 2 * 2)) * 0.7;
        *earlier += 1;
        let (tail, head) = arc.ends(cell);
        let curve =
            QuadBez::new(points[tail], points[tail].midpoint(points[head]) + bend, points[head]);
        let (width, short) =
            (0.035 + 0.045 * f64::from(arc.weight - 1), 0.13 / points[tail].distance(points[head]));
        let pen = if cell == Cell::Free {
            view.style.line(arc.owner, width)
        } else {
            Pen::new(GREY, width)
        };
        scene.path(curve.subsegment(0.0..1.0 - 2.2 * short), None, pen);
        scene.arrowhead(
            curve.eval(1.0 - short),
            curve.p2 - curve.p1,
            0.17 + 1.8 * width,
            pen.colour,
        );
        scene.spot(number, curve.eval(0.5), (0.6, 0.6));
        let text = [
            (!view.style.is_bare).then(|| number.to_string()),
            (number == graph.goal).then(|| "goal".into()),
        ];
        let text = Vec::from_iter(text.into_iter().flatten()).join(": ");
        if number == graph.goal
            || !text.is_empty()
                && (cell == Cell::Free
                    || view.notes.line.iter().any(|(_, mv)| mv.cells().eq([number])))
        {
            scene.label_beside(
                Circle::new(curve.eval(0.45), 0.03),
                across,
                &text,
                0.22,
                if number == graph.goal { INK } else { MUTED },
            );
        }
        around[tail].push(points[head] - points[tail]);
        around[head].push(points[tail] - points[head]);
    }
    for (vertex, (&at, around)) in points.iter().zip(around).enumerate() {
        scene.circle(at, 0.11, INK, None);
        if let Some(names) = graph.names.as_ref().filter(|_| !view.style.is_bare) {
            scene.label_beside(
                Circle::new(at, 0.12),
                widest_gap(around.into_iter()),
                &names[vertex],
                0.26,
                INK,
            );
        }
    }
}
