//! Recognises placement games whose moves exclude one another in pairs.

use super::syntax::{Kinds, Rule, Set, Statement};
use crate::Cell;

/// A rule that fills the free cells that it picks, unless one of them has a neighbour that it shuns.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub content: Cell,
    pub shuns: Kinds,
}

/// Each player's rules as placements, if the game is pairwise.
pub fn placements(rules: &[Vec<Rule>; 2]) -> Option<[Vec<Placement>; 2]> {
    let [left, right] =
        rules.each_ref().map(|rules| rules.iter().map(placement).collect::<Option<Vec<_>>>());
    let both = [left?, right?];
    let all = || both.iter().flatten();
    let is_mutual = all().all(|a| {
        all().all(|b| a.shuns.meets(Kinds::of(b.content)) == b.shuns.meets(Kinds::of(a.content)))
    });
    // A move that two rules allow for different reasons could outlive either reason.
    let is_unambiguous = all().all(|a| all().all(|b| a.content != b.content || a.shuns == b.shuns));
    (is_mutual && is_unambiguous).then_some(both)
}

/// Whether the set is the same whatever the cells hold.
fn is_fixed(set: &Set) -> bool {
    match set {
        Set::Named(_) => true,
        Set::Neighbours(from) | Set::Step(from, _) => is_fixed(from),
        Set::And(a, b) | Set::Or(a, b) | Set::Minus(a, b) => is_fixed(a) && is_fixed(b),
        _ => false,
    }
}

/// Whether a pick from the set is sure to be free. Adds to what it may not be beside.
fn conditions(set: &Set, shuns: &mut Kinds) -> Option<bool> {
    match set {
        Set::Holding(Kinds::FREE) => Some(true),
        _ if is_fixed(set) => Some(false),
        Set::And(a, b) => Some(conditions(a, shuns)? | conditions(b, shuns)?),
        Set::Minus(a, b) if is_fixed(b) => conditions(a, shuns),
        Set::Minus(a, b) => {
            let Set::Neighbours(from) = &**b else { return None };
            let Set::Holding(kinds) = **from else { return None };
            *shuns = *shuns | kinds;
            conditions(a, shuns)
        }
        _ => None,
    }
}

fn unions(set: &Set) -> Vec<&Set> {
    if let Set::Or(a, b) = set { [unions(a), unions(b)].concat() } else { vec![set] }
}

fn placement(rule: &Rule) -> Option<Placement> {
    // For each statement that picks a cell: what that cell shuns, and what is put there.
    let mut picks: Vec<Option<(Kinds, Option<Cell>)>> = vec![None; rule.statements.len()];
    let first_write = rule.statements.iter().position(|statement| statement.write().is_some())?;
    for (index, statement) in rule.statements.iter().enumerate() {
        match statement {
            Statement::Put(set, content) => {
                for part in unions(set) {
                    let &Set::Named(pick) = part else { return None };
                    picks[pick].as_mut()?.1 = Some(*content);
                }
            }
            _ if index > first_write => return None,
            Statement::PickWay(_) => {}
            Statement::PickCell(set) => {
                let mut shuns = Kinds::NONE;
                picks[index] = Some(conditions(set, &mut shuns)?.then_some((shuns, None))?);
            }
            _ => {
                let (Set::And(a, b), false) = statement.emptiness()? else { return None };
                let ((&Set::Holding(kinds), Set::Neighbours(from))
                | (Set::Neighbours(from), &Set::Holding(kinds))) = (&**a, &**b)
                else {
                    return None;
                };
                for part in unions(from) {
                    let &Set::Named(pick) = part else { return None };
                    picks[pick].as_mut()?.0.0 |= kinds.0;
                }
            }
        }
    }
    let (shuns, content) = picks[0]?;
    let is_uniform =
        picks.iter().flatten().all(|&pick| pick == (shuns, content)) && !shuns.meets(Kinds::FREE);
    content
        .filter(|&content| is_uniform && content != Cell::Free)
        .map(|content| Placement { content, shuns })
}
