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

mod adjustments;
mod answer;
mod appraisal;
pub mod census;
mod certificate;
mod checked;
#[cfg(feature = "cli")]
pub mod cli;
mod contract;
mod description;
mod diagram;
mod drawing;
mod endless;
mod figures;
pub mod files;
mod gadget_files;
mod game_entry;
mod generator;
mod handout;
mod memory;
mod notation;
mod options;
mod reduced;
mod routes;
pub mod rows;
mod solutions;
mod sought;
mod split;
mod table;
mod terms;
mod verdict;
mod walls;
pub mod words;

pub use adjustments::Adjustments;
pub use answer::{Answer, Finding};
pub use appraisal::{Appraisal, Change, Worth};
pub use certificate::Verified;
pub use checked::Checked;
pub use contract::GadgetChecked;
pub use description::Description;
pub use diagram::small_board;
pub use drawing::Drawing;
pub use endless::Unanswerable;
pub use figures::{Frame, GadgetFigure, thermograph_of};
pub use gadget_files::{moved_gadget, open_gadget};
pub use game_entry::GameEntry;
pub use generator::{MAX_GENERATED_TILES, unique_tantrix};
pub use handout::handout;
pub use memory::memory_budget;
pub use notation::{PlayError, move_name, play, read_move};
pub use options::MAX_LISTED_MOVES;
pub use pspace_certify as certify;
pub use pspace_draw as draw;
pub use pspace_formats as formats;
pub use pspace_reduce as reduce;
pub use pspace_rules as rules;
pub use pspace_solve as solve;
pub use pspace_values as values;
pub use pspace_verify as verify;
pub use reduced::{Carried, Reduced, instance};
pub use routes::route;
pub use solutions::{Counted, Judged, Solved};
pub use sought::Sought;
pub use split::Split;
pub use table::{Choice, Pane, Reply, Table};
pub use terms::terms;
pub use verdict::{Verdict, Wanted};
