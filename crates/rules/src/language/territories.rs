//! Splits a strip on which pieces move about, as in Toads and Frogs, where there are no walls.
//!
//! Each territory is played out alone, to find all that its cells can come to hold. Any move that
//! some mixture of those contents would allow joins its cells into one territory. Once that joins
//! nothing more, play in one territory can never matter to another.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};

use petgraph::unionfind::UnionFind;

use super::RulesGame;
use super::interpreter::Trial;
use super::syntax::{Kinds, Rule, Set, Statement};
use crate::{CellId, Player, Position};

const MOST_STATES: usize = 100_000;

/// Whether the rule only asks that cells hold something, so that fewer cells mean fewer moves.
pub fn is_positive(rule: &Rule) -> bool {
    fn is_plain(set: &Set) -> bool {
        match set {
            Set::Holding(_) | Set::Named(_) => true,
            Set::And(a, b) | Set::Or(a, b) => is_plain(a) && is_plain(b),
            Set::Neighbours(from) | Set::Step(from, _) => is_plain(from),
            _ => false,
        }
    }
    let mut rest = rule.statements.iter().skip_while(|statement| {
        matches!(statement, Statement::PickWay(_))
            || matches!(statement, Statement::PickCell(set) if is_plain(set))
    });
    rest.all(|statement| matches!(statement, Statement::Put(Set::Named(_), _)))
}

/// `None` if there are too many positions to go through.
pub fn territories(game: &RulesGame, position: &Position) -> Option<Vec<Vec<CellId>>> {
    let (board, start) = (position.board(), position.cells());
    let rules = || Player::BOTH.into_iter().flat_map(|player| game.rules(player));
    let (mut possible, mut sets) = (
        Vec::from_iter(start.iter().map(|&content| Kinds::of(content))),
        UnionFind::new(start.len()),
    );
    let (mut is_used, mut explored, mut room) =
        (vec![false; start.len()], HashSet::new(), MOST_STATES);
    loop {
        for (rule, cell) in rules().flat_map(|rule| board.cells().map(move |cell| (rule, cell))) {
            let mut trial = Trial::new(board, start, false);
            trial.possible = Some(&possible);
            trial.run(&rule.statements, &[cell as i64], &mut |_, picks| {
                let mut replay = Trial::new(board, start, false);
                (replay.possible, replay.reads) = (Some(&possible[..]), Some(RefCell::default()));
                replay.run(&rule.statements, &picks, &mut |done, _| {
                    for other in done
                        .reads
                        .iter()
                        .flat_map(RefCell::take)
                        .chain(done.written())
                        .chain([cell])
                    {
                        is_used[other] = true;
                        sets.union(cell, other);
                    }
                });
            });
        }
        let of = |root| {
            Vec::from_iter(board.cells().filter(|&cell| is_used[cell] && sets.find(cell) == root))
        };
        let all = Vec::from_iter(board.cells().map(of).filter(|territory| !territory.is_empty()));
        let fresh =
            Vec::from_iter(all.iter().filter(|&territory| explored.insert(territory.clone())));
        if fresh.is_empty() {
            return Some(all);
        }
        for territory in fresh {
            // Spreading over the cells that nobody uses saves a round for each of them.
            let is_open = Vec::from_iter(
                board.cells().map(|cell| !is_used[cell] || territory.contains(&cell)),
            );
            let (mut pending, mut seen, mut reached) = (
                vec![start.to_vec()],
                HashSet::new(),
                BTreeSet::from_iter(territory.iter().copied()),
            );
            while let Some(cells) = pending.pop() {
                room = room.checked_sub(1)?;
                let (mut trial, own) = (
                    Trial::new(board, &cells, false),
                    Vec::from_iter(reached.iter().map(|&cell| (cell, Kinds::of(cells[cell])))),
                );
                own.iter().for_each(|&(cell, kinds)| possible[cell] = possible[cell] | kinds);
                for (rule, effects) in rules().zip(game.effects.iter().flatten()) {
                    for &(cell, _) in own.iter().filter(|(_, kinds)| kinds.meets(effects.first())) {
                        trial.run(&rule.statements, &[cell as i64], &mut |done, _| {
                            let mut next = cells.clone();
                            done.to_move().apply(&mut next);
                            if done.written().all(|cell| is_open[cell])
                                && seen.insert(Vec::from_iter(
                                    next.iter().map(|&content| Kinds::of(content).0),
                                ))
                            {
                                reached.extend(done.written());
                                pending.push(next);
                            }
                        });
                    }
                }
            }
            explored.insert(Vec::from_iter(reached));
        }
    }
}
