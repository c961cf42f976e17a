//! Works out for all cells at once which could be a rule's first pick.
//!
//! A test on what lies beside the pick becomes a mask, taken in the opposite direction. So does a
//! later pick, which needs something to pick from.

use pspace_rules::language::Effects;
use pspace_rules::language::syntax::{Kinds, Rule, Set, Statement, Ways};

use super::code::{Emitter, Op, Register, Spread};

/// The register with those cells, and for each statement whether they all pass it.
pub fn firsts(
    emitter: &mut Emitter,
    rule: &Rule,
    effects: &Effects,
    is_directed: bool,
) -> Option<(Register, Vec<bool>)> {
    let Statement::PickCell(set) = &rule.statements[0] else { return None };
    let (mut firsts, mut settled) = (emitter.set(set)?, vec![false; rule.statements.len()]);
    let first_write = rule.statements.iter().position(|statement| statement.write().is_some())?;
    for (index, statement) in rule.statements.iter().enumerate().take(first_write).skip(1) {
        let (set, has_some) = match statement {
            Statement::PickCell(set) => (set, true),
            Statement::Let(set) if effects.facts[rule.statements.len()][index].fewest > 0 => {
                (set, true)
            }
            _ => match statement.emptiness() {
                Some(test) => test,
                None => continue,
            },
        };
        let Some((spread, kinds, is_exact)) =
            beside_first(set, rule).filter(|found| has_some || found.2)
        else {
            continue;
        };
        let op = Op::Image(emitter.spread(spread), emitter.set(&Set::Holding(kinds))?);
        let beside = emitter.emit(op)?;
        firsts = emitter.emit(if has_some {
            Op::And(firsts, beside)
        } else {
            Op::Minus(firsts, beside)
        })?;
        settled[index] = is_exact && statement.emptiness().is_some();
    }
    // One stone is placed, and then each group of some kind must have a free neighbour.
    if let Statement::Put(Set::Named(0), content) = rule.statements[first_write]
        && effects.first() == Kinds::FREE
        && Kinds::of(content) != Kinds::FREE
        && effects.writes.len() == 1
        && !is_directed
    {
        for (index, statement) in rule.statements.iter().enumerate().skip(first_write) {
            let Some(kinds) = breathing(statement) else { continue };
            let op =
                Op::Breathing(emitter.spread(Spread::Edges), emitter.set(&Set::Holding(kinds))?);
            let allowed = emitter.emit(op)? + u8::from(!kinds.meets(Kinds::of(content)));
            (firsts, settled[index]) = (emitter.emit(Op::And(firsts, allowed))?, true);
        }
    }
    Some((firsts, settled))
}

/// If the set has a cell only when some kind of content lies beside the first pick: the way back
/// from there, that kind, and whether the converse holds.
fn beside_first(set: &Set, rule: &Rule) -> Option<(Spread, Kinds, bool)> {
    let parts = set.conjuncts();
    let holdings = || {
        parts
            .iter()
            .filter_map(|part| if let Set::Holding(kinds) = part { Some(*kinds) } else { None })
    };
    let (kinds, is_alone) = (
        holdings().fold(Kinds::ALL, |all, kinds| all & kinds),
        holdings().count() + 1 == parts.len(),
    );
    let back = |ways: &Ways| match *ways {
        Ways::Fixed(compass) => Some(Spread::Steps(compass.opposite())),
        Ways::Picked(index, is_opposite) => match rule.statements[index] {
            Statement::PickWay(compass) => {
                Some(Spread::Steps(if is_opposite { compass } else { compass.opposite() }))
            }
            _ => None,
        },
    };
    parts.iter().find_map(|part| match part {
        Set::Neighbours(from) if **from == Set::Named(0) => {
            Some((Spread::EdgesBack, kinds, is_alone))
        }
        Set::Step(from, ways) if **from == Set::Named(0) => {
            Some((back(ways)?, kinds, is_alone && matches!(ways, Ways::Fixed(_))))
        }
        Set::Ray(from, ways, through) | Set::End(from, ways, through)
            if **from == Set::Named(0) =>
        {
            if let Set::Holding(nearest) = through[0] {
                Some((back(ways)?, nearest, false))
            } else {
                None
            }
        }
        _ => None,
    })
}

/// The kinds K, if the statement is `require no K - group(neighbours(free), K)`.
fn breathing(statement: &Statement) -> Option<Kinds> {
    let (Set::Minus(all, breathing), false) = statement.emptiness()? else { return None };
    let &Set::Holding(kinds) = &**all else { return None };
    let beside_free = Set::Neighbours(Set::Holding(Kinds::FREE).into());
    (**breathing == Set::Group(beside_free.into(), all.clone()) && !kinds.meets(Kinds::FREE))
        .then_some(kinds)
}
