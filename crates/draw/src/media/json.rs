//! A scene for the workbench's canvas.

use kurbo::{Rect, Shape};
use serde::{Serialize, Serializer};

use super::{PathData, Short};
use crate::Scene;
use crate::scene::{Mark, Outline};

#[derive(Serialize)]
struct Json<'a> {
    frame: [f64; 4],
    symbols: &'a [Scene],
    marks: &'a [Mark],
    spots: Vec<(usize, [f64; 4])>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum MarkJson<'a> {
    Stamp(usize, f64, f64),
    Label {
        text: &'a str,
        x: f64,
        y: f64,
        size: f64,
        fill: String,
    },
    Shape {
        path: String,
        area: [f64; 4],
        fill: Option<String>,
        pen: Option<(String, f64, Vec<f64>)>,
    },
}

fn corners(area: Rect) -> [f64; 4] {
    [area.x0, area.y0, area.x1, area.y1].map(|length| Short(length).value())
}

impl Serialize for Scene {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let spots = self.spots.iter().map(|&(part, area)| (part, corners(area))).collect();
        Json { frame: corners(self.frame()), symbols: &self.symbols, marks: &self.marks, spots }
            .serialize(serializer)
    }
}

impl Serialize for Mark {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = match self {
            Mark::Stamp { at, symbol } => {
                MarkJson::Stamp(*symbol, Short(at.x).value(), Short(at.y).value())
            }
            Mark::Label { at, text, size, colour } => MarkJson::Label {
                text,
                x: at.x,
                y: at.y + crate::font::BASELINE * size,
                size: *size,
                fill: colour.to_string(),
            },
            Mark::Shape { outline, fill, pen } => MarkJson::Shape {
                path: match outline {
                    Outline::Circle(circle) => PathData(&circle.to_path(0.001)).to_string(),
                    Outline::Path(path) => PathData(path).to_string(),
                },
                area: corners(outline.bounds()),
                fill: fill.map(|fill| fill.to_string()),
                pen: pen.map(|pen| {
                    (pen.colour.to_string(), pen.width, pen.dash.into_iter().flatten().collect())
                }),
            },
        };
        json.serialize(serializer)
    }
}
