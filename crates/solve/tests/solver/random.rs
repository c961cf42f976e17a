//! Seeded random positions.

use fastrand::Rng;
use pspace_rules::{Board, BoardKind, Cell, Player, Position, Registry, Setup};

/// The number of cases to try: `usual`, times `PSPACE_TEST_FACTOR` for a longer soak.
pub fn cases(usual: usize) -> usize {
    usual * std::env::var("PSPACE_TEST_FACTOR").map_or(1, |factor| factor.parse().unwrap())
}

fn board(rng: &mut Rng, kind: BoardKind, most_cells: usize) -> Board {
    let rows = rng.usize(1..=most_cells.isqrt());
    let columns = most_cells / rows - usize::from(rng.u8(..4) == 0);
    match (kind, rng.u8(..5)) {
        (BoardKind::Hex, _) | (BoardKind::Graph, 0) => Board::rhombus(rows, columns),
        (BoardKind::Square, _) | (_, 1 | 2) => Board::square(rows, columns),
        _ => {
            let (vertices, degree) = (rng.usize(most_cells / 2..=most_cells), rng.usize(1..=4));
            let pairs = (0..vertices).flat_map(|a| (0..a).map(move |b| (a, b)));
            Board::graph(
                vertices,
                pairs.filter(|_| rng.usize(..vertices) < degree).collect::<Vec<_>>(),
            )
        }
    }
    .unwrap()
}

/// A legal position of the game, on a grid or a graph of at most `most_cells` cells.
pub fn position(rng: &mut Rng, game: &str, most_cells: usize) -> Position {
    let game = Registry::built_in().find(game).unwrap();
    loop {
        let mut setup = Setup::empty(board(rng, game.board_kind(), most_cells));
        for _ in 0..rng.usize(..=most_cells * 2 / 3) {
            let player = rng.choice(Player::BOTH).unwrap();
            let stack = Cell::Stack(player, rng.u64(2..10));
            let contents = [
                Cell::Stone(player),
                Cell::Stone(player),
                Cell::Tinted(player),
                stack,
                stack,
                stack,
                Cell::Blocked,
            ];
            let allowed: Vec<_> = contents
                .into_iter()
                .filter(|&content| content == Cell::Blocked || game.allows(content))
                .collect();
            if !setup.cells.is_empty() {
                let cell = rng.usize(..setup.cells.len());
                setup.cells[cell] = rng.choice(allowed).unwrap();
            }
        }
        if let Ok(position) = Position::new(game.clone(), setup) {
            return position;
        }
    }
}

pub const GAMES: [&str; 11] = [
    "col",
    "snort",
    "two-colouring",
    "nogo",
    "fjords",
    "node-kayles",
    "arc-kayles",
    "domineering",
    "sheep",
    "kayles",
    "impartial-nogo",
];
