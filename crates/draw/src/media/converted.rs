//! PNG and PDF, both converted from the SVG.

use resvg::{tiny_skia, usvg};

use super::svg::Svg;
use crate::scene::Mark;
use crate::{Scene, font};

/// A PNG has this many pixels for each of the SVG's, as long as it stays within the limits below.
const SHARPNESS: f32 = 2.0;
const MOST_PIXELS: f32 = 25e6;
const LONGEST_SIDE: f32 = 16_000.0;
/// The longest side of a page that PDF readers take, in points.
const LONGEST_PAGE: f32 = 14_000.0;

fn tree(scene: &Scene) -> Result<usvg::Tree, String> {
    let mut options = usvg::Options::default();
    options.fontdb_mut().load_font_data(font::bytes().to_vec());
    if scene
        .marks
        .iter()
        .any(|mark| matches!(mark, Mark::Label { text, .. } if !text.chars().all(font::has)))
    {
        options.fontdb_mut().load_system_fonts();
    }
    usvg::Tree::from_str(&Svg(scene).to_string(), &options).map_err(|error| error.to_string())
}

pub fn png(scene: &Scene) -> Result<Vec<u8>, String> {
    let tree = tree(scene)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale =
        SHARPNESS.min((MOST_PIXELS / width / height).sqrt()).min(LONGEST_SIDE / width.max(height));
    let mut pixels =
        tiny_skia::Pixmap::new((width * scale).ceil() as u32, (height * scale).ceil() as u32)
            .ok_or("the picture is empty")?;
    pixels.fill(tiny_skia::Color::WHITE);
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| error.to_string())
}

pub fn pdf(scene: &Scene) -> Result<Vec<u8>, String> {
    let tree = tree(scene)?;
    // At this resolution a cell is as large as in TikZ.
    let dpi = 152f32.max(72.0 * tree.size().width().max(tree.size().height()) / LONGEST_PAGE);
    svg2pdf::to_pdf(&tree, svg2pdf::ConversionOptions::default(), svg2pdf::PageOptions { dpi })
        .map_err(|error| error.to_string())
}
