//! Finds the reductions between games that the user names.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::formats::{GadgetFile, Reader};
use crate::reduce::{Catalogue, OWN_CREDIT, Options, Route};
use crate::solve::{Limits, Settings, Solver};

/// The route through `games`, which may be rules files. Its board is glued from the `.toml` files
/// in the folder `gadgets`, if one is given. If `may_stay`, a game leads to itself in no steps.
pub fn route(
    games: &[String],
    options: Options,
    gadgets: Option<&Path>,
    may_stay: bool,
) -> Result<Route> {
    let reader = Reader::with_files();
    let games = games.iter().map(|name| reader.find_game(name)).collect::<Result<Vec<_>, _>>()?;
    let mut names = Vec::from_iter(games.iter().map(|game| game.name()));
    names.dedup_by(|a, b| may_stay && a == b);
    let route = gadgets.map_or_else(|| Ok(Catalogue::built_in()), catalogue)?.route(&names)?;
    ensure!(
        gadgets.is_none() || route.0.iter().any(|step| step.credit == OWN_CREDIT),
        "the gadgets are not for a game on this route"
    );
    route.accepts(options)?;
    Ok(route)
}

fn catalogue(folder: &Path) -> Result<Catalogue> {
    let entries = folder
        .read_dir()
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>());
    let mut paths =
        entries.with_context(|| format!("cannot read the folder {}", folder.display()))?;
    paths.retain(|path| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    });
    paths.sort();
    let files = paths
        .iter()
        .map(|path| GadgetFile::open(&Reader::with_files(), path))
        .collect::<Result<_, _>>()?;
    Ok(Catalogue::with_gadgets(
        files,
        &Solver::new(Settings { memory: crate::memory_budget(None), ..Settings::default() }),
        &Limits::default(),
    )?)
}
