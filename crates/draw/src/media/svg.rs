//! SVG.

use std::fmt;

use super::{PathData, Short};
use crate::scene::{Mark, Outline, Pen};
use crate::{Scene, font};

/// Pixels to a unit.
const SCALE: f64 = 48.0;
/// Renderers are poor at tiny fonts, so a label is set this large and scaled down.
const FONT_SIZE: f64 = 20.0;

pub struct Svg<'a>(pub &'a Scene);

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let frame = self.0.frame();
        let [x, y, width, height, across, down] = [
            frame.x0,
            frame.y0,
            frame.width(),
            frame.height(),
            frame.width() * SCALE,
            frame.height() * SCALE,
        ]
        .map(Short);
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" "#
        )?;
        write!(
            f,
            r#"width="{across}" height="{down}" viewBox="{x} {y} {width} {height}" stroke-linejoin="round" "#
        )?;
        writeln!(
            f,
            r#"font-family="{}, Verdana, sans-serif" font-size="{FONT_SIZE}" text-anchor="middle">"#,
            font::FAMILY
        )?;
        writeln!(
            f,
            r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#ffffff"/>"##
        )?;
        writeln!(f, "<defs>")?;
        for (index, symbol) in self.0.symbols.iter().enumerate() {
            writeln!(f, r#"<g id="s{index}">"#)?;
            symbol.marks.iter().try_for_each(|mark| write_mark(mark, f))?;
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</defs>")?;
        self.0.marks.iter().try_for_each(|mark| write_mark(mark, f))?;
        writeln!(f, "</svg>")
    }
}

fn write_mark(mark: &Mark, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match mark {
        Mark::Stamp { at, symbol } => writeln!(
            f,
            r##"<use xlink:href="#s{symbol}" x="{}" y="{}"/>"##,
            Short(at.x),
            Short(at.y)
        ),
        Mark::Label { at, text, size, colour } => {
            let (x, y, text) =
                (Short(at.x), Short(at.y + font::BASELINE * size), html_escape::encode_text(text));
            writeln!(
                f,
                r#"<text transform="translate({x} {y}) scale({:.5})" fill="{colour}" xml:space="preserve">{text}</text>"#,
                size / FONT_SIZE
            )
        }
        Mark::Shape { outline, fill, pen } => {
            match outline {
                Outline::Circle(circle) => write!(
                    f,
                    r#"<circle cx="{}" cy="{}" r="{}""#,
                    Short(circle.center.x),
                    Short(circle.center.y),
                    Short(circle.radius)
                )?,
                Outline::Path(path) => write!(f, r#"<path d="{}""#, PathData(path))?,
            }
            write!(f, r#" fill="{}""#, fill.map_or("none".into(), |fill| fill.to_string()))?;
            if let Some(Pen { colour, width, dash }) = pen {
                write!(f, r#" stroke="{colour}" stroke-width="{}""#, Short(*width))?;
                dash.iter()
                    .try_for_each(|[on, off]| write!(f, r#" stroke-dasharray="{on} {off}""#))?;
            }
            writeln!(f, "/>")
        }
    }
}
