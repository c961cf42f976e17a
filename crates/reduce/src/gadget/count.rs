//! Count contracts. Solutions are found by plain backtracking, which shares nothing with the counter.

use std::collections::BTreeMap;

use pspace_formats::{CountRow, Gadget};
use pspace_rules::puzzles::{Colour, Solution, Tiles};

use pspace_solve::{Limits, Stopped};

use super::{GadgetError, Refutation, Verdict};

/// For one colouring of the inputs, this many solutions are enough to show what is wrong.
const MOST_SOLUTIONS: usize = 1000;

pub struct Solved {
    pub colours: CountRow,
    pub turns: Solution,
}

fn tiles(gadget: &Gadget) -> &Tiles {
    gadget.position.board().tiles().expect("only tiles have a count contract")
}

/// Up to `most` solutions for each blue and red colouring of the inputs, with the outputs left free.
pub fn solutions(gadget: &Gadget, most: usize, limits: &Limits) -> Result<Vec<Solved>, Stopped> {
    let (tiles, mut found) = (tiles(gadget), Vec::new());
    let colour = |turns: &[u8], cell: usize, edge: usize| {
        tiles.all()[cell].1.turned(turns[cell]).colour(edge)
    };
    for reds in 0..1usize << gadget.inputs {
        let fits = |turns: &[u8]| {
            let Some(cell) = turns.len().checked_sub(1) else { return true };
            let mut inputs = gadget.ports[..gadget.inputs]
                .iter()
                .rev()
                .enumerate()
                .filter(|(_, port)| port.cell == cell);
            let is_matched = |edge: usize| {
                tiles.beside(cell, edge).is_none_or(|other| {
                    other > cell || colour(turns, other, edge + 3) == colour(turns, cell, edge)
                })
            };
            (0..6).all(is_matched)
                && inputs.all(|(bit, port)| {
                    colour(turns, cell, port.edge) == Colour::ALL[reds >> bit & 1]
                })
        };
        let (mut turns, start) = (Solution::new(), found.len());
        while found.len() - start < most {
            limits.check()?;
            if fits(&turns) {
                if turns.len() < tiles.all().len() {
                    turns.push(0);
                    continue;
                }
                found.push(Solved {
                    colours: gadget
                        .ports
                        .iter()
                        .map(|port| colour(&turns, port.cell, port.edge))
                        .collect(),
                    turns: turns.clone(),
                });
            }
            while turns.pop_if(|turn| *turn == 5).is_some() {}
            let Some(last) = turns.last_mut() else { break };
            *last += 1;
        }
    }
    Ok(found)
}

pub(super) fn check(
    gadget: &Gadget,
    rows: &[CountRow],
    limits: &Limits,
) -> Result<Verdict, GadgetError> {
    let found = solutions(gadget, MOST_SOLUTIONS.max(rows.len() + 1), limits)?;
    // For each colouring of the ports: how many solutions it should have, and those that it has.
    let mut cases: BTreeMap<&CountRow, (usize, Vec<&Solution>)> = BTreeMap::new();
    rows.iter().for_each(|row| cases.entry(row).or_default().0 += 1);
    found.iter().for_each(|solved| cases.entry(&solved.colours).or_default().1.push(&solved.turns));
    let text = |row: &[Colour]| {
        let (inputs, outputs) = row.split_at(gadget.inputs);
        [inputs, outputs]
            .map(|side| String::from_iter(side.iter().map(|colour| colour.letter())))
            .join(" -> ")
    };
    let laid = |turns: &&Solution| gadget.position.turned(turns);
    // A solution too many is the better evidence, since it can be shown.
    let wrong = cases
        .iter()
        .filter(|(_, (wanted, found))| *wanted != found.len())
        .min_by_key(|(_, (wanted, found))| found.len() < *wanted);
    let refutation = wrong.map(|(row, (wanted, turns))| {
        let mut rivals: Vec<_> = turns.iter().copied().take(wanted + 1).collect();
        let alike = found.iter().find(|solved| {
            solved.colours != **row && solved.colours.starts_with(&row[..gadget.inputs])
        });
        rivals.extend(alike.filter(|_| rivals.len() == 1).map(|solved| &solved.turns));
        let reason = format!(
            "{:?} should have {wanted} solution(s), but has {}{}",
            text(row).trim(),
            if found.len() >= MOST_SOLUTIONS { "at least " } else { "" },
            turns.len()
        );
        Refutation {
            solutions: rivals.iter().map(laid).collect(),
            ..Refutation::at(&gadget.position, reason)
        }
    });
    let columns =
        gadget.ports.iter().map(|port| port.name.clone()).chain(["solutions".into()]).collect();
    let rows = cases.iter().map(|(row, (_, turns))| {
        row.iter().map(|colour| colour.letter().into()).chain([turns.len().to_string()]).collect()
    });
    let scope = "for every blue and red input, with the outputs free".into();
    Ok(Verdict {
        contract: "count",
        scope,
        columns,
        rows: rows.collect(),
        refutation,
        ..Verdict::default()
    })
}
