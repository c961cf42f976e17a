//! Reductions, gadgets and compiled boards.

mod boards;
mod gadgets;
mod puzzles;
mod routes;

use pspace_reduce::{Catalogue, Options, Route};

fn route(games: &[&str]) -> Route {
    Catalogue::built_in().route(games).unwrap()
}

fn options(names: &[&str]) -> Options {
    Options::from_names(&Vec::from_iter(names.iter().map(|name| name.to_string()))).unwrap()
}
