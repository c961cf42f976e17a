//! What checking a gadget found.

use std::fmt;

use pspace_formats::{GadgetFile, PositionJson, tile_lines};
use pspace_reduce::gadget::{self, GadgetError, Refutation, Verdict};
use pspace_rules::Player;
use pspace_solve::{Limits, Solver, Stopped};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::json;

use crate::diagram::{Diagram, MAX_SHOWN, small_board};

/// The answer of `pspace gadget check`.
///
/// ```
/// # use pspace::{formats::Reader, solve::{Limits, Settings, Solver}};
/// # let (solver, limits) = (Solver::new(Settings::default()), Limits::default());
/// let gadget = pspace::open_gadget("col/and".as_ref())?;
/// assert_eq!(pspace::GadgetChecked::find(&gadget, &solver, &limits)?.holds(), Some(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GadgetChecked {
    /// The gadget's file.
    pub name: String,
    /// What was found, unless a limit was reached.
    pub verdict: Result<Verdict, Stopped>,
}

impl GadgetChecked {
    /// Checks the contract. The error says what is wrong with the file.
    pub fn find(
        file: &GadgetFile,
        solver: &Solver,
        limits: &Limits,
    ) -> Result<GadgetChecked, String> {
        let verdict = match gadget::check(file, solver, limits) {
            Ok(verdict) => Ok(verdict),
            Err(GadgetError::Stopped(why)) => Err(why),
            Err(GadgetError::Read(error)) => return Err(error.to_string()),
            Err(GadgetError::Untestable(why)) => return Err(format!("{}: {why}", file.name)),
        };
        Ok(GadgetChecked { name: file.name.clone(), verdict })
    }

    /// Whether the contract holds, unless a limit leaves that open.
    pub fn holds(&self) -> Option<bool> {
        self.verdict.as_ref().ok().map(|verdict| verdict.refutation.is_none())
    }

    /// The verdict, without its table or board.
    pub fn headline(&self) -> String {
        match &self.verdict {
            Err(why) => format!("{}: unknown: {why}.", self.name),
            Ok(Verdict { refutation: Some(Refutation { reason, .. }), .. }) => {
                format!("{}: FAILS: {reason}.", self.name)
            }
            Ok(Verdict { contract, scope, .. }) => {
                format!("{}: the {contract} contract holds {scope}.", self.name)
            }
        }
    }
}

/// The line's moves by name.
fn played(Refutation { start, line, .. }: &Refutation) -> Vec<(Player, String)> {
    let (mut position, mut names) = (start.clone(), Vec::new());
    for (player, mv) in line {
        names.push((*player, position.move_name(mv)));
        position.play(mv);
    }
    names
}

impl Serialize for GadgetChecked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("gadget", &self.name)?;
        map.serialize_entry("holds", &self.holds())?;
        match &self.verdict {
            Err(why) => map.serialize_entry("stopped", why.word())?,
            Ok(Verdict { game, contract, scope, columns, rows, refutation, .. }) => {
                map.serialize_entry("game", game)?;
                map.serialize_entry("contract", contract)?;
                map.serialize_entry("scope", scope)?;
                map.serialize_entry("table", &json!({"columns": columns, "rows": rows}))?;
                if let Some(refutation @ Refutation { reason, start, solutions, .. }) = refutation {
                    let line = played(refutation)
                        .into_iter()
                        .map(|(player, name)| json!({"player": player.word(), "move": name}));
                    let written =
                        |position| PositionJson::new(std::slice::from_ref(position), None);
                    let mut found = json!({"reason": reason, "position": written(start)});
                    match *contract {
                        "count" => {
                            found["solutions"] =
                                json!(Vec::from_iter(solutions.iter().map(written)))
                        }
                        _ => found["line"] = line.collect(),
                    }
                    map.serialize_entry("counterexample", &found)?;
                }
            }
        }
        map.end()
    }
}

impl fmt::Display for GadgetChecked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        let Ok(Verdict { columns, rows, refutation, position, .. }) = &self.verdict else {
            return Ok(());
        };
        let shown = || {
            [columns]
                .into_iter()
                .chain(rows.iter().take(2 * MAX_SHOWN))
                .filter(|_| !rows.is_empty())
        };
        let width =
            |column: usize| shown().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths = Vec::from_iter((0..columns.len()).map(width));
        for row in shown() {
            writeln!(f)?;
            row.iter().zip(&widths).try_for_each(|(text, &width)| write!(f, "  {text:>width$}"))?;
        }
        if rows.len() > 2 * MAX_SHOWN {
            f.write_str("\n  ...")?;
        }
        let Some(refutation) = refutation else {
            return position
                .iter()
                .filter_map(small_board)
                .try_for_each(|board| write!(f, "\nThe board is {board}"));
        };
        write!(f, "\nThe board is {}", Diagram(&refutation.start).to_string().trim_end())?;
        for tiles in refutation.solutions.iter().filter_map(|solution| solution.board().tiles()) {
            write!(f, "\nA solution: {}", tile_lines(tiles).trim_end().replace('\n', "; "))?;
        }
        let names = played(refutation);
        if !names.is_empty() {
            let moves =
                Vec::from_iter(names.iter().map(|(player, name)| format!("{player} {name}")));
            write!(f, "\nA shortest line: {}", moves.join("; "))?;
        }
        Ok(())
    }
}
