//! Peers' runs kept in a file, so that tuning pspace does not mean waiting for them again.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::peer::Peer;
use crate::process::Run;
use crate::sets::Case;

/// Runs by peer, version and position. Without a file, nothing is kept.
pub struct SavedRuns {
    file: Option<PathBuf>,
    runs: BTreeMap<String, Run>,
    reused: bool,
}

impl SavedRuns {
    /// Reads `file`, which need not exist yet.
    pub fn open(file: Option<PathBuf>) -> Result<Self> {
        let mut runs = BTreeMap::new();
        if let Some(file) = file.as_ref().filter(|file| file.exists()) {
            let context = || format!("cannot read {}", file.display());
            let text = fs::read_to_string(file).with_context(context)?;
            runs = serde_json::from_str(&text).with_context(context)?;
        }
        Ok(Self { file, runs, reused: false })
    }

    /// The saved run if there is one, and otherwise that of [`Peer::solve`], saved at once.
    pub fn solve(&mut self, peer: Peer, case: &Case) -> Result<Option<Run>> {
        let key = format!("{} {}: {}", peer.name(), peer.version(), case.name());
        if let Some(&run) = self.runs.get(&key) {
            self.reused = true;
            return Ok(Some(run));
        }
        let run = peer.solve(case)?;
        if let (Some(file), Some(run)) = (&self.file, run) {
            self.runs.insert(key, run);
            fs::write(file, serde_json::to_string_pretty(&self.runs)?)
                .with_context(|| format!("cannot write {}", file.display()))?;
        }
        Ok(run)
    }

    /// Whether any answer so far came from the file.
    pub fn reused(&self) -> bool {
        self.reused
    }
}
