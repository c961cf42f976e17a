//! Games from rules files, compiled to operations on bitsets.
//!
//! A state has a set of cells for each kind of content. A cell that is in none is off the board.

mod board;
mod code;
mod lifting;
mod machine;
mod shapes;

pub use board::ProgramBlueprint;

use pspace_rules::language::RulesGame;
use pspace_rules::language::syntax::Kinds;
use pspace_rules::{Cell, Move, Player};

use self::board::ProgramBoard;
use self::code::PLANES;
use self::machine::{Heights, Machine};
use super::{Action, Guess, Kernel, Listing, Survey};
use crate::bits::Bits;
use crate::key::Key;
use crate::symmetry::{Shape, ShapeKey};

#[derive(Clone)]
pub struct State<'a, B> {
    board: &'a ProgramBoard<B>,
    planes: [B; PLANES],
    heights: Heights,
    /// For each player, the cells where a move might start. Every move does start at one.
    firsts: [B; 2],
    /// What long moves reach from there.
    reaches: [B; 2],
}

impl<B: Bits> Machine<'_, B> {
    #[inline(always)]
    fn into_state(mut self, board: &ProgramBoard<B>) -> State<'_, B> {
        let game = &*board.game;
        self.run(&game.code.scout);
        let (mut planes, mut firsts, mut reaches) =
            (self.planes(), <[B; 2]>::default(), <[B; 2]>::default());
        for (plane, cells) in planes.iter_mut().enumerate() {
            if game.kept.0 >> plane & 1 == 0 {
                *cells = B::default();
            }
        }
        for player in Player::BOTH {
            for routine in &game.code.routines[player] {
                firsts[player].add_all(self.get(routine.firsts));
            }
            for &reach in &game.code.reaches[player] {
                reaches[player].add_all(self.get(reach));
            }
        }
        State { board, planes, heights: self.heights, firsts, reaches }
    }
}

impl<'a, B: Bits> State<'a, B> {
    #[inline(always)]
    fn holding(&self, kinds: Kinds) -> B {
        let mut cells = B::default();
        for (plane, own) in self.planes.iter().enumerate() {
            if kinds.0 >> plane & 1 == 1 {
                cells.add_all(own);
            }
        }
        cells
    }

    #[inline(always)]
    fn after(&self, player: Player, action: Action) -> Machine<'a, B> {
        let mut machine = Machine::new(self.board, &self.planes, &self.heights);
        machine.play(
            &self.board.game.code.routines[player][(action.index >> self.board.pick_bits) as usize],
            action,
        );
        machine
    }

    /// The state of some live cells that affect no others.
    #[inline(always)]
    fn within(&self, piece: &B, live: &B) -> Self {
        let (game, mut cells) = (&self.board.game, piece.clone());
        if game.kept != game.live {
            cells.add_all(&self.board.joined.image(piece).minus(live));
        }
        State {
            board: self.board,
            planes: std::array::from_fn(|plane| self.planes[plane].and(&cells)),
            heights: self
                .heights
                .iter()
                .copied()
                .filter(|stack| cells.contains(stack.0.into()))
                .collect(),
            firsts: [self.firsts[0].and(piece), self.firsts[1].and(piece)],
            reaches: [self.reaches[0].and(piece), self.reaches[1].and(piece)],
        }
    }
}

fn height(heights: &Heights, cell: usize) -> u64 {
    heights.iter().find(|stack| usize::from(stack.0) == cell).map_or(1, |stack| stack.1.into())
}

