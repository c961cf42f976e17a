//! The run that commands share: cases in, one row for each out, in order. One position is a census
//! of one.

mod checkpoint;
mod filter;
mod layout;
mod pipeline;
mod resume;
mod summary;
mod worker;

use std::io;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use pspace::formats::{Case, Cause};
use pspace::solve::{Limits, Monitor, Settings, Solver};

use self::checkpoint::Checkpoint;
pub use self::checkpoint::Shard;
use self::filter::Filter;
use self::layout::Layout;
use self::pipeline::Results;
use self::summary::Summary;
use self::worker::{Row, Worker};
use crate::input::Input;
use crate::origin::Origin;
use crate::output::{Output, Pipe, Sink, deliver};
use crate::progress::Progress;
use crate::rows::{self, Report, Style};
use crate::search::Search;
use crate::status::{Status, Tally};
use crate::{arguments, tell};

/// Rows that are ready together are written together, up to about this many bytes.
const BATCH_BYTES: usize = 1 << 18;
/// Past this many rows, the writer naps between batches. Waking it costs as much as a small row.
const EAGER_ROWS: u64 = 1000;
const NAP: Duration = Duration::from_millis(4);

#[derive(Args, Default)]
#[command(next_help_heading = "Census")]
pub struct Census {
    /// Keep the rows that meet a condition, such as "temperature > degree" or outcome=P
    #[arg(long = "where", alias = "filter", value_name = "CONDITION", value_parser = arguments::text)]
    conditions: Vec<String>,
    /// Print how many rows have each result, or each entry in COLUMN; the rows go only to -o
    #[arg(long, value_name = "COLUMN", require_equals = true)]
    summary: Option<Option<String>>,
    /// Answer only every Nth position, from position I on; I counts from 0
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Go on with the file of -o where an earlier run stopped
    #[arg(long, requires = "output", conflicts_with = "overwrite")]
    resume: bool,
}

impl Census {
    fn summed_up_by<R: Report>(&self) -> Result<Option<Vec<&'static str>>> {
        let Some(Some(name)) = &self.summary else {
            return Ok(self.summary.as_ref().map(|_| R::SUMMED_UP_BY.to_vec()));
        };
        let columns = rows::columns::<R>();
        let found = columns.iter().find(|column| column.eq_ignore_ascii_case(name));
        let found =
            found.with_context(|| format!("--summary: the columns are {}", columns.join(", ")))?;
        Ok(Some(vec![found]))
    }
}

/// A command's arguments.
pub struct Job {
    pub input: Input,
    pub output: Output,
    pub census: Census,
    pub search: Search,
    pub settings: Settings,
    pub origin: Origin,
}

/// What has been written so far.
#[derive(Default)]
struct Record {
    tally: Tally,
    summary: Summary,
    has_row: bool,
}

