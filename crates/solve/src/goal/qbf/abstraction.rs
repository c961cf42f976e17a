//! Clausal abstraction (Rabe and Tentrup; Janota and Marques-Silva): a SAT solver for each block.
//!
//! Only which clauses are satisfied passes from one block to the next. When a block's choice loses,
//! the result names some clauses: False wins while all are open, or True wins once all are
//! satisfied. The block learns to avoid that, and tries again.

use std::collections::HashMap;
use std::ops::Range;
use std::time::Instant;

use pspace_rules::logic::Literal;

use super::matrix::Matrix;
use super::walker::{Demands, Walker};
use crate::Stopped;
use crate::meter::Meter;
use crate::sat::Sat;

/// A SAT call returns to look at the clock after this many conflicts.
const CONFLICTS: i32 = 20_000;
const POLISH_STEPS: usize = 200;
/// About how many bytes an empty SAT solver takes, and a literal that it is given.
const SOLVER_BYTES: usize = 100 << 10;
const LITERAL_BYTES: usize = 24;
const OPEN: usize = usize::MAX;

struct Block {
    variables: Range<usize>,
    is_universal: bool,
    sat: Sat,
    /// For each clause that matters here: the literal that says it is as this block's player wants
    /// it, satisfied or open, after the block's choice.
    wanted: HashMap<usize, Literal>,
    /// The clauses that earlier blocks can decide against this player, and what to assume then.
    assumptions: Vec<(usize, Literal)>,
    choice: Vec<Literal>,
}

pub struct Abstraction<'a> {
    matrix: &'a Matrix,
    ranges: Vec<Range<usize>>,
    /// Those reached so far.
    blocks: Vec<Block>,
    /// The block whose turn it is.
    depth: usize,
    /// For each clause, the first block whose choice satisfies it.
    closed_at: Vec<usize>,
    last_walker: Option<Walker<'a>>,
    bytes: usize,
}

impl Demands for Vec<usize> {
    fn is_fixed(&self, _: usize) -> bool {
        false
    }

    fn is_open(&self, clause: usize) -> bool {
        self[clause] == OPEN
    }
}

impl Block {
    fn new(matrix: &Matrix, variables: Range<usize>, meter: &Meter) -> Block {
        let (is_universal, sat) =
            (matrix.is_universal[variables.start], Sat::new(variables.len(), &meter.limits));
        let mut block = Block {
            variables: variables.clone(),
            is_universal,
            sat,
            wanted: HashMap::new(),
            assumptions: Vec::new(),
            choice: Vec::new(),
        };
        for literal in variables.map(|variable| Literal::new(variable, true)) {
            let is_commoner =
                matrix.clauses_with(literal).count() > matrix.clauses_with(!literal).count();
            block.sat.prefer(block.local(literal).kept_if(is_commoner != is_universal));
            for clause in matrix.clauses_with(literal).chain(matrix.clauses_with(!literal)) {
                // This is the last chance to satisfy it.
                if matrix.clauses[clause].last().is_some_and(|last| last.index() == literal.index())
                {
                    let satisfied = block.wanted(matrix, clause);
                    block.sat.add([satisfied]);
                }
            }
        }
        block
    }

    fn local(&self, literal: Literal) -> Literal {
        Literal::new(literal.index() - self.variables.start, literal.is_positive())
    }

    fn wanted(&mut self, matrix: &Matrix, clause: usize) -> Literal {
        if let Some(&known) = self.wanted.get(&clause) {
            return known;
        }
        let (wanted, literals) = (self.sat.fresh(), &matrix.clauses[clause]);
        let own = literals.iter().filter(|one| self.variables.contains(&one.index()));
        let mut own: Vec<_> = own.map(|&one| self.local(one)).collect();
        if literals[0].index() < self.variables.start {
            let earlier =
                if self.is_universal || own.is_empty() { wanted } else { self.sat.fresh() };
            self.assumptions.push((clause, !earlier));
            own.extend(Some(earlier).filter(|_| !self.is_universal));
        }
        match self.is_universal {
            true => own.into_iter().for_each(|one| self.sat.add([!wanted, !one])),
            false => self.sat.add(own.into_iter().chain([!wanted])),
        }
        *self.wanted.entry(clause).or_insert(wanted)
    }
}

