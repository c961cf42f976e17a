//! Combinational AIGER, in ASCII and in binary. Each output is a case of its own.

use std::collections::HashMap;
use std::io::Read;

use pspace_rules::logic::{Formula, Gates, Literal, Variables};
use pspace_rules::{BoardError, MAX_CELLS};

use crate::error::{Result, excerpt};
use crate::{Cases, Cause, MAX_BYTES, ReadError, Reader};

/// Whether a stream that starts with these bytes is AIGER.
pub(crate) fn could_begin(start: &[u8]) -> bool {
    matches!(start, [b'a', b'a' | b'i', b'g', b' ', b'0'..=b'9', ..])
}

struct Cursor<'a> {
    rest: &'a [u8],
    line: usize,
    is_binary: bool,
}

impl Cursor<'_> {
    fn error(&self, message: impl Into<String>) -> ReadError {
        ReadError::syntax(message).on_line(self.line)
    }

    /// The next line that is not blank.
    fn text(&mut self) -> Result<String> {
        while !self.rest.is_empty() {
            // In a binary file, the gates may begin with any byte.
            let end = self
                .rest
                .iter()
                .position(|&byte| byte == b'\n' || byte == b'\r' && !self.is_binary)
                .unwrap_or(self.rest.len());
            let (text, ending) = (
                String::from_utf8_lossy(&self.rest[..end]).into_owned(),
                1 + usize::from(self.rest[end..].starts_with(b"\r\n")),
            );
            (self.rest, self.line) =
                (self.rest.get(end + ending..).unwrap_or_default(), self.line + 1);
            if !text.trim().is_empty() {
                return Ok(text);
            }
        }
        Err(self.error("the file ends before all that its header promises"))
    }

    fn numbers<const N: usize>(&mut self) -> Result<[usize; N]> {
        let text = self.text()?;
        let numbers =
            text.split_whitespace().map(crate::inline::number).collect::<Option<Vec<_>>>();
        numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| {
            self.error(format!("expected {N} number(s), but found {}", excerpt(&text)))
        })
    }

    fn literals(&mut self, count: usize) -> Result<Vec<usize>> {
        (0..count).map(|_| self.numbers().map(|[literal]| literal)).collect()
    }

    /// The literal that a delta of seven bits a byte leads down to.
    fn below(&mut self, literal: usize) -> Result<usize> {
        let length =
            self.rest.iter().take(5).position(|byte| byte & 0x80 == 0).map(|last| last + 1);
        let (bytes, rest) = self.rest.split_at(
            length.ok_or_else(|| ReadError::syntax("the gates are cut short or damaged"))?,
        );
        self.rest = rest;
        let delta = bytes.iter().rfold(0, |delta, &byte| delta << 7 | usize::from(byte & 0x7f));
        literal.checked_sub(delta).ok_or_else(|| ReadError::syntax("the gates are damaged"))
    }
}

pub(crate) fn cases(mut reader: Reader, input: impl Read) -> Result<Cases<'static>> {
    let mut bytes = Vec::new();
    if input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(Cause::from)? > MAX_BYTES {
        return Err(Cause::TooLong.into());
    } else if reader.game.is_none() {
        reader = reader.playing("circuit-sat")?;
    }
    let (mut formula, outputs) = read(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes))?;
    let has_several = outputs.len() > 1;
    Ok(Box::new(outputs.into_iter().enumerate().map(move |(number, root)| {
        formula.root = root;
        let mut case = super::case(&reader, formula.normalised())?;
        case.place.member = has_several.then(|| format!("output {number}").into());
        Ok(case)
    })))
}

