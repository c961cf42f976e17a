//! Turns bytes into numbered lines of text. Every reader gets its text from here.

use std::io::{BufRead, ErrorKind};
use std::iter::Peekable;

use crate::error::Result;
use crate::{Cause, MAX_BYTES, ReadError};

/// A line that is not blank, without its ending.
pub struct Line {
    /// From 1.
    pub number: usize,
    /// Its text.
    pub text: String,
}

/// The lines of an input. Blank ones show only as gaps in the numbers.
pub type Lines<'a> = Peekable<Box<dyn Iterator<Item = Result<Line>> + Send + 'a>>;

/// Reads no further than the end of the line asked for, so a live stream is never waited on.
pub fn lines<'a>(input: impl BufRead + Send + 'a) -> Lines<'a> {
    let mut splitter = Some(Splitter { input, after_return: false });
    let all = (1..).map_while(move |number| {
        let bytes = splitter.as_mut()?.next_line().transpose();
        // After a failure there is no telling where the next line starts.
        splitter.take_if(|_| !matches!(bytes, Some(Ok(_))));
        let line = bytes?.and_then(decode).map(|text| Line { number, text });
        Some(line.map_err(|error| error.on_line(number)))
    });
    let kept = all.filter(|line| !line.as_ref().is_ok_and(|line| line.text.trim().is_empty()));
    (Box::new(kept) as Box<dyn Iterator<Item = _> + Send>).peekable()
}

fn decode(bytes: Vec<u8>) -> Result<String> {
    let text = String::from_utf8(bytes).map_err(|_| Cause::Encoding)?;
    Ok(text.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(text))
}

struct Splitter<R> {
    input: R,
    /// Whether the last line ended in a carriage return, whose line feed may be still to come.
    after_return: bool,
}

impl<R: BufRead> Splitter<R> {
    fn next_line(&mut self) -> Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        loop {
            let ready = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                ready => ready?,
            };
            if ready.is_empty() {
                return Ok((!line.is_empty()).then_some(line));
            }
            if std::mem::take(&mut self.after_return) && ready[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = ready.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let taken = end.unwrap_or(ready.len());
            if line.len() + taken > MAX_BYTES {
                return Err(Cause::TooLong.into());
            }
            line.extend_from_slice(&ready[..taken]);
            self.after_return = ready.get(taken) == Some(&b'\r');
            self.input.consume(taken + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(Some(line));
            }
        }
    }
}

/// Lines put together again, for formats that pay no heed to them.
pub(crate) struct Document {
    pub text: String,
    pub first_line: usize,
    last_line: usize,
}

impl Document {
    pub fn starting_with(line: Line) -> Document {
        Document { text: line.text, first_line: line.number, last_line: line.number }
    }

    /// All that is left of an input, which may not be empty.
    pub fn read(mut lines: Lines) -> Result<Document> {
        let mut document = Document::starting_with(lines.next().ok_or_else(nothing_to_read)??);
        lines.try_for_each(|line| document.push(&line?))?;
        Ok(document)
    }

    pub fn push(&mut self, line: &Line) -> Result<()> {
        let endings = line.number - self.last_line;
        if self.text.len() + endings + line.text.len() > MAX_BYTES {
            return Err(Cause::TooLong.on_line(line.number));
        }
        self.text.extend(std::iter::repeat_n('\n', endings));
        self.text.push_str(&line.text);
        self.last_line = line.number;
        Ok(())
    }

    /// Each line's number and text.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.first_line..).zip(self.text.lines())
    }

    pub fn line_finder(&self) -> LineFinder<'_> {
        LineFinder { text: self.text.as_bytes(), offset: 0, line: self.first_line }
    }
}

pub(crate) fn nothing_to_read() -> ReadError {
    ReadError::syntax("there is no position in it")
}

/// Finds the lines of ever later offsets in a document, in linear time over all.
pub(crate) struct LineFinder<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
}

impl LineFinder<'_> {
    pub fn line_at(&mut self, offset: usize) -> usize {
        let offset = offset.clamp(self.offset, self.text.len());
        self.line += self.text[self.offset..offset].iter().filter(|&&byte| byte == b'\n').count();
        self.offset = offset;
        self.line
    }
}
