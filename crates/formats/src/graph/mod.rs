//! Graph files, one format a module, and the parts from which their readers build a board.

pub mod colours;
pub(crate) mod dimacs;
pub(crate) mod dot;
pub(crate) mod edge_list;
pub(crate) mod edges;
pub(crate) mod graph6;
pub(crate) mod graphml;
mod named;
