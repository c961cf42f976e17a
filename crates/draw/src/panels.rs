//! Several scenes as one.

use kurbo::Point;

use crate::style::INK;
use crate::{Scene, font};

const GAP: f64 = 0.9;

/// The scenes in rows, each with its caption under it.
pub fn panels(all: Vec<(String, Scene)>) -> Scene {
    let tallest = all.iter().map(|(_, scene)| scene.extent().height()).fold(1.0, f64::max);
    let size = (tallest / 30.0).max(0.36);
    let width = |(caption, scene): &(String, Scene)| {
        scene.extent().width().max(font::width(caption) * size) + GAP * size / 0.36
    };
    // Up to four go in one row, and more in a block that is somewhat wider than it is tall.
    let widest = all.iter().map(width).fold(1.0, f64::max);
    let most = if all.len() <= 4 {
        4.0
    } else {
        (1.8 * all.len() as f64 * (tallest + GAP) / widest).sqrt().ceil()
    };
    let columns = all.len().div_ceil(all.len().div_ceil(most as usize).max(1));
    let (mut whole, mut top, mut rest) = (Scene::default(), 0.0, all.into_iter().peekable());
    let is_block = rest.len() > columns;
    while rest.peek().is_some() {
        let row = Vec::from_iter(rest.by_ref().take(columns));
        let (height, mut left) =
            (row.iter().map(|(_, scene)| scene.extent().height()).fold(0.0, f64::max), 0.0);
        for panel in row {
            let room = if is_block { widest } else { width(&panel) };
            let (by, middle) = (
                Point::new(left + room / 2.0, top + height / 2.0) - panel.1.extent().center(),
                left + room / 2.0,
            );
            whole.append(panel.1, by, 0);
            if !panel.0.is_empty() {
                whole.label((middle, top + height + 1.3 * size), &panel.0, size, INK);
            }
            left += room;
        }
        top += height + 2.0 * size + GAP;
    }
    whole
}

/// The same for the stages of a reduction. The small ones are enlarged, or they could not be read.
pub fn stages(all: Vec<(String, Scene)>) -> Scene {
    let side = |scene: &Scene| scene.frame().size().max_side();
    let longest = all.iter().map(|stage| side(&stage.1)).fold(0.0, f64::max);
    let enlarged = |(caption, scene): (String, Scene)| {
        let factor = (longest / side(&scene) / 2.0).min(longest / 12.0).max(1.0);
        (caption, scene.scaled(factor))
    };
    panels(all.into_iter().map(enlarged).collect())
}

/// The terms of a sum, each with its number of cells. Their cells are numbered on from one to the next.
pub fn sum(mut terms: Vec<(usize, Scene)>) -> Scene {
    if terms.len() == 1 {
        return terms.remove(0).1;
    }
    let (mut whole, mut first) = (Scene::default(), 0);
    for (index, (cells, scene)) in terms.into_iter().enumerate() {
        let (left, extent) = (whole.extent().x1 + 1.2, scene.extent());
        if index > 0 {
            whole.label((left - 0.6, 0.0), "+", 0.6, INK);
        }
        whole.append(scene, Point::new(left + extent.width() / 2.0, 0.0) - extent.center(), first);
        first += cells;
    }
    whole
}