/// The circuit and its outputs; or if it has none, its bad states.
fn read(bytes: &[u8]) -> Result<(Formula, Vec<Literal>)> {
    let mut cursor = Cursor { rest: bytes, line: 0, is_binary: bytes.starts_with(b"aig") };
    let header = cursor.text()?.to_lowercase();
    let counts = header
        .trim_start()
        .strip_prefix(if cursor.is_binary { "aig" } else { "aag" })
        .and_then(|rest| rest.split_whitespace().map(crate::inline::number).collect());
    let mut counts: Vec<_> =
        counts.filter(|counts: &Vec<_>| (5..=9).contains(&counts.len())).ok_or_else(|| {
            cursor.error(format!("expected `aag M I L O A`, but found {}", excerpt(&header)))
        })?;
    counts.resize(9, 0);
    let [_, inputs, latches, outputs, ands, bad, invariants, justice, fairness] = counts[..] else {
        unreachable!("there are nine")
    };
    if latches.max(justice).max(fairness) > 0 {
        return Err(Cause::Unsupported(
            "the circuit is sequential: it has latches or liveness properties".into(),
        )
        .on_line(1));
    } else if inputs > MAX_CELLS {
        return Err(BoardError::TooManyCells.into());
    }
    let input_literals = if cursor.is_binary {
        (1..=inputs).map(|input| 2 * input).collect()
    } else {
        cursor.literals(inputs)?
    };
    let (outputs, bad, invariants) =
        (cursor.literals(outputs)?, cursor.literals(bad)?, cursor.literals(invariants)?);
    let mut gates = Gates::default();
    let mut known = HashMap::from([(0, gates.or([]))]);
    let (mut definitions, defined_twice) = (HashMap::new(), |literal| {
        ReadError::syntax(format!("literal {literal} is odd, or is defined twice"))
    });
    for (variable, literal) in input_literals.into_iter().enumerate() {
        if literal % 2 == 1 || known.insert(literal / 2, Literal::new(variable, true)).is_some() {
            return Err(defined_twice(literal));
        }
    }
    for gate in 0..ands {
        let [output, a, b] = if cursor.is_binary {
            let output = 2 * (inputs + gate + 1);
            let a = cursor.below(output)?;
            [output, a, cursor.below(a)?]
        } else {
            cursor.numbers()?
        };
        if output % 2 == 1
            || known.contains_key(&(output / 2))
            || definitions.insert(output / 2, ([a, b], false)).is_some()
        {
            return Err(defined_twice(output).on_line(cursor.line));
        }
    }
    // ASCII gates come in any order.
    let mut resolve = |root: usize| {
        let meaning = |literal: usize, known: &HashMap<usize, Literal>| {
            Some(known.get(&(literal / 2))?.kept_if(literal.is_multiple_of(2)))
        };
        let mut pending = vec![root];
        while let Some(literal) = pending.pop() {
            if meaning(literal, &known).is_some() {
                continue;
            }
            let (operands, is_entered) = definitions
                .get_mut(&(literal / 2))
                .ok_or_else(|| ReadError::syntax(format!("literal {literal} is not defined")))?;
            match operands.map(|operand| meaning(operand, &known)) {
                [Some(a), Some(b)] => known.extend([(literal / 2, gates.and([a, b]))]),
                _ if std::mem::replace(is_entered, true) => {
                    return Err(ReadError::syntax(format!("literal {literal} depends on itself")));
                }
                _ => pending.extend([literal, operands[1], operands[0]]),
            }
        }
        Ok(meaning(root, &known).expect("it was resolved last"))
    };
    let mut resolved =
        |literals: Vec<usize>| literals.into_iter().map(&mut resolve).collect::<Result<Vec<_>>>();
    let (roots, invariants) =
        (resolved(if outputs.is_empty() { bad } else { outputs })?, resolved(invariants)?);
    let invariant = gates.and(invariants.iter().copied());
    let roots: Vec<_> = roots
        .into_iter()
        .map(|root| if invariants.is_empty() { root } else { gates.and([root, invariant]) })
        .collect();
    let root = *roots.first().ok_or_else(|| ReadError::syntax("the circuit has no output"))?;
    Ok((Formula { variables: Variables::numbered(inputs), gates, root, owners: None }, roots))
}
