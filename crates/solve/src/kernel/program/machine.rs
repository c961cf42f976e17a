//! Runs compiled rules.

use pspace_rules::language::syntax::MAX_TOKENS;
use pspace_rules::{Cell, Player};
use smallvec::SmallVec;

use super::board::ProgramBoard;
use super::code::{Heading, Line, Op, PLANES, REGISTERS, Register, Routine, Walk, plane};
use crate::bits::Bits;
use crate::kernel::Action;

/// The cell and the height of each stack of two or more.
pub type Heights = SmallVec<[(u16, u16); 12]>;

pub struct Machine<'a, B> {
    board: &'a ProgramBoard<B>,
    sets: [B; REGISTERS],
    numbers: [i32; REGISTERS],
    pub heights: Heights,
}

#[inline(always)]
fn at(register: Register) -> usize {
    usize::from(register) % REGISTERS
}

#[inline(always)]
fn bits(mut set: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

impl<'a, B: Bits> Machine<'a, B> {
    #[inline(always)]
    pub fn new(
        board: &'a ProgramBoard<B>,
        planes: &[B; PLANES],
        heights: &Heights,
    ) -> Machine<'a, B> {
        let mut machine = Machine {
            board,
            sets: Default::default(),
            numbers: [0; REGISTERS],
            heights: SmallVec::from_slice(heights),
        };
        machine.sets[..PLANES].clone_from_slice(planes);
        machine
    }

    #[inline(always)]
    pub fn get(&self, register: Register) -> &B {
        &self.sets[at(register)]
    }

    #[inline(always)]
    pub fn planes(&self) -> [B; PLANES] {
        std::array::from_fn(|plane| self.sets[plane].clone())
    }

    #[inline(always)]
    pub fn run(&mut self, lines: &[Line]) {
        for &line in lines {
            self.step(line);
        }
    }

    /// An action has the first pick and the rule in its index, the next three picks in its target,
    /// and any number as its amount.
    #[inline(always)]
    pub fn play(&mut self, routine: &Routine, action: Action) {
        let (width, mask) = (self.board.pick_bits, (1 << self.board.pick_bits) - 1);
        self.sets[PLANES] = B::of([action.index as usize & mask]);
        let picked = |slot: u8| action.target as usize >> (width * u32::from(slot - 1)) & mask;
        for &(op, result) in &routine.playing {
            match op {
                Op::PickCell(_, slot) => self.sets[at(result)] = B::of([picked(slot)]),
                Op::PickWay(_, slot) => self.numbers[at(result)] = picked(slot) as i32,
                Op::PickNumber(..) => self.numbers[at(result)] = action.least as i32,
                _ => _ = self.step((op, result)),
            }
        }
    }

    /// Appends the moves of one rule from one first pick.
    #[inline(always)]
    pub fn list_from(
        &mut self,
        routine: &Routine,
        action: Action,
        first: usize,
        out: &mut Vec<Action>,
    ) {
        self.sets[PLANES] = B::of([first]);
        if routine.listing.is_empty() {
            out.push(action)
        } else {
            self.list(&routine.listing, action, out)
        }
    }

    /// Leaves the board as it found it.
    fn list(&mut self, lines: &[Line], action: Action, out: &mut Vec<Action>) {
        let pick = lines.iter().position(|line| line.0.is_pick()).unwrap_or(lines.len());
        let saved = lines[..pick]
            .iter()
            .any(|line| line.0.is_write())
            .then(|| (self.planes(), SmallVec::from_slice(&self.heights)));
        if lines[..pick].iter().all(|&line| self.step(line)) {
            let (rest, width) = (lines.get(pick + 1..).unwrap_or_default(), self.board.pick_bits);
            let mut go_on = |machine: &mut Self, action| {
                if rest.is_empty() { out.push(action) } else { machine.list(rest, action, out) }
            };
            let with = |slot: u8, picked: usize| Action {
                target: action.target | (picked as u32) << (width * u32::from(slot - 1)),
                ..action
            };
            match lines.get(pick) {
                Some(&(Op::PickCell(set, slot), result)) => {
                    for cell in self.get(set).clone().iter() {
                        self.sets[at(result)] = B::of([cell]);
                        go_on(self, with(slot, cell));
                    }
                }
                Some(&(Op::PickWay(ways, slot), result)) => {
                    for way in bits(ways) {
                        self.numbers[at(result)] = way as i32;
                        go_on(self, with(slot, way));
                    }
                }
                Some(&(Op::PickNumber(least, most), result)) => {
                    for number in self.numbers[at(least)].max(0)
                        ..=self.numbers[at(most)].min(MAX_TOKENS as i32)
                    {
                        self.numbers[at(result)] = number;
                        go_on(self, action.only(number as u64));
                    }
                }
                _ => go_on(self, action),
            }
        }
        if let Some((planes, heights)) = saved {
            self.sets[..PLANES].clone_from_slice(&planes);
            self.heights = heights;
        }
    }

    /// False if a test fails.
    #[inline(always)]
    fn step(&mut self, (op, result): Line) -> bool {
        let (spreads, number) = (&self.board.spreads, |register| self.numbers[at(register)]);
        self.sets[at(result)] = match op {
            Op::And(a, b) => self.get(a).and(self.get(b)),
            Op::Or(a, b) => self.get(a).or(self.get(b)),
            Op::Minus(a, b) => self.get(a).minus(self.get(b)),
            Op::Image(spread, from) => spreads[usize::from(spread)].image(self.get(from)),
            Op::Row(spread, from) => self
                .get(from)
                .first()
                .map_or_else(B::default, |cell| spreads[usize::from(spread)][cell].clone()),
            Op::Flood(spread, seeds, within) => {
                spreads[usize::from(spread)].flood(self.get(seeds), &mut self.get(within).clone())
            }
            Op::Walk(walk, from, heading, through) => self.walk(walk, from, heading, through),
            Op::Breathing(spread, stones) => {
                let [own, other] = self.breathing(spread, stones);
                self.sets[at(result + 1)] = other;
                own
            }
            Op::Require(a, relation, b) => return relation.admits(number(a).cmp(&number(b))),
            Op::RequireSome(set, has_some) => return self.get(set).is_empty() != has_some,
            Op::Put(set, plane) => return self.put(set, plane.into(), 1),
            Op::PutStack(set, player, height) => {
                let height = number(height);
                return (1..=MAX_TOKENS as i32).contains(&height)
                    && self.put(set, plane(Cell::Stack(player, height as u64)), height as u16);
            }
            _ => {
                self.numbers[at(result)] = match op {
                    Op::Constant(constant) => constant,
                    Op::Count(set) => self.get(set).len() as i32,
                    Op::Tokens(set) => self.tokens(self.get(set)),
                    Op::Sum(a, sign, b) => number(a) + i32::from(sign) * number(b),
                    _ => unreachable!("picks are made by the caller"),
                };
                return true;
            }
        };
        true
    }

    #[inline(always)]
    fn put(&mut self, set: Register, plane: usize, height: u16) -> bool {
        let cells = self.get(set).clone();
        self.sets[..PLANES].iter_mut().for_each(|other| other.remove_all(&cells));
        self.sets[plane % REGISTERS].add_all(&cells);
        if !self.heights.is_empty() {
            self.heights.retain(|stack| !cells.contains(stack.0.into()));
        }
        for cell in cells.iter().take_while(|_| height > 1) {
            self.heights.push((cell as u16, height));
        }
        true
    }

    #[inline(always)]
    fn tokens(&self, cells: &B) -> i32 {
        let singles = Player::BOTH
            .map(|player| self.sets[plane(Cell::Stone(player))].and(cells).len() as i32);
        singles[0]
            + singles[1]
            + self
                .heights
                .iter()
                .filter(|stack| cells.contains(stack.0.into()))
                .map(|stack| i32::from(stack.1))
                .sum::<i32>()
    }

    #[inline(always)]
    fn walk(&self, walk: Walk, from: Register, heading: Heading, through: [Register; 2]) -> B {
        let (mut found, ways) = (
            B::default(),
            match heading {
                Heading::Fixed(ways) => ways,
                Heading::Picked(way, turn) => 1 << ((self.numbers[at(way)] as u8 + turn) % 8),
            },
        );
        for (start, way) in
            self.get(from).iter().flat_map(|start| bits(ways).map(move |way| (start, way)))
        {
            // A step off the board stays where it is.
            let (mut cell, mut sets) = (start, through);
            loop {
                let next = usize::from(self.board.steps[cell][way]);
                if next == cell || walk != Walk::Step && !self.get(sets[0]).contains(next) {
                    break;
                }
                (cell, sets) = (next, [sets[1], sets[0]]);
                match walk {
                    Walk::Step => break,
                    Walk::Ray => found.insert(cell),
                    Walk::End => {}
                }
            }
            if cell != start {
                found.insert(cell);
            }
        }
        found
    }

    #[inline(always)]
    fn breathing(&self, spread: u8, stones: Register) -> [B; 2] {
        let (edges, free, mut rest) =
            (&self.board.spreads[usize::from(spread)], &self.sets[0], self.get(stones).clone());
        let (mut own, mut other) = (edges.image(free), free.clone());
        while let Some(first) = rest.pop() {
            let mut around = edges[first].clone();
            while around.meets(&rest) {
                let joined = around.and(&rest);
                rest.remove_all(&joined);
                around.add_all(&edges.image(&joined));
            }
            let liberties = around.and(free);
            if liberties.is_empty() {
                return Default::default();
            } else if liberties.is_lone() {
                other.remove_all(&liberties);
            } else {
                own.add_all(&liberties);
            }
        }
        [own, other]
    }
}
