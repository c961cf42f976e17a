//! The rules as they are read, with `own`, `enemy` and `forward` filled in for each player.

use std::cmp::Ordering;
use std::ops::{BitAnd, BitOr, Not};

use crate::geometry::Lattice;
use crate::{Cell, Player};

/// The most tokens in a stack.
pub const MAX_TOKENS: i64 = 10_000;

/// A set of the six kinds of content. A stone and a stack of one token are the same kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Kinds(pub u8);

impl Kinds {
    /// No kind.
    pub const NONE: Kinds = Kinds(0);
    /// Free cells.
    pub const FREE: Kinds = Kinds(1);
    /// Blocked cells.
    pub const BLOCKED: Kinds = Kinds(2);
    /// Either side's stones or stacks.
    pub const STONES: Kinds = Kinds(0b11_1100);
    /// Either side's stacks of two or more.
    pub const TALL: Kinds = Kinds(0b11_0000);
    /// Every kind.
    pub const ALL: Kinds = Kinds(0b11_1111);

    /// A player's stones or stacks.
    pub fn of_player(player: Player) -> Kinds {
        Kinds(0b01_0100 << player as u8)
    }

    /// The kind of one content.
    pub fn of(content: Cell) -> Kinds {
        match content {
            Cell::Free | Cell::Tinted(_) => Kinds::FREE,
            Cell::Blocked => Kinds::BLOCKED,
            Cell::Stone(player) | Cell::Stack(player, 1) => Kinds::of_player(player) & !Kinds::TALL,
            Cell::Stack(player, _) => Kinds::of_player(player) & Kinds::TALL,
        }
    }

    /// Whether the two have a kind in common.
    pub fn meets(self, other: Kinds) -> bool {
        self & other != Kinds::NONE
    }

    /// Whether all of these are among the others.
    pub fn within(self, other: Kinds) -> bool {
        !self.meets(!other)
    }

    /// The same with Left's and Right's exchanged.
    #[must_use]
    pub fn swapped(self) -> Kinds {
        Kinds(self.0 & 3 | (self.0 & 0b01_0100) << 1 | (self.0 & 0b10_1000) >> 1)
    }
}

impl BitAnd for Kinds {
    type Output = Kinds;

    fn bitand(self, other: Kinds) -> Kinds {
        Kinds(self.0 & other.0)
    }
}

impl BitOr for Kinds {
    type Output = Kinds;

    fn bitor(self, other: Kinds) -> Kinds {
        Kinds(self.0 | other.0)
    }
}

impl Not for Kinds {
    type Output = Kinds;

    fn not(self) -> Kinds {
        Kinds(Kinds::ALL.0 & !self.0)
    }
}

/// A bit for each of the [directions](crate::geometry::DIRECTIONS), and one for the board's sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Compass(pub u16);

impl Compass {
    /// The directions in which cells touch.
    pub const SIDES: Compass = Compass(1 << 8);

    /// Those that a lattice has.
    pub fn on(self, lattice: Option<Lattice>) -> impl Iterator<Item = usize> {
        let is_side = move |way: usize| {
            self.0 & Compass::SIDES.0 != 0
                && (lattice == Some(Lattice::Hex) || way.is_multiple_of(2))
        };
        (0..8).filter(move |&way| {
            (self.0 >> way & 1 == 1 || is_side(way))
                && lattice.is_some_and(|lattice| lattice.offset(way).is_some())
        })
    }

    /// Each of them turned round.
    #[must_use]
    pub fn opposite(self) -> Compass {
        Compass(self.0 & Compass::SIDES.0 | u16::from((self.0 as u8).rotate_left(4)))
    }
}

/// Some directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ways {
    /// These.
    Fixed(Compass),
    /// The one picked by the statement with this index, or with `true` its opposite.
    Picked(usize, bool),
}

/// A set of cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Set {
    /// Those with such content.
    Holding(Kinds),
    /// What the statement with this index picked or named.
    Named(usize),
    /// Those in both.
    And(Box<Set>, Box<Set>),
    /// Those in either.
    Or(Box<Set>, Box<Set>),
    /// Those in the first alone.
    Minus(Box<Set>, Box<Set>),
    /// Those that an edge leads to from one of them.
    Neighbours(Box<Set>),
    /// Those one step from one of them.
    Step(Box<Set>, Ways),
    /// Those passed in a straight line from one of them, for as long as the cells lie in each of the
    /// further sets in turn.
    Ray(Box<Set>, Ways, Vec<Set>),
    /// The last of each such line.
    End(Box<Set>, Ways, Vec<Set>),
    /// Those of the second that a path inside it joins to one that is also in the first.
    Group(Box<Set>, Box<Set>),
}

/// A whole number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    /// This one.
    Constant(i64),
    /// The one picked by the statement with this index.
    Picked(usize),
    /// How many cells there are.
    Count(Set),
    /// How many stones or tokens they hold.
    Tokens(Set),
    /// The first, plus the second times this sign.
    Sum(Box<Number>, i64, Box<Number>),
}

/// The outcomes of a comparison that pass: less, equal and greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Relation(pub [bool; 3]);

