//! The best forger there could be: every step is offered for every claim, and all that the checker
//! takes is compared with minimax. This tests the facts about games, too.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use pspace_rules::{Cell, Player, Position};
use pspace_verify::{Checker, Claim, Family, Game, Step};

use crate::random::{cases, position};
use crate::{games, truth};

type Memo = HashMap<(Vec<Cell>, Player, i64), Player>;

/// Who wins if Left has `spare` moves on the side, or Right if that is negative.
fn winner(position: &Position, mover: Player, spare: i64, memo: &mut Memo) -> Player {
    let key = (position.cells().to_vec(), mover, spare);
    if let Some(&known) = memo.get(&key) {
        return known;
    }
    let mut options = Vec::from_iter(position.moves(mover).map(|mv| (position.after(&mv), spare)));
    options.extend((spare * mover.sign() > 0).then(|| (position.clone(), spare - mover.sign())));
    let found = match options
        .iter()
        .any(|(next, spare)| winner(next, next.mover(!mover), *spare, memo) == mover)
    {
        true => mover,
        false if options.is_empty() => position.game().winner_at_end(position, mover),
        false => !mover,
    };
    *memo.entry(key).or_insert(found)
}

/// The positions that play, turning, exchanging and splitting lead to; those that a step rests on first.
fn gather(game: &Game, position: Position, seen: &mut HashSet<Vec<Cell>>, all: &mut Vec<Position>) {
    if !seen.insert(position.cells().to_vec()) {
        return;
    }
    let mut related = Vec::from_iter(
        Player::BOTH
            .into_iter()
            .flat_map(|side| position.moves(side))
            .map(|mv| position.after(&mv)),
    );
    if game.family.splits() {
        related.extend(
            position.regions().into_iter().map(|region| game.family.without(&position, region)),
        );
    }
    related.into_iter().for_each(|other| gather(game, other, seen, all));
    all.push(position);
}

fn steps(game: &Game, position: &Position, mover: Player) -> Vec<Step> {
    let mut steps = vec![Step::End, Step::Every, Step::Image, Step::Swap];
    steps.extend(
        position.moves(mover).flat_map(|mv| {
            [Step::Give(vec![mv.origin()]), Step::Around(mv.clone()), Step::Play(mv)]
        }),
    );
    if game.family != Family::Plain {
        let firsts = Vec::from_iter(position.regions().iter().map(|region| region[0]));
        steps.extend(firsts.iter().map(|&first| Step::Sum(vec![vec![first]])).chain([
            Step::Sum(firsts.chunks(1).map(Vec::from).collect()),
            Step::Sum(firsts.chunks(2).map(Vec::from).collect()),
            Step::Sum(vec![firsts.clone(); 2]),
        ]));
    }
    steps
}

#[test]
fn the_checker_takes_every_true_claim_and_no_false_one() {
    let mut rng = Rng::with_seed(7);
    for name in games() {
        for _ in 0..cases(if name == "nogo" { 20 } else { 5 }) {
            let game =
                truth(&[position(&mut rng, name, if name == "nogo" { 7 } else { 6 })], false)
                    .game();
            let (mut seen, mut all) = (HashSet::new(), Vec::new());
            let starts = game
                .images(&game.start)
                .take(1)
                .chain(game.family.negative(&game.start))
                .chain([game.start.clone()]);
            starts.for_each(|start| gather(&game, start, &mut seen, &mut all));
            let (mut checker, mut memo) = (Checker::new(&game, &|_| true), Memo::new());
            let reach = if game.family.splits() { game.start.cells().len() as i64 + 1 } else { 0 };
            for position in &all {
                for (margin, prover) in
                    (-reach..=reach).flat_map(|margin| Player::BOTH.map(|prover| (margin, prover)))
                {
                    for mover in [!prover, prover] {
                        let claim = Claim { prover, mover, margin };
                        let holds =
                            winner(position, mover, -prover.sign() * margin, &mut memo) == prover;
                        for step in steps(&game, position, mover) {
                            let is_taken = checker.admit(position, claim, &step).is_ok();
                            assert!(holds || !is_taken, "{claim:?} in {position:?}");
                            if is_taken {
                                break;
                            }
                        }
                    }
                }
            }
            for (position, prover) in
                all.iter().flat_map(|position| Player::BOTH.map(|prover| (position, prover)))
            {
                for claim in Player::BOTH.map(|mover| Claim { prover, mover, margin: 0 }) {
                    assert_eq!(
                        checker.knows(position, claim),
                        winner(position, claim.mover, 0, &mut memo) == prover,
                        "{claim:?} in {position:?}"
                    );
                }
            }
        }
    }
}
