//! Battle Sheep: split a stack and slide the top part across a hex board.

use crate::geometry::{Isometry, Lattice};
use crate::regions::flood;
use crate::{
    BoardKind, Cell, CellId, HEX_DIRECTIONS, Links, Move, Moves, Player, Position, Ruleset, Run,
    Runs, Setup,
};

/// Slide one or more tokens of a stack, never the bottom one, as far as the free cells go.
#[derive(Clone, Copy, Debug)]
pub struct Sheep;

impl Sheep {
    /// The move that takes `moved` tokens from `player`'s stack of `height` at `from` to `to`.
    pub fn slide(player: Player, from: CellId, height: u64, to: CellId, moved: u64) -> Move {
        let stack = |tokens| Cell::Stack(player, tokens);
        Move::new([(from, stack(height - moved)), (to, stack(moved))])
    }
}

/// The free cells in a straight line from `from`, up to the first that is not free.
fn ray(position: &Position, from: CellId, direction: usize) -> impl Iterator<Item = CellId> + '_ {
    let step = move |&cell: &CellId| {
        let next = position.board().hex_step(cell, direction);
        next.filter(|&next| position.cells()[next] == Cell::Free)
    };
    std::iter::successors(step(&from), step)
}

/// Each stack of `player` that can be split, with its height, and a cell that it can slide to.
fn slides(position: &Position, player: Player) -> impl Iterator<Item = (CellId, u64, CellId)> + '_ {
    let contents = position.cells().iter().enumerate();
    let stacks = contents.filter_map(move |(cell, &content)| match content {
        Cell::Stack(owner, height) if owner == player && height > 1 => Some((cell, height)),
        _ => None,
    });
    stacks.flat_map(move |(from, height)| {
        let end = move |direction| ray(position, from, direction).last();
        (0..HEX_DIRECTIONS.len()).filter_map(end).map(move |to| (from, height, to))
    })
}

impl Ruleset for Sheep {
    fn name(&self) -> &str {
        "sheep"
    }

    fn aliases(&self) -> &[&str] {
        &["battle-sheep"]
    }

    fn summary(&self) -> &str {
        "Slide part of one of your stacks in a straight line, as far as the free cells go"
    }

    fn board_kind(&self) -> BoardKind {
        BoardKind::Hex
    }

    fn is_invariant(&self, _: Lattice, _: Isometry) -> bool {
        true
    }

    fn allows(&self, content: Cell) -> bool {
        matches!(content, Cell::Stack(_, 1..))
    }

    fn fault(&self, setup: &Setup) -> Option<String> {
        (!setup.board.walls().is_empty()).then(|| "a sheep board has no walls".into())
    }

    fn moves<'a>(&'a self, position: &'a Position, player: Player) -> Moves<'a> {
        Box::new(slides(position, player).flat_map(move |(from, height, to)| {
            (1..height).map(move |moved| Sheep::slide(player, from, height, to, moved))
        }))
    }

    fn reads(&self, position: &Position, mv: &Move) -> Vec<CellId> {
        let (from, to) = (mv.origin(), mv.writes()[1].0);
        let mut reads = vec![from];
        for direction in 0..HEX_DIRECTIONS.len() {
            if ray(position, from, direction).last() == Some(to) {
                reads.extend(ray(position, from, direction));
                reads.extend(position.board().hex_step(to, direction));
            }
        }
        reads
    }

    fn link(&self, position: &Position, links: &mut Links) {
        let cells = position.cells();
        let mut seen = vec![false; cells.len()];
        for (from, ..) in Player::BOTH.into_iter().flat_map(|player| slides(position, player)) {
            let free: Vec<_> = (position.board().neighbours(from).iter().copied())
                .filter(|&cell| cells[cell] == Cell::Free)
                .collect();
            let beyond =
                flood(position.board(), free.clone(), &mut seen, |cell| cells[cell] == Cell::Free);
            links.join_all([from].into_iter().chain(free).chain(beyond));
        }
    }

    /// `1,0>1,2:5` slides five tokens from cell 1,0 to cell 1,2.
    fn move_name(&self, position: &Position, mv: &Move) -> String {
        let &[(from, _), (to, Cell::Stack(_, moved))] = mv.writes() else {
            unreachable!("a sheep move writes two stacks");
        };
        let board = position.board();
        format!("{}>{}:{moved}", board.name(from), board.name(to))
    }

    /// `1,0>1,2:1..7` slides any number of tokens from one to seven.
    fn runs<'a>(&'a self, position: &'a Position, player: Player) -> Runs<'a> {
        Box::new(slides(position, player).map(move |(from, height, to)| {
            let least = self.move_name(position, &Sheep::slide(player, from, height, to, 1));
            let moves = height - 1;
            Run { name: if moves == 1 { least } else { format!("{least}..{moves}") }, moves }
        }))
    }

    fn read_move(&self, position: &Position, player: Player, text: &str) -> Option<Move> {
        let moved = text.rsplit_once(':')?.1.parse().ok()?;
        slides(position, player)
            .filter(|&(_, height, _)| (1..height).contains(&moved))
            .map(|(from, height, to)| Sheep::slide(player, from, height, to, moved))
            .find(|mv| self.move_name(position, mv) == text)
    }
}
