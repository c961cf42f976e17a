//! NoGo: Go in which nothing may be captured.

use crate::regions::flood;
use crate::{Board, Cell, CellId, Links, Move, Moves, Player, Position, Ruleset, Setup};

/// Paint a free vertex; afterwards every block, of either colour, still has a free neighbour.
#[derive(Clone, Copy, Debug)]
pub struct NoGo;

/// A connected set of stones of one colour, as large as it can be.
#[derive(Clone, Debug)]
pub struct Block {
    /// Whose stones they are.
    pub colour: Player,
    /// The stones.
    pub stones: Vec<CellId>,
    /// The free cells next to them, in increasing order.
    pub liberties: Vec<CellId>,
}

/// All the blocks on a board.
pub struct Blocks {
    blocks: Vec<Block>,
    block_at: Vec<Option<usize>>,
}

impl Blocks {
    /// Finds the blocks.
    pub fn new(board: &Board, cells: &[Cell]) -> Blocks {
        let (mut blocks, mut block_at) = (Vec::new(), vec![None; cells.len()]);
        let mut seen = vec![false; cells.len()];
        for cell in board.cells() {
            let (Cell::Stone(colour), false) = (cells[cell], seen[cell]) else {
                continue;
            };
            let stones = flood(board, [cell], &mut seen, |other| cells[other] == cells[cell]);
            let mut liberties = Vec::new();
            for &stone in &stones {
                block_at[stone] = Some(blocks.len());
                liberties
                    .extend(board.neighbours(stone).iter().filter(|&&n| cells[n] == Cell::Free));
            }
            liberties.sort_unstable();
            liberties.dedup();
            blocks.push(Block { colour, stones, liberties });
        }
        Blocks { blocks, block_at }
    }

    /// Every block.
    pub fn all(&self) -> &[Block] {
        &self.blocks
    }

    fn beside<'a>(&'a self, board: &'a Board, cell: CellId) -> impl Iterator<Item = &'a Block> {
        let neighbours = board.neighbours(cell).iter();
        neighbours.filter_map(|&n| Some(&self.blocks[self.block_at[n]?]))
    }
}

impl Ruleset for NoGo {
    fn name(&self) -> &str {
        "nogo"
    }

    fn aliases(&self) -> &[&str] {
        &["graph-nogo"]
    }

    fn summary(&self) -> &str {
        "Paint a free vertex your colour; every block of either colour must keep a free neighbour"
    }

    fn allows(&self, content: Cell) -> bool {
        matches!(content, Cell::Stone(_))
    }

    fn fault(&self, Setup { board, cells }: &Setup) -> Option<String> {
        let blocks = Blocks::new(board, cells);
        let smothered = blocks.all().iter().find(|block| block.liberties.is_empty())?;
        let (colour, place) = (smothered.colour, board.name(smothered.stones[0]));
        Some(format!(
            "{colour}'s block at {place} has no free neighbour, which nogo does not allow"
        ))
    }

    fn moves<'a>(&'a self, position: &'a Position, player: Player) -> Moves<'a> {
        let (board, cells) = (position.board(), position.cells());
        let blocks = Blocks::new(board, cells);
        let is_legal = move |&cell: &CellId| {
            let has_another_liberty = |block: &Block| block.liberties.len() > 1;
            let of =
                |colour| blocks.beside(board, cell).filter(move |block| block.colour == colour);
            let breathes = board.neighbours(cell).iter().any(|&n| cells[n] == Cell::Free)
                || of(player).any(has_another_liberty);
            cells[cell] == Cell::Free && breathes && of(!player).all(has_another_liberty)
        };
        let legal = board.cells().filter(is_legal);
        Box::new(legal.map(move |cell| Move::new([(cell, Cell::Stone(player))])))
    }

    fn reads(&self, position: &Position, mv: &Move) -> Vec<CellId> {
        let (board, cell) = (position.board(), mv.origin());
        let mut reads = [&[cell], board.neighbours(cell)].concat();
        for block in Blocks::new(board, position.cells()).beside(board, cell) {
            reads.extend(block.stones.iter().chain(&block.liberties));
        }
        reads
    }

    /// An illegal move stays illegal, so a free cell that nobody can play is a liberty for ever,
    /// and a block beside it joins nothing. Any other block joins its liberties, across any wall.
    fn link(&self, position: &Position, links: &mut Links) {
        let board = position.board();
        let mut playable = vec![false; position.cells().len()];
        for mv in Player::BOTH.into_iter().flat_map(|player| position.moves(player)) {
            playable[mv.origin()] = true;
            links.join_all(mv.cells());
        }
        for (a, b) in board.edges().filter(|&(a, b)| playable[a] && playable[b]) {
            links.join_all([a, b]);
        }
        for block in Blocks::new(board, position.cells()).all() {
            if block.liberties.iter().all(|&liberty| playable[liberty]) {
                links.join_all(block.liberties.iter().copied());
            }
        }
    }
}
