//! Valiant and Vazirani's step. It changes the count, so it is no [`Reduction`](crate::Reduction).

use fastrand::Rng;
use pspace_rules::logic::{Formula, Literal};
use pspace_rules::{Board, Position, Setup};

use crate::{Instance, Refusal};

/// The puzzle with random parity constraints on its n variables.
///
/// Each of its solutions begins with one of the source's. If the source has any, it has exactly one
/// with probability at least 1/(8n). A CNF stays one, with further variables for partial sums.
pub fn isolated(source: &Instance, seed: u64) -> Result<Instance, Refusal> {
    let formula =
        source.position.board().formula().filter(|_| source.position.game().puzzle().is_some());
    let Formula { variables, mut gates, root, .. } =
        formula.ok_or_else(|| Refusal("--isolate needs sat or circuit-sat".into()))?.clone();
    let (own, mut rng) = (variables.count(), Rng::with_seed(seed));
    let constraints = if own == 0 { 0 } else { rng.usize(2..=own + 1) };
    Refusal::unless_within("about ", own + constraints * own / 2)?;
    let (mut count, mut conjuncts) = (own, vec![root]);
    for _ in 0..constraints {
        let terms = (0..own).filter(|_| rng.bool()).map(|variable| Literal::new(variable, true));
        let sum = terms.reduce(|a, b| {
            let sum = Literal::new(count, true);
            count += 1;
            conjuncts.extend(
                [[a, b, !sum], [a, !b, sum], [!a, b, sum], [!a, !b, !sum]]
                    .map(|clause| gates.or(clause)),
            );
            sum
        });
        let is_odd = rng.bool();
        conjuncts
            .extend(sum.map(|sum| sum.kept_if(is_odd)).or_else(|| is_odd.then(|| gates.or([]))));
    }
    let board = Board::of_formula(Formula {
        variables: variables.padded(count),
        root: gates.and(conjuncts),
        gates,
        owners: None,
    })?;
    Ok(Instance::new(
        Position::new(source.position.game().clone(), Setup::empty(board))?,
        source.first,
    ))
}
