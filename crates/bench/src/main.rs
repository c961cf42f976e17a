//! Times the release build of `pspace` beside other solvers, and writes the table for the docs.
//!
//! The positions are in `sets.toml`. Run with `--help` for the options and the environment
//! variables that locate the peers. It needs a Unix system.

mod cgt;
mod docs;
mod ganak;
mod generated;
mod kernels;
mod measure;
mod peer;
mod process;
mod pspace;
mod report;
mod saved;
mod sets;
mod statistics;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;

use crate::measure::Bench;
use crate::pspace::Pspace;
use crate::saved::SavedRuns;

/// Time pspace beside other solvers, and print the tables as Markdown.
#[derive(Parser)]
#[command(after_help = peer::ENVIRONMENT_HELP)]
struct Options {
    /// The sets, or tables of sets, to run [default: all but those run on request]
    #[arg(value_name = "SET")]
    sets: Vec<String>,
    /// Run every set, including those run on request
    #[arg(long, conflicts_with = "sets")]
    all: bool,
    /// Time rules files beside the built-in kernels, and nothing else
    #[arg(long, conflicts_with_all = ["sets", "all"])]
    kernels: bool,
    /// List the sets and exit
    #[arg(long)]
    list: bool,
    /// Time this binary, instead of building the workspace's
    #[arg(long, value_name = "FILE")]
    pspace: Option<PathBuf>,
    /// CPU seconds that pspace gets for a position [default: the set's own]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Take the peers' results from this file, and add to it those that it lacks
    #[arg(long, value_name = "FILE")]
    reuse: Option<PathBuf>,
    /// Fill the --reuse file without running pspace
    #[arg(long, requires = "reuse")]
    peers_only: bool,
    /// Also put the tables in docs/performance.md, between its markers
    #[arg(long, conflicts_with_all = ["reuse", "peers_only"])]
    write_docs: bool,
}

fn main() -> Result<()> {
    let mut options = Options::parse();
    for path in [&mut options.pspace, &mut options.reuse].into_iter().flatten() {
        *path = std::path::absolute(&path)?;
    }
    let mut sets = sets::select(&options.sets, options.all || options.list)?;
    if options.list {
        for set in &sets {
            let note = if set.on_request { " (on request)" } else { "" };
            println!("{:18} {}{note}", set.name, set.title);
        }
        return Ok(());
    }
    for set in &mut sets {
        set.limit = options.limit.unwrap_or(set.limit);
    }

    let mut saved = SavedRuns::open(options.reuse)?;
    if options.peers_only {
        return measure::peers_only(&sets, &mut saved);
    }

    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    // Files among the positions are named from there.
    std::env::set_current_dir(&workspace)?;
    let page = workspace.join("docs/performance.md");
    if options.kernels {
        let report = kernels::markdown()?;
        println!("{report}");
        return if options.write_docs { docs::rewrite(&page, "kernels", &report) } else { Ok(()) };
    } else if options.write_docs {
        sets.iter().try_for_each(|set| docs::check(&page, &set.table))?;
    }
    let pspace = match options.pspace {
        Some(path) => Pspace::at(path)?,
        None => Pspace::build(&workspace)?,
    };

    let mut bench = Bench { pspace, saved };
    for table in sets.chunk_by(|a, b| a.table == b.table) {
        let results = table.iter().map(|set| bench.measure(set)).collect::<Result<Vec<_>>>()?;
        let report = report::markdown(&results, &bench.pspace.version, bench.saved.reused());
        println!("{report}");
        if options.write_docs {
            docs::rewrite(&page, &table[0].table, &report)?;
        }
    }
    Ok(())
}
