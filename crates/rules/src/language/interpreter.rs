//! What a rule means. This is the definition, which the compiled form is tested against.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::syntax::{Compass, Kinds, MAX_TOKENS, Number, Set, Statement, Ways};
use crate::{Board, Cell, CellId, Move};

/// What a statement picked or named.
#[derive(Clone, Default)]
struct Binding {
    cells: Vec<CellId>,
    number: i64,
}

/// A move that is being made.
pub struct Trial<'a> {
    board: &'a Board,
    cells: &'a [Cell],
    /// Whether a stone is written as a stack of one.
    has_tokens: bool,
    bindings: Vec<Binding>,
    writes: Vec<(CellId, Cell)>,
    /// If this is given, a cell counts as holding each of these kinds at once.
    pub possible: Option<&'a [Kinds]>,
    /// If this is given, it gathers the cells whose contents are looked at.
    pub reads: Option<RefCell<Vec<CellId>>>,
    /// How many more choices may be tried. A run that uses them up is cut short.
    pub choices_left: u64,
}

impl<'a> Trial<'a> {
    pub fn new(board: &'a Board, cells: &'a [Cell], has_tokens: bool) -> Trial<'a> {
        Trial {
            board,
            cells,
            has_tokens,
            bindings: Vec::new(),
            writes: Vec::new(),
            possible: None,
            reads: None,
            choices_left: u64::MAX,
        }
    }

    /// Calls `found` for each way through the statements, with its picks. The first picks are given.
    pub fn run(
        &mut self,
        statements: &[Statement],
        given: &[i64],
        found: &mut dyn FnMut(&Trial, Vec<i64>),
    ) {
        let Some(statement) = statements.get(self.bindings.len()) else {
            let picks =
                statements.iter().zip(&self.bindings).filter(|(statement, _)| statement.is_pick());
            return found(self, picks.map(|(_, binding)| binding.number).collect());
        };
        let (choice, written) =
            (given.first().copied().filter(|_| statement.is_pick()), self.writes.len());
        for binding in self.outcomes(statement, choice) {
            let Some(left) = self.choices_left.checked_sub(statement.is_pick().into()) else {
                break;
            };
            self.choices_left = left;
            self.bindings.push(binding);
            self.run(statements, &given[choice.iter().len()..], found);
            self.bindings.pop();
        }
        self.writes.truncate(written);
    }

    /// The ways to go on from a statement.
    fn outcomes(&mut self, statement: &Statement, choice: Option<i64>) -> Vec<Binding> {
        let numbers = |all: &mut dyn Iterator<Item = i64>| {
            all.filter(|&number| choice.is_none_or(|choice| choice == number))
                .map(|number| Binding { number, cells: Vec::new() })
                .collect()
        };
        let content = match statement {
            Statement::PickCell(set) => {
                let cells = choice.map_or_else(
                    || self.members(set),
                    |cell| Vec::from_iter(Some(cell as CellId).filter(|&cell| self.has(set, cell))),
                );
                return cells
                    .into_iter()
                    .map(|cell| Binding { cells: vec![cell], number: cell as i64 })
                    .collect();
            }
            Statement::PickWay(compass) => {
                return numbers(&mut compass.on(self.board.lattice()).map(|way| way as i64));
            }
            Statement::PickNumber(least, most) => {
                return numbers(
                    &mut (self.number(least).max(0)..=self.number(most).min(MAX_TOKENS)),
                );
            }
            Statement::Let(set) => return vec![Binding { cells: self.members(set), number: 0 }],
            Statement::Require(..) => {
                return Vec::from_iter(self.holds(statement).then(Binding::default));
            }
            &Statement::Put(_, Cell::Stone(player)) if self.has_tokens => Cell::Stack(player, 1),
            &Statement::Put(_, content) => content,
            Statement::PutStack(_, player, height) => match self.number(height) {
                height @ 1..=MAX_TOKENS => Cell::Stack(*player, height as u64),
                _ => return Vec::new(),
            },
        };
        let cells = statement.write().map_or(Vec::new(), |(set, _)| self.members(set));
        self.writes.extend(cells.into_iter().map(|cell| (cell, content)));
        vec![Binding::default()]
    }

    /// Whether a test passes.
    pub fn holds(&self, test: &Statement) -> bool {
        matches!(test, Statement::Require(a, relation, b) if relation.admits(self.number(a).cmp(&self.number(b))))
    }

    /// The cells that were written, whether or not they changed.
    pub fn written(&self) -> impl Iterator<Item = CellId> {
        self.writes.iter().map(|write| write.0)
    }

    /// The changes, in the order of the cells. A move that makes none rewrites its first cell.
    pub fn to_move(&self) -> Move {
        let mut changes = BTreeMap::from_iter(self.writes.iter().copied());
        changes.retain(|&cell, content| self.cells[cell] != *content);
        let first = self.bindings[0].cells[0];
        let pass = changes.is_empty().then(|| (first, self.cells[first]));
        Move::new(changes.into_iter().chain(pass))
    }

    fn content(&self, cell: CellId) -> Cell {
        self.reads.iter().for_each(|reads| reads.borrow_mut().push(cell));
        self.writes.iter().rfind(|write| write.0 == cell).map_or(self.cells[cell], |write| write.1)
    }

    fn number(&self, number: &Number) -> i64 {
        let tokens = |cell| match self.content(cell) {
            Cell::Stack(_, height) => height as i64,
            content => i64::from(matches!(content, Cell::Stone(_))),
        };
        match number {
            Number::Constant(number) => *number,
            Number::Picked(index) => self.bindings[*index].number,
            Number::Count(set) => self.members(set).len() as i64,
            Number::Tokens(set) => self.members(set).into_iter().map(tokens).sum(),
            Number::Sum(a, sign, b) => self.number(a) + sign * self.number(b),
        }
    }

    fn ways(&self, ways: Ways) -> impl Iterator<Item = usize> + use<> {
        let compass = match ways {
            Ways::Fixed(compass) => compass,
            Ways::Picked(index, is_opposite) => {
                Compass(1 << ((self.bindings[index].number + 4 * i64::from(is_opposite)) % 8))
            }
        };
        compass.on(self.board.lattice())
    }

    fn has(&self, set: &Set, cell: CellId) -> bool {
        match set {
            Set::Holding(kinds) => kinds.meets(
                Kinds::of(self.content(cell))
                    | self.possible.map_or(Kinds::NONE, |possible| possible[cell]),
            ),
            Set::Named(index) => self.bindings[*index].cells.binary_search(&cell).is_ok(),
            Set::And(a, b) => self.has(a, cell) && self.has(b, cell),
            Set::Or(a, b) => self.has(a, cell) || self.has(b, cell),
            Set::Minus(a, b) => self.has(a, cell) && !self.has(b, cell),
            Set::Neighbours(from) => self
                .board
                .neighbours(cell)
                .iter()
                .any(|&other| self.board.leads(other, cell) && self.has(from, other)),
            Set::Step(from, ways) => self
                .ways(*ways)
                .filter_map(|way| self.board.step(cell, (way + 4) % 8))
                .any(|other| self.has(from, other)),
            Set::Ray(..) | Set::End(..) | Set::Group(..) => {
                self.members(set).binary_search(&cell).is_ok()
            }
        }
    }

    /// In increasing order.
    fn members(&self, set: &Set) -> Vec<CellId> {
        let next = |cell: CellId| {
            self.board
                .neighbours(cell)
                .iter()
                .copied()
                .filter(move |&other| self.board.leads(cell, other))
        };
        let mut found = match set {
            Set::Holding(_) => {
                return self.board.cells().filter(|&cell| self.has(set, cell)).collect();
            }
            Set::Named(index) => return self.bindings[*index].cells.clone(),
            // Starting from the picked cells spares a look at the whole board.
            Set::And(a, b) if is_anchored(b) && !is_anchored(a) => return self.among(b, a, true),
            Set::And(a, b) => return self.among(a, b, true),
            Set::Minus(a, b) => return self.among(a, b, false),
            Set::Or(a, b) => [self.members(a), self.members(b)].concat(),
            Set::Neighbours(from) => self.members(from).into_iter().flat_map(next).collect(),
            Set::Step(from, ways) => self
                .members(from)
                .into_iter()
                .flat_map(|cell| self.ways(*ways).filter_map(move |way| self.board.step(cell, way)))
                .collect(),
            Set::Ray(from, ways, through) => self.rays(from, *ways, through).concat(),
            Set::End(from, ways, through) => self
                .rays(from, *ways, through)
                .iter()
                .filter_map(|ray| ray.last().copied())
                .collect(),
            Set::Group(seeds, within) => {
                let (mut pending, mut group) = (self.among(seeds, within, true), BTreeSet::new());
                while let Some(cell) = pending.pop() {
                    if group.insert(cell) {
                        pending.extend(next(cell).filter(|&other| self.has(within, other)));
                    }
                }
                return group.into_iter().collect();
            }
        };
        found.sort_unstable();
        found.dedup();
        found
    }

    /// The members of one set that are in the other, or that are not.
    fn among(&self, set: &Set, other: &Set, is_in: bool) -> Vec<CellId> {
        let listed = matches!(other, Set::Ray(..) | Set::End(..) | Set::Group(..))
            .then(|| self.members(other));
        let is_member = |&cell: &CellId| {
            listed
                .as_ref()
                .map_or_else(|| self.has(other, cell), |listed| listed.binary_search(&cell).is_ok())
        };
        self.members(set).into_iter().filter(|cell| is_member(cell) == is_in).collect()
    }

    fn rays(&self, from: &Set, ways: Ways, through: &[Set]) -> Vec<Vec<CellId>> {
        let ray = |start: CellId, way: usize| {
            let line = std::iter::successors(self.board.step(start, way), |&cell| {
                self.board.step(cell, way)
            });
            line.zip(through.iter().cycle())
                .take_while(|&(cell, set)| self.has(set, cell))
                .map(|(cell, _)| cell)
                .collect()
        };
        self.members(from)
            .into_iter()
            .flat_map(|start| self.ways(ways).map(move |way| ray(start, way)))
            .collect()
    }
}

/// Whether the set is reached from what was picked or named.
fn is_anchored(set: &Set) -> bool {
    match set {
        Set::Holding(_) => false,
        Set::Named(_) => true,
        Set::And(a, b) => is_anchored(a) || is_anchored(b),
        Set::Or(a, b) => is_anchored(a) && is_anchored(b),
        Set::Minus(from, _)
        | Set::Neighbours(from)
        | Set::Step(from, _)
        | Set::Ray(from, ..)
        | Set::End(from, ..)
        | Set::Group(from, _) => is_anchored(from),
    }
}
