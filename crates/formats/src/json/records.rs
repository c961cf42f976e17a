//! Finds the positions in a JSON file or stream, without reading ahead.
//!
//! A record is a run of lines that ends where its brackets balance. That covers one object a
//! line, pretty-printed objects and arrays alike, and keeps a broken line from spoiling the rest.

use std::iter::from_fn;

use serde_json::value::RawValue;

use super::read::{located, read_case};
use crate::error::Result;
use crate::lines::{Document, Line, Lines, nothing_to_read};
use crate::{Cases, Cause, MAX_NESTING, Reader};

pub(crate) fn cases(reader: Reader, mut lines: Lines<'_>) -> Result<Cases<'_>> {
    lines.peek().ok_or_else(nothing_to_read)?;
    let records = from_fn(move || Some(lines.next()?.and_then(|first| record(first, &mut lines))));
    let objects = records.flat_map(|record| match record.and_then(|record| objects(&record)) {
        Ok(objects) => objects.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(error)],
    });
    Ok(Box::new(objects.map(move |object| {
        let Line { number, text } = object?;
        let case = read_case(&reader, &text, number).map_err(|error| error.on_line(number))?;
        Ok(case.on_line(number))
    })))
}

fn record(first: Line, lines: &mut Lines) -> Result<Document> {
    let is_array = first.text.trim_start().starts_with('[');
    let mut brackets = Brackets::default();
    brackets.pass(&first);
    let mut record = Document::starting_with(first);
    // A brace in the first column starts the next object, even if this one was cut short.
    let continues = |line: &Result<Line>| {
        is_array || !line.as_ref().is_ok_and(|line| line.text.starts_with('{'))
    };
    while brackets.depth > 0
        && let Some(line) = lines.next_if(continues).transpose()?
    {
        brackets.pass(&line);
        record.push(&line)?;
    }
    brackets.too_deep_at.map_or(Ok(record), |line| Err(Cause::TooDeep.on_line(line)))
}

#[derive(Default)]
struct Brackets {
    depth: usize,
    too_deep_at: Option<usize>,
}

impl Brackets {
    fn pass(&mut self, line: &Line) {
        let (mut bytes, mut quoted) = (line.text.bytes(), false);
        while let Some(byte) = bytes.next() {
            match byte {
                b'"' => quoted = !quoted,
                b'\\' => drop(bytes.next()),
                b'[' | b'{' if !quoted => self.depth += 1,
                b']' | b'}' if !quoted => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            if self.depth > MAX_NESTING {
                self.too_deep_at.get_or_insert(line.number);
            }
        }
    }
}

/// The text of each value in the record or in its arrays, with the line on which it starts.
fn objects(record: &Document) -> Result<Vec<Line>> {
    let (mut objects, mut lines) = (Vec::new(), record.line_finder());
    for value in serde_json::Deserializer::from_str(&record.text).into_iter::<&RawValue>() {
        let value =
            value.map_err(|e| located(&e, record.first_line).in_column(e.column().max(1)))?;
        let items: Vec<&RawValue> = serde_json::from_str(value.get()).unwrap_or(vec![value]);
        for text in items.into_iter().map(RawValue::get) {
            let offset = text.as_ptr().addr() - record.text.as_ptr().addr();
            objects.push(Line { number: lines.line_at(offset), text: text.to_owned() });
        }
    }
    Ok(objects)
}
