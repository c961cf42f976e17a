//! The run that commands share: cases in, one row for each out, in order. One position is a census
//! of one.

use std::io;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::census::{
    Filter, Layout, Ledger, Origin, Results, Row, Shard, Worker, common_fault, in_order, numbered,
};
use crate::cli::input::Input;
use crate::cli::memory::MONITOR;
use crate::cli::output::{Output, Sink};
use crate::cli::progress::Progress;
use crate::cli::search::Search;
use crate::cli::{arguments, tell};
use crate::files::{Pipe, deliver};
use crate::formats::Case;
use crate::rows::{self, Report, Status, Style};
use crate::solve::{Limits, Settings, Solver};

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
    /// Whether the input must hold just one position.
    #[arg(skip)]
    pub takes_one: bool,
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
            solver: Solver::new(settings).into(),
            monitor: MONITOR.clone(),
            adjustments: input.adjustments(),
            time_limit: search.time_limit,
        }));
        let (input, shard): (&Input, _) =
            (Box::leak(Box::new(input)), census.shard.unwrap_or(Shard::WHOLE));
        let mut cases = input.cases(&worker.reader);
        if census.takes_one {
            let few = Vec::from_iter(cases.take(2));
            ensure!(
                few.len() == 1,
                "a certificate is for one position, and the input holds {}",
                if few.is_empty() { "none" } else { "several" }
            );
            cases = Box::new(few.into_iter());
        }
        let mut cases = cases.peekable();
        // A mistake in the command must not cost the file that it names.
        if has_file && input.is_repeatable() {
            common_fault(cases.peek())?;
        }
        let mut cases = numbered(cases, shard, has_file);

        let count = move || {
            input.is_repeatable().then(|| shard.share(input.cases(&worker.reader).count() as u64))
        };
        let progress =
            Progress::start(!output.quiet && !input.is_typed(), worker.monitor.clone(), count);
        let mut ledger = Ledger::default();
        let replay = |file: &_| ledger.replay(file, worker, cases.by_ref().map(|(at, _)| at));
        let sink = output.open(
            &input.paths(),
            progress.clone(),
            R::SUMMED_UP_BY,
            census.resume.then_some(replay),
        )?;
        let rows =
            in_order(cases, settings.threads, move |(at, case)| worker.row(at, case, &report));
        let written = write(&mut ledger, rows, worker, &sink, &progress, shard);
        progress.clear();
        let Ledger { tally, summary, .. } = ledger;
        let finished = sink.finish(written.is_ok() && !tally.has_only_errors());
        let pipe = written.and_then(|pipe| finished.map(|()| pipe))?;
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

fn write(
    ledger: &mut Ledger,
    mut rows: Results<Row>,
    worker: &Worker,
    sink: &Sink,
    progress: &Progress,
    shard: Shard,
) -> Result<Pipe> {
    let mut text = String::new();
    while let Some(first) = rows.next() {
        let (mut next, mut done) = (Some(first), 0);
        while let Some(row) = next {
            done = shard.share(row.at.cases);
            row.remark.iter().for_each(|remark| progress.suspend(|| tell(remark)));
            ledger.enter(row, worker, &mut text);
            next = if text.len() < BATCH_BYTES { rows.ready() } else { None };
        }
        progress.set_done(done);
        if !text.is_empty() && sink.write(&text)? == Pipe::Closed {
            return Ok(Pipe::Closed);
        } else if text.len() < BATCH_BYTES && ledger.tally.rows() > EAGER_ROWS {
            std::thread::sleep(NAP);
        }
        text.clear();
    }
    ledger.closing(worker).map_or(Ok(Pipe::Open), |text| sink.write(&text))
}
