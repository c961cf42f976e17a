//! Proves or refutes a gadget's contract.

pub(crate) mod count;
mod exhibits;
pub mod find;
mod harness;
pub(crate) mod library;
mod plays;
pub(crate) mod tempo;
mod value;

pub use exhibits::{Exhibit, exhibits};
pub use library::{LIBRARY, built_in};

use pspace_formats::{Contract, GadgetFile, ReadError};
use pspace_rules::{Move, Player, Position};
use pspace_solve::{Limits, Solver, Stopped};

/// What checking a gadget found.
#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// The gadget's game.
    pub game: String,
    /// Its board.
    pub position: Option<Position>,
    /// The kind of contract: `tempo`, `value` or `count`.
    pub contract: &'static str,
    /// What was checked, in words.
    pub scope: String,
    /// The headings of the table that was found.
    pub columns: Vec<String>,
    /// Its rows.
    pub rows: Vec<Vec<String>>,
    /// Why the contract fails, if it does.
    pub refutation: Option<Refutation>,
}

/// Why a contract fails.
#[derive(Clone, Debug)]
pub struct Refutation {
    /// What goes wrong.
    pub reason: String,
    /// The gadget, with whatever was attached to it.
    pub start: Position,
    /// A shortest line of play that shows it. Empty if the fault is that something cannot be done.
    pub line: Vec<(Player, Move)>,
    /// For a count contract: the solutions that show it, as the tiles lie.
    pub solutions: Vec<Position>,
}

impl Refutation {
    fn at(start: &Position, reason: String) -> Refutation {
        Refutation { reason, start: start.clone(), line: Vec::new(), solutions: Vec::new() }
    }
}

/// Why there is no verdict.
#[derive(Clone, Debug, thiserror::Error)]
pub enum GadgetError {
    /// The file is at fault.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The contract cannot be put to the test.
    #[error("{0}")]
    Untestable(String),
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// Checks the contract exhaustively, for each value in the range of the parameter.
pub fn check(file: &GadgetFile, solver: &Solver, limits: &Limits) -> Result<Verdict, GadgetError> {
    let at = |value: u32| {
        limits.check()?;
        let gadget = file.at(value as usize)?;
        if !gadget.position.game().is_normal_play()
            && !matches!(gadget.contract, Contract::Count(_))
        {
            return Err(GadgetError::Untestable(
                "this contract needs a game that is won by moving last".into(),
            ));
        }
        let verdict = match &gadget.contract {
            Contract::Tempo(contract) => {
                tempo::check(&gadget, contract, solver.settings().memory, limits)?
            }
            Contract::Count(rows) => count::check(&gadget, rows, limits)?,
            Contract::Value(cases) => value::check(&gadget, cases, solver, limits)?,
        };
        Ok(Verdict {
            game: gadget.position.game().name().to_owned(),
            position: Some(gadget.position),
            ..verdict
        })
    };
    let Some(parameter) = &file.parameter else { return at(0) };
    let (name, mut whole) = (&parameter.name, Verdict::default());
    for value in parameter.from..=parameter.to {
        let mut one = at(value)?;
        one.columns.insert(0, name.clone());
        one.rows.iter_mut().for_each(|row| row.insert(0, value.to_string()));
        whole.rows.append(&mut one.rows);
        whole = Verdict { rows: whole.rows, ..one };
        if let Some(refutation) = &mut whole.refutation {
            refutation.reason = format!("with {name} = {value}, {}", refutation.reason);
            break;
        }
    }
    let range = format!("{name} from {} to {}", parameter.from, parameter.to);
    whole.scope += &format!(
        ", for {range}; other values of {name} are not checked, and must be argued by hand"
    );
    Ok(whole)
}
