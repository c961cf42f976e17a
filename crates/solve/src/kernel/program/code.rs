//! Rules as operations on registers, each of which holds a set of cells or a number.

use pspace_rules::language::RulesGame;
use pspace_rules::language::syntax::{
    Compass, Kinds, Number, Relation, Rule, Set, Statement, Ways,
};
use pspace_rules::{Cell, Player};

/// The first registers are the board: one for each kind of content.
pub const PLANES: usize = 6;
pub const REGISTERS: usize = 32;
/// An action holds this many cells and directions, and one number.
const MOST_PICKS: u8 = 4;

pub type Register = u8;

/// A relation between cells that has a look-up table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spread {
    Edges,
    EdgesBack,
    Steps(Compass),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Fixed(u8),
    /// The direction in a register, plus this many eighths of a turn.
    Picked(Register, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walk {
    Step,
    Ray,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    And(Register, Register),
    Or(Register, Register),
    Minus(Register, Register),
    /// The image of a set under the spread with this index; and the same for a set of one cell.
    Image(u8, Register),
    Row(u8, Register),
    Flood(u8, Register, Register),
    /// From a set, through two sets in turn.
    Walk(Walk, Register, Heading, [Register; 2]),
    /// The free cells where a stone that joins this set leaves each of its groups a free neighbour.
    /// The next register gets those where any other stone does.
    Breathing(u8, Register),
    Constant(i32),
    Count(Register),
    Tokens(Register),
    Sum(Register, i8, Register),
    Require(Register, Relation, Register),
    /// Whether the set must have a cell, or must have none.
    RequireSome(Register, bool),
    /// Each pick of a cell or a direction has its slot in the action.
    PickCell(Register, u8),
    PickWay(u8, u8),
    PickNumber(Register, Register),
    Put(Register, u8),
    PutStack(Register, Player, Register),
}

/// An operation, and the register for its result.
pub type Line = (Op, Register);

/// One rule. Each starts with its first pick in the register after the board's.
#[derive(Default)]
pub struct Routine {
    /// Makes the other picks, and leaves out the writes that no test follows.
    pub listing: Vec<Line>,
    /// Makes the writes, given the picks.
    pub playing: Vec<Line>,
    /// The scout's register with its first picks.
    pub firsts: Register,
}

/// A whole game.
#[derive(Default)]
pub struct Code {
    pub spreads: Vec<Spread>,
    /// Finds the first picks of all the rules at once.
    pub scout: Vec<Line>,
    pub routines: [Vec<Routine>; 2],
    /// For each player, the scout's registers with what long moves could reach, which guide the search.
    pub reaches: [Vec<Register>; 2],
}

impl Op {
    fn inputs(self) -> u64 {
        let registers = match self {
            Op::And(a, b)
            | Op::Or(a, b)
            | Op::Minus(a, b)
            | Op::Flood(_, a, b)
            | Op::Sum(a, _, b)
            | Op::Require(a, _, b)
            | Op::PickNumber(a, b)
            | Op::PutStack(a, _, b) => [a, b, 0, 0],
            Op::Image(_, a)
            | Op::Row(_, a)
            | Op::Breathing(_, a)
            | Op::Count(a)
            | Op::Tokens(a)
            | Op::RequireSome(a, _)
            | Op::PickCell(a, _)
            | Op::Put(a, _) => [a, 0, 0, 0],
            Op::Walk(_, from, heading, [a, b]) => {
                [from, a, b, if let Heading::Picked(way, _) = heading { way } else { 0 }]
            }
            Op::Constant(_) | Op::PickWay(..) => [0; 4],
        };
        registers.into_iter().fold(0, |all, register| all | 1 << register)
    }

    pub fn is_pick(self) -> bool {
        matches!(self, Op::PickCell(..) | Op::PickWay(..) | Op::PickNumber(..))
    }

    pub fn is_write(self) -> bool {
        matches!(self, Op::Put(..) | Op::PutStack(..))
    }

    fn is_test(self) -> bool {
        matches!(self, Op::Require(..) | Op::RequireSome(..))
    }
}

/// The lines that are wanted, and those whose results they need.
fn needed(
    lines: &[Line],
    is_wanted: impl Fn(usize, Op) -> bool,
    inputs: impl Fn(Op) -> u64,
) -> Vec<Line> {
    let mut live = 0u64;
    let is_kept = |&(index, &(op, result)): &(usize, &Line)| {
        let is_kept =
            is_wanted(index, op) || !op.is_write() && !op.is_test() && live >> result & 1 == 1;
        live |= if is_kept { inputs(op) } else { 0 };
        is_kept
    };
    let mut kept =
        Vec::from_iter(lines.iter().enumerate().rev().filter(is_kept).map(|(_, &line)| line));
    kept.reverse();
    kept
}

/// Writes lines. Every method gives `None` if the rules do not fit the machine.
pub struct Emitter<'a> {
    spreads: &'a mut Vec<Spread>,
    /// The directions that the board has, and the kinds that the game has.
    ways: &'a dyn Fn(Compass) -> u8,
    kinds: Kinds,
    lines: Vec<Line>,
    next: Register,
    /// The first line whose result is still good.
    fresh: usize,
    /// For each statement, its register, and whether that holds one cell.
    names: Vec<(Register, bool)>,
}