impl<B: Bits> Kernel for State<'_, B> {
    #[inline(always)]
    fn actions(&self, player: Player, _: Listing, out: &mut Vec<Action>) {
        let (code, mut machine) =
            (&self.board.game.code, Machine::new(self.board, &self.planes, &self.heights));
        let routines = &code.routines[player];
        for (rule, routine) in routines.iter().enumerate() {
            let firsts = if routines.len() == 1 {
                self.firsts[player].clone()
            } else {
                machine.run(&code.scout);
                machine.get(routine.firsts).and(&self.firsts[player])
            };
            for first in firsts.iter() {
                machine.list_from(
                    routine,
                    Action::at(first | rule << self.board.pick_bits),
                    first,
                    out,
                );
            }
        }
    }

    #[inline(always)]
    fn play(&self, player: Player, action: Action) -> (Self, i32) {
        (self.after(player, action).into_state(self.board), 0)
    }

    /// A piece in which no move can start now will never change.
    #[inline(always)]
    fn split(&self, out: &mut Vec<Self>) -> bool {
        if !self.board.game.splits {
            return false;
        }
        let (live, mut active) =
            (self.holding(self.board.game.live), self.firsts[0].or(&self.firsts[1]));
        let mut rest = live.clone();
        while let Some(first) = active.first() {
            let piece = self.board.joined.flood(&B::of([first]), &mut rest);
            if piece == live {
                return false;
            }
            active.remove_all(&piece);
            out.push(self.within(&piece, &live));
        }
        true
    }

    #[inline(always)]
    fn size(&self) -> u32 {
        if self.firsts[0].is_empty() && self.firsts[1].is_empty() {
            0
        } else {
            self.holding(self.board.game.live).len() as u32
        }
    }

    #[inline(always)]
    fn survey(&self) -> Survey {
        let (game, mut survey) = (&self.board.game, Survey::default());
        for player in Player::BOTH {
            let mut most =
                if self.holding(game.needs[player]).is_empty() { 0 } else { Survey::UNBOUNDED };
            for &supply in &game.supplies[player] {
                most = most.min(self.holding(supply).len() as i32);
            }
            survey.most[player] = most;
            let (firsts, reaches) = (&self.firsts[player], &self.reaches[player]);
            survey.guess += Guess::of(player, [(firsts.len(), 100, 0), (reaches.len(), 30, 0)]);
        }
        survey
    }

    #[inline(always)]
    fn key(&self) -> Key {
        let (game, mut key) = (&self.board.game, self.board.salt);
        for (plane, cells) in
            self.planes.iter().enumerate().take(if self.heights.is_empty() { 4 } else { PLANES })
        {
            if game.kept.0 >> plane & 1 == 1 {
                key = cells.absorbed_by(key);
            }
        }
        for &(cell, height) in &self.heights {
            key += Key::default().with(u64::from(cell) << 16 | u64::from(height)).sealed();
        }
        key.sealed()
    }

    #[inline(always)]
    fn shape_key(&self, shape: &mut Shape) -> ShapeKey {
        shapes::key(self, shape)
    }

    #[inline(always)]
    fn small_size(&self) -> u32 {
        self.board.game.small_size
    }

    #[inline(always)]
    fn has_tame_values(&self) -> bool {
        false
    }

    #[inline(always)]
    fn solo_size(&self) -> u32 {
        20
    }

    #[inline(always)]
    fn is_impartial(&self) -> bool {
        self.board.game.is_impartial
    }

    fn heap_bytes(&self) -> usize {
        self.planes
            .iter()
            .chain(&self.firsts)
            .chain(&self.reaches)
            .map(B::heap_bytes)
            .sum::<usize>()
            + size_of_val(self.heights.as_slice())
    }

    fn plain_move(&self, player: Player, action: Action) -> Move {
        let (game, machine) = (&self.board.game, self.after(player, action));
        let (planes, has_tokens) = (
            machine.planes(),
            RulesGame::of(&**game.position.game()).is_some_and(RulesGame::has_tokens),
        );
        let content = |index: usize| {
            Some(match planes.iter().position(|cells| cells.contains(index))? {
                0 => Cell::Free,
                1 => Cell::Blocked,
                plane if has_tokens => {
                    Cell::Stack(Player::BOTH[plane % 2], height(&machine.heights, index))
                }
                plane => Cell::Stone(Player::BOTH[plane % 2]),
            })
        };
        let writes = self
            .board
            .cells
            .iter()
            .enumerate()
            .filter_map(|(index, &cell)| Some((cell, content(index)?)));
        game.named(
            player,
            &Move::new(writes.filter(|&(cell, content)| game.position.cells()[cell] != content)),
        )
    }
}
