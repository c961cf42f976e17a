//! All that the checker believes about particular games, beyond their rules.
//!
//! Each fact is argued here and in `docs/certificates.md`, and tested against minimax.

use std::any::Any;

use pspace_rules::games::{
    Blocks, CircuitGame, Colouring, Fjords, FormulaGame, Impartial, NoGo, Sheep,
};
use pspace_rules::language::RulesGame;
use pspace_rules::{Cell, CellId, Move, OpenMoves, Player, Position};

/// The games for which the same facts hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// The built-in games whose moves exclude one another in pairs, such as Col and Domineering.
    Pairwise,
    /// NoGo. As in those, no move ever becomes legal, and legal moves can be made in any order.
    NoGo,
    /// Battle Sheep.
    Sheep,
    /// Fjords.
    Fjords,
    /// Positive CNF and the circuit game, in which a variable never harms its owner.
    Claiming,
    /// Any other game, and misère play. Nothing is assumed.
    Plain,
}

/// What matters about a position.
pub struct Outline {
    /// Two positions on one board that have the same key are the same game.
    pub key: Vec<u8>,
    /// For a family that [splits](Family::splits): no player can ever make more moves than this.
    pub most: Option<[i64; 2]>,
}

impl Outline {
    /// Adds numbers, seven bits to a byte, and a 0 that ends their list.
    fn list(&mut self, numbers: impl IntoIterator<Item = u128>) {
        for mut rest in numbers.into_iter().map(|number| number + 1) {
            while rest >= 128 {
                self.key.push(rest as u8 | 128);
                rest >>= 7;
            }
            self.key.push(rest as u8);
        }
        self.key.push(0);
    }

    fn cells(&mut self, cells: impl IntoIterator<Item = CellId>) {
        self.list(cells.into_iter().map(|cell| cell as u128));
    }
}

fn code(content: Cell) -> u128 {
    match content {
        Cell::Free => 0,
        Cell::Blocked => 1,
        Cell::Tinted(owner) => 2 + owner as u128,
        Cell::Stone(owner) => 4 + owner as u128,
        Cell::Stack(owner, height) => 6 + owner as u128 + 2 * u128::from(height),
    }
}

/// For each cell, whether Left can play there, and whether Right can.
fn playable(position: &Position) -> Vec<[bool; 2]> {
    let mut playable = vec![[false; 2]; position.cells().len()];
    for player in Player::BOTH {
        position.moves(player).for_each(|mv| playable[mv.origin()][player] = true);
    }
    playable
}

impl Family {
    /// The family of a position's game.
    pub fn of(position: &Position) -> Family {
        let game: &dyn Any = &**position.game();
        let partisan = Impartial::partisan(position);
        let is_built_in = RulesGame::of(&**partisan.as_ref().unwrap_or(position).game()).is_none();
        let is_positive_cnf = FormulaGame::of(position)
            .is_some_and(|(game, _)| game.is_positive && game.is_by_player);
        match () {
            _ if is_built_in && position.game().pairwise().is_some() => Family::Pairwise,
            _ if game.is::<NoGo>() => Family::NoGo,
            _ if game.is::<Sheep>() => Family::Sheep,
            _ if game.is::<Fjords>() => Family::Fjords,
            _ if game.is::<CircuitGame>() || is_positive_cnf => Family::Claiming,
            _ => Family::Plain,
        }
    }

    /// Whether a position is the sum of its regions, each of which is a position [`without`](Self::without) the others.
    pub fn splits(self) -> bool {
        !matches!(self, Family::Claiming | Family::Plain)
    }

    /// Whether legal moves can be made in any order, and none ever becomes legal.
    pub fn is_placement(self) -> bool {
        matches!(self, Family::Pairwise | Family::NoGo)
    }

    /// The position with some whole regions blocked.
    pub fn without(self, position: &Position, cells: impl IntoIterator<Item = CellId>) -> Position {
        let blocking = |cells: &mut dyn Iterator<Item = CellId>| {
            Move::new(cells.map(|cell| (cell, Cell::Blocked)))
        };
        let mut rest = position.after(&blocking(&mut cells.into_iter()));
        if self == Family::NoGo {
            // A block that had all its liberties there touches no free cell now, and so cannot matter.
            let blocks = Blocks::new(rest.board(), rest.cells());
            let smothered = blocks.all().iter().filter(|block| block.liberties.is_empty());
            rest.play(&blocking(&mut smothered.flat_map(|block| block.stones.iter().copied())));
        }
        rest
    }

    /// The regions that start with these cells, as a position.
    pub fn alone(
        self,
        position: &Position,
        regions: &[Vec<CellId>],
        firsts: &[CellId],
    ) -> Position {
        self.without(
            position,
            regions.iter().filter(|other| !firsts.contains(&other[0])).flatten().copied(),
        )
    }

    /// The position with the colours exchanged, if that is its negative.
    pub fn negative(self, position: &Position) -> Option<Position> {
        let is_colouring = (&**position.game() as &dyn Any).is::<Colouring>();
        let exchanged = position.cells().iter().map(|&content| match content {
            Cell::Tinted(owner) => Cell::Tinted(!owner),
            Cell::Stone(owner) => Cell::Stone(!owner),
            Cell::Stack(owner, height) => Cell::Stack(!owner, height),
            neutral => neutral,
        });
        (self.splits() && (self != Family::Pairwise || is_colouring))
            .then(|| position.after(&Move::new(exchanged.enumerate())))
    }

