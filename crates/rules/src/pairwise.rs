//! Games in which moves exclude one another in pairs.

use smallvec::SmallVec;

use crate::{Cell, CellId, Links, Move, Player, Position};

/// A game in which no move ever becomes legal, and a legal move stays so until another move
/// spoils it with a single write. Spoiling must be mutual, and a move must spoil itself.
pub trait Pairwise {
    /// Whether writing `content` to `cell`, one of the cells that `mv` reads, makes `mv` illegal.
    fn spoils(&self, mv: &Move, cell: CellId, content: Cell) -> bool;
}

/// The moves open in a position of a pairwise game, and the conflicts between them.
pub struct OpenMoves<'a> {
    rule: &'a dyn Pairwise,
    /// Left's moves, then Right's. An impartial game lists each move once, as Left's.
    moves: Vec<(Player, Move)>,
    /// For each cell, the moves that read it.
    readers: Vec<SmallVec<[u32; 12]>>,
}

impl<'a> OpenMoves<'a> {
    /// Lists the moves of `position`, whose game follows `rule`.
    pub fn new(rule: &'a dyn Pairwise, position: &Position) -> OpenMoves<'a> {
        let players = &Player::BOTH[..if position.game().is_impartial() { 1 } else { 2 }];
        let mut moves = Vec::with_capacity(2 * position.cells().len());
        for &player in players {
            position.moves(player).for_each(|mv| moves.push((player, mv)));
        }
        let mut readers = vec![SmallVec::new(); position.cells().len()];
        for (index, (_, mv)) in moves.iter().enumerate() {
            for cell in position.game().reads(position, mv) {
                readers[cell].push(index as u32);
            }
        }
        OpenMoves { rule, moves, readers }
    }

    /// Left's moves, then Right's. An impartial game lists each move once, as Left's.
    pub fn moves(&self) -> &[(Player, Move)] {
        &self.moves
    }

    /// The indices of the moves that move `index` rules out, itself included, perhaps repeated.
    pub fn conflicts(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        let writes = self.moves[index].1.writes().iter();
        writes.flat_map(|&(cell, content)| self.spoiled_by(cell, content))
    }

    fn spoiled_by(&self, cell: CellId, content: Cell) -> impl Iterator<Item = usize> + '_ {
        let readers = self.readers[cell].iter().map(|&reader| reader as usize);
        readers.filter(move |&reader| self.rule.spoils(&self.moves[reader].1, cell, content))
    }

    /// The same as [`Position::regions`], without listing the moves again.
    pub fn regions(&self) -> Vec<Vec<CellId>> {
        let mut links = Links::new(self.readers.len());
        self.link(&mut links);
        links.into_regions()
    }

    pub(crate) fn link(&self, links: &mut Links) {
        let mut writes = Vec::with_capacity(self.moves.len());
        for (_, mv) in &self.moves {
            links.join_all(mv.cells());
            writes.extend_from_slice(mv.writes());
        }
        // Going by writes, not by pairs of moves, keeps this linear at a vertex of high degree.
        writes.sort_unstable();
        writes.dedup();
        for (cell, content) in writes {
            let spoiled = self.spoiled_by(cell, content);
            links.join_all(spoiled.map(|index| self.moves[index].1.origin()).chain([cell]));
        }
    }
}
