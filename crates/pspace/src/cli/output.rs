//! Where results go. A row is written whole, even if Ctrl-C comes in the middle of it.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::Args;

use crate::census::ResultFile;
use crate::cli::progress::Progress;
use crate::cli::{arguments, tell};
use crate::files::{Pipe, deliver};
use crate::formats::Format;
use crate::rows::{Status, Style};
use crate::solve::Stopped;

/// What shells report for a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// The open destination, for the threads that may have to end the process.
static SINK: OnceLock<Sink> = OnceLock::new();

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
    /// Let the run replace files that exist
    #[arg(long, alias = "force")]
    pub overwrite: bool,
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
    /// exists, `resume` reads it and says how many of its bytes to keep. `answers` are the keys that a last row lacks if memory runs out.
    pub fn open(
        &self,
        inputs: &[&Path],
        progress: Progress,
        answers: &'static [&'static str],
        resume: Option<impl FnOnce(&File) -> Result<u64>>,
    ) -> Result<Sink> {
        let destination = self
            .file()
            .map(|path| ResultFile::open(path, inputs, self.overwrite, resume))
            .transpose()?;
        let shares_screen = self.file().is_none() && io::stdout().is_terminal();
        let answers = (self.file().is_none() && self.style()? == Style::Json).then_some(answers);
        let sink = Sink {
            destination: Arc::new(Mutex::new(destination)),
            progress,
            shares_screen,
            answers,
        };
        SINK.get_or_init(|| sink.clone());
        ctrlc::set_handler(|| exit("interrupted", INTERRUPTED, None))
            .context("cannot handle Ctrl-C")?;
        Ok(sink)
    }
}

/// An open destination.
#[derive(Clone)]
pub struct Sink {
    /// `None` for standard output.
    destination: Arc<Mutex<Option<ResultFile>>>,
    progress: Progress,
    shares_screen: bool,
    /// Present if JSON goes to standard output.
    answers: Option<&'static [&'static str]>,
}

impl Sink {
    pub fn write(&self, rows: &str) -> Result<Pipe> {
        let mut destination = self.destination.lock().expect("writing does not panic");
        let mut write = || match &mut *destination {
            Some(file) => file.write(rows),
            None => deliver(&mut io::stdout(), rows),
        };
        if self.shares_screen { self.progress.suspend(write) } else { write() }
    }

    /// Ends a run. If it has answered nothing, any earlier file stays as it was.
    pub fn finish(&self, has_answers: bool) -> Result<()> {
        let mut destination = self.destination.lock().expect("writing does not panic");
        destination.as_mut().map_or(Ok(()), |file| file.finish(has_answers))
    }
}

/// Ends the process, since it is past its memory limit and has not stopped by itself.
pub fn run_out_of_memory() -> ! {
    let why = Stopped::Memory;
    exit(&format!("stopped: {why}; --memory sets it"), Status::Stopped.code().into(), Some(why))
}

/// Ends the process between two rows, whether it is searching or waiting for input.
fn exit(message: &str, status: i32, stopped: Option<Stopped>) -> ! {
    // A reader that has stalled must not keep the process alive for more than a second.
    let mut held = SINK.get().and_then(|sink| {
        let nap = |_: &_| std::thread::sleep(Duration::from_millis(1));
        (0..1000)
            .find_map(|_| sink.destination.try_lock().inspect_err(nap).ok())
            .map(|held| (sink, held))
    });
    if let Some((sink, destination)) = &mut held {
        sink.progress.clear();
        destination
            .as_mut()
            .and_then(ResultFile::abandon)
            .iter()
            .for_each(|path| tell(format_args!("the rows so far are in {}", path.display())));
        if let Some((answers, why)) = sink.answers.zip(stopped) {
            let nulls: String = answers.iter().map(|key| format!("\"{key}\":null,")).collect();
            let _ =
                deliver(&mut io::stdout(), &format!("{{{nulls}\"stopped\":\"{}\"}}\n", why.word()));
        }
    }
    tell(message);
    std::process::exit(status)
}
