//! The typeface of labels, which is embedded so that a picture is the same on every machine.

use std::sync::LazyLock;

use kurbo::{Affine, BezPath};
use ttf_parser::{Face, OutlineBuilder};

pub const FAMILY: &str = "DejaVu Sans";
/// How far the baseline lies below the middle of a label, for a size of 1.
pub const BASELINE: f64 = 0.35;

static FACE: LazyLock<Face> = LazyLock::new(|| Face::parse(bytes(), 0).expect("it is a font"));

pub fn bytes() -> &'static [u8] {
    dejavu::sans::regular()
}

pub fn has(letter: char) -> bool {
    FACE.glyph_index(letter).is_some()
}

/// The width of a text of size 1.
pub fn width(text: &str) -> f64 {
    let advance = |letter| FACE.glyph_hor_advance(FACE.glyph_index(letter)?);
    text.chars()
        .map(|letter| {
            advance(letter).map_or(1.0, |units| f64::from(units) / f64::from(FACE.units_per_em()))
        })
        .sum()
}

/// The letters of a text of size 1, centred on the origin.
pub fn outline(text: &str) -> BezPath {
    let (mut whole, mut x, unit) =
        (BezPath::new(), -width(text) / 2.0, 1.0 / f64::from(FACE.units_per_em()));
    for letter in text.chars() {
        let mut tracer = Tracer(BezPath::new());
        FACE.outline_glyph(FACE.glyph_index(letter).unwrap_or_default(), &mut tracer);
        whole.extend(Affine::new([unit, 0.0, 0.0, -unit, x, BASELINE]) * tracer.0);
        x += width(letter.encode_utf8(&mut [0; 4]));
    }
    whole
}

struct Tracer(BezPath);

impl OutlineBuilder for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to((x1, y1), (x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to((x1, y1), (x2, y2), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
