//! Why a question has no answer.

use pspace_rules::games::Impartial;
use pspace_rules::language::RulesGame;
use pspace_rules::{Move, Player, Position};
use pspace_solve::{Cycle, Limits, Solver, Stopped};
use pspace_values::ValueError;

use crate::diagram::shortened;

/// A question that cannot be answered, whatever the limits.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unanswerable {
    /// It is undefined, or out of the range of numbers.
    #[error(transparent)]
    Value(#[from] ValueError),
    /// Play can go on for ever. The text names the rules and the cycle.
    #[error("{0}")]
    Endless(String),
}

/// Fails with the cycle, if that is why a search stopped.
pub(crate) fn check(
    stopped: Option<Stopped>,
    positions: &[Position],
    solver: &Solver,
    limits: &Limits,
) -> Result<(), Unanswerable> {
    let cycles = positions.iter().filter(|_| stopped == Some(Stopped::Endless));
    cycles
        .filter_map(|start| Some(describe(start, solver.cycle(start, limits).ok()??)))
        .next()
        .map_or(Ok(()), |text| Err(Unanswerable::Endless(text)))
}

fn describe(start: &Position, Cycle { approach, round }: Cycle) -> String {
    let (mut position, partisan) = (start.clone(), Impartial::partisan(start));
    let game = RulesGame::of(&**partisan.as_ref().unwrap_or(start).game());
    let mut rules = Vec::from_iter(
        round.iter().filter_map(|(_, mv)| Some(format!("`{}`", game?.rule_name(start, mv)?))),
    );
    rules.sort();
    rules.dedup();
    let mut text = |line: &[(Player, Move)]| {
        let names = Vec::from_iter(line.iter().map(|(player, mv)| {
            (format!("{}:{}", player.word(), position.move_name(mv)), position.play(mv)).0
        }));
        shortened(names.into_iter())
    };
    let before =
        if approach.is_empty() { String::new() } else { format!("after {}, ", text(&approach)) };
    format!(
        "{} can go on for ever by the rule {}: {before}the cycle {} repeats the position",
        start.game().name(),
        rules.join(" and "),
        text(&round)
    )
}
