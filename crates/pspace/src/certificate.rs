//! Writing an answer's certificate, and what checking one found.

use std::fmt;
use std::io::{BufRead, ErrorKind};
use std::path::Path;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::json;

use crate::certify::{self, certify};
use crate::diagram::Diagram;
use crate::formats::{Case, PositionJson};
use crate::rules::games::Impartial;
use crate::rules::language::RulesGame;
use crate::rules::{Outcome, Player};
use crate::solve::{Limits, Solver, Stopped};
use crate::verify::{Rejection, Statement, Thesis, verify};
use crate::{Answer, Finding, files};

impl Answer {
    /// Writes a proof of the winners, or of whether there is a solution. If a limit is reached, the
    /// answer says so and no file is written. The proof may take the solver's memory budget again.
    pub fn certified(
        self,
        case: &Case,
        path: &Path,
        solver: &Solver,
        limits: &Limits,
    ) -> Result<Answer, String> {
        let wins = self.verdicts().iter().map(|verdict| Some((verdict.first, verdict.winner?)));
        let thesis = match &self.finding {
            Finding::Solution(solved) => {
                solved.solution.as_ref().ok().map(|found| Thesis::Solvable(found.is_some()))
            }
            Finding::Winner(_) | Finding::Outcome(_) => {
                wins.collect::<Option<_>>().map(Thesis::Wins)
            }
            _ => return Err("a certificate says who wins, and has no nimber or thermograph".into()),
        };
        let Some(thesis) = thesis else {
            return Ok(Answer { certificate: self.stopped().map(Err), ..self });
        };
        let statement = Statement::new(&case.subject, solver.settings().misere, thesis)?;
        let certificate = match files::replace_by(path, |file| {
            certify(&statement, solver, limits, file)
        }) {
            Ok(()) => Ok(path.display().to_string()),
            Err(certify::Error::Stopped(why)) => Err(why),
            Err(certify::Error::Io(why)) if why.kind() == ErrorKind::BrokenPipe => return Ok(self),
            Err(why) => return Err(format!("cannot write {}: {why}", path.display())),
        };
        Ok(Answer { certificate: Some(certificate), ..self })
    }
}

/// The answer of `pspace verify`.
pub struct Verified {
    /// What the certificate claims.
    pub statement: Statement,
    /// The number of its steps, or why they prove nothing; unless a limit was reached.
    pub steps: Result<Result<u64, Rejection>, Stopped>,
}

impl Verified {
    /// Checks a certificate within so many bytes. It is an error if even its claim cannot be read.
    pub fn find(
        input: impl BufRead + Send,
        memory: usize,
        limits: &Limits,
    ) -> Result<Verified, String> {
        let (statement, steps) = verify(input, &|bytes| bytes <= memory && limits.check().is_ok())?;
        let steps = match steps {
            Err(Rejection::Stopped) => Err(limits.check().err().unwrap_or(Stopped::Memory)),
            steps => Ok(steps),
        };
        Ok(Verified { statement, steps })
    }

    /// Whether the claim is proved, unless a limit leaves that open.
    pub fn holds(&self) -> Option<bool> {
        self.steps.as_ref().ok().map(Result::is_ok)
    }
}

impl Serialize for Verified {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Statement { terms, is_misere, thesis } = &self.statement;
        let mut claim = match thesis {
            Thesis::Solvable(is_solvable) => json!({"solvable": is_solvable}),
            Thesis::Wins(wins) => match wins[..] {
                [(first, winner)] => json!({"first": first.word(), "winner": winner.word()}),
                [(Player::Left, left), (Player::Right, right)] => {
                    json!({"outcome": Outcome::from_winners(left, right).to_string()})
                }
                _ => unreachable!("a statement has one win, or Left's and then Right's"),
            },
        };
        if *is_misere {
            claim["misere"] = true.into();
        }
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("holds", &self.holds())?;
        map.serialize_entry("claim", &claim)?;
        map.serialize_entry("position", &PositionJson::new(terms, None))?;
        match &self.steps {
            Ok(Ok(steps)) => map.serialize_entry("steps", steps)?,
            Ok(Err(why)) => map.serialize_entry("counterexample", &why.to_string())?,
            Err(why) => map.serialize_entry("stopped", why.word())?,
        }
        map.end()
    }
}

impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Statement { terms, is_misere, thesis } = &self.statement;
        match &self.steps {
            Ok(Ok(steps)) => writeln!(f, "Proved, in {steps} steps:")?,
            Ok(Err(why)) => writeln!(f, "NOT proved: {why}. It claims:")?,
            Err(why) => writeln!(f, "Unknown: {why}. It claims:")?,
        }
        let play = if *is_misere { " in misère play" } else { "" };
        match thesis {
            Thesis::Solvable(true) => writeln!(f, "  The puzzle has a solution.")?,
            Thesis::Solvable(false) => writeln!(f, "  The puzzle has no solution.")?,
            Thesis::Wins(wins) => wins.iter().try_for_each(|(first, winner)| {
                writeln!(f, "  {winner} wins{play} when {first} moves first.")
            })?,
        }
        for (index, term) in terms.iter().enumerate() {
            let board = Diagram(term).to_string();
            write!(f, "{}{}", if index == 0 { "\n" } else { "\n\nplus " }, board.trim_end())?;
            if board.contains("...") {
                f.write_str("\nThat is NOT the whole position; --json gives it.")?;
            }
            // The certificate brings these itself, so its name for the game says nothing.
            let partisan = Impartial::partisan(term);
            if let Some(game) = RulesGame::of(&**partisan.as_ref().unwrap_or(term).game())
                .filter(|game| !game.is_in_library())
            {
                f.write_str("\nunder these rules:")?;
                game.text().trim().lines().try_for_each(|line| {
                    write!(f, "\n  {}", line.replace(char::is_control, " "))
                })?;
            }
        }
        Ok(())
    }
}