    /// The moves of `player` that could ever hamper the opponent. Making any other is no better than
    /// using up a spare move, since the opponent can play on as if it were still to be made.
    pub fn contested(self, position: &Position, player: Player) -> Vec<Move> {
        match (self, position.game().pairwise()) {
            (Family::Pairwise, Some(rule)) if !position.game().is_impartial() => {
                let open = OpenMoves::new(rule, position);
                let is_contested = |&index: &usize| {
                    open.moves()[index].0 == player
                        && open.conflicts(index).any(|other| open.moves()[other].0 != player)
                };
                (0..open.moves().len())
                    .filter(is_contested)
                    .map(|index| open.moves()[index].1.clone())
                    .collect()
            }
            (Family::NoGo, _) => {
                // A stone beside a lasting liberty is never captured, and takes only the liberties that it reads.
                let playable = playable(position);
                let is_lasting = |&cell: &CellId| {
                    position.cells()[cell] == Cell::Free && playable[cell] == [false; 2]
                };
                let is_contested = |mv: &Move| {
                    !position.board().neighbours(mv.origin()).iter().any(is_lasting)
                        || position
                            .game()
                            .reads(position, mv)
                            .iter()
                            .any(|&cell| playable[cell][!player])
                };
                position.moves(player).filter(is_contested).collect()
            }
            _ => position.moves(player).collect(),
        }
    }

    /// The position's key, and its bounds.
    pub fn outline(self, position: &Position) -> Outline {
        let mut outline = Outline { key: Vec::with_capacity(64), most: None };
        match self {
            Family::Pairwise => {
                outline.most =
                    Some(Player::BOTH.map(|player| open_moves(position, player, &mut outline)))
            }
            Family::NoGo => nogo(position, &mut outline),
            Family::Sheep | Family::Fjords => {
                outline.most = Some(self.live_cells(position, &mut outline))
            }
            Family::Claiming | Family::Plain => {
                outline.list(position.cells().iter().copied().map(code))
            }
        }
        outline
    }

    /// Play stays within the regions, and each move fills one of their free cells. A sheep move also
    /// uses up a spare token. In Fjords, a stone matters only through the moves that it opens.
    fn live_cells(self, position: &Position, outline: &mut Outline) -> [i64; 2] {
        let (cells, mut most) = (position.cells(), [0; 2]);
        let playable = if self == Family::Fjords { playable(position) } else { Vec::new() };
        for region in position.regions() {
            let free = region.iter().filter(|&&cell| cells[cell] == Cell::Free).count() as u128;
            for player in Player::BOTH {
                let spare = |&cell: &CellId| match cells[cell] {
                    Cell::Stack(owner, height) if owner == player => u128::from(height) - 1,
                    _ if playable.get(cell).is_some_and(|open| open[player]) => free,
                    _ => 0,
                };
                most[player] += free.min(region.iter().map(spare).sum()) as i64;
            }
            let content = |cell: CellId| {
                playable.get(cell).map_or(code(cells[cell]), |&[left, right]| {
                    u128::from(left) + 2 * u128::from(right)
                })
            };
            outline.list(region.iter().flat_map(|&cell| [cell as u128, content(cell)]));
        }
        most
    }
}

/// The board fixes which moves exclude which, so the open ones are the whole game.
fn open_moves(position: &Position, player: Player, outline: &mut Outline) -> i64 {
    let mut count = 0;
    for mv in position.moves(player) {
        outline.list(mv.writes().iter().flat_map(|&(cell, content)| [cell as u128, code(content)]));
        count += 1;
    }
    outline.list([]);
    count
}

/// A free cell that nobody can play is a liberty for ever. So a player's stones matter only through
/// where it can play, where a new stone would have such a liberty, and the liberties of its other
/// blocks. A block with just one liberty adds nothing to that: it has already barred the opponent.
fn nogo(position: &Position, outline: &mut Outline) {
    let (board, playable) = (position.board(), playable(position));
    let blocks = Blocks::new(board, position.cells());
    let is_lasting =
        |&cell: &CellId| position.cells()[cell] == Cell::Free && playable[cell] == [false; 2];
    outline.most = Some(Player::BOTH.map(|player| {
        let open = Vec::from_iter(board.cells().filter(|&cell| playable[cell][player]));
        let own = blocks
            .all()
            .iter()
            .filter(|block| block.colour == player)
            .map(|block| &block.liberties);
        let (immortal, mut mortal): (Vec<_>, Vec<_>) =
            own.partition(|liberties| liberties.iter().any(is_lasting));
        let mut is_safe = vec![false; playable.len()];
        immortal.into_iter().flatten().for_each(|&cell| is_safe[cell] = true);
        outline.cells(open.iter().map(|&cell| {
            2 * cell + usize::from(is_safe[cell] || board.neighbours(cell).iter().any(is_lasting))
        }));
        mortal.retain(|liberties| liberties.len() > 1);
        mortal.sort_unstable();
        mortal.dedup();
        mortal.into_iter().for_each(|liberties| outline.cells(liberties.iter().copied()));
        outline.list([]);
        open.len() as i64
    }));
}
