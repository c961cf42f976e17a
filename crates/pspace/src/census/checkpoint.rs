//! Numbers the cases of an input, and keeps a hash of all that has been read.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, ensure};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::formats::{Case, Cause, PositionJson, ReadError};

/// How many cases have been read, and their hash. Result files hold these, so the hash is fixed.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    /// How many.
    pub cases: u64,
    hash: u64,
}

/// A case, or why it could not be read, with its place in the input.
pub type Numbered = (Checkpoint, Result<Case, ReadError>);

/// The cases of one shard. They need to be hashed only for a result file.
pub fn numbered(
    cases: impl Iterator<Item = Result<Case, ReadError>>,
    shard: Shard,
    is_hashed: bool,
) -> impl Iterator<Item = Numbered> {
    let all = cases.scan(Checkpoint::default(), move |at, case| {
        at.pass(&case, is_hashed);
        Some((*at, case))
    });
    all.filter(move |&(at, _)| shard.holds(at))
}

/// The error, if an input's first case shows a fault of the whole input.
pub fn common_fault(first: Option<&Result<Case, ReadError>>) -> Result<(), ReadError> {
    let Some(Err(error)) = first else { return Ok(()) };
    let is_one_of_many = error.place.line.is_some() || error.place.member.is_some();
    if is_one_of_many && error.cause != Cause::NoGame { Ok(()) } else { Err(error.clone()) }
}

impl Checkpoint {
    fn pass(&mut self, case: &Result<Case, ReadError>, is_hashed: bool) {
        self.cases += 1;
        if !is_hashed {
            return;
        }
        let mut absorb = |text: &str| self.hash = xxh3_64_with_seed(text.as_bytes(), self.hash);
        let Ok(case) = case else { return absorb("error") };
        case.text.iter().for_each(|text| absorb(text));
        // The text does not say which game is played, nor what the files that it names hold.
        match case.positions() {
            [only] if case.place.line.is_some() && case.text.is_some() => {
                absorb(only.game().name())
            }
            positions => absorb(&PositionJson::new(positions, case.first).to_string()),
        }
    }
}

impl fmt::Display for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{:016x}", self.cases, self.hash)
    }
}

impl FromStr for Checkpoint {
    type Err = Error;

    fn from_str(text: &str) -> Result<Checkpoint, Error> {
        let (cases, hash) = text.split_once(':').context("no colon")?;
        Ok(Checkpoint { cases: cases.parse()?, hash: u64::from_str_radix(hash, 16)? })
    }
}

/// One of several equal shares of an input: every `of`th case, from case `index` on.
#[derive(Clone, Copy)]
pub struct Shard {
    index: u64,
    of: u64,
}

impl Shard {
    /// The whole input.
    pub const WHOLE: Shard = Shard { index: 0, of: 1 };

    /// I and N.
    pub fn parts(self) -> (u64, u64) {
        (self.index, self.of)
    }

    /// Whether the case that was read last is in the shard.
    fn holds(self, at: Checkpoint) -> bool {
        (at.cases - 1) % self.of == self.index
    }

    /// How many of an input's first `cases` are in the shard.
    pub fn share(self, cases: u64) -> u64 {
        cases.saturating_sub(self.index).div_ceil(self.of)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shard, Error> {
        let numbers = text
            .split_once('/')
            .and_then(|(i, n)| i.trim().parse().ok().zip(n.trim().parse().ok()));
        let (index, of) = numbers.context("write it as in 0/4")?;
        ensure!(index < of, "the shards of N are 0/N up to N-1/N");
        Ok(Shard { index, of })
    }
}
