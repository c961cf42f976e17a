//! Shows that a game must end, by things that each move uses up.

use super::effects::{Effects, fact};
use super::syntax::{Kinds, Rule, Set, Statement, Ways};
use crate::geometry::Lattice;
use crate::{Cell, Player};

/// Every set of kinds.
pub fn all_kinds() -> impl Iterator<Item = Kinds> + Clone {
    (1..Kinds::ALL.0).map(Kinds)
}

/// A rule that lowers a count that no rule raises can be used only so often, and is set aside. The
/// rules that are left must all move pieces forwards.
pub fn always_ends(mut rules: Vec<(&Rule, &Effects)>) -> bool {
    while let Some(kinds) = all_kinds().find(|&kinds| {
        rules.iter().all(|rule| rule.1.growth(kinds) <= 0)
            && rules.iter().any(|rule| rule.1.growth(kinds) < 0)
    }) {
        rules.retain(|rule| rule.1.growth(kinds) == 0);
    }
    let Some(shifts) = rules.into_iter().map(shift).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let is_progress = |colour: Player, lattice: Lattice, (x, y): (i32, i32)| {
        let mut ways = shifts
            .iter()
            .filter(|shift| shift.0 == colour)
            .flat_map(|shift| super::syntax::Compass(shift.1).on(Some(lattice)));
        ways.all(|way| lattice.offset(way).is_some_and(|step| step.0 * x + step.1 * y > 0))
    };
    let headings = || (-2..=2).flat_map(|x| (-2..=2).map(move |y| (x, y)));
    [Lattice::Square, Lattice::Hex].into_iter().all(|lattice| {
        Player::BOTH
            .into_iter()
            .all(|colour| headings().any(|heading| is_progress(colour, lattice, heading)))
    })
}

/// If all that the rule does is to move a stone to a free cell: its colour, and the directions of its steps.
fn shift((rule, effects): (&Rule, &Effects)) -> Option<(Player, u16)> {
    let writes =
        Vec::from_iter(rule.statements.iter().filter(|statement| statement.write().is_some()));
    let (&[
        &Statement::Put(Set::Named(0), Cell::Free),
        &Statement::Put(Set::Named(to), Cell::Stone(colour)),
    ]
    | &[
        &Statement::Put(Set::Named(to), Cell::Stone(colour)),
        &Statement::Put(Set::Named(0), Cell::Free),
    ]) = &writes[..]
    else {
        return None;
    };
    let Statement::PickCell(set) = &rule.statements[to] else { return None };
    let is_shift = effects.first().within(Kinds::of_player(colour))
        && fact(set, &effects.facts[to]).kinds == Kinds::FREE;
    Some((colour, steps(set, rule).filter(|&ways| is_shift && ways != 0)?))
}

/// The directions of one or more steps that lead from the first pick to each cell of the set.
fn steps(set: &Set, rule: &Rule) -> Option<u16> {
    match set {
        Set::And(a, b) => steps(a, rule).or_else(|| steps(b, rule)),
        Set::Or(a, b) => Some(steps(a, rule)? | steps(b, rule)?),
        Set::Minus(a, _) => steps(a, rule),
        Set::Step(from, ways) | Set::Ray(from, ways, _) | Set::End(from, ways, _) => {
            let own = match *ways {
                Ways::Fixed(compass) => compass.0,
                Ways::Picked(index, false) => {
                    if let Statement::PickWay(compass) = rule.statements[index] {
                        compass.0
                    } else {
                        return None;
                    }
                }
                Ways::Picked(..) => return None,
            };
            Some(own | if **from == Set::Named(0) { 0 } else { steps(from, rule)? })
        }
        _ => None,
    }
}
