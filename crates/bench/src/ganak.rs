//! Ganak, through its Python binding. It counts the CNF that `pspace reduce tantrix sat` writes.

use std::path::PathBuf;

use anyhow::{Context, Result};
use pspace_formats::{Format, Reader, export};
use pspace_reduce::{Catalogue, Instance, Options};
use pspace_rules::Player;

use crate::process::Run;
use crate::sets::{Answer, Case};

/// Reads DIMACS. Prints the count, and then the time in `count`.
const DRIVER: &str = r#"
import pyganak, sys, time
counter = pyganak.Counter()
counter.new_vars(int(next(sys.stdin).split()[2]))
counter.add_clauses([list(map(int, line.split()[:-1])) for line in sys.stdin])
start = time.process_time()
print(counter.count())
print(time.process_time() - start)
"#;

pub fn count(python: PathBuf, case: &Case) -> Result<Run> {
    let read = Reader::default()
        .playing(&case.game)?
        .file(case.position.as_ref())
        .next()
        .context("no puzzle")??;
    let puzzle = Instance::new(read.positions()[0].clone(), Player::Left);
    let chain =
        Catalogue::built_in().route(&[&case.game, "sat"])?.apply(puzzle, Options::default())?;
    let cnf = export(
        &chain.target().position,
        Player::Left,
        Format::from_name("cnf").context("no such format")?,
    )
    .map_err(anyhow::Error::msg)?;
    crate::process::run_driver(python, DRIVER, &cnf, |mut lines| {
        Answer::of_texts(lines.next_back().into_iter())
    })
}
