//! Instances to check a reduction on: all the small ones, and larger ones at random.

use std::iter::once;
use std::sync::Arc;

use fastrand::Rng;
use pspace_rules::games::{CircuitGame, FormulaGame};
use pspace_rules::logic::{Circuit, Connective, Formula, GateKind, Gates, Literal, Variables};
use pspace_rules::puzzles::{Tile, Tiles};
use pspace_rules::{Board, BoardKind, Cell, Player, Position, Ruleset, Setup};

use crate::reductions::constraint_logic::from_circuit;
use crate::{Instance, Options};

type All<T> = Box<dyn Iterator<Item = T>>;

/// Every list of `length` digits below `base`.
fn words(base: usize, length: usize) -> impl Iterator<Item = Vec<usize>> + Clone {
    (0..base.pow(length as u32)).map(move |number| {
        (0..length as u32).map(|place| number / base.pow(place) % base).collect()
    })
}

fn formula_game(game: &dyn Ruleset) -> Option<FormulaGame> {
    // A puzzle takes any formula, as the games that are played anywhere do.
    let is_like = |other: &FormulaGame| {
        game.board_kind() == BoardKind::Formula && !other.is_local && !other.is_positive
    };
    (game as &dyn std::any::Any)
        .downcast_ref()
        .copied()
        .or_else(|| FormulaGame::ALL.into_iter().find(is_like))
}

/// What [`all`] gives, in words.
pub fn scope(game: &dyn Ruleset, size: usize) -> String {
    match game.board_kind() {
        BoardKind::Formula => {
            format!("CNFs of up to {size} variables and {} clauses", size.saturating_sub(1))
        }
        BoardKind::Tiles => format!("rows of up to {} tiles", size.min(2)),
        BoardKind::Constraints => format!("the graphs of {}", scope(&CircuitGame, size)),
        BoardKind::Circuit => {
            format!("circuits of up to {size} variables and {} gates", size.saturating_sub(1))
        }
        _ => format!("graphs of up to {} vertices", size + 1),
    }
}

/// Every instance up to a size, partly played in every way, the smallest first.
pub fn all(game: &Arc<dyn Ruleset>, size: usize) -> All<Instance> {
    if game.board_kind() == BoardKind::Constraints {
        return Box::new(all(&(Arc::new(CircuitGame) as _), size).filter_map(as_constraints));
    }
    let (game, toggles) = (game.clone(), formula_game(&**game));
    let boards: All<Board> =
        match (game.board_kind(), toggles) {
            (_, Some(toggles)) => Box::new(
                (0..=size).flat_map(move |count| formulas(toggles, count, size.saturating_sub(1))),
            ),
            (BoardKind::Circuit, _) => Box::new((1..=size).flat_map(move |count| {
                circuits(Circuit::new(Variables::numbered(count)), size - 1)
            })),
            (BoardKind::Tiles, _) => Box::new(
                (0..=size.min(2))
                    .flat_map(|count| words(Tile::all().count(), count))
                    .filter_map(|kinds| tiles(kinds.into_iter().map(Some))),
            ),
            _ => Box::new((0..=size + 1).flat_map(graphs)),
        };
    Box::new(boards.flat_map(move |board| {
        let (game, has_prefix) =
            (game.clone(), board.formula().is_some_and(|formula| formula.owners.is_some()));
        let contents = [Cell::Free, Cell::Stone(Player::Left), Cell::Stone(Player::Right)];
        // A local game is played from the start, so its unset variables come last.
        let is_reachable = move |digits: &Vec<usize>| {
            toggles.is_none_or(|toggles| !toggles.is_local)
                || digits.is_sorted_by_key(|&digit| digit == 0)
        };
        words(3, board.cells().len()).filter(is_reachable).flat_map(move |digits| {
            let setup = Setup {
                board: board.clone(),
                cells: digits.iter().map(|&digit| contents[digit]).collect(),
            };
            let firsts = Player::BOTH.into_iter().take(if has_prefix || game.puzzle().is_some() {
                1
            } else {
                2
            });
            let position = Position::new(game.clone(), setup).ok();
            firsts.filter_map(move |first| Some(Instance::new(position.clone()?, first)))
        })
    }))
}

fn as_constraints(circuit: Instance) -> Option<Instance> {
    Some(from_circuit(&circuit, Options::default()).ok()?.target)
}

/// Rows of three places, each with the tile of a kind or with none.
fn tiles(kinds: impl Iterator<Item = Option<usize>>) -> Option<Board> {
    let all = (0..)
        .zip(kinds)
        .filter_map(|(place, kind)| Some(((place % 3, place / 3), Tile::all().nth(kind?)?)));
    Board::of_tiles(Tiles::new(all.collect()).ok()?).ok()
}

fn graphs(vertices: usize) -> impl Iterator<Item = Board> {
    let pairs: Vec<_> = (0..vertices).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
    words(2, pairs.len()).map(move |is_edge| {
        let edges =
            pairs.iter().zip(is_edge).filter_map(|(&pair, is_edge)| (is_edge == 1).then_some(pair));
        Board::graph(vertices, edges).expect("it is small and simple")
    })
}

