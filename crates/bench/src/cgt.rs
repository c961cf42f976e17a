//! cgt-py, which is a library: a few lines of Python put the positions to it.

use std::path::PathBuf;

use anyhow::Result;
use pspace_formats::Reader;
use serde_json::json;

use crate::process::{self, Run};
use crate::sets::{Answer, Case};

/// Reads position JSON. Prints each temperature, and then the time in `canonical_form`.
const DRIVER: &str = r#"
import cgt_py, json, sys, time
spent = 0
for row in map(json.loads, sys.stdin):
    make = getattr(cgt_py, row["game"].title())
    game = make(row["grid"]) if "grid" in row else make(row["vertices"], list(map(tuple, row["edges"])))
    start = time.process_time()
    value = game.canonical_form
    spent += time.process_time() - start
    print(repr(value.temperature).split("'")[1])
print(spent)
"#;

pub fn value(python: PathBuf, case: &Case) -> Result<Run> {
    process::run_driver(python, DRIVER, &positions(case)?, |lines| Answer::of_texts(lines))
}

fn positions(case: &Case) -> Result<String> {
    if case.game == "domineering" {
        return Ok(json!({"game": case.game, "grid": case.rows().join("|")}).to_string());
    }
    let (reader, graphs) = (Reader::default().playing(&case.game)?, crate::generated::input(case)?);
    let cases = match graphs.as_str() {
        "" => reader.file_or_inline(case.position.as_ref()),
        _ => reader.stream(graphs.as_bytes(), "geng"),
    };
    let lines = cases.map(|read| {
        let read = read?;
        let board = read.positions()[0].board();
        let edges: Vec<_> = board.edges().collect();
        Ok(format!(
            "{}\n",
            json!({"game": case.game, "vertices": board.cells().len(), "edges": edges})
        ))
    });
    lines.collect()
}
