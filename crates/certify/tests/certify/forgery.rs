use fastrand::Rng;
use pspace_rules::Position;
use pspace_verify::{Statement, Thesis};

use crate::random::{cases, position};
use crate::{certificate, checked, games, puzzle, truth};

/// The statement with one of its claims turned round.
fn denial(statement: &Statement, rng: &mut Rng) -> Statement {
    let thesis = match &statement.thesis {
        Thesis::Solvable(is_solvable) => Thesis::Solvable(!is_solvable),
        Thesis::Wins(wins) => {
            Thesis::Wins(Vec::from_iter(rng.choice(wins).map(|&(first, winner)| (first, !winner))))
        }
    };
    Statement { thesis, ..statement.clone() }
}

/// The lines with a few cut, dropped, swapped, or changed in one character.
fn tampered(body: &[&str], rng: &mut Rng) -> String {
    let mut lines = Vec::from_iter(body.iter().map(|&line| line.to_owned()));
    for _ in 0..rng.usize(..4) {
        let Some((one, other)) = rng.choice(0..lines.len()).zip(rng.choice(0..lines.len())) else {
            break;
        };
        match rng.u8(..6) {
            0 => lines.truncate(one),
            1 => drop(lines.remove(one)),
            2 => lines.swap(one, other),
            3 => lines[one..].iter_mut().for_each(|line| {
                *line = line.replace('L', "?").replace('R', "L").replace('?', "R")
            }),
            _ => {
                let place = rng.usize(..lines[one].len());
                lines[one].replace_range(
                    place..=place,
                    rng.choice(["0", "1", "2", "-", "L", "R", "X", "O", ".", "#"]).unwrap(),
                );
            }
        }
    }
    lines.join("\n")
}

/// Tries the proofs of a position and of a close relative, whole and tampered with, on false claims.
fn try_to_forge(own: Position, relative: Position, rng: &mut Rng) {
    let [own, relative] = [own, relative].map(|position| truth(&[position], false));
    for text in [certificate(&own), certificate(&relative)] {
        let body = Vec::from_iter(text.lines().skip(1));
        for _ in 0..12 {
            let forged = format!("{}\n{}", denial(&own, rng), tampered(&body, rng));
            assert!(checked(&forged).unwrap().1.is_err(), "{forged}");
        }
    }
}

#[test]
fn no_altered_or_transplanted_proof_shows_the_wrong_winner() {
    let mut rng = Rng::with_seed(4);
    for game in games() {
        for _ in 0..cases(15) {
            let own = position(&mut rng, game, 8);
            let moves = Vec::from_iter(own.moves(pspace_rules::Player::of_truth(rng.bool())));
            let relative = rng.choice(moves).map_or(own.clone(), |mv| own.after(&mv));
            try_to_forge(own, relative, &mut rng);
        }
    }
}

#[test]
fn nor_that_a_puzzle_has_a_solution_or_none() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..cases(60) {
        try_to_forge(puzzle(&mut rng), puzzle(&mut rng), &mut rng);
    }
}

#[test]
fn no_chain_of_hints_refutes_satisfiable_clauses() {
    let mut rng = Rng::with_seed(6);
    let mut taken = 0;
    let own = std::iter::repeat_with(|| truth(&[puzzle(&mut rng)], false));
    let solvable = own.filter(|one| {
        one.thesis == Thesis::Solvable(true) && one.terms[0].board().formula().is_some()
    });
    for statement in Vec::from_iter(solvable.take(cases(5))) {
        let mut clauses = pspace_verify::dimacs(&statement.terms[0]);
        let mut text = format!("{}\n{}", denial(&statement, &mut rng), clauses.join("\n"));
        for _ in 0..1000 {
            // Some of the hints' literals are often a consequence, and often just fall short of one.
            let hints = Vec::from_iter((0..rng.usize(1..4)).map(|_| rng.usize(1..clauses.len())));
            let literals = hints
                .iter()
                .flat_map(|&hint| clauses[hint].split(' '))
                .filter(|&word| word != "0" && rng.bool());
            let clause = Vec::from_iter(literals.chain(["0"])).join(" ");
            let hints: String = hints.iter().map(|hint| format!("{hint} ")).collect();
            let longer = format!("{text}\n{} {clause} {hints}0", clauses.len());
            if let pspace_verify::Rejection::Unfinished(_) =
                checked(&longer).unwrap().1.expect_err(&longer)
            {
                (text, taken) = (longer, taken + 1);
                clauses.push(clause);
            }
        }
    }
    assert!(taken > 50, "{taken}");
}

#[test]
fn a_proof_that_is_cut_short_is_rejected() {
    let case =
        pspace_formats::Reader::default().playing("domineering").unwrap().inline("3x4").unwrap();
    let text = certificate(&truth(case.positions(), false));
    let whole = text.trim_end();
    assert!(checked(whole).unwrap().1.is_ok());
    assert!((0..whole.len()).all(|end| !matches!(checked(&whole[..end]), Ok((_, Ok(_))))));
}
