//! Splits DOT into tokens.

use std::borrow::Cow;
use std::fmt;

use crate::ReadError;
use crate::error::{Result, excerpt};
use crate::lines::{Document, LineFinder};

#[derive(Clone, PartialEq)]
pub(super) enum Token<'a> {
    /// In lower case, however it was written.
    Keyword(&'static str),
    Mark(&'static str),
    Id(Cow<'a, str>),
    End,
}

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const MARKS: [&str; 11] = ["--", "->", "{", "}", "[", "]", "=", ";", ",", ":", "+"];

/// The next token, and the text after it.
pub(super) struct Tokens<'a> {
    pub next: Token<'a>,
    /// The line of `next`.
    pub line: usize,
    rest: &'a str,
    length: usize,
    lines: LineFinder<'a>,
}

impl<'a> Tokens<'a> {
    pub fn new(document: &'a Document) -> Tokens<'a> {
        let (rest, lines) = (document.text.as_str(), document.line_finder());
        Tokens { next: Token::End, line: document.first_line, rest, length: rest.len(), lines }
    }

    /// Moves on by one token, and returns the one passed.
    pub fn advance(&mut self) -> Result<Token<'a>> {
        let skipped = self.skip_comments();
        self.line = self.lines.line_at(self.length - self.rest.len());
        skipped?;
        let (token, length) = token(self.rest)?;
        self.rest = &self.rest[length..];
        Ok(std::mem::replace(&mut self.next, token))
    }

    /// Passes the next token if it is `wanted`.
    pub fn accept(&mut self, wanted: Token) -> Result<bool> {
        if self.next == wanted { self.advance().map(|_| true) } else { Ok(false) }
    }

    pub fn expect(&mut self, wanted: Token) -> Result<()> {
        let name = wanted.to_string();
        if self.accept(wanted)? { Ok(()) } else { Err(self.unexpected(&name)) }
    }

    pub fn unexpected(&self, wanted: &str) -> ReadError {
        ReadError::syntax(format!("expected {wanted}, but found {}", self.next))
    }

    fn skip_comments(&mut self) -> Result<()> {
        loop {
            self.rest = self.rest.trim_start();
            self.rest = if self.rest.starts_with("//") || self.rest.starts_with('#') {
                self.rest.split_once('\n').map_or("", |(_, rest)| rest)
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                comment.split_once("*/").ok_or_else(|| not_closed("comment"))?.1
            } else {
                return Ok(());
            };
        }
    }
}

/// The token at the start of `text`, and its length.
fn token(text: &str) -> Result<(Token<'_>, usize)> {
    if let Some(mark) = MARKS.into_iter().find(|mark| text.starts_with(mark)) {
        return Ok((Token::Mark(mark), mark.len()));
    }
    let is_in_word = |c: char| {
        c.is_ascii_alphanumeric() || c == '_' || c == '.' || !c.is_ascii() && !c.is_whitespace()
    };
    match text.chars().next() {
        None => Ok((Token::End, 0)),
        Some('"') => quoted(text),
        Some('<') => html(text),
        Some(c) if is_in_word(c) || c == '-' && text[1..].starts_with(is_in_number) => {
            let after = text[c.len_utf8()..].trim_start_matches(is_in_word);
            let word = &text[..text.len() - after.len()];
            let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word));
            // Python writes small weights as 1e-05, which would otherwise end at the minus.
            let has_exponent = is_in_number(c) && word.ends_with(['e', 'E']);
            let exponent = after.strip_prefix(['-', '+']).filter(|_| has_exponent);
            let after = match exponent {
                Some(rest) if rest.starts_with(is_in_number) => {
                    rest.trim_start_matches(is_in_number)
                }
                _ => after,
            };
            let word = &text[..text.len() - after.len()];
            Ok((keyword.map_or(Token::Id(word.into()), Token::Keyword), word.len()))
        }
        Some(c) => Err(ReadError::syntax(format!("{c:?} has no meaning here; quote the name"))),
    }
}

fn is_in_number(c: char) -> bool {
    c.is_ascii_digit() || c == '.'
}

fn quoted(text: &str) -> Result<(Token<'_>, usize)> {
    let mut name = String::new();
    let mut characters = text.char_indices().skip(1);
    while let Some((offset, c)) = characters.next() {
        match c {
            '"' => return Ok((Token::Id(name.into()), offset + 1)),
            '\\' => match characters.next() {
                Some((_, '"')) => name.push('"'),
                Some((_, '\n')) | None => {}
                Some((_, other)) => name.extend(['\\', other]),
            },
            _ => name.push(c),
        }
    }
    Err(not_closed("quote"))
}

fn html(text: &str) -> Result<(Token<'_>, usize)> {
    let mut depth = 0;
    let closing = text.find(|c| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        depth == 0
    });
    let end = closing.ok_or_else(|| not_closed("HTML label"))?;
    Ok((Token::Id(text[1..end].into()), end + 1))
}

fn not_closed(what: &str) -> ReadError {
    ReadError::syntax(format!("the {what} that starts here is never closed"))
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Token::Keyword(text) | Token::Mark(text) => write!(f, "`{text}`"),
            Token::Id(name) => f.write_str(&excerpt(name)),
            Token::End => f.write_str("the end of the file"),
        }
    }
}
