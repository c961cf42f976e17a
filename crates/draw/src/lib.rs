//! Pictures of positions, gadgets, reductions and thermographs.
//!
//! A [`Picture`] fixes where a board's cells lie (`layout/`), and turns any state of that board into a
//! [`Scene`] (`boards/`). A scene is plain geometry, which every [`Medium`] shows alike (`media/`).
//!
//! ```
//! use pspace_draw::{Medium, Notes, Picture, Style};
//! use pspace_rules::{Board, Position, Registry, Setup};
//!
//! let col = Registry::built_in().find("col").unwrap();
//! let position = Position::new(col, Setup::empty(Board::graph(3, [(0, 1), (1, 2)])?))?;
//! let scene = Picture::new(&position).scene(position.cells(), &Notes::default(), Style::default());
//! assert!(Medium::Svg.render(&scene)?.starts_with(b"<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod boards;
mod font;
mod layout;
mod media;
mod panels;
mod picture;
mod scene;
mod style;
mod thermograph;

pub use media::Medium;
pub use panels::{panels, stages, sum};
pub use picture::{Notes, Picture};
pub use scene::Scene;
pub use style::Style;
pub use thermograph::thermograph;
