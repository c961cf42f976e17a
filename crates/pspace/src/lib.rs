//! A workbench for the complexity of games.
//!
//! [`formats`] reads a position, [`Answer::find`] says who wins it, [`Appraisal::find`] what it is
//! worth, and [`Description`] what it holds. Their results serialise to the JSON that the command
//! line prints, and display as the text that it prints.
//!
//! ```
//! use pspace::formats::Reader;
//! use pspace::rules::Outcome;
//! use pspace::solve::{Limits, Settings, Solver};
//! use pspace::{Answer, Wanted};
//!
//! let case = Reader::default().playing("domineering")?.inline("2x2")?;
//! let solver = Solver::new(Settings::default());
//! let answer = Answer::find(&solver, &case, Wanted::OneMove, &Limits::default())?;
//! assert_eq!(answer.outcome(), Some(Outcome::N));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod appraisal;
mod checked;
mod contract;
mod description;
mod diagram;
mod endless;
mod figures;
mod generator;
mod handout;
mod notation;
mod options;
mod reduced;
mod solutions;
mod sought;
mod table;
mod terms;
mod verdict;
mod walls;

pub use answer::{Answer, Finding};
pub use appraisal::{Appraisal, Change, Worth};
pub use checked::Checked;
pub use contract::GadgetChecked;
pub use description::Description;
pub use diagram::small_board;
pub use endless::Unanswerable;
pub use figures::{Frame, GadgetFigure, thermograph_of};
pub use generator::{MAX_GENERATED_TILES, unique_tantrix};
pub use handout::handout;
pub use notation::{PlayError, move_name, play, read_move};
pub use options::MAX_LISTED_MOVES;
pub use reduced::{Carried, Reduced, instance};
pub use solutions::{Counted, Judged, Solved};
pub use sought::Sought;
pub use table::{Choice, Pane, Reply, Table};
pub use terms::terms;
pub use verdict::{Verdict, Wanted};
pub use {
    pspace_draw as draw, pspace_formats as formats, pspace_reduce as reduce, pspace_rules as rules,
    pspace_solve as solve, pspace_values as values,
};
