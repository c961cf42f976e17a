//! NoGo, with the stones forgotten.
//!
//! An illegal move stays illegal, so a free cell that nobody can play is a liberty for ever and a
//! block beside it is immortal. A state therefore keeps only the cells that someone can play, the
//! liberties of the mortal blocks, and the cells where a new stone would be immortal. A block with
//! one liberty is dropped as well: all it does is bar the opponent from that cell.

mod board;
mod survey;

pub use board::NoGoBlueprint;

use pspace_rules::Player::{Left, Right};
use pspace_rules::{Cell, Move, Player};
use smallvec::SmallVec;

use self::board::NoGoBoard;
use super::{Action, Kernel, Listing, Survey};
use crate::bits::Bits;
use crate::key::Key;
use crate::symmetry::{Shape, ShapeKey};

type Blocks<B> = SmallVec<[B; 6]>;

#[derive(Clone)]
pub struct NoGoState<'a, B> {
    board: &'a NoGoBoard<B>,
    playable: [B; 2],
    /// For each colour, the playable cells where its stone would be immortal.
    safe: [B; 2],
    /// For each colour, the liberties of each mortal block.
    blocks: [Blocks<B>; 2],
}

impl<B: Bits> NoGoState<'_, B> {
    #[inline(always)]
    fn free(&self) -> B {
        self.playable[Left].or(&self.playable[Right])
    }

    /// The cells where a stone of this colour could be played, and would need a liberty.
    #[inline(always)]
    fn mortal(&self, colour: Player) -> B {
        self.playable[colour].minus(&self.safe[colour])
    }

    /// The liberties of all the mortal blocks of a colour.
    #[inline(always)]
    fn liberties(&self, colour: Player) -> B {
        let mut all = B::default();
        for block in &self.blocks[colour] {
            all.add_all(block);
        }
        all
    }

    #[inline(always)]
    fn add_block(&mut self, colour: Player, liberties: B) {
        if liberties.is_lone() {
            self.playable[!colour].remove_all(&liberties);
        } else if !self.blocks[colour].contains(&liberties) {
            self.blocks[colour].push(liberties);
        }
    }

    /// Makes immortal all that touches an eternal liberty: one of the `dead` cells, or a cell that
    /// only its own colour can fill, and only with an immortal stone.
    #[inline(always)]
    fn spread_safety(&mut self, colour: Player, dead: &B, was_eternal: &B) {
        let private = self.playable[colour].minus(&self.playable[!colour]);
        let mut eternal = private.and(&self.safe[colour]).or(dead);
        let mut done = was_eternal.clone();
        while !eternal.is_subset(&done) {
            let safe = &mut self.safe[colour];
            safe.add_all(&self.board.neighbours.image(&eternal));
            self.blocks[colour].retain(
                #[inline(always)]
                |block| {
                    let is_immortal = block.meets(&eternal);
                    if is_immortal {
                        safe.add_all(block);
                    }
                    !is_immortal
                },
            );
            done = eternal;
            eternal = private.and(safe);
        }
        self.safe[colour] = self.safe[colour].and(&self.playable[colour]);
    }

    /// Takes off the private cells that can neither be spoiled nor help anything, and counts them.
    #[inline(always)]
    fn bank(&mut self) -> i32 {
        let mut idle = self.safe[Left]
            .minus(&self.playable[Right])
            .or(&self.safe[Right].minus(&self.playable[Left]));
        if idle.is_empty() {
            return 0;
        }
        idle.remove_all(&self.board.neighbours.image(&self.mortal(Left).or(&self.mortal(Right))));
        idle.remove_all(&self.liberties(Left).or(&self.liberties(Right)));
        let banked = idle.and(&self.playable[Left]).len() as i32
            - idle.and(&self.playable[Right]).len() as i32;
        for colour in Player::BOTH {
            self.playable[colour].remove_all(&idle);
            self.safe[colour].remove_all(&idle);
        }
        banked
    }

    /// The state of some cells that affect no others.
    #[inline(always)]
    fn within(&self, cells: &B) -> Self {
        let mut blocks = [Blocks::new(), Blocks::new()];
        for colour in Player::BOTH {
            for block in self.blocks[colour].iter().filter(|block| block.meets(cells)) {
                blocks[colour].push(block.clone());
            }
        }
        NoGoState {
            board: self.board,
            playable: [self.playable[Left].and(cells), self.playable[Right].and(cells)],
            safe: [self.safe[Left].and(cells), self.safe[Right].and(cells)],
            blocks,
        }
    }
}

