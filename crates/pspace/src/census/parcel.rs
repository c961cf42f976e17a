//! Cases in a form that can be sent to another machine.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Checkpoint, Numbered};
use crate::formats::{Case, Cause, Place, PositionJson, ReadError, Reader, Subject};
use crate::rules::Layout;

/// Some cases of a census. Unpacked anywhere, they give the rows that they would have given here.
#[derive(Serialize, Deserialize)]
pub struct Parcel(Vec<Packed>);

#[derive(Serialize, Deserialize)]
struct Packed {
    at: Checkpoint,
    place: (Option<String>, Option<String>, Option<usize>, Option<usize>),
    text: Option<String>,
    other_count: Option<String>,
    content: Content,
}

#[derive(Serialize, Deserialize)]
enum Content {
    Positions(Box<PositionJson>),
    /// It is read again from the case's text.
    Text,
    /// The same, but as graph6 if it is that.
    Graph,
    Refused(String),
}

impl Content {
    fn of(case: &Case) -> Content {
        match &case.subject {
            _ if case.check.is_some() => {
                Content::Refused("MCGS tests run on one machine only".into())
            }
            Subject::Expression(_) => Content::Text,
            // A line of graph6 is far shorter than its JSON.
            Subject::Sum(terms)
                if case.text.is_some()
                    && matches!(&terms[..], [one] if *one.board().layout() == Layout::Graph { names: None }) =>
            {
                Content::Graph
            }
            Subject::Sum(_) => Content::Positions(Box::new(PositionJson::of_case(case))),
        }
    }
}

impl Parcel {
    /// Packs the cases.
    pub fn new(cases: impl Iterator<Item = Numbered>) -> Parcel {
        let pack = |(at, read): Numbered| {
            let (content, text, other_count, place) = match read {
                Ok(case) => (Content::of(&case), case.text, case.other_count, case.place),
                Err(error) => (Content::Refused(error.cause.to_string()), None, None, error.place),
            };
            let owned = |name: Option<Arc<str>>| name.as_deref().map(str::to_owned);
            let place = (owned(place.file), owned(place.member), place.line, place.column);
            Packed { at, place, text, other_count, content }
        };
        Parcel(cases.map(pack).collect())
    }

    /// How many cases it holds.
    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// The cases again. `reader` is like the one that first read them.
    pub fn unpack(self, reader: &Reader) -> impl Iterator<Item = Numbered> {
        self.0.into_iter().map(
            |Packed { at, place: (file, member, line, column), text, other_count, content }| {
                let place = Place {
                    file: file.map(Arc::from),
                    member: member.map(Arc::from),
                    line,
                    column,
                };
                let written = text.as_deref().unwrap_or_default();
                let read = match content {
                    Content::Positions(json) => json.read(reader),
                    Content::Text => reader.item(written),
                    Content::Graph => {
                        reader.inline(&format!("g6:{written}")).or_else(|_| reader.item(written))
                    }
                    Content::Refused(why) => Err(Cause::Unsupported(why).into()),
                };
                (
                    at,
                    match read {
                        Ok(case) => Ok(Case { place, text, other_count, ..case }),
                        Err(error) => Err(ReadError { place, ..error }),
                    },
                )
            },
        )
    }
}