impl Emitter<'_> {
    pub fn emit(&mut self, op: Op) -> Option<Register> {
        if op.is_write() || op.is_test() {
            self.lines.push((op, 0));
            self.fresh = if op.is_write() { self.lines.len() } else { self.fresh };
            return Some(0);
        } else if let Some(&(_, known)) =
            self.lines[self.fresh..].iter().find(|line| line.0 == op && !op.is_pick())
        {
            return Some(known);
        }
        self.lines.push((op, self.next));
        self.next += if let Op::Breathing(..) = op { 2 } else { 1 };
        self.lines.last().map(|line| line.1).filter(|_| usize::from(self.next) <= REGISTERS)
    }

    pub fn spread(&mut self, spread: Spread) -> u8 {
        self.spreads.extend(Some(spread).filter(|_| !self.spreads.contains(&spread)));
        self.spreads.iter().position(|&known| known == spread).expect("it was just added") as u8
    }

    fn image(&mut self, spread: Spread, from: &Set) -> Option<Register> {
        let (spread, register) = (self.spread(spread), self.set(from)?);
        self.emit(if matches!(from, &Set::Named(index) if self.names[index].1) {
            Op::Row(spread, register)
        } else {
            Op::Image(spread, register)
        })
    }

    fn heading(&self, ways: Ways) -> Heading {
        match ways {
            Ways::Fixed(compass) => Heading::Fixed((self.ways)(compass)),
            Ways::Picked(index, is_opposite) => {
                Heading::Picked(self.names[index].0, 4 * u8::from(is_opposite))
            }
        }
    }

    pub fn set(&mut self, set: &Set) -> Option<Register> {
        let op = match set {
            &Set::Holding(kinds) => {
                let mut planes =
                    (0..PLANES as u8).filter(move |plane| kinds.0 >> plane & 1 == 1).filter({
                        let known = self.kinds;
                        move |plane| known.0 >> plane & 1 == 1
                    });
                let Some(first) = planes.next() else { return self.emit(Op::Minus(0, 0)) };
                return planes.try_fold(first, |all, plane| self.emit(Op::Or(all, plane)));
            }
            Set::Named(index) => return Some(self.names[*index].0),
            Set::And(a, b) => Op::And(self.set(a)?, self.set(b)?),
            Set::Or(a, b) => Op::Or(self.set(a)?, self.set(b)?),
            Set::Minus(a, b) => Op::Minus(self.set(a)?, self.set(b)?),
            Set::Neighbours(from) => return self.image(Spread::Edges, from),
            Set::Step(from, Ways::Fixed(compass)) => {
                return self.image(Spread::Steps(*compass), from);
            }
            Set::Step(from, ways) => {
                Op::Walk(Walk::Step, self.set(from)?, self.heading(*ways), [0; 2])
            }
            Set::Ray(from, ways, through) | Set::End(from, ways, through) => {
                let through = [
                    self.set(&through[0])?,
                    self.set(through.last().filter(|_| through.len() <= 2)?)?,
                ];
                Op::Walk(
                    if let Set::Ray(..) = set { Walk::Ray } else { Walk::End },
                    self.set(from)?,
                    self.heading(*ways),
                    through,
                )
            }
            Set::Group(seeds, within) => {
                Op::Flood(self.spread(Spread::Edges), self.set(seeds)?, self.set(within)?)
            }
        };
        self.emit(op)
    }

    fn number(&mut self, number: &Number) -> Option<Register> {
        let op = match number {
            Number::Constant(number) => Op::Constant(*number as i32),
            Number::Picked(index) => return Some(self.names[*index].0),
            Number::Count(set) => Op::Count(self.set(set)?),
            Number::Tokens(set) => Op::Tokens(self.set(set)?),
            Number::Sum(a, sign, b) => Op::Sum(self.number(a)?, *sign as i8, self.number(b)?),
        };
        self.emit(op)
    }

    /// `settled` says which tests the first picks have passed already.
    fn routine(&mut self, rule: &Rule, settled: &[bool], firsts: Register) -> Option<Routine> {
        self.names.push((self.next, true));
        self.next += 1;
        let (mut slots, mut numbers) = (1..MOST_PICKS, 0..1);
        for (statement, &is_settled) in rule.statements.iter().zip(settled).skip(1) {
            let op = match (statement, statement.emptiness()) {
                _ if is_settled => None,
                (_, Some((set, has_some))) => Some(Op::RequireSome(self.set(set)?, has_some)),
                (Statement::PickCell(set), _) => Some(Op::PickCell(self.set(set)?, slots.next()?)),
                (Statement::PickWay(compass), _) => {
                    Some(Op::PickWay((self.ways)(*compass), slots.next()?))
                }
                (Statement::PickNumber(least, most), _) => numbers
                    .next()
                    .and(Some(Op::PickNumber(self.number(least)?, self.number(most)?)))
                    .map(Some)?,
                // A name must outlast later writes, so it cannot be a plane's own register.
                (Statement::Let(set), _) => {
                    Some(self.set(set).map(|register| Op::Or(register, register))?)
                }
                (Statement::Require(a, relation, b), _) => {
                    Some(Op::Require(self.number(a)?, *relation, self.number(b)?))
                }
                (Statement::Put(set, content), _) => {
                    Some(Op::Put(self.set(set)?, plane(*content) as u8))
                }
                (Statement::PutStack(set, player, height), _) => {
                    Some(Op::PutStack(self.set(set)?, *player, self.number(height)?))
                }
            };
            let register = op.map_or(Some(0), |op| self.emit(op))?;
            self.names.push((register, matches!(statement, Statement::PickCell(_))));
        }
        // A stack's height is a test too.
        let last = self
            .lines
            .iter()
            .rposition(|(op, _)| op.is_pick() || op.is_test() || matches!(op, Op::PutStack(..)));
        Some(Routine {
            listing: needed(
                &self.lines,
                |index, op| Some(index) <= last && (op.is_pick() || op.is_test() || op.is_write()),
                Op::inputs,
            ),
            playing: needed(
                &self.lines,
                |_, op| op.is_write(),
                |op| if op.is_pick() { 0 } else { op.inputs() },
            ),
            firsts,
        })
    }
}

