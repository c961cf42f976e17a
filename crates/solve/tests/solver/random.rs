//! Seeded random positions.

use std::sync::Arc;

use fastrand::Rng;
use pspace_rules::games::FormulaGame;
use pspace_rules::logic::{Formula, Gates, Literal, Variables};
use pspace_rules::{Board, BoardKind, Cell, Player, Position, Registry, Ruleset, Setup};

/// The number of cases to try: `usual`, times `PSPACE_TEST_FACTOR` for a longer soak.
pub fn cases(usual: usize) -> usize {
    usual * std::env::var("PSPACE_TEST_FACTOR").map_or(1, |factor| factor.parse().unwrap())
}

fn board(rng: &mut Rng, kind: BoardKind, most_cells: usize) -> Board {
    let rows = rng.usize(1..=most_cells.isqrt());
    let columns = most_cells / rows - usize::from(rng.u8(..4) == 0);
    if kind == BoardKind::Digraph {
        let plain = board(rng, BoardKind::Graph, most_cells);
        let both_ways = |(a, b)| [vec![(a, b)], vec![(b, a)], vec![(a, b), (b, a)]];
        let arcs =
            Vec::from_iter(plain.edges().flat_map(|edge| rng.choice(both_ways(edge)).unwrap()));
        return Board::graph(plain.cells().len(), plain.edges()).unwrap().directed(arcs);
    }
    match (kind, rng.u8(..5)) {
        (BoardKind::Hex, _) | (BoardKind::Graph | BoardKind::Grid, 0) => {
            Board::rhombus(rows, columns)
        }
        (BoardKind::Square | BoardKind::Grid, _) | (_, 1 | 2) => Board::square(rows, columns),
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

/// A CNF or a nested formula with shared parts, partly played.
fn formula(rng: &mut Rng, game: FormulaGame, most: usize) -> Setup {
    let (count, is_nested) = (rng.usize(most / 2..=most), !game.is_positive && rng.u8(..3) == 0);
    let (mut gates, mut parts) = (Gates::default(), Vec::new());
    for _ in
        0..rng.usize(..=if game.is_local || game.has_same_goal { 2 * count } else { count + 2 })
    {
        let mut operands = Vec::new();
        for _ in 0..if rng.u8(..20) == 0 { rng.usize(..2) } else { rng.usize(2..=4) } {
            let shared =
                rng.choice(parts.iter().copied()).filter(|_| is_nested && rng.u8(..4) == 0);
            operands.push(
                shared
                    .unwrap_or(Literal::new(rng.usize(..count), true))
                    .kept_if(game.is_positive || rng.bool()),
            );
        }
        parts.push(if is_nested && rng.u8(..3) == 0 {
            gates.and(operands)
        } else {
            gates.or(operands)
        });
    }
    parts.retain(|_| !is_nested || rng.u8(..3) == 0);
    let owners = (game.is_qbf() && rng.u8(..4) > 0)
        .then(|| (0..count).map(|_| Player::of_truth(rng.u8(..3) > 0)).collect());
    let formula =
        Formula { variables: Variables::numbered(count), root: gates.and(parts), gates, owners };
    let mut setup = Setup::empty(Board::of_formula(formula).unwrap());
    (0..rng.usize(..3))
        .for_each(|_| setup.cells[rng.usize(..count)] = Cell::Stone(Player::of_truth(rng.bool())));
    setup
}

/// A legal position of the game, on a grid or a graph of at most `most_cells` cells.
pub fn position(rng: &mut Rng, game: &str, most_cells: usize) -> Position {
    position_of(rng, Registry::built_in().find(game).unwrap(), most_cells)
}

pub fn position_of(rng: &mut Rng, game: Arc<dyn Ruleset>, most_cells: usize) -> Position {
    if let Some(&toggles) = (&*game as &dyn std::any::Any).downcast_ref() {
        return Position::new(game, formula(rng, toggles, most_cells)).unwrap();
    }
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

pub const GAMES: [&str; 14] = [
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
    "either-local-same",
    "by-player-local-same",
    "by-player-anywhere-same",
];
