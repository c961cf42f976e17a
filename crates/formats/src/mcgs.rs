//! MCGS's input language: `[section]` names a game, the boards after it form a sum, and a block
//! such as `{B win, W loss}` asks about that sum and then clears it.

use std::iter::{from_fn, once};

use pspace_rules::{Player, Position};

use crate::case::Terms;
use crate::error::{Result, excerpt};
use crate::lines::Document;
use crate::{Case, Cases, Cause, Check, ReadError, Reader, board};

/// The sections that can be read, each with its game.
const SECTIONS: [(&str, &str); 4] =
    [("nogo", "nogo"), ("nogo_1xn", "nogo"), ("domineering", "domineering"), ("sheep", "sheep")];

pub(crate) fn cases(reader: Reader, document: Document) -> Cases<'static> {
    let (text, line) = (document.text, document.first_line);
    let mut file = File { reader, tokens: Tokens { text, offset: 0, line }, section: None };
    Box::new(from_fn(move || file.next_block()).flatten())
}

struct File {
    reader: Reader,
    tokens: Tokens,
    section: Option<String>,
}

impl File {
    /// Reads up to the next block of commands, and gives one case for each of them.
    fn next_block(&mut self) -> Option<Cases<'static>> {
        let (mut sum, mut last_board_line) = (Ok(Terms::default()), None);
        while let Some(token) = self.tokens.next() {
            let Token { kind, text, line } = match token {
                Ok(token) => token,
                Err(error) => return Some(Box::new(once(Err(error)))),
            };
            match kind {
                Kind::Comment => {}
                Kind::Section => self.section = Some(text.trim().to_lowercase()),
                Kind::Commands if text.trim().to_lowercase().starts_with("version") => {}
                Kind::Commands => return Some(block(sum.map(Case::from), &text, line)),
                Kind::Board => {
                    last_board_line = Some(line);
                    sum = sum.and_then(|mut sum| {
                        let pushed = self.position(&text).and_then(|term| sum.push(term));
                        pushed.map(|()| sum).map_err(|error| error.on_line(line))
                    });
                }
            }
        }
        let unasked = ReadError::syntax("no command such as {B} follows this board");
        Some(Box::new(once(Err(unasked.on_line(last_board_line?)))))
    }

    fn position(&self, text: &str) -> Result<Position> {
        let section = self.section.as_deref().ok_or_else(|| {
            ReadError::syntax(format!("{} comes before any section such as [nogo]", excerpt(text)))
        })?;
        let (_, game) = SECTIONS.iter().find(|(name, _)| *name == section).ok_or_else(|| {
            let (section, known) = (excerpt(section), SECTIONS.map(|(name, _)| name).join(", "));
            Cause::Unsupported(format!("the section {section} is not supported; {known} are"))
        })?;
        let game = self.reader.named_game(game)?;
        let setup = board::read_line(game.board_kind(), &text.replace('\n', " "))?;
        Ok(Position::new(game, setup)?)
    }
}

fn block(sum: Result<Case>, text: &str, line: usize) -> Cases<'static> {
    // The points of a thermograph have commas of their own, in brackets.
    let mut depth = 0;
    let commands = text.split(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    });
    let commands = commands.map(str::trim).filter(|command| !command.is_empty());
    let commands: Vec<_> = commands.map(str::to_owned).collect();
    Box::new(commands.into_iter().map(move |command| {
        let sum = sum.clone()?;
        let (first, check) = read_command(&command).map_err(|error| error.on_line(line))?;
        Ok(Case { first: Some(first), check: Some(check), ..sum.on_line(line) })
    }))
}

fn read_command(command: &str) -> Result<(Player, Check)> {
    let unsupported = || {
        let command = excerpt(command);
        Cause::Unsupported(format!(
            "the command {command} is not supported; B and W are, alone or with win or loss"
        ))
    };
    let lower_case = command.to_lowercase();
    let words: Vec<_> = lower_case.split_whitespace().take(3).collect();
    let first = match words[0] {
        "b" => Player::Left,
        "w" => Player::Right,
        _ => return Err(unsupported().into()),
    };
    let expected = match words[1..] {
        [] => None,
        ["win"] => Some(first),
        ["loss"] => Some(!first),
        _ => return Err(unsupported().into()),
    };
    Ok((first, Check { expected }))
}

#[derive(Clone, Copy)]
enum Kind {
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

struct Token {
    kind: Kind,
    /// Without its brackets.
    text: String,
    line: usize,
}

struct Tokens {
    text: String,
    offset: usize,
    line: usize,
}

impl Tokens {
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