impl Job {
    /// Writes the report on each case.
    pub fn run<R: Report>(
        self,
        report: impl Fn(&Case, &Solver, &Limits) -> Result<R, String> + Send + Sync + 'static,
    ) -> Result<Status> {
        let Job { input, output, census, search, settings, origin } = self;
        let (style, columns, has_file) =
            (output.style()?, rows::columns::<R>(), output.file().is_some());
        ensure!(
            !census.resume || has_file && matches!(style, Style::Json | Style::Csv),
            "--resume needs a file of JSON or CSV"
        );
        // The threads are not waited for, and freeing the tables would only delay the exit.
        let worker: &Worker = Box::leak(Box::new(Worker {
            reader: input.reader()?,
            filter: Filter::new(&census.conditions, &columns)?,
            summed_up_by: census.summed_up_by::<R>()?,
            has_remarks: !output.quiet
                && style != Style::People
                && (has_file || output.style_on_screen() == Style::People),
            is_quiet: output.quiet,
            writes_rows: has_file || census.summary.is_none(),
            layout: Layout { style, columns, origin: has_file.then_some(origin) },
            solver: Solver::new(settings),
            monitor: Monitor::default(),
            input,
            search,
        }));
        let (input, shard) = (&worker.input, census.shard.unwrap_or(Shard::WHOLE));
        let mut cases = input.cases(&worker.reader).peekable();
        // A mistake in the command must not cost the file that it names.
        if has_file
            && input.is_repeatable()
            && let Some(Err(error)) = cases.peek()
        {
            let is_one_of_many = error.place.line.is_some() || error.place.member.is_some();
            ensure!(is_one_of_many && !matches!(error.cause, Cause::NoGame), "{error}");
        }
        let numbered = cases.scan(Checkpoint::default(), move |at, case| {
            at.pass(&case, has_file);
            Some((*at, case))
        });
        let mut cases = numbered.filter(move |&(at, _)| shard.holds(at));

        let count = move || {
            input.is_repeatable().then(|| shard.share(input.cases(&worker.reader).count() as u64))
        };
        let progress =
            Progress::start(!output.quiet && !input.is_typed(), worker.monitor.clone(), count);
        let mut record = Record::default();
        let sink = output.open(
            input.path(),
            progress.clone(),
            census.resume.then_some(|file: &_| {
                let checkpoints = cases.by_ref().map(|(at, _)| at);
                resume::replay(
                    file,
                    &worker.layout,
                    !worker.filter.is_empty(),
                    checkpoints,
                    |row| {
                        record.has_row = true;
                        record.tally.add(row.status());
                        worker.entry(row).into_iter().for_each(|entry| record.summary.add(entry));
                    },
                )
            }),
        )?;
        let rows = pipeline::in_order(cases, settings.threads, move |(at, case)| {
            worker.row(at, case, &report)
        });
        let written = record.write(rows, worker, &sink, &progress, shard);
        progress.clear();
        let (pipe, Record { tally, summary, .. }) = (written?, record);
        if tally.status() == Status::BadInput {
            sink.abandon();
        }
        if census.summary.is_some() {
            deliver(&mut io::stdout(), &summary.text(output.style_on_screen()))?;
        }
        let is_tally_wanted = tally.rows() == 0 && !census.resume
            || tally.rows() > 1
                && (style == Style::People
                    || has_file && io::IsTerminal::is_terminal(&io::stderr()));
        if is_tally_wanted && pipe == Pipe::Open && !output.quiet {
            tell(tally.summary());
        }
        Ok(tally.status())
    }
}

impl Record {
    fn write(
        &mut self,
        mut rows: Results<Row>,
        worker: &Worker,
        sink: &Sink,
        progress: &Progress,
        shard: Shard,
    ) -> Result<Pipe> {
        let (layout, mut text) = (&worker.layout, String::new());
        while let Some(first) = rows.next() {
            let (mut next, mut done) = (Some(first), 0);
            while let Some(Row { at, status, text: row, remark, entry }) = next {
                done = shard.share(at.cases);
                self.tally.add(status);
                entry.into_iter().for_each(|entry| self.summary.add(entry));
                if let Some(remark) = remark {
                    progress.suspend(|| tell(remark));
                }
                if let Some(row) = row {
                    let is_first = !std::mem::replace(&mut self.has_row, true);
                    text.extend(is_first.then(|| layout.header()));
                    layout.append(&mut text, &row, at, is_first);
                }
                next = if text.len() < BATCH_BYTES { rows.ready() } else { None };
            }
            progress.set_done(done);
            if !text.is_empty() && sink.write(&text)? == Pipe::Closed {
                return Ok(Pipe::Closed);
            } else if text.len() < BATCH_BYTES && self.tally.rows() > EAGER_ROWS {
                std::thread::sleep(NAP);
            }
            text.clear();
        }
        // A table with no rows still has its columns.
        if !self.has_row && worker.writes_rows && layout.style == Style::Csv {
            return sink.write(&layout.header());
        }
        Ok(Pipe::Open)
    }
}