pub fn plane(content: Cell) -> usize {
    Kinds::of(content).0.trailing_zeros() as usize
}

impl Code {
    /// `ways` gives the board's directions as bits. `None` if the rules do not fit the machine.
    pub fn new(game: &RulesGame, ways: &dyn Fn(Compass) -> u8, is_directed: bool) -> Option<Code> {
        fn emitter<'a>(
            spreads: &'a mut Vec<Spread>,
            ways: &'a dyn Fn(Compass) -> u8,
            kinds: Kinds,
        ) -> Emitter<'a> {
            Emitter {
                spreads,
                ways,
                kinds,
                lines: Vec::new(),
                next: PLANES as u8,
                fresh: 0,
                names: Vec::new(),
            }
        }
        let (mut code, kinds) =
            (Code::default(), if game.has_tokens() { Kinds::ALL } else { !Kinds::TALL });
        let (mut scout, mut lifted) = (emitter(&mut code.spreads, ways, kinds), Vec::new());
        for player in Player::BOTH {
            for (rule, effects) in game.rules(player).iter().zip(game.effects(player)) {
                let (firsts, settled) =
                    super::lifting::firsts(&mut scout, rule, effects, is_directed)?;
                code.reaches[player].extend(scout.reach(rule, firsts));
                lifted.push((player, rule, firsts, settled));
            }
        }
        code.scout = scout.lines;
        for (player, rule, firsts, settled) in lifted {
            code.routines[player]
                .push(emitter(&mut code.spreads, ways, kinds).routine(rule, &settled, firsts)?);
        }
        Some(code)
    }
}

impl Emitter<'_> {
    /// If the second pick lies along rays: all that they reach from any first pick.
    fn reach(&mut self, rule: &Rule, firsts: Register) -> Option<Register> {
        let Some(Statement::PickCell(
            Set::Ray(from, ways @ Ways::Fixed(_), through)
            | Set::End(from, ways @ Ways::Fixed(_), through),
        )) = rule.statements.get(1)
        else {
            return None;
        };
        let [inside @ Set::Holding(_)] = &through[..] else { return None };
        let inside = self
            .set(inside)
            .filter(|_| **from == Set::Named(0) && usize::from(self.next) < REGISTERS)?;
        self.emit(Op::Walk(Walk::Ray, firsts, self.heading(*ways), [inside; 2]))
    }
}