impl Relation {
    /// The first is the second.
    pub const EQUAL: Relation = Relation([false, true, false]);
    /// The first is more than the second.
    pub const GREATER: Relation = Relation([false, false, true]);

    /// Whether this outcome passes.
    #[inline]
    pub fn admits(self, ordering: Ordering) -> bool {
        self.0[(ordering as i8 + 1) as usize]
    }
}

/// One line of a move. Each sees the writes of those before it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Statement {
    /// Choose one cell.
    PickCell(Set),
    /// Choose one direction.
    PickWay(Compass),
    /// Choose a number from the first to the second.
    PickNumber(Number, Number),
    /// Name a set as it is now.
    Let(Set),
    /// Give up unless this holds.
    Require(Number, Relation, Number),
    /// Write this content.
    Put(Set, Cell),
    /// Write a stack. Give up unless it has from 1 to [`MAX_TOKENS`] tokens.
    PutStack(Set, Player, Number),
}

impl Statement {
    /// The set that must be empty, or with `true` must not be, if that is all that this asks.
    pub fn emptiness(&self) -> Option<(&Set, bool)> {
        let Statement::Require(Number::Count(set), relation, Number::Constant(0)) = self else {
            return None;
        };
        [Relation::EQUAL, Relation::GREATER]
            .contains(relation)
            .then_some((set, *relation == Relation::GREATER))
    }

    /// Whether it is a choice.
    pub fn is_pick(&self) -> bool {
        matches!(self, Statement::PickCell(_) | Statement::PickWay(_) | Statement::PickNumber(..))
    }

    /// The set that it writes, and the kinds that it may put there.
    pub fn write(&self) -> Option<(&Set, Kinds)> {
        match self {
            Statement::Put(set, content) => Some((set, Kinds::of(*content))),
            Statement::PutStack(set, player, _) => Some((set, Kinds::of_player(*player))),
            _ => None,
        }
    }
}

/// One kind of move. Its first statement picks a cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// What it is called.
    pub name: String,
    /// Its lines.
    pub statements: Vec<Statement>,
}

impl Set {
    /// The sets that it is the intersection of.
    pub fn conjuncts(&self) -> Vec<&Set> {
        if let Set::And(a, b) = self { [a.conjuncts(), b.conjuncts()].concat() } else { vec![self] }
    }
}

/// Rewrites the directions and the colours in rules.
pub(super) struct Mapping<'a> {
    pub compass: &'a dyn Fn(Compass) -> Compass,
    pub swaps: bool,
}

impl Mapping<'_> {
    fn player(&self, player: Player) -> Player {
        if self.swaps { !player } else { player }
    }

    fn set(&self, set: &Set) -> Set {
        let (one, all) = (
            |set: &Set| Box::new(self.set(set)),
            |sets: &[Set]| sets.iter().map(|set| self.set(set)).collect(),
        );
        let ways = |ways: &Ways| {
            if let Ways::Fixed(compass) = ways {
                Ways::Fixed((self.compass)(*compass))
            } else {
                *ways
            }
        };
        match set {
            Set::Holding(kinds) if self.swaps => Set::Holding(kinds.swapped()),
            Set::Holding(_) | Set::Named(_) => set.clone(),
            Set::And(a, b) => Set::And(one(a), one(b)),
            Set::Or(a, b) => Set::Or(one(a), one(b)),
            Set::Minus(a, b) => Set::Minus(one(a), one(b)),
            Set::Group(a, b) => Set::Group(one(a), one(b)),
            Set::Neighbours(from) => Set::Neighbours(one(from)),
            Set::Step(from, along) => Set::Step(one(from), ways(along)),
            Set::Ray(from, along, through) => Set::Ray(one(from), ways(along), all(through)),
            Set::End(from, along, through) => Set::End(one(from), ways(along), all(through)),
        }
    }

    fn number(&self, number: &Number) -> Number {
        match number {
            Number::Count(set) => Number::Count(self.set(set)),
            Number::Tokens(set) => Number::Tokens(self.set(set)),
            Number::Sum(a, sign, b) => {
                Number::Sum(self.number(a).into(), *sign, self.number(b).into())
            }
            _ => number.clone(),
        }
    }

    pub fn statement(&self, statement: &Statement) -> Statement {
        match statement {
            Statement::PickCell(set) => Statement::PickCell(self.set(set)),
            Statement::PickWay(compass) => Statement::PickWay((self.compass)(*compass)),
            Statement::PickNumber(a, b) => Statement::PickNumber(self.number(a), self.number(b)),
            Statement::Let(set) => Statement::Let(self.set(set)),
            Statement::Require(a, relation, b) => {
                Statement::Require(self.number(a), *relation, self.number(b))
            }
            Statement::Put(set, Cell::Stone(player)) => {
                Statement::Put(self.set(set), Cell::Stone(self.player(*player)))
            }
            Statement::Put(set, content) => Statement::Put(self.set(set), *content),
            Statement::PutStack(set, player, height) => {
                Statement::PutStack(self.set(set), self.player(*player), self.number(height))
            }
        }
    }
}
