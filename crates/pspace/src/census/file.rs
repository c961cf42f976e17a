//! A result file, which only ever holds whole rows.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::files::{Pipe, deliver};

/// An open result file. No other run can write it meanwhile.
pub struct ResultFile {
    file: File,
    /// How many bytes of whole rows it holds.
    whole: u64,
    /// A file that this run made, while it is still empty.
    unused: Option<PathBuf>,
}

impl ResultFile {
    /// Opens `path`, which must not be `input`. If it exists, `resume` reads it and says how many of
    /// its bytes to keep.
    pub fn open(
        path: &Path,
        input: &Path,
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
        let mut whole = 0;
        // A pipe or a device has no contents to lose.
        if path.is_file() {
            // Some network file systems have no locks, and then runs must simply not overlap.
            let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
            ensure!(!is_taken, "another run is writing {name}");
            if unused.is_none() {
                let is_input = input.canonicalize().ok() == Some(path.canonicalize()?);
                ensure!(!is_input, "{name} is the input; write the results to another file");
                match resume {
                    Some(replay) => {
                        whole = replay(&file).with_context(|| format!("cannot resume {name}"))?
                    }
                    None => ensure!(
                        may_replace,
                        "{name} exists already; --resume goes on with it, and --overwrite replaces it"
                    ),
                }
                file.set_len(whole)
                    .and_then(|()| file.seek(SeekFrom::End(0)))
                    .with_context(cannot_write)?;
            }
        }
        Ok(ResultFile { file, whole, unused })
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

    /// Removes a new file that has no rows, since it would only stand in the way of the next attempt.
    pub fn discard_if_unused(&mut self) {
        if let Some(path) = self.unused.take() {
            let _ = fs::remove_file(path);
        }
    }
}
