//! Writes to files and pipes, so that a failure damages nothing.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

/// Whether anyone is still reading.
#[derive(PartialEq, Eq)]
pub enum Pipe {
    /// Someone may be.
    Open,
    /// The reader has gone.
    Closed,
}

/// Fails if a file would be replaced without leave.
pub fn check_vacant(path: &Path, may_replace: bool) -> Result<()> {
    ensure!(
        may_replace || !path.is_file(),
        "{} exists already; --overwrite replaces it",
        path.display()
    );
    Ok(())
}

/// Writes a whole file, and leaves any earlier one as it was if that fails.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || {
        if path.exists() && !path.is_file() {
            return fs::write(path, contents);
        }
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let mut file = tempfile::Builder::new()
            .make_in(path.parent().unwrap_or(&path), |name| File::create_new(name))?;
        file.write_all(contents)?;
        file.persist(&path).map(drop).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Writes `text` at once, since the program at the other end may be waiting for it.
pub fn deliver(writer: &mut dyn Write, text: &str) -> Result<Pipe> {
    match writer.write_all(text.as_bytes()).and_then(|()| writer.flush()) {
        Ok(()) => Ok(Pipe::Open),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(Pipe::Closed),
        Err(error) => bail!("cannot write the results: {error}"),
    }
}