fn formulas(game: FormulaGame, variables: usize, most: usize) -> impl Iterator<Item = Board> {
    let literals = |signs: Vec<usize>| {
        (0..variables)
            .filter(|&one| signs[one] > 0)
            .map(|one| Literal::new(one, signs[one] == 1))
            .collect()
    };
    let clauses: Vec<Vec<_>> =
        words(if game.is_positive { 2 } else { 3 }, variables).map(literals).collect();
    let kinds = clauses.len();
    let sets = (0..=most)
        .flat_map(move |count| words(kinds, count))
        .filter(|set| set.is_sorted_by(|a, b| a < b));
    sets.flat_map(move |set| {
        let formula = Formula::of_clauses(
            Variables::numbered(variables),
            set.iter().map(|&one| clauses[one].clone()),
        );
        let prefixes = words(2, variables).filter(move |_| game.is_qbf() && variables > 0);
        let prefixes = prefixes
            .map(|owners| Some(owners.into_iter().map(|owner| Player::BOTH[owner]).collect()));
        once(None).chain(prefixes).map(move |owners| {
            Board::of_formula(Formula { owners, ..formula.clone() }).expect("it is small")
        })
    })
}

fn free_wires(circuit: &Circuit) -> Vec<usize> {
    (0..circuit.wires()).filter(|&wire| !circuit.is_consumed(wire)).collect()
}

/// The circuit with each goal, and with up to `more` further gates.
fn circuits(circuit: Circuit, more: usize) -> All<Board> {
    let (free, mut found) = (free_wires(&circuit), Vec::new());
    found.extend(
        free.iter()
            .filter_map(|&goal| Board::of_circuit(circuit.clone().set_goal(goal).ok()?).ok()),
    );
    let mut larger = Vec::new();
    for kind in GateKind::ALL.into_iter().filter(|_| more > 0) {
        for places in
            words(free.len(), kind.inputs()).filter(|places| places.is_sorted_by(|a, b| a < b))
        {
            let mut next = circuit.clone();
            next.add(kind, &Vec::from_iter(places.iter().map(|&place| free[place])))
                .expect("they are free");
            larger.push(next);
        }
    }
    Box::new(
        found.into_iter().chain(larger.into_iter().flat_map(move |next| circuits(next, more - 1))),
    )
}

/// An instance of up to twice the size, unless the draw is no legal position.
pub fn random(game: &Arc<dyn Ruleset>, size: usize, rng: &mut Rng) -> Option<Instance> {
    if game.board_kind() == BoardKind::Constraints {
        let mut instance = as_constraints(random(&(Arc::new(CircuitGame) as _), size, rng)?)?;
        for _ in 0..rng.usize(..=size) {
            instance = instance
                .after(&rng.choice(Vec::from_iter(instance.position.moves(instance.first)))?);
        }
        return Some(instance);
    }
    let (count, toggles) = (rng.usize(size + 1..=2 * size.max(1)), formula_game(&**game));
    let board = match (game.board_kind(), toggles) {
        (_, Some(toggles)) => Board::of_formula(random_formula(toggles, count, rng)),
        (BoardKind::Circuit, _) => Board::of_circuit(random_circuit(count, rng)),
        (BoardKind::Tiles, _) => {
            Ok(tiles((0..count + 5).map(|_| Some(rng.usize(..70)).filter(|&kind| kind < 56)))?)
        }
        _ => {
            let pairs = (0..count + 2).flat_map(|b| (0..b).map(move |a| (a, b)));
            Board::graph(count + 2, pairs.filter(|_| rng.u8(..3) == 0).collect::<Vec<_>>())
        }
    };
    let mut setup = Setup::empty(board.ok()?);
    for played in 0..if game.puzzle().is_some() || rng.bool() {
        0
    } else {
        rng.usize(..=setup.cells.len() / 2)
    } {
        let player = Player::of_truth(rng.bool());
        let is_tinted = game.allows(Cell::Tinted(player)) && rng.u8(..4) == 0;
        let cell = if toggles.is_some_and(|toggles| toggles.is_local) {
            played
        } else {
            rng.usize(..setup.cells.len())
        };
        setup.cells[cell] = if is_tinted { Cell::Tinted(player) } else { Cell::Stone(player) };
    }
    Some(Instance::new(Position::new(game.clone(), setup).ok()?, Player::of_truth(rng.bool())))
}

fn random_formula(game: FormulaGame, count: usize, rng: &mut Rng) -> Formula {
    let (mut gates, mut parts) = (Gates::default(), Vec::new());
    let is_nested = !game.is_positive && rng.u8(..3) == 0;
    for _ in 0..rng.usize(1..=count + 2) {
        let mut operands = Vec::new();
        for _ in 0..rng.usize(2..=4) {
            let shared =
                rng.choice(parts.iter().copied()).filter(|_| is_nested && rng.u8(..4) == 0);
            operands.push(
                shared
                    .unwrap_or(Literal::new(rng.usize(..count), true))
                    .kept_if(game.is_positive || rng.bool()),
            );
        }
        parts.push(gates.add(
            if is_nested && rng.u8(..3) == 0 { Connective::And } else { Connective::Or },
            operands,
        ));
    }
    parts.retain(|_| !is_nested || rng.bool());
    let owners = (game.is_qbf() && rng.bool())
        .then(|| (0..count).map(|_| Player::of_truth(rng.bool())).collect());
    Formula { variables: Variables::numbered(count), root: gates.and(parts), gates, owners }
}

fn random_circuit(count: usize, rng: &mut Rng) -> Circuit {
    let mut circuit = Circuit::new(Variables::numbered(count));
    for step in 0..4 * count {
        let mut free = free_wires(&circuit);
        rng.shuffle(&mut free);
        // The later gates only join, so that the goal depends on most of the circuit.
        let kind = GateKind::ALL[rng.usize(..if step < count + 2 { 4 } else { 2 })];
        if let Some(inputs) = free.get(..kind.inputs()) {
            circuit.add(kind, inputs).expect("they are free");
        }
    }
    let goal = circuit.wires() - 1;
    circuit.set_goal(goal).expect("the last wire is free")
}
