//! What is derived from a rules file, against the interpreter and against the games written in Rust.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use fastrand::Rng;
use pspace_rules::language::RulesGame;
use pspace_rules::{Board, Cell, Minimax, Player, Position, Registry, Setup};
use pspace_solve::{Limits, Prunings, Stopped};

use crate::against_plain_rules::{check, check_values, solver};
use crate::random;

#[test]
fn the_files_for_built_in_games_have_the_same_moves_and_values() {
    let (mut rng, solvers) = (Rng::with_seed(1), [solver(Prunings::default(), false)]);
    for name in ["col", "nogo", "sheep", "domineering"] {
        let path = format!("{}/../rules/games/{name}.rules", env!("CARGO_MANIFEST_DIR"));
        let game =
            Arc::new(RulesGame::new(&path, &std::fs::read_to_string(&path).unwrap()).unwrap());
        for _ in 0..random::cases(50) {
            let built_in = random::position(&mut rng, name, 8);
            let setup = Setup { board: built_in.board().clone(), cells: built_in.cells().to_vec() };
            // A rules file knows no tinted vertices.
            if setup.cells.iter().any(|cell| matches!(cell, Cell::Tinted(_))) {
                continue;
            }
            let own = Position::new(game.clone(), setup).unwrap();
            for player in Player::BOTH {
                let options = |position: &Position| {
                    BTreeSet::from_iter(
                        position.moves(player).map(|mv| position.after(&mv).cells().to_vec()),
                    )
                };
                assert_eq!(options(&own), options(&built_in), "{own:?}");
            }
            check_values(&own, &solvers);
            check(&own, &solvers, Minimax::default());
        }
    }
}

/// Only strips of twelve cells or more are split into territories.
#[test]
fn long_strips_have_their_values() {
    let (mut rng, solvers) = (Rng::with_seed(1), [solver(Prunings::default(), false)]);
    let contents = [Cell::Free, Cell::Stone(Player::Left), Cell::Stone(Player::Right)];
    for name in ["elephants", "toads-and-frogs"] {
        for _ in 0..random::cases(50) {
            let mut setup = Setup::empty(Board::square(1, rng.usize(12..15)).unwrap());
            setup.cells.fill_with(|| *rng.choice(&contents).unwrap());
            let position = Position::new(Registry::built_in().find(name).unwrap(), setup).unwrap();
            check_values(&position, &solvers);
            check(&position, &solvers, Minimax::default());
        }
    }
}

/// Makes up games, to meet rules that nobody thought of.
struct Inventor {
    rng: Rng,
    has_directions: bool,
    has_tokens: bool,
    /// How many cells the move has picked so far.
    picked: usize,
}

impl Inventor {
    fn one_of(&mut self, words: &str) -> String {
        self.rng.choice(Vec::from_iter(words.split(','))).unwrap().to_owned()
    }

    fn kind(&mut self) -> String {
        self.one_of("free,free,free,own,own,enemy,enemy,stones,left,blocked,(free | own),all")
    }

    fn cell(&mut self) -> String {
        format!("c{}", self.rng.usize(..self.picked))
    }

    fn set(&mut self, depth: usize) -> String {
        let from = if depth == 0 { self.cell() } else { self.set(depth - 1) };
        let (kind, way) =
            (self.kind(), self.one_of("sides,sides,east,forward,compass,east | west"));
        match self.rng.usize(..if self.has_directions { 14 } else { 8 }) {
            0..=3 => format!("(neighbours({from}) & {kind})"),
            4 => format!("group(neighbours({from}), {kind})"),
            5 => format!("(neighbours({from}) - {kind})"),
            6 => format!("({kind} - {from})"),
            7 => format!("({from} | neighbours({from}) & {kind})"),
            8..=10 => format!("(step({from}, {way}) & {kind})"),
            11 => format!("ray({from}, {way}, {kind})"),
            12 => format!("ray({from}, {way}, {kind}, {})", self.kind()),
            _ => format!("end({from}, {way}, {kind})"),
        }
    }

    fn content(&mut self) -> String {
        let plain = self.one_of("own,own,free,blocked,blocked,enemy");
        let is_stack = self.has_tokens && self.rng.u8(..3) == 0;
        if is_stack { self.one_of("2 own,tokens(c0) - 1 own") } else { plain }
    }

    fn line(&mut self) -> String {
        let depth = usize::from(self.rng.u8(..4) == 0);
        let set = self.set(depth);
        match self.rng.u8(..8) {
            0..=2 => {
                self.picked += 1;
                format!("pick c{} in {set}\nset c{0} to {}", self.picked - 1, self.content())
            }
            3 | 4 => format!("require {} {set}", self.one_of("no,some")),
            5 => format!("require count({set}) {} 1", self.one_of("<=,=,>")),
            _ => format!("set {set} to {}", self.content()),
        }
    }

    fn rule(&mut self, head: &str) -> String {
        self.picked = 1;
        let first =
            format!("move {head}\npick c0 in {}", self.one_of("free,free,own,own,stones,enemy"));
        let mut lines = Vec::from_iter((0..self.rng.usize(..3)).map(|_| self.line()));
        lines.insert(self.rng.usize(..=lines.len()), format!("set c0 to {}", self.content()));
        format!("{first}\n{}\n", lines.join("\n"))
    }

    fn game(&mut self) -> String {
        (self.has_directions, self.has_tokens) = (self.rng.bool(), self.rng.u8(..5) == 0);
        let board = self.one_of(if self.has_directions { "grid" } else { "graph,graph,digraph" });
        let heads = self.one_of("a,a,a,a;b,a for left;b for right");
        format!(
            "board {board}\n{}",
            String::from_iter(heads.split(';').map(|head| self.rule(head)))
        )
    }
}

/// Whether some run of moves repeats a position. `None` if there are too many to tell quickly.
fn repeats(position: &Position, is_on_path: &mut HashMap<Vec<Cell>, bool>) -> Option<bool> {
    if let Some(&known) = is_on_path.get(position.cells()) {
        return Some(known);
    } else if is_on_path.len() > 600 {
        return None;
    }
    is_on_path.insert(position.cells().to_vec(), true);
    for mv in Player::BOTH.into_iter().flat_map(|player| position.moves(player)) {
        if repeats(&position.after(&mv), is_on_path)? {
            return Some(true);
        }
    }
    is_on_path.insert(position.cells().to_vec(), false);
    Some(false)
}

#[test]
fn invented_games_are_solved_as_the_interpreter_plays_them() {
    let mut inventor =
        Inventor { rng: Rng::with_seed(1), has_directions: false, has_tokens: false, picked: 0 };
    let (solvers, mut outcomes) = ([solver(Prunings::default(), false)], [0, 0]);
    for _ in 0..random::cases(2000) {
        let text = inventor.game();
        let game = Arc::new(RulesGame::new("invented", &text).expect(&text));
        println!("{text}");
        for _ in 0..4 {
            let position = random::position_of(&mut inventor.rng, game.clone(), 8);
            let Some(is_endless) = repeats(&position, &mut HashMap::new()) else { continue };
            outcomes[usize::from(is_endless)] += 1;
            if is_endless {
                let found = solvers[0].winner(&[position], Player::Left, &Limits::default());
                assert_eq!(found, Err(Stopped::Endless));
            } else {
                check_values(&position, &solvers);
                check(&position, &solvers, Minimax::default());
            }
        }
    }
    assert!(outcomes[0] > 500 && outcomes[1] > 50, "{outcomes:?}");
}
