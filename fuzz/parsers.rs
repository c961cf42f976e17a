//! Feeds every parser. An input's first line is a format and perhaps a game, such as `dot col`, or
//! one of the words below; the rest is the text. Nothing may panic, and what is read must survive
//! being written as JSON.

#![no_main]

use std::sync::Arc;

use libfuzzer_sys::fuzz_target;
use pspace_formats::{Case, Format, GadgetFile, PositionJson, Proposal, Reader, Subject, read_rules};
use pspace_rules::Player;
use pspace_values::{Calculator, Expression, Store};

fn round_trip(case: Case) {
    let Subject::Sum(terms) = &case.subject else { return };
    if terms.iter().all(|term| term.cells().len() < 1000) {
        let json = PositionJson::new(terms, case.first).to_string();
        let again = Reader::default().inline(&json).unwrap_or_else(|why| panic!("{why}: {json}"));
        assert!(again.positions().iter().map(|term| term.cells()).eq(terms.iter().map(|term| term.cells())), "{json}");
    }
}

fn read(kind: &str, reader: Reader, bytes: &[u8]) -> Option<()> {
    let text = || str::from_utf8(bytes).ok();
    match kind {
        "inline" => round_trip(reader.inline(text()?).ok()?),
        "stream" => reader.stream(bytes, "input").take(20).flatten().for_each(round_trip),
        "rules" => drop(read_rules(bytes, "game.rules")),
        "certificate" => drop(pspace_verify::verify(bytes, &|bytes| bytes < 1 << 20)),
        "solution" => drop(Proposal::read(bytes, "input")),
        "gadget" => {
            let file = GadgetFile::read(&reader, bytes, "gadget").ok()?;
            drop((file.at(2), file.unknowns()));
        }
        "move" => {
            let (position, mv) = text()?.split_once('\n')?;
            let case = reader.inline(position).ok()?;
            drop(case.positions().first().filter(|one| one.cells().len() < 100)?.read_move(Player::Left, mv));
        }
        "value" => {
            let mut calculator = Calculator::new(Arc::new(Store::new(1 << 16)), 1 << 16);
            let start = std::time::Instant::now();
            calculator.watch(move || start.elapsed().as_millis() > 10);
            let terms = Expression::read(text()?).ok()?.evaluate(&mut calculator, &[]).ok()?.terms;
            let value = calculator.total(&terms).ok()?;
            Expression::read(&calculator.store().notation(value)).expect("a value can be read back");
        }
        _ => read("stream", Reader { format: Some(Format::from_name(kind)?), ..reader }, bytes)?,
    }
    Some(())
}

fn dispatch(input: &[u8]) -> Option<()> {
    let (heading, rest) = input.split_at(input.iter().position(|&byte| byte == b'\n')?);
    let mut words = str::from_utf8(heading).ok()?.split(' ');
    let (kind, reader) = (words.next()?, Reader::default());
    read(kind, words.try_fold(reader, Reader::playing).ok()?, &rest[1..])
}

fuzz_target!(|input: &[u8]| {
    dispatch(input);
});
