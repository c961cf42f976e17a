//! A result file, which only ever holds whole rows.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempPath;

use crate::files::{Pipe, beside, deliver, is_among};

/// An open result file. No other run can write it meanwhile.
pub struct ResultFile {
    file: File,
    /// How many bytes of whole rows it holds.
    whole: u64,
    /// A file that this run made, while it is still empty.
    unused: Option<PathBuf>,
    /// While an earlier file is being replaced, the rows go to a new one beside it.
    replacement: Option<Replacement>,
}

struct Replacement {
    partial: TempPath,
    target: PathBuf,
    /// Holds the lock on the earlier file.
    _earlier: File,
}

impl ResultFile {
    /// Opens `path`, which must not be one of the `inputs`. If it exists, `resume` reads it and says how many of
    /// its bytes to keep.
    pub fn open(
        path: &Path,
        inputs: &[&Path],
        may_replace: bool,
        resume: Option<impl FnOnce(&File) -> Result<u64>>,
    ) -> Result<ResultFile> {
        let name = path.display();
        let cannot_write = || format!("cannot write {name}");
        let (mut file, unused) = match File::create_new(path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                let file =
                    File::options().read(resume.is_some() && path.is_file()).write(true).open(path);
                (file.with_context(cannot_write)?, None)
            }
            file => (file.with_context(cannot_write)?, Some(path.to_owned())),
        };
        let (mut whole, mut replacement) = (0, None);
        // A pipe or a device has no contents to lose.
        if path.is_file() {
            // Some network file systems have no locks, and then runs must simply not overlap.
            let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
            ensure!(!is_taken, "another run is writing {name}");
            if unused.is_none() {
                ensure!(
                    !is_among(path, inputs),
                    "{name} is the input; write the results to another file"
                );
                match resume {
                    Some(replay) => {
                        whole = replay(&file).with_context(|| format!("cannot resume {name}"))?
                    }
                    None if may_replace => {
                        let target = path.canonicalize()?;
                        let (new, partial) =
                            beside(&target).with_context(cannot_write)?.into_parts();
                        replacement = Some(Replacement {
                            partial,
                            target,
                            _earlier: std::mem::replace(&mut file, new),
                        });
                    }
                    None => bail!(
                        "{name} exists already; --resume goes on with it, and --overwrite replaces it"
                    ),
                }
                file.set_len(whole)
                    .and_then(|()| file.seek(SeekFrom::End(0)))
                    .with_context(cannot_write)?;
            }
        }
        Ok(ResultFile { file, whole, unused, replacement })
    }

    /// Adds whole rows.
    pub fn write(&mut self, rows: &str) -> Result<Pipe> {
        self.unused = None;
        // A full disk may have taken part of a row. If that cannot be undone, --resume will do it.
        let pipe =
            deliver(&mut self.file, rows).inspect_err(|_| drop(self.file.set_len(self.whole)))?;
        self.whole += rows.len() as u64;
        Ok(pipe)
    }

    /// Ends a run. Only if it has answers does it replace an earlier file.
    pub fn finish(&mut self, has_answers: bool) -> Result<()> {
        match self.replacement.take() {
            Some(Replacement { partial, target, .. }) if has_answers => partial
                .persist(&target)
                .with_context(|| format!("cannot write {}", target.display()))?,
            None if !has_answers => drop(self.abandon()),
            _ => {}
        }
        Ok(())
    }

    /// Gives up half way. Any earlier file stays, and a new one with no rows would only be in the
    /// way. Returns where the rows so far are, if not in the file that was named.
    pub fn abandon(&mut self) -> Option<PathBuf> {
        if let Some(path) = self.unused.take() {
            let _ = fs::remove_file(path);
        }
        self.replacement.take().filter(|_| self.whole > 0)?.partial.keep().ok()
    }
}
