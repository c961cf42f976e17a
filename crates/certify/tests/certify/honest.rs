use std::collections::BTreeSet;

use fastrand::Rng;
use pspace_verify::{Statement, Thesis};

use crate::random::{GAMES, cases, position};
use crate::{certificate, checked, games, puzzle, truth};

fn proved(statement: &Statement) -> String {
    let text = certificate(statement);
    let (read, steps) = checked(&text).unwrap();
    assert!(steps.is_ok() && read.thesis == statement.thesis, "{steps:?}\n{text}");
    text
}

#[test]
fn every_game_is_certified_and_every_step_is_used() {
    let (mut rng, mut steps) = (Rng::with_seed(1), BTreeSet::new());
    for game in games() {
        for _ in 0..cases(60) {
            let text = proved(&truth(&[position(&mut rng, game, 9)], false));
            let words = text.lines().skip(1).flat_map(|line| line.split(' '));
            steps.extend(
                words.filter(|word| word.starts_with(char::is_lowercase)).map(str::to_owned),
            );
        }
    }
    assert_eq!(
        Vec::from_iter(steps),
        ["around", "end", "every", "give", "image", "play", "sum", "swap"]
    );
}

#[test]
fn sums_and_misere_play_are_certified() {
    let mut rng = Rng::with_seed(2);
    for case in 0..cases(300) {
        let terms = [(); 2].map(|()| {
            let game = rng.choice(GAMES).unwrap();
            position(&mut rng, game, 4)
        });
        proved(&truth(&terms[..1 + case % 2], case % 4 < 3));
    }
}

#[test]
fn puzzles_are_certified_either_way() {
    let (mut rng, mut seen) = (Rng::with_seed(3), BTreeSet::new());
    for _ in 0..cases(150) {
        let statement = truth(&[puzzle(&mut rng)], false);
        proved(&statement);
        seen.insert((
            statement.terms[0].game().name().to_owned(),
            statement.thesis == Thesis::Solvable(true),
        ));
    }
    assert_eq!(seen.len(), 4);
}

#[test]
fn regions_that_are_no_whole_numbers_are_paired() {
    let reader = pspace_formats::Reader::default().playing("col").unwrap();
    let stars_and_halves = reader.inline(&".#L.#".repeat(40)).unwrap();
    let lead = pspace_verify::Thesis::Wins(vec![(
        pspace_rules::Player::Right,
        pspace_rules::Player::Left,
    )]);
    let text = proved(&Statement::new(&stars_and_halves.subject, false, lead).unwrap());
    assert!(text.contains('+') && text.lines().count() < 2000);
}
