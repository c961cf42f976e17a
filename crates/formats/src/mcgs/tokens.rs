//! The bracketed pieces of an MCGS file.

use crate::ReadError;
use crate::error::Result;
use crate::lines::Document;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Comment,
    Section,
    Commands,
    Board,
}

const BRACKETS: [(&str, &str, Kind); 4] = [
    ("/*", "*/", Kind::Comment),
    ("[", "]", Kind::Section),
    ("{", "}", Kind::Commands),
    ("(", ")", Kind::Board),
];

pub(super) struct Token {
    pub kind: Kind,
    /// Without its brackets.
    pub text: String,
    pub line: usize,
}

pub(super) struct Tokens {
    text: String,
    offset: usize,
    line: usize,
}

impl Tokens {
    pub fn new(document: Document) -> Tokens {
        Tokens { text: document.text, offset: 0, line: document.first_line }
    }

    fn pass(&mut self, length: usize) {
        self.line += self.text[self.offset..][..length].matches('\n').count();
        self.offset += length;
    }
}

impl Iterator for Tokens {
    type Item = Result<Token>;

    fn next(&mut self) -> Option<Result<Token>> {
        self.pass(self.text[self.offset..].find(|c: char| !c.is_whitespace())?);
        let (rest, line) = (&self.text[self.offset..], self.line);
        let opening = |text: &str| BRACKETS.into_iter().find(|(open, ..)| text.starts_with(open));
        let (kind, text, length) = match opening(rest) {
            Some((open, close, kind)) => {
                let Some((inside, _)) = rest[open.len()..].split_once(close) else {
                    self.offset = self.text.len();
                    let message = format!("the {open} on this line has no {close}");
                    return Some(Err(ReadError::syntax(message).on_line(line)));
                };
                (kind, inside, open.len() + inside.len() + close.len())
            }
            None => {
                let is_end =
                    |&(at, c): &(usize, char)| c.is_whitespace() || opening(&rest[at..]).is_some();
                let length = rest.char_indices().find(is_end).map_or(rest.len(), |(at, _)| at);
                (Kind::Board, &rest[..length], length)
            }
        };
        let token = Token { kind, text: text.to_owned(), line };
        self.pass(length);
        Some(Ok(token))
    }
}
