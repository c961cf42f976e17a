//! A puzzle's certificate: a solution, or clauses that every solution would satisfy and their refutation.

use pspace_rules::Position;

use crate::{Body, Rejection, Watch, lrat};

pub fn check_solution(position: &Position, lines: Body) -> Result<u64, Rejection> {
    let puzzle = position.game().puzzle().expect("the statement is about a puzzle");
    let line = lines.next().ok_or_else(|| Rejection::Unfinished("a solution".into()))??;
    let fault = |why: String| Rejection::Line(line.number, why);
    let choice = |word: &str| word.parse().ok().filter(|&choice: &u8| choice < puzzle.choices());
    let choices = line
        .text
        .trim()
        .strip_prefix("solution")
        .and_then(|rest| rest.split_ascii_whitespace().map(choice).collect::<Option<Vec<_>>>());
    let choices = choices
        .filter(|all| all.len() == position.cells().len())
        .ok_or_else(|| fault("this is not a choice for each cell".into()))?;
    puzzle.flaw(position.board(), &choices).map_or(Ok(1), |flaw| Err(fault(flaw)))
}

pub fn check_refutation(position: &Position, lines: Body, watch: Watch) -> Result<u64, Rejection> {
    let (variables, clauses) = clauses(position);
    for own in text(variables, &clauses) {
        let line =
            lines.next().ok_or_else(|| Rejection::Unfinished("the puzzle's clauses".into()))??;
        if !line.text.split_ascii_whitespace().eq(own.split(' ')) {
            return Err(Rejection::Line(line.number, "this is not the puzzle's own CNF".into()));
        }
    }
    lrat::check(variables, clauses, lines, watch)
}

/// The DIMACS lines of a CNF that is satisfiable just if the puzzle is solvable.
pub fn dimacs(position: &Position) -> Vec<String> {
    let (variables, clauses) = clauses(position);
    text(variables, &clauses).collect()
}

fn text(variables: usize, clauses: &[Vec<i64>]) -> impl Iterator<Item = String> {
    let line = |clause: &Vec<i64>| {
        clause.iter().map(|literal| format!("{literal} ")).collect::<String>() + "0"
    };
    [format!("p cnf {variables} {}", clauses.len())].into_iter().chain(clauses.iter().map(line))
}

fn clauses(position: &Position) -> (usize, Vec<Vec<i64>>) {
    let Some(tiles) = position.board().tiles() else {
        let (clauses, variables) =
            position.board().formula().expect("it is tiles or a formula").encoded(position.cells());
        let number = |literal: &pspace_rules::logic::Literal| {
            (literal.index() as i64 + 1) * if literal.is_positive() { 1 } else { -1 }
        };
        return (
            variables,
            clauses.iter().map(|clause| clause.iter().map(number).collect()).collect(),
        );
    };
    let (mut clauses, turned) =
        (Vec::new(), |tile: usize, turn: u8| (6 * tile + 1) as i64 + i64::from(turn));
    for tile in position.board().cells() {
        clauses.push((0..6).map(|turn| turned(tile, turn)).collect());
        clauses.extend(
            (0..6).flat_map(|b| (0..b).map(move |a| vec![-turned(tile, a), -turned(tile, b)])),
        );
    }
    let colour = |tile: usize, turn: u8, edge: usize| tiles.all()[tile].1.turned(turn).colour(edge);
    for (a, edge, b) in tiles.joints() {
        for ((own, near), (other, far)) in [((a, edge), (b, edge + 3)), ((b, edge + 3), (a, edge))]
        {
            clauses.extend((0..6).map(|turn| {
                let matching =
                    (0..6).filter(|&reply| colour(other, reply, far) == colour(own, turn, near));
                [-turned(own, turn)]
                    .into_iter()
                    .chain(matching.map(|reply| turned(other, reply)))
                    .collect()
            }));
        }
    }
    (6 * tiles.all().len(), clauses)
}
