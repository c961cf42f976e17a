//! The formats that a scene is written in.

mod converted;
mod json;
mod svg;
mod tikz;

use std::fmt::{self, Write};

use kurbo::{BezPath, PathEl};

use crate::Scene;

/// The most shapes and labels that pdflatex holds with its usual memory.
const MOST_FOR_TIKZ: usize = 20_000;
/// The most that the converter to PNG and PDF takes.
const MOST_CONVERTED: usize = 900_000;

/// A file format for figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// SVG.
    Svg,
    /// A whole LaTeX document, whose page fits the picture.
    Tikz,
    /// A `tikzpicture`, for `\input`.
    TikzSnippet,
    /// PNG, on white.
    Png,
    /// PDF.
    Pdf,
}

impl Medium {
    /// The medium of a file with this extension.
    pub fn of_extension(extension: &str) -> Option<Medium> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "svg" => Medium::Svg,
            "tex" => Medium::Tikz,
            "tikz" => Medium::TikzSnippet,
            "png" => Medium::Png,
            "pdf" => Medium::Pdf,
            _ => return None,
        })
    }

    /// The file's contents, or why the scene does not suit the medium.
    pub fn render(self, scene: &Scene) -> Result<Vec<u8>, String> {
        let most = match self {
            Medium::Svg => usize::MAX,
            Medium::Tikz | Medium::TikzSnippet => MOST_FOR_TIKZ,
            Medium::Png | Medium::Pdf => MOST_CONVERTED,
        };
        if scene.weight() > most {
            return Err(format!(
                "the picture has {} shapes, and this format takes {most}; .svg takes any number",
                scene.weight()
            ));
        }
        match self {
            Medium::Svg => Ok(svg::Svg(scene).to_string().into()),
            Medium::Tikz => Ok(tikz::document(scene).into()),
            Medium::TikzSnippet => Ok(tikz::Snippet(scene).to_string().into()),
            Medium::Png => converted::png(scene),
            Medium::Pdf => converted::pdf(scene),
        }
    }
}

/// A length, to a thousandth of a unit.
#[derive(Clone, Copy)]
struct Short(f64);

impl Short {
    fn value(self) -> f64 {
        // Adding zero turns -0 into 0.
        (self.0 * 1000.0).round() / 1000.0 + 0.0
    }
}

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

/// A path in SVG's notation.
struct PathData<'a>(&'a BezPath);

impl fmt::Display for PathData<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for element in self.0.elements() {
            let (letter, points) = match *element {
                PathEl::MoveTo(to) => ('M', &[to][..]),
                PathEl::LineTo(to) => ('L', &[to][..]),
                PathEl::QuadTo(control, to) => ('Q', &[control, to][..]),
                PathEl::CurveTo(first, second, to) => ('C', &[first, second, to][..]),
                PathEl::ClosePath => ('Z', &[][..]),
            };
            f.write_char(letter)?;
            points
                .iter()
                .try_for_each(|point| write!(f, "{} {} ", Short(point.x), Short(point.y)))?;
        }
        Ok(())
    }
}
