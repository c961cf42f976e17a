//! The options that change a position before it is asked about.

use crate::formats::{Case, Reader, Subject};
use crate::rules::Player;
use crate::solve::{Limits, Solver};

/// What to do to each case after reading it.
#[derive(Clone, Debug, Default)]
pub struct Adjustments {
    /// Who moves first, whatever the input says.
    pub first: Option<Player>,
    /// Moves to make first.
    pub after: Option<String>,
    /// Whether either player may make either side's moves.
    pub impartial: bool,
    /// An expression to add.
    pub plus: Option<String>,
}

impl Adjustments {
    /// Changes the case. `reader` reads what is added.
    pub fn apply(
        &self,
        case: &mut Case,
        reader: &Reader,
        solver: &Solver,
        limits: &Limits,
    ) -> Result<(), String> {
        let is_changed = self.first.is_some() || self.after.is_some() || self.plus.is_some();
        if case.check.is_some() && (is_changed || self.impartial) {
            return Err(
                "a test asks its own question, so --first, --after, --plus and --impartial \
                        do not apply"
                    .into(),
            );
        }
        case.first = self.first.or(case.first);
        if let Some(text) = &self.plus {
            case.subject =
                reader.plus(&case.subject, text).map_err(|error| format!("--plus, {error}"))?;
        }
        if self.impartial {
            case.subject = case.subject.impartial().map_err(|error| error.to_string())?;
        }
        if let Some(moves) = &self.after {
            let mut sum = crate::terms(solver, &case.subject, limits)
                .map_err(|error| error.to_string())?
                .to_vec();
            case.first = crate::play(&mut sum, case.first, moves)
                .map_err(|error| format!("--after, {error}"))?;
            case.subject = Subject::Sum(sum.into());
        }
        Ok(())
    }
}
