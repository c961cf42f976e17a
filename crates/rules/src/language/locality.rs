//! Shows that a game splits into sums.
//!
//! A cell is *live* if some rule can change what it holds, and otherwise a *wall*. If no rule ever
//! reaches past a wall from its first pick, the connected sets of live cells are independent.

use super::effects::{Effects, fact};
use super::syntax::{Compass, Kinds, Number, Rule, Set, Statement, Ways};

/// How the cells of a game that splits are joined.
#[derive(Clone, Copy, Debug, Default)]
pub struct Locality {
    /// The directions that the rules go in.
    pub compass: Compass,
    /// Whether they follow the board's edges.
    pub uses_edges: bool,
    /// Whether a wall may differ from the end of the board.
    pub sees_walls: bool,
}

/// What a set depends on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    /// It lies in or beside the region of the first pick, and depends on nothing else.
    Anchored,
    /// It may lie anywhere. Whether a cell is in it depends on that cell.
    Own,
    /// Whether a live cell is in it depends on its region and the walls beside that.
    Regional,
}

#[derive(Clone, Copy)]
struct Judgement {
    reach: Reach,
    is_live: bool,
}

struct Judge<'a> {
    live: Kinds,
    found: &'a mut Locality,
    names: Vec<Option<Judgement>>,
    facts: &'a [super::effects::Fact],
}

/// `None` if the rules might reach past a wall.
pub fn locality<'a>(
    rules: impl Iterator<Item = (&'a Rule, &'a Effects)>,
    live: Kinds,
) -> Option<Locality> {
    let mut found = Locality::default();
    for (rule, effects) in rules {
        let mut judge = Judge { live, found: &mut found, names: Vec::new(), facts: &[] };
        for (statement, facts) in rule.statements.iter().zip(&effects.facts) {
            judge.facts = facts;
            let name = match statement {
                Statement::PickCell(set) if judge.names.is_empty() => Some(Judgement {
                    reach: Reach::Anchored,
                    ..judge.set(set).filter(|first| first.is_live)?
                }),
                Statement::PickCell(set) => Some(judge.used(set)?),
                Statement::Let(set) => Some(judge.set(set)?),
                Statement::PickWay(compass) => judge.go(Ways::Fixed(*compass)),
                Statement::PickNumber(a, b) | Statement::Require(a, _, b) => {
                    judge.number(a).and(judge.number(b)).map(|()| None)?
                }
                Statement::Put(set, _) => judge.used(set).map(|_| None)?,
                Statement::PutStack(set, _, height) => {
                    judge.used(set).and(judge.number(height)).map(|()| None)?
                }
            };
            judge.names.push(name);
        }
    }
    Some(found)
}

impl Judge<'_> {
    fn go(&mut self, ways: Ways) -> Option<Judgement> {
        if let Ways::Fixed(compass) = ways {
            self.found.compass.0 |= compass.0 | compass.opposite().0;
        }
        None
    }

    fn used(&mut self, set: &Set) -> Option<Judgement> {
        self.set(set)
            .filter(|set| set.reach == Reach::Anchored)
            .inspect(|set| self.found.sees_walls |= !set.is_live)
    }

    fn number(&mut self, number: &Number) -> Option<()> {
        match number {
            Number::Count(set) | Number::Tokens(set) => self.used(set).map(drop),
            Number::Sum(a, _, b) => self.number(a).and(self.number(b)),
            _ => Some(()),
        }
    }

    /// The reach of what lies one step from a set.
    fn spread(&mut self, from: &Set) -> Option<Reach> {
        let Judgement { reach, is_live } =
            self.set(from).filter(|from| from.is_live || from.reach == Reach::Own)?;
        self.found.sees_walls |= !is_live;
        Some(if reach == Reach::Anchored { reach } else { Reach::Regional })
    }

    fn set(&mut self, set: &Set) -> Option<Judgement> {
        let holds_live = fact(set, self.facts).kinds.within(self.live);
        let (reach, is_live) = match set {
            Set::Holding(_) => (Reach::Own, false),
            Set::Named(index) => return self.names[*index],
            Set::And(one, other) | Set::Or(one, other) | Set::Minus(one, other) => {
                let (a, b) = (self.set(one)?, self.set(other)?);
                let (is_live, is_anchored) = match set {
                    Set::And(..) => {
                        (a.is_live || b.is_live, a.reach.min(b.reach) == Reach::Anchored)
                    }
                    Set::Or(..) => {
                        (a.is_live && b.is_live, a.reach.max(b.reach) == Reach::Anchored)
                    }
                    _ => (a.is_live, a.reach == Reach::Anchored),
                };
                // What is regional says nothing sure about a wall.
                if is_anchored && a.reach.max(b.reach) == Reach::Regional && !is_live && !holds_live
                {
                    return None;
                }
                (if is_anchored { Reach::Anchored } else { a.reach.max(b.reach) }, is_live)
            }
            Set::Neighbours(from) => {
                self.found.uses_edges = true;
                (self.spread(from)?, false)
            }
            Set::Step(from, ways) => {
                self.go(*ways);
                (self.spread(from)?, false)
            }
            Set::Ray(from, ways, through) | Set::End(from, ways, through) => {
                self.go(*ways);
                through
                    .iter()
                    .try_for_each(|set| self.set(set).filter(|set| set.is_live).map(drop))?;
                (self.spread(from)?, true)
            }
            Set::Group(seeds, within) => {
                self.found.uses_edges = true;
                self.set(within).filter(|within| within.is_live)?;
                (
                    if self.set(seeds)?.reach == Reach::Anchored {
                        Reach::Anchored
                    } else {
                        Reach::Regional
                    },
                    true,
                )
            }
        };
        Some(Judgement { reach, is_live: is_live || holds_live })
    }
}
