//! Certificates are written for true claims, and none passes for a false one.

mod forgery;
mod honest;
#[allow(dead_code)]
#[path = "../../../solve/tests/solver/random.rs"]
mod random;
mod saturation;

use pspace_formats::Subject;
use pspace_rules::puzzles::plain_solutions;
use pspace_rules::{Minimax, Player, Position};
use pspace_solve::{Limits, Settings, Solver};
use pspace_verify::{Rejection, Statement, Thesis};

const GOAL_GAMES: [&str; 4] =
    ["qbf", "positive-cnf", "toy-positive-cnf", "by-player-anywhere-different"];

fn games() -> impl Iterator<Item = &'static str> {
    random::GAMES.into_iter().chain(GOAL_GAMES).chain([
        "impartial-col",
        "clobber",
        "geography",
        "toads-and-frogs",
    ])
}

/// What is so, by the plain rules alone.
fn truth(terms: &[Position], is_misere: bool) -> Statement {
    let subject = Subject::Sum(terms.into());
    let thesis = match terms[0].game().puzzle() {
        Some(puzzle) => {
            Thesis::Solvable(plain_solutions(puzzle, terms[0].board()).next().is_some())
        }
        None => {
            let start =
                Statement::new(&subject, is_misere, Thesis::Wins(Vec::new())).unwrap().game().start;
            let mut minimax = if is_misere { Minimax::misere() } else { Minimax::default() };
            let mut winner = |mover| if minimax.wins(&start, mover) { mover } else { !mover };
            let firsts = Player::BOTH.into_iter().filter(|&first| start.mover(first) == first);
            Thesis::Wins(firsts.map(|first| (first, winner(first))).collect())
        }
    };
    Statement::new(&subject, is_misere, thesis).unwrap()
}

fn certificate(statement: &Statement) -> String {
    let (solver, mut text) =
        (Solver::new(Settings { misere: statement.is_misere, ..Settings::default() }), Vec::new());
    pspace_certify::certify(statement, &solver, &Limits::default(), &mut text)
        .unwrap_or_else(|why| panic!("{why}: {statement}"));
    String::from_utf8(text).unwrap()
}

fn checked(text: &str) -> Result<(Statement, Result<u64, Rejection>), String> {
    pspace_verify::verify(text.as_bytes(), &|_| true)
}

/// A few tiles or clauses, with a solution about as often as not.
fn puzzle(rng: &mut fastrand::Rng) -> Position {
    let (game, text) = if rng.bool() {
        let kinds = Vec::from_iter(pspace_rules::puzzles::Tile::all());
        let tiles = ["0 0", "0 1", "1 1", "1 0"]
            .map(|place| format!("{place} {}", rng.choice(&kinds).unwrap()));
        ("tantrix", tiles.join("; "))
    } else {
        let mut literal = || format!("{}x{}", ["", "!"][rng.usize(..2)], rng.usize(..5));
        let clauses = [(); 11]
            .map(|()| format!("({} | {} & ({} | {}))", literal(), literal(), literal(), literal()));
        ("sat", clauses.join(" & "))
    };
    pspace_formats::Reader::default().playing(game).unwrap().inline(&text).unwrap().positions()[0]
        .clone()
}
