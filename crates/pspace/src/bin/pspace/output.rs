//! Where results go. A row is written whole, even if Ctrl-C comes in the middle of it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use serde::Serialize;

use crate::progress::Progress;
use crate::status::INTERRUPTED;
use crate::{arguments, tell};

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Print one JSON object for each position, a line each
    #[arg(long)]
    json: bool,
    /// Write to a new file; .json and .jsonl imply --json
    #[arg(short, long, value_name = "FILE", value_parser = arguments::path())]
    output: Option<PathBuf>,
    /// Let -o replace a file that exists
    #[arg(long, alias = "force", requires = "output")]
    overwrite: bool,
    /// Print no progress and no summary
    #[arg(short, long)]
    pub quiet: bool,
}

impl Output {
    pub fn is_json(&self) -> bool {
        let extension = self.file().and_then(Path::extension).map(|e| e.to_ascii_lowercase());
        self.json || extension.is_some_and(|e| e == "json" || e == "jsonl")
    }

    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// What a result file says about its origin. Standard output says nothing.
    pub fn origin(&self) -> Option<Origin> {
        let typed = std::env::args_os().skip(1);
        let arguments = typed.map(|word| word.to_string_lossy().into_owned()).collect();
        self.file().map(|_| Origin { version: env!("CARGO_PKG_VERSION"), arguments })
    }

    /// Opens the destination, before any long search could be wasted on a bad path.
    pub fn open(&self, input: &Path, progress: Progress) -> Result<Sink> {
        let destination = match self.file() {
            None => Destination { writer: Box::new(io::stdout()), unused: None },
            Some(path) => self.create(path, input)?,
        };
        let shares_screen = self.file().is_none() && io::stdout().is_terminal();
        let sink = Sink { destination: Arc::new(Mutex::new(destination)), progress, shares_screen };
        let on_interrupt = sink.clone();
        ctrlc::set_handler(move || on_interrupt.interrupt()).context("cannot handle Ctrl-C")?;
        Ok(sink)
    }

    fn create(&self, path: &Path, input: &Path) -> Result<Destination> {
        let name = path.display();
        let (file, unused) = match File::create_new(path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                // A pipe or a device has no contents to lose.
                if path.is_file() {
                    let is_input = input.canonicalize().ok() == Some(path.canonicalize()?);
                    ensure!(!is_input, "{name} is the input; write the results to another file");
                    ensure!(self.overwrite, "{name} exists already; --overwrite replaces it");
                }
                (File::create(path), None)
            }
            file => (file, Some(path.to_owned())),
        };
        let file = file.with_context(|| format!("cannot write {name}"))?;
        Ok(Destination { writer: Box::new(file), unused })
    }
}

#[derive(Serialize)]
pub struct Origin {
    pub version: &'static str,
    pub arguments: Vec<String>,
}

struct Destination {
    writer: Box<dyn Write + Send>,
    /// A file that this run made, while it is still empty.
    unused: Option<PathBuf>,
}

impl Destination {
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

/// Writes `text` at once, since the program at the other end may be waiting for it.
pub fn deliver(writer: &mut dyn Write, text: &str) -> Result<Pipe> {
    match writer.write_all(text.as_bytes()).and_then(|()| writer.flush()) {
        Ok(()) => Ok(Pipe::Open),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(Pipe::Closed),
        Err(error) => bail!("cannot write the results: {error}"),
    }
}

impl Sink {
    pub fn write(&self, row: &str) -> Result<Pipe> {
        let mut destination = self.destination.lock().expect("writing does not panic");
        destination.unused = None;
        let mut write = || deliver(&mut destination.writer, row);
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
