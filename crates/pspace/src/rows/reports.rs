//! Each command's answer as a row.

use super::{Report, Status};
use crate::formats::{self, Case, Format};
use crate::reduce::Instance;
use crate::rules::{Player, Position};
use crate::{Answer, Appraisal, Checked, Counted, Description, Finding, Judged, Reduced, Solved};

impl Report for Judged {
    const COLUMNS: &[&str] = &["holds", "counterexample"];
    const SUMMED_UP_BY: &[&str] = &["holds"];

    fn status(&self) -> Status {
        Status::of(Some(self.holds), false)
    }
}

impl Report for Answer {
    const COLUMNS: &[&str] = &[
        "outcome",
        "first",
        "winner",
        "move",
        "moves",
        "left_first.move",
        "left_first.moves",
        "right_first.move",
        "right_first.moves",
        "nimber",
        "thermograph",
        "expected",
        "agrees",
        "solvable",
        "solution",
    ];
    const SUMMED_UP_BY: &[&str] = &["agrees", "outcome", "winner", "solvable"];

    fn status(&self) -> Status {
        Status::of(self.agrees(), self.stopped().is_some())
    }

    fn board(&self, case: &Case) -> Option<Position> {
        match (&self.finding, case.positions()) {
            (_, [position]) if position.board().formula().is_some() => None,
            (Finding::Solution(Solved { puzzle, solution: Ok(Some(turns)), .. }), _) => {
                Some(puzzle.turned(turns))
            }
            (_, [position]) => Some(position.clone()),
            _ => None,
        }
    }

    fn one_line(&self) -> Option<String> {
        Some(self.to_string().replace('\n', " "))
    }
}

impl Report for Appraisal {
    const COLUMNS: &[&str] = &[
        "value",
        "outcome",
        "temperature",
        "mean",
        "left_stop",
        "right_stop",
        "birthday",
        "nimber",
        "reduced",
        "atomic_weight",
        "thermograph",
        "comparison",
        "holds",
    ];
    const SUMMED_UP_BY: &[&str] = &["value", "comparison"];

    fn status(&self) -> Status {
        Status::of(None, self.stopped().is_some())
    }

    fn one_line(&self) -> Option<String> {
        Some(match self {
            Appraisal::Worth(Ok(worth)) => worth.brief(),
            _ => self.to_string(),
        })
    }
}

impl Report for Counted {
    const COLUMNS: &[&str] = &["count", "unique", "solutions"];
    const SUMMED_UP_BY: &[&str] = &["count"];

    fn status(&self) -> Status {
        Status::of(None, self.stopped().is_some())
    }

    fn one_line(&self) -> Option<String> {
        self.solutions.is_none().then(|| self.to_string())
    }
}

impl Report for Checked {
    const COLUMNS: &[&str] = &[
        "holds",
        "winner",
        "count",
        "exhaustive.left",
        "exhaustive.right",
        "random.left",
        "random.right",
        "evidence",
        "games",
        "counterexample",
        "after",
    ];
    const SUMMED_UP_BY: &[&str] = &["holds"];

    fn status(&self) -> Status {
        Status::of(self.holds(), self.stopped().is_some())
    }

    fn one_line(&self) -> Option<String> {
        Some(self.to_string()).filter(|text| !text.contains('\n'))
    }
}

impl Report for Reduced {
    const COLUMNS: &[&str] = &["game", "first", "swapped", "steps"];
    const IS_POSITION: bool = true;

    fn status(&self) -> Status {
        Status::Answered
    }

    fn board(&self, _: &Case) -> Option<Position> {
        Some(self.chain.target().position.clone())
    }

    fn remark(&self) -> Option<String> {
        let board = crate::small_board(&self.chain.target().position);
        Some(board.map_or_else(|| self.to_string(), |board| format!("{self}\n\n{board}")))
    }

    fn export(&self, format: Format) -> Result<String, String> {
        let Instance { position, first } = self.chain.target();
        formats::export(position, *first, format)
    }
}

impl Report for Description {
    const COLUMNS: &[&str] = &["game", "first", "options.left", "options.right", "components"];
    const IS_POSITION: bool = true;

    fn status(&self) -> Status {
        Status::Answered
    }

    fn export(&self, format: Format) -> Result<String, String> {
        let [position] = &self.sum[..] else {
            return Err("a sum is no formula; write it as .json".into());
        };
        formats::export(position, self.first.unwrap_or(Player::Left), format)
    }
}
