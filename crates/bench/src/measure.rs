//! Runs the sets, one process at a time, and checks that all answers agree.

use anyhow::{Result, ensure};

use crate::process::Run;
use crate::pspace::Pspace;
use crate::saved::SavedRuns;
use crate::sets::{Answer, Case, Kind, Set};

/// The solvers to be timed.
pub struct Bench {
    pub pspace: Pspace,
    pub saved: SavedRuns,
}

/// A set with its results.
pub struct Measured<'a> {
    pub set: &'a Set,
    /// One for each case, in order.
    pub timings: Vec<Timing>,
}

/// The results for one case.
pub struct Timing {
    pub pspace: Run,
    /// What pspace is compared with: the peer, or in a set about threads, itself on one.
    pub baseline: Option<Run>,
}

impl Bench {
    /// Times every case of `set`, with progress on standard error.
    pub fn measure<'a>(&mut self, set: &'a Set) -> Result<Measured<'a>> {
        let timings = set.cases.iter().map(|case| self.time(set, case)).collect::<Result<_>>()?;
        Ok(Measured { set, timings })
    }

    fn time(&mut self, set: &Set, case: &Case) -> Result<Timing> {
        eprintln!("{}: {}", set.name, case.name());
        let mut answers = Answers::new(case);
        let threads = if set.kind == Kind::Threads { 2 } else { 1 };
        let pspace = self.pspace.solve(case, threads, threads.saturating_mul(set.limit))?;
        answers.add("pspace", &pspace)?;

        let (name, baseline) = match set.kind {
            Kind::Versus(peer) => (peer.name(), self.saved.solve(peer, case)?),
            Kind::Threads => ("pspace on one thread", Some(self.pspace.solve(case, 1, set.limit)?)),
            Kind::Alone | Kind::StartUp => ("", None),
        };
        if let Some(run) = &baseline {
            answers.add(name, run)?;
        }
        Ok(Timing { pspace, baseline })
    }
}

/// Runs just the peers, to fill `saved`.
pub fn peers_only(sets: &[Set], saved: &mut SavedRuns) -> Result<()> {
    for set in sets {
        let Kind::Versus(peer) = set.kind else { continue };
        for case in &set.cases {
            eprintln!("{}: {}", set.name, case.name());
            match saved.solve(peer, case)? {
                Some(run) => Answers::new(case).add(peer.name(), &run)?,
                None => eprintln!("  skipped: {} is not set", peer.variable()),
            }
        }
    }
    Ok(())
}

/// The first answer given for a case, and its source. Later ones must match it.
struct Answers<'a> {
    case: &'a Case,
    first: Option<(&'a str, Answer)>,
}

impl<'a> Answers<'a> {
    fn new(case: &'a Case) -> Self {
        Self { case, first: case.answer.map(|winner| ("sets.toml", winner)) }
    }

    /// Announces a run, and fails if it contradicts an earlier answer.
    fn add(&mut self, solver: &'a str, run: &Run) -> Result<()> {
        let Some(winner) = run.answer else {
            eprintln!("  {solver}: stopped after {:.3} s", run.cpu);
            return Ok(());
        };
        eprintln!("  {solver}: {winner:?}, {:.3} s", run.cpu);
        let (source, expected) = *self.first.get_or_insert((solver, winner));
        ensure!(
            winner == expected,
            "WRONG ANSWER on {}: {solver} says {winner:?}, but {source} says {expected:?}",
            self.case.name()
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(answer: Option<Answer>) -> Run {
        Run { answer, cpu: 1.0, wall: 1.0, memory: 0 }
    }

    #[test]
    fn solvers_must_agree_with_each_other() {
        let case = Case::new("nogo", "3x3");
        let mut answers = Answers::new(&case);
        assert!(answers.add("one", &run(Some(Answer::Left))).is_ok());
        assert!(answers.add("stopped", &run(None)).is_ok());
        assert!(answers.add("another", &run(Some(Answer::Right))).is_err());
    }

    #[test]
    fn solvers_must_agree_with_the_known_answer() {
        let case = Case { answer: Some(Answer::Left), ..Case::new("nogo", "3x3") };
        assert!(Answers::new(&case).add("one", &run(Some(Answer::Right))).is_err());
    }
}
