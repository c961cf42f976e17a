//! One page that needs no server and no network, for a class.

use serde_json::json;

use crate::Pane;

/// A page that steps through the frames, each a caption and its panes.
pub fn handout(title: &str, mut frames: Vec<(String, Vec<Pane>)>) -> String {
    frames.iter_mut().flat_map(|frame| &mut frame.1).for_each(|pane| pane.moves.clear());
    // Nothing in the data may end its script element.
    let data = json!({"title": title, "frames": frames}).to_string().replace('<', "\\u003c");
    let modules = [
        include_str!("../web/dom.js"),
        include_str!("../web/painter.js"),
        include_str!("../web/stage.js"),
        include_str!("../web/panes.js"),
        include_str!("../web/handout.js"),
    ];
    let script = Vec::from_iter(
        modules
            .iter()
            .flat_map(|module| module.lines())
            .filter(|line| !line.starts_with("import ")),
    )
    .join("\n");
    format!(
        include_str!("../web/handout.html"),
        style = include_str!("../web/style.css"),
        data = data,
        script = script
    )
}
