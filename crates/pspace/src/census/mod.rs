//! The parts of a run over many positions: cases in, one row for each out, in order.
//!
//! The cases are [`numbered`], a [`Worker`] turns each into a [`Row`], on the threads of
//! [`in_order`] or on another machine that is sent a [`Parcel`], and a [`Ledger`] lays the rows out.

mod checkpoint;
mod file;
mod filter;
mod layout;
mod ledger;
mod origin;
mod parcel;
mod pipeline;
mod resume;
mod summary;
mod worker;

pub use checkpoint::{Checkpoint, Numbered, Shard, common_fault, numbered};
pub use file::ResultFile;
pub use filter::Filter;
pub use layout::Layout;
pub use ledger::Ledger;
pub use origin::Origin;
pub use parcel::Parcel;
pub use pipeline::{Results, in_order};
pub use summary::Summary;
pub use worker::{Row, Worker};