impl<B: Bits> Kernel for NoGoState<'_, B> {
    #[inline(always)]
    fn actions(&self, player: Player, _: Listing, out: &mut Vec<Action>) {
        for cell in self.playable[player].iter() {
            out.push(Action::at(cell));
        }
    }

    #[inline(always)]
    fn play(&self, player: Player, action: Action) -> (Self, i32) {
        let (cell, neighbours) = (action.index as usize, &self.board.neighbours);
        let stone = B::of([cell]);
        let mut next = NoGoState {
            board: self.board,
            playable: [self.playable[Left].minus(&stone), self.playable[Right].minus(&stone)],
            safe: self.safe.clone(),
            blocks: [Blocks::new(), Blocks::new()],
        };
        let free = next.free();
        let mut liberties = neighbours[cell].and(&free);
        for block in &self.blocks[player] {
            if block.contains(cell) {
                liberties.add_all(block);
            } else {
                next.blocks[player].push(block.clone());
            }
        }
        liberties.remove(cell);
        if self.safe[player].contains(cell) {
            next.safe[player].add_all(&liberties);
        } else {
            next.add_block(player, liberties);
        }
        for block in &self.blocks[!player] {
            next.add_block(!player, block.minus(&stone));
        }
        let beside_free = neighbours.image(&free);
        for colour in Player::BOTH {
            let breathing = beside_free.or(&next.safe[colour]).or(&next.liberties(colour));
            next.playable[colour] = next.playable[colour].and(&breathing);
        }
        let dead = free.minus(&next.free());
        for colour in Player::BOTH {
            next.spread_safety(colour, &dead, &self.safe[colour].minus(&self.playable[!colour]));
        }
        let banked = if self.board.banks { next.bank() } else { 0 };
        (next, banked)
    }

    /// Neighbours affect each other only if a stone on one of them would need a liberty.
    #[inline(always)]
    fn split(&self, out: &mut Vec<Self>) -> bool {
        let neighbours = &self.board.neighbours;
        let (free, mortal) = (self.free(), self.mortal(Left).or(&self.mortal(Right)));
        let mut rest = free.clone();
        while let Some(first) = rest.pop() {
            let mut edge = B::of([first]);
            let mut piece = edge.clone();
            while !edge.is_empty() && !rest.is_empty() {
                let mut next =
                    neighbours.image(&edge.and(&mortal)).or(&neighbours.image(&edge).and(&mortal));
                if next.and(&rest).is_empty() {
                    for block in self.blocks[Left].iter().chain(&self.blocks[Right]) {
                        if block.meets(&piece) {
                            next.add_all(block);
                        }
                    }
                }
                edge = next.and(&rest);
                piece.add_all(&edge);
                rest.remove_all(&edge);
            }
            if piece == free {
                return false;
            }
            out.push(self.within(&piece));
        }
        true
    }

    #[inline(always)]
    fn size(&self) -> u32 {
        self.free().len() as u32
    }

    #[inline(always)]
    fn survey(&self) -> Survey {
        survey::survey(self)
    }

    #[inline(always)]
    fn key(&self) -> Key {
        let mut key = Key::default();
        for colour in Player::BOTH {
            let salt = self.board.salt.with(colour as u64);
            key += self.safe[colour]
                .absorbed_by(self.playable[colour].absorbed_by(salt.with(0)))
                .sealed();
            for block in &self.blocks[colour] {
                key += block.absorbed_by(salt).sealed();
            }
        }
        key.sealed()
    }

    #[inline(always)]
    fn shape_key(&self, shape: &mut Shape) -> ShapeKey {
        let (free, mortal) = (self.free(), self.mortal(Left).or(&self.mortal(Right)));
        let mut block_index = self.board.cells.len();
        shape.start(block_index + self.blocks[Left].len() + self.blocks[Right].len());
        for cell in free.iter() {
            let status = |colour: Player| {
                u64::from(self.playable[colour].contains(cell))
                    + u64::from(self.safe[colour].contains(cell))
            };
            shape
                .vertex(cell, [3 * status(Left) + status(Right), 3 * status(Right) + status(Left)]);
        }
        let mut rest = free;
        for cell in mortal.iter() {
            rest.remove(cell);
            for other in self.board.neighbours[cell].and(&rest).iter() {
                shape.edge(cell, other, 0);
            }
        }
        for colour in Player::BOTH {
            for block in &self.blocks[colour] {
                shape.vertex(block_index, [9 + colour as u64, 9 + !colour as u64]);
                for liberty in block.iter() {
                    shape.edge(block_index, liberty, 0);
                }
                block_index += 1;
            }
        }
        shape.key(self.board.family)
    }

    #[inline(always)]
    fn small_size(&self) -> u32 {
        self.board.small_size
    }

    #[inline(always)]
    fn has_tame_values(&self) -> bool {
        false
    }

    fn heap_bytes(&self) -> usize {
        let sets = self.blocks.iter().flatten().chain(&self.playable).chain(&self.safe);
        sets.map(|set| size_of::<B>() + set.heap_bytes()).sum()
    }

    fn plain_move(&self, player: Player, action: Action) -> Move {
        Move::new([(self.board.cells[action.index as usize], Cell::Stone(player))])
    }
}
