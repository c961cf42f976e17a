//! MCGS's input language: `[section]` names a game, the boards after it form a sum, and a block
//! such as `{B win, W loss}` asks about that sum and then clears it.

mod command;
mod moves;
mod term;
mod tokens;

pub use command::Check;
pub use moves::MoveNotation;

use std::iter::{from_fn, once};

use self::term::{Section, Sum};
use self::tokens::{Kind, Token, Tokens};
use crate::error::{Result, excerpt};
use crate::lines::Document;
use crate::{Case, Cases, ReadError, Reader};

pub(crate) fn cases(reader: Reader, document: Document) -> Cases<'static> {
    let mut file = File { reader, tokens: Tokens::new(document), section: None };
    Box::new(from_fn(move || file.next_block()).flatten())
}

struct File {
    reader: Reader,
    tokens: Tokens,
    section: Option<Section>,
}

impl File {
    /// Reads up to the next block of commands, and gives one case for each of them.
    fn next_block(&mut self) -> Option<Cases<'static>> {
        let (mut sum, mut last_board_line) = (Ok(Sum::default()), None);
        while let Some(token) = self.tokens.next() {
            let Token { kind, text, line } = match token {
                Ok(token) => token,
                Err(error) => return Some(Box::new(once(Err(error)))),
            };
            match kind {
                Kind::Comment => {}
                Kind::Section => self.section = Some(Section::new(&text)),
                Kind::Commands if text.trim().to_lowercase().starts_with("version") => {}
                Kind::Commands => return Some(block(sum, &text, line)),
                Kind::Board => {
                    last_board_line = Some(line);
                    sum = sum.and_then(|sum| self.add(sum, &text).map_err(|e| e.on_line(line)));
                }
            }
        }
        let unasked = ReadError::syntax("no command such as {B} follows this board");
        Some(Box::new(once(Err(unasked.on_line(last_board_line?)))))
    }

    fn add(&self, mut sum: Sum, text: &str) -> Result<Sum> {
        let section = self.section.as_ref().ok_or_else(|| {
            ReadError::syntax(format!("{} comes before any section such as [nogo]", excerpt(text)))
        })?;
        sum.add(&self.reader, section, &text.replace('\n', " ")).map(|()| sum)
    }
}

fn block(sum: Result<Sum>, text: &str, line: usize) -> Cases<'static> {
    // The points of a thermograph have commas of their own, in brackets.
    let mut depth = 0;
    let commands = text.split(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    });
    let commands = commands.map(|command| command.split_whitespace().collect::<Vec<_>>().join(" "));
    let commands: Vec<_> = commands.filter(|command| !command.is_empty()).collect();
    let sum = sum.map(|Sum { terms, about }| (Case::from(terms).on_line(line), about));
    Box::new(commands.into_iter().map(move |command| {
        let (case, about) = sum.as_ref().map_err(Clone::clone)?;
        let (first, check) = command::read(&command, about).map_err(|error| error.on_line(line))?;
        let text = Some(format!("{}{{{command}}}", about.text));
        Ok(Case { first, check: Some(check), text, ..case.clone() })
    }))
}
