//! Position JSON, the one format that holds every position.

mod keys;
mod logic;
mod read;
mod records;
mod write;

pub use keys::{PositionJson, Source};
pub(crate) use read::read_case;
pub(crate) use records::cases;

/// The `format` number that is written, and the highest that is read.
pub const JSON_FORMAT: u64 = 1;
pub(crate) use read::read_tiles;
