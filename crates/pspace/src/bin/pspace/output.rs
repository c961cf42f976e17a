//! Where results go. A row is written whole, even if Ctrl-C comes in the middle of it.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, IsTerminal, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use pspace::formats::Format;

use crate::progress::Progress;
use crate::rows::Style;
use crate::status::INTERRUPTED;
use crate::{arguments, tell};

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Print one JSON object for each position, a line each
    #[arg(long)]
    json: bool,
    /// Print a table with a header, as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Write to a new file; .json and .jsonl imply --json, and .csv implies --csv
    #[arg(short, long, value_name = "FILE", value_parser = arguments::path())]
    output: Option<PathBuf>,
    /// Let -o replace a file that exists
    #[arg(long, alias = "force", requires = "output")]
    overwrite: bool,
    /// Print no progress, no board and no count of rows
    #[arg(short, long)]
    pub quiet: bool,
    /// Whether rows are JSON unless something says otherwise.
    #[arg(skip)]
    pub prefers_json: bool,
}

impl Output {
    /// The style of the rows.
    pub fn style(&self) -> Result<Style> {
        let extension = self.file().and_then(Path::extension).unwrap_or_default().to_string_lossy();
        Ok(match Format::from_name(&extension) {
            Some(format @ (Format::Cnf | Format::Qdimacs | Format::Qcir)) => Style::Export(format),
            _ if self.json || self.csv => self.style_on_screen(),
            _ if extension.eq_ignore_ascii_case("csv") => Style::Csv,
            Some(Format::Json) => Style::Json,
            Some(Format::Text) if self.prefers_json => Style::Export(Format::Text),
            None if self.prefers_json => Style::Json,
            None | Some(Format::Text) => Style::People,
            Some(_) => bail!(
                "cannot write .{extension} files; use .json, .jsonl, .csv, .txt, .cnf, .qdimacs or .qcir"
            ),
        })
    }

    /// The style of what goes to standard output.
    pub fn style_on_screen(&self) -> Style {
        match (self.json, self.csv) {
            (true, _) => Style::Json,
            (_, true) => Style::Csv,
            _ => Style::People,
        }
    }

    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// Opens the destination, before any long search could be wasted on a bad path. If the file
    /// exists, `resume` reads it and says how many of its bytes to keep.
    pub fn open(
        &self,
        input: &Path,
        progress: Progress,
        resume: Option<impl FnOnce(&File) -> Result<u64>>,
    ) -> Result<Sink> {
        let destination = match self.file() {
            None => Destination { file: None, whole: 0, unused: None },
            Some(path) => self.create(path, input, resume)?,
        };
        let shares_screen = self.file().is_none() && io::stdout().is_terminal();
        let sink = Sink { destination: Arc::new(Mutex::new(destination)), progress, shares_screen };
        let on_interrupt = sink.clone();
        ctrlc::set_handler(move || on_interrupt.interrupt()).context("cannot handle Ctrl-C")?;
        Ok(sink)
    }

    fn create(
        &self,
        path: &Path,
        input: &Path,
        resume: Option<impl FnOnce(&File) -> Result<u64>>,
    ) -> Result<Destination> {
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
                        self.overwrite,
                        "{name} exists already; --resume goes on with it, and --overwrite replaces it"
                    ),
                }
                file.set_len(whole)
                    .and_then(|()| file.seek(SeekFrom::End(0)))
                    .with_context(cannot_write)?;
            }
        }
        Ok(Destination { file: Some(file), whole, unused })
    }
}

struct Destination {
    /// `None` for standard output.
    file: Option<File>,
    /// How many bytes of whole rows it holds.
    whole: u64,
    /// A file that this run made, while it is still empty.
    unused: Option<PathBuf>,
}

impl Destination {
    fn write(&mut self, rows: &str) -> Result<Pipe> {
        let Some(file) = &mut self.file else { return deliver(&mut io::stdout(), rows) };
        self.unused = None;
        // A full disk may have taken part of a row. If that cannot be undone, --resume will do it.
        let pipe = deliver(file, rows).inspect_err(|_| drop(file.set_len(self.whole)))?;
        self.whole += rows.len() as u64;
        Ok(pipe)
    }

    /// An empty file would only stand in the way of the next attempt.
    fn discard_if_unused(&mut self) {
        if let Some(path) = self.unused.take() {
            let _ = fs::remove_file(path);
        }
    }
}

/// An open destination.
#[derive(Clone)]
pub struct Sink {
    destination: Arc<Mutex<Destination>>,
    progress: Progress,
    shares_screen: bool,
}

/// Whether anyone is still reading.
#[derive(PartialEq, Eq)]
pub enum Pipe {
    Open,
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

impl Sink {
    pub fn write(&self, rows: &str) -> Result<Pipe> {
        let mut destination = self.destination.lock().expect("writing does not panic");
        let mut write = || destination.write(rows);
        if self.shares_screen { self.progress.suspend(write) } else { write() }
    }

    /// Ends a run that went wrong.
    pub fn abandon(&self) {
        self.destination.lock().expect("writing does not panic").discard_if_unused();
    }

    /// Ends the process between two rows, whether it is searching or waiting for input.
    fn interrupt(&self) -> ! {
        // A reader that has stalled must not keep the process alive for more than a second.
        let mut held = (0..1000).find_map(|_| {
            let held = self.destination.try_lock();
            held.inspect_err(|_| std::thread::sleep(Duration::from_millis(1))).ok()
        });
        if let Some(destination) = &mut held {
            destination.discard_if_unused();
            self.progress.clear();
        }
        tell("interrupted");
        std::process::exit(INTERRUPTED)
    }
}
