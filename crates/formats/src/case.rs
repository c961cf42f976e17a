//! One thing to answer, as read from an input.

use std::sync::Arc;

use pspace_rules::{Player, Position};

use crate::{Check, Place, ReadError, Source, Subject};

/// The cases of an input, in order. They are read only as they are asked for.
pub type Cases<'a> = Box<dyn Iterator<Item = Result<Case, ReadError>> + Send + 'a>;

/// A position, a sum or an expression, with what its input says about it.
#[derive(Clone, Debug)]
pub struct Case {
    /// What it is about.
    pub subject: Subject,
    /// Who moves first, if the input says.
    pub first: Option<Player>,
    /// Present when the case is a command in an MCGS file.
    pub check: Option<Check>,
    /// Where it was read. It has a line only in a format that holds many cases.
    pub place: Place,
    /// The case as it was written, unless it is a graph or a board drawn over several lines.
    pub text: Option<String>,
    /// What it was reduced from, if its file says.
    pub source: Option<Arc<Source>>,
    /// Why a plain count of solutions would not be what its file asks for.
    pub other_count: Option<String>,
}

impl Case {
    /// Every position that the case mentions. Unless it is an expression, they are its terms.
    pub fn positions(&self) -> &[Position] {
        self.subject.positions()
    }

    pub(crate) fn on_line(mut self, line: usize) -> Case {
        self.place.line = Some(line);
        self
    }

    pub(crate) fn written(self, text: &str) -> Case {
        Case { text: Some(text.to_owned()), ..self }
    }
}

impl<S: Into<Subject>> From<S> for Case {
    fn from(subject: S) -> Case {
        let subject = subject.into();
        Case {
            subject,
            first: None,
            check: None,
            place: Place::default(),
            text: None,
            source: None,
            other_count: None,
        }
    }
}
