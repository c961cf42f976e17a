//! TikZ that needs no other package, and no font beyond those of plain LaTeX.

use std::collections::BTreeSet;
use std::fmt;

use kurbo::{Affine, BezPath, PathEl, Point, QuadBez, Vec2};

use super::Short;
use crate::scene::{Mark, Outline, Pen};
use crate::style::Rgb;
use crate::{Scene, font};

/// A unit in points, unless a side would then pass the longest that TeX can measure.
const UNIT: f64 = 22.75;
const LONGEST_SIDE: f64 = 8000.0;

pub fn document(scene: &Scene) -> String {
    let head = r"\documentclass{article}
\usepackage{tikz}
\begin{document}
\setbox0=\hbox{%";
    let tail = r"}
\pdfpagewidth=\wd0 \pdfpageheight=\dimexpr\ht0+\dp0\relax \hoffset=-1in \voffset=-1in
\shipout\box0
\end{document}";
    format!("{head}\n{}{tail}\n", Snippet(scene))
}

pub struct Snippet<'a>(pub &'a Scene);

impl fmt::Display for Snippet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scene, frame) = (self.0, self.0.frame());
        let unit = UNIT.min(LONGEST_SIDE / frame.size().max_side());
        // Coordinates are in centimetres with y upwards, as TikZ has them, from the lower left corner.
        let page = Page {
            unit,
            place: Affine::translate((-frame.x0, -frame.y1))
                .then_scale_non_uniform(unit / 28.4528, -unit / 28.4528),
        };
        writeln!(
            f,
            r"\begin{{tikzpicture}}[line join=round, every node/.style={{anchor=base, inner sep=0pt, transform shape}}]"
        )?;
        let marks =
            || scene.marks.iter().chain(scene.symbols.iter().flat_map(|symbol| &symbol.marks));
        let colours = marks().flat_map(|mark| match mark {
            Mark::Shape { fill, pen, .. } => [*fill, pen.map(|pen| pen.colour)],
            Mark::Label { colour, .. } => [Some(*colour), None],
            Mark::Stamp { .. } => [None; 2],
        });
        for colour in BTreeSet::from_iter(colours.flatten()) {
            writeln!(f, r"\definecolor{{{}}}{{HTML}}{{{:06X}}}", Named(colour), colour.0)?;
        }
        writeln!(
            f,
            r"\useasboundingbox (0,0) rectangle {};",
            page.point(Point::new(frame.x1, frame.y0))
        )?;
        for mark in &scene.marks {
            match mark {
                Mark::Stamp { at, symbol } => scene.symbols[*symbol]
                    .marks
                    .iter()
                    .try_for_each(|mark| page.write(&mark.clone().moved(at.to_vec2()), f))?,
                mark => page.write(mark, f)?,
            }
        }
        writeln!(f, r"\end{{tikzpicture}}%")
    }
}

struct Named(Rgb);

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "pspace{:06x}", self.0.0)
    }
}

struct Page {
    unit: f64,
    place: Affine,
}

impl Page {
    fn point(&self, point: Point) -> String {
        let Point { x, y } = self.place * point;
        format!("({},{})", Short(x), Short(y))
    }

    fn write(&self, mark: &Mark, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = |length: f64| Short(length * self.unit);
        match mark {
            Mark::Label { at, text, size, colour } => match escaped(text) {
                Some(text) => {
                    let (base, scale) = (
                        self.point(*at + Vec2::new(0.0, font::BASELINE * size)),
                        Short(size * self.unit / 9.0),
                    );
                    writeln!(
                        f,
                        r"\node[text={}, scale={scale}, font=\fontsize{{10}}{{10}}\sffamily] at {base} {{{text}}};",
                        Named(*colour)
                    )
                }
                None => {
                    let spelt = String::from_iter(text.chars().map(|letter| {
                        if font::has(letter) {
                            letter.into()
                        } else {
                            format!("[U+{:04X}]", letter as u32)
                        }
                    }));
                    let path = Affine::scale(size * font::width(text) / font::width(&spelt))
                        .then_translate(at.to_vec2())
                        * font::outline(&spelt);
                    self.write(
                        &Mark::Shape {
                            outline: Outline::Path(path),
                            fill: Some(*colour),
                            pen: None,
                        },
                        f,
                    )
                }
            },
            Mark::Shape { outline, fill, pen } => {
                let mut options = Vec::from_iter(fill.map(|fill| format!("fill={}", Named(fill))));
                if let Some(Pen { colour, width, dash }) = *pen {
                    options.push(format!("draw={}, line width={}pt", Named(colour), points(width)));
                    options.extend(dash.map(|[on, off]| {
                        format!("dash pattern=on {}pt off {}pt", points(on), points(off))
                    }));
                }
                write!(f, r"\path[{}]", options.join(", "))?;
                match outline {
                    Outline::Circle(circle) => write!(
                        f,
                        " {} circle ({}pt)",
                        self.point(circle.center),
                        points(circle.radius)
                    )?,
                    Outline::Path(path) => self.write_path(path, f)?,
                }
                writeln!(f, ";")
            }
            Mark::Stamp { .. } => unreachable!("a symbol holds no stamps"),
        }
    }

    fn write_path(&self, path: &BezPath, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut here = Point::ZERO;
        for (index, &element) in path.elements().iter().enumerate() {
            // TeX reads a line into a buffer of fixed size.
            f.write_str(if index % 8 == 7 { "\n  " } else { " " })?;
            let curve = |points: [Point; 3]| {
                let [first, second, to] = points.map(|point| self.point(point));
                format!(".. controls {first} and {second} .. {to}")
            };
            f.write_str(&match element {
                PathEl::MoveTo(to) => self.point(to),
                PathEl::LineTo(to) => format!("-- {}", self.point(to)),
                PathEl::QuadTo(control, to) => {
                    let cubic = QuadBez::new(here, control, to).raise();
                    curve([cubic.p1, cubic.p2, to])
                }
                PathEl::CurveTo(first, second, to) => curve([first, second, to]),
                PathEl::ClosePath => "-- cycle".into(),
            })?;
            here = element.end_point().unwrap_or(here);
        }
        Ok(())
    }
}

/// The text for LaTeX, or `None` if it has a letter that must be drawn as a shape.
fn escaped(text: &str) -> Option<String> {
    let escape = |letter: char| {
        Some(match letter {
            '#' | '%' | '&' => format!(r"\{letter}"),
            // The typewriter font alone has these in their ASCII places.
            '\\' | '{' | '}' | '$' | '_' | '^' | '~' | '<' | '>' | '|' | '"' => {
                format!(r"\texttt{{\char{}}}", letter as u8)
            }
            '\'' => r"\texttt{\char13}".into(),
            '`' => r"\texttt{\char18}".into(),
            // This keeps two hyphens from becoming a dash.
            '-' => "-{}".into(),
            ' ' => r"\ ".into(),
            '∧' => r"$\land$".into(),
            '∨' => r"$\lor$".into(),
            '¬' => r"$\lnot$".into(),
            '∃' => r"$\exists$".into(),
            '∀' => r"$\forall$".into(),
            _ => letter.is_ascii().then(|| letter.into())?,
        })
    };
    text.chars().map(escape).collect()
}
