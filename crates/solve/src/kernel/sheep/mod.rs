//! Battle Sheep: the free cells, and the stacks that can still move.
//!
//! More tokens never hurt their owner. So the ways to divide a stack along one slide form a range,
//! and the position with the most tokens at both ends is at least as good as any of them.

mod board;
mod guess;
mod survey;

pub use board::SheepBlueprint;

use pspace_rules::games::Sheep;
use pspace_rules::{Move, Player};
use smallvec::SmallVec;

use self::board::{DIRECTIONS, SheepBoard};
use super::{Action, Guess, Kernel, Listing, Survey};
use crate::bits::Bits;
use crate::key::Key;
use crate::symmetry::{Shape, ShapeKey};

#[derive(Clone, Copy)]
struct Stack {
    cell: u32,
    owner: Player,
    /// The tokens above the bottom one.
    spare: u64,
}

impl Stack {
    #[inline(always)]
    fn cell(&self) -> usize {
        self.cell as usize
    }
}

#[derive(Clone)]
pub struct Flock<'a, B> {
    board: &'a SheepBoard<B>,
    free: B,
    stacks: SmallVec<[Stack; 8]>,
}

impl<B: Bits> Flock<'_, B> {
    /// How many of `spare` tokens on `cell` can matter.
    ///
    /// With r cells in reach that is 2^r - 1: enough for a move to leave both stacks all that they
    /// can use of the other cells. Fewer would force a choice, though only r moves can be made.
    #[inline(always)]
    fn useful(&self, cell: usize, spare: u64, free: &B) -> u64 {
        let needed = (u64::BITS - spare.leading_zeros()) as usize;
        let mut reach = self.board.neighbours[cell].and(free);
        while reach.len() < needed {
            let further = self.board.neighbours.image(&reach).and(free);
            if further.is_subset(&reach) {
                return (1 << reach.len()) - 1;
            }
            reach.add_all(&further);
        }
        spare
    }
}

impl<B: Bits> Kernel for Flock<'_, B> {
    #[inline(always)]
    fn actions(&self, player: Player, listing: Listing, out: &mut Vec<Action>) {
        for stack in self.stacks.iter().filter(|stack| stack.owner == player) {
            for direction in 0..DIRECTIONS {
                let target = self.board.slide(stack.cell(), direction, &self.free);
                if target == stack.cell() {
                    continue;
                }
                let mut push = |least, most| {
                    out.push(Action { index: stack.cell, target: target as u32, least, most })
                };
                if listing == Listing::Every {
                    push(1, stack.spare);
                    continue;
                }
                // Moving over `most` wastes tokens there, and moving under `least` wastes them here.
                let free = self.free.minus(&B::of([target]));
                let most = self.useful(target, stack.spare - 1, &free) + 1;
                let least = stack.spare - self.useful(stack.cell(), stack.spare - 1, &free);
                if listing != Listing::Distinct {
                    push(most.min(least), most);
                } else if least > most {
                    push(1, most);
                    push(least, stack.spare);
                } else {
                    push(1, stack.spare);
                }
            }
        }
    }

    #[inline(always)]
    fn play(&self, player: Player, action: Action) -> (Self, i32) {
        let mut free = self.free.clone();
        free.remove(action.target as usize);
        let mut next = Flock { board: self.board, free, stacks: SmallVec::new() };
        let moved = Stack { cell: action.target, owner: player, spare: action.most - 1 };
        for stack in self.stacks.iter().chain([&moved]) {
            let left = stack.spare - if stack.cell == action.index { action.least } else { 0 };
            let spare = self.useful(stack.cell(), left, &next.free);
            if spare > 0 {
                next.stacks.push(Stack { spare, ..*stack });
            }
        }
        (next, 0)
    }

    #[inline(always)]
    fn split(&self, out: &mut Vec<Self>) -> bool {
        let neighbours = &self.board.neighbours;
        let mut rest = self.free.clone();
        for stack in &self.stacks {
            let mut free = neighbours.flood(&neighbours[stack.cell()], &mut rest);
            if free.is_empty() {
                continue;
            }
            let touches = |stack: &Stack, cells: &B| neighbours[stack.cell()].meets(cells);
            while !rest.is_empty()
                && let Some(bridge) =
                    self.stacks.iter().find(|stack| touches(stack, &free) && touches(stack, &rest))
            {
                free.add_all(&neighbours.flood(&neighbours[bridge.cell()], &mut rest));
            }
            if free == self.free {
                return false;
            }
            let stacks =
                self.stacks.iter().filter(|stack| touches(stack, &free)).copied().collect();
            out.push(Flock { board: self.board, free, stacks });
        }
        true
    }

    #[inline(always)]
    fn size(&self) -> u32 {
        self.free.len() as u32
    }

    #[inline(always)]
    fn survey(&self) -> Survey {
        survey::survey(self)
    }

    #[inline(always)]
    fn history_weight(&self) -> i64 {
        2 * Guess::MOVE
    }

    #[inline(always)]
    fn key(&self) -> Key {
        let mut key = self.free.absorbed_by(self.board.salt).sealed();
        for stack in &self.stacks {
            key += Key::default()
                .with(u64::from(stack.cell) << 1 | stack.owner as u64)
                .with(stack.spare)
                .sealed();
        }
        key.sealed()
    }

    /// Cells two apart on a line get an edge of a second kind, which fixes the lines.
    #[inline(always)]
    fn shape_key(&self, shape: &mut Shape) -> ShapeKey {
        shape.start(self.board.cells.len());
        self.free.iter().for_each(|cell| shape.vertex(cell, [0; 2]));
        for stack in &self.stacks {
            shape.vertex(
                stack.cell(),
                Player::BOTH
                    .map(|viewer| if viewer == stack.owner { stack.spare } else { !stack.spare }),
            );
        }
        let stacks = self.stacks.iter().map(|stack| (stack.cell(), DIRECTIONS));
        for (cell, directions) in self.free.iter().map(|cell| (cell, DIRECTIONS / 2)).chain(stacks)
        {
            for direction in 0..directions {
                let next = self.board.step(cell, direction);
                if self.free.contains(next) {
                    shape.edge(cell, next, 0);
                    if self.free.contains(self.board.step(next, direction)) {
                        shape.edge(cell, self.board.step(next, direction), 1);
                    }
                }
            }
        }
        shape.key(self.board.family)
    }

    #[inline(always)]
    fn small_size(&self) -> u32 {
        3
    }

    #[inline(always)]
    fn solo_size(&self) -> u32 {
        10
    }

    fn heap_bytes(&self) -> usize {
        self.free.heap_bytes() + size_of_val(self.stacks.as_slice())
    }

    fn plain_move(&self, player: Player, action: Action) -> Move {
        let stack = self.stacks.iter().find(|stack| stack.cell == action.index);
        let (stack, cells) = (stack.expect("the action was listed"), &self.board.cells);
        Sheep::slide(
            player,
            cells[stack.cell()],
            stack.spare + 1,
            cells[action.target as usize],
            action.least,
        )
    }
}