impl<'a> Abstraction<'a> {
    pub fn new(matrix: &'a Matrix) -> Abstraction<'a> {
        let (ranges, closed_at) = (matrix.blocks().collect(), vec![OPEN; matrix.clauses.len()]);
        Abstraction {
            matrix,
            ranges,
            blocks: Vec::new(),
            depth: 0,
            closed_at,
            last_walker: None,
            bytes: 0,
        }
    }

    /// Goes on, and says whether the formula is true if it finds out in time.
    pub fn run(&mut self, meter: &mut Meter, until: Instant) -> Result<Option<bool>, Stopped> {
        loop {
            meter.step(1 << 12)?;
            if self.bytes > meter.memory / 2 {
                // What was learnt no longer fits. The search needs no memory, and goes on alone.
                self.blocks.clear();
                return Ok(None);
            }
            if let Some((is_true, clauses)) = self.choose(meter)?
                && !self.refine(is_true, clauses)
            {
                return Ok(Some(is_true));
            } else if Instant::now() >= until {
                return Ok(None);
            }
        }
    }

    /// Lets the next block choose. Returns a result if it cannot, or if it is the last.
    fn choose(&mut self, meter: &Meter) -> Result<Option<(bool, Vec<usize>)>, Stopped> {
        let (matrix, depth) = (self.matrix, self.depth);
        if depth == self.blocks.len() {
            self.blocks.push(Block::new(matrix, self.ranges[depth].clone(), meter));
            self.bytes += SOLVER_BYTES;
        }
        let Block { variables, is_universal, sat, assumptions, choice, .. } =
            &mut self.blocks[depth];
        let against = assumptions
            .iter()
            .filter(|(clause, _)| (self.closed_at[*clause] == OPEN) != *is_universal);
        match sat.solve_within(against.clone().map(|&(_, literal)| literal), CONFLICTS)? {
            None => return Ok(None),
            Some(true) => {}
            Some(false) => {
                let core = against.filter(|&&(_, literal)| sat.has_failed(literal));
                return Ok(Some((*is_universal, core.map(|&(clause, _)| clause).collect())));
            }
        }
        let value =
            |(local, variable)| Literal::new(variable, sat.holds(Literal::new(local, true)));
        *choice = variables.clone().enumerate().map(value).collect();
        if depth + 1 == self.ranges.len() {
            let walker =
                self.last_walker.get_or_insert_with(|| Walker::new(matrix, variables.start));
            choice.iter().for_each(|&literal| walker.set(literal));
            return Ok(Some((true, walker.polish(&self.closed_at, POLISH_STEPS))));
        }
        for clause in choice.iter().flat_map(|&literal| matrix.clauses_with(literal)) {
            self.closed_at[clause] = self.closed_at[clause].min(depth);
        }
        self.depth += 1;
        Ok(None)
    }

    /// Carries a result up to the first block of the loser that could have changed it, which then
    /// learns from it. Returns false if there is none.
    fn refine(&mut self, is_true: bool, mut clauses: Vec<usize>) -> bool {
        let matrix = self.matrix;
        while self.depth > 0 {
            self.depth -= 1;
            let (depth, block) = (self.depth, &mut self.blocks[self.depth]);
            let own = |clause: usize| {
                matrix.clauses[clause].iter().filter(|one| block.variables.contains(&one.index()))
            };
            let matters = match (is_true, block.is_universal) {
                (true, true) => clauses.iter().any(|&clause| self.closed_at[clause] == depth),
                (false, false) => clauses.iter().any(|&clause| own(clause).next().is_some()),
                (true, false) => {
                    let is_chosen =
                        |one: &Literal| block.choice[one.index() - block.variables.start] == *one;
                    clauses.retain(|&clause| !own(clause).any(is_chosen));
                    false
                }
                (false, true) => false,
            };
            for clause in block.choice.iter().flat_map(|&literal| matrix.clauses_with(literal)) {
                if self.closed_at[clause] == depth {
                    self.closed_at[clause] = OPEN;
                }
            }
            if matters {
                let escapes: Vec<_> =
                    clauses.iter().map(|&clause| block.wanted(matrix, clause)).collect();
                self.bytes += (escapes.len() + 2) * LITERAL_BYTES;
                block.sat.add(escapes);
                return true;
            }
        }
        false
    }
}
