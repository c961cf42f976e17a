//! What a rule can do on any board, found by following it with kinds and sizes in place of sets.

use super::syntax::{Compass, Kinds, Number, Rule, Set, Statement, Ways};

const MANY: i64 = 1 << 30;

/// What is known of a set.
#[derive(Clone, Copy, Debug)]
pub struct Fact {
    /// What its cells may hold.
    pub kinds: Kinds,
    /// The fewest cells that it has.
    pub fewest: i64,
    /// The most.
    pub most: i64,
}

const UNKNOWN: Fact = Fact { kinds: Kinds::ALL, fewest: 0, most: MANY };

/// What one rule does.
#[derive(Clone, Debug)]
pub struct Effects {
    /// For each statement, the facts about the names before it. A last entry follows them all.
    pub facts: Vec<Vec<Fact>>,
    /// Each set that is written, and the kinds that may be put there.
    pub writes: Vec<(Fact, Kinds)>,
}

pub fn fact(set: &Set, names: &[Fact]) -> Fact {
    let of = |set| fact(set, names);
    match set {
        Set::Holding(kinds) => Fact { kinds: *kinds, ..UNKNOWN },
        Set::Named(index) => names[*index],
        Set::And(a, b) => {
            let (a, b) = (of(a), of(b));
            Fact { kinds: a.kinds & b.kinds, fewest: 0, most: a.most.min(b.most) }
        }
        Set::Or(a, b) => {
            let (a, b) = (of(a), of(b));
            Fact {
                kinds: a.kinds | b.kinds,
                fewest: a.fewest.max(b.fewest),
                most: (a.most + b.most).min(MANY),
            }
        }
        Set::Minus(a, _) => Fact { fewest: 0, ..of(a) },
        Set::Neighbours(_) => UNKNOWN,
        Set::Step(from, ways) => {
            let count = match ways {
                Ways::Fixed(compass) if compass.0 & Compass::SIDES.0 != 0 => 8,
                Ways::Fixed(compass) => compass.0.count_ones().into(),
                Ways::Picked(..) => 1,
            };
            Fact { most: (of(from).most * count).min(MANY), ..UNKNOWN }
        }
        Set::Ray(_, _, through) | Set::End(_, _, through) => Fact {
            kinds: through.iter().fold(Kinds::NONE, |all, set| all | of(set).kinds),
            ..UNKNOWN
        },
        Set::Group(_, within) => Fact { fewest: 0, ..of(within) },
    }
}

impl Effects {
    pub(super) fn of(rule: &Rule) -> Effects {
        let (mut names, mut effects) =
            (Vec::<Fact>::new(), Effects { facts: Vec::new(), writes: Vec::new() });
        for statement in &rule.statements {
            effects.facts.push(names.clone());
            if let Some((set, content)) = statement.write() {
                let written = fact(set, &names);
                effects.writes.push((written, content));
                names
                    .iter_mut()
                    .filter(|name| name.kinds.meets(written.kinds))
                    .for_each(|name| name.kinds = name.kinds | content);
                if let Set::Named(index) = set {
                    names[*index].kinds = content;
                }
            } else if let &Statement::Require(
                Number::Count(Set::Named(index)),
                relation,
                Number::Constant(count),
            ) = statement
            {
                let ([less, equal, greater], name) = (relation.0, &mut names[index]);
                name.fewest =
                    if less { name.fewest } else { name.fewest.max(count + i64::from(!equal)) };
                name.most = if greater { name.most } else { name.most.min(count) };
            }
            names.push(match statement {
                Statement::PickCell(set) => Fact { fewest: 1, most: 1, ..fact(set, &names) },
                Statement::Let(set) => fact(set, &names),
                _ => UNKNOWN,
            });
        }
        effects.facts.push(names);
        effects
    }

    /// What the first cell that is picked may hold.
    pub fn first(&self) -> Kinds {
        self.facts[1][0].kinds
    }

    /// The most by which the number of cells of these kinds can grow. It may be negative.
    pub fn growth(&self, counted: Kinds) -> i64 {
        let growth =
            |&(old, new): &(Fact, Kinds)| match (new.meets(counted), old.kinds.within(counted)) {
                (true, false) => old.most,
                (false, true) => -old.fewest,
                _ => 0,
            };
        self.writes.iter().map(growth).sum()
    }
}
