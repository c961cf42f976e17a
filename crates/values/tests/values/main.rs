//! Values against their definitions.

mod arithmetic;
mod measures;
mod notation;
mod trees;
