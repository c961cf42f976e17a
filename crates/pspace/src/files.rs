//! Writes to files and pipes, so that a failure damages nothing.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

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
    put_in_place(path, &mut &contents[..])
        .with_context(|| format!("cannot write {}", path.display()))
}

/// The same, with whatever `fill` writes. A run that is killed meanwhile leaves nothing behind.
pub fn replace_by<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let write = |file: &File| {
        let mut writer = BufWriter::new(file);
        fill(&mut writer).and_then(|()| Ok(writer.flush()?))
    };
    if is_device(path) {
        return write(&File::create(path)?);
    }
    let path = resolved(path)?;
    let mut nameless = tempfile::tempfile_in(path.parent().unwrap_or(&path))?;
    write(&nameless)?;
    nameless.rewind()?;
    Ok(put_in_place(&path, &mut nameless)?)
}

fn put_in_place(path: &Path, contents: &mut impl Read) -> io::Result<()> {
    if is_device(path) {
        return io::copy(contents, &mut File::create(path)?).map(drop);
    }
    let path = resolved(path)?;
    let mut file = beside(&path)?;
    io::copy(contents, file.as_file_mut())?;
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// A pipe or a device has no contents to lose, and cannot be replaced.
fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

fn resolved(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

/// Whether one of the `others` names the same file as `path`, which need not exist yet.
pub(crate) fn is_among(path: &Path, others: &[&Path]) -> bool {
    resolved(path)
        .is_ok_and(|own| others.iter().any(|other| resolved(other).is_ok_and(|other| other == own)))
}

/// A new file that can take the place of `path`, with its extension and any permissions that it has.
pub(crate) fn beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    let extension =
        path.extension().map_or(String::new(), |extension| format!(".{}", extension.display()));
    let file = tempfile::Builder::new()
        .prefix("partial-")
        .suffix(&extension)
        .make_in(path.parent().unwrap_or(path), |name| File::create_new(name))?;
    path.metadata()
        .iter()
        .try_for_each(|earlier| file.as_file().set_permissions(earlier.permissions()))?;
    Ok(file)
}

/// Writes `text` at once, since the program at the other end may be waiting for it.
pub fn deliver(writer: &mut dyn Write, text: &str) -> Result<Pipe> {
    match writer.write_all(text.as_bytes()).and_then(|()| writer.flush()) {
        Ok(()) => Ok(Pipe::Open),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(Pipe::Closed),
        Err(error) => bail!("cannot write the results: {error}"),
    }
}
