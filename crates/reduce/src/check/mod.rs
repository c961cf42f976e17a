//! Checks a route by solving the source and the target apart, and comparing.

mod instances;
mod shrink;

use std::sync::Arc;

use fastrand::Rng;
use pspace_rules::{Move, Player, Ruleset};
use pspace_solve::{Limits, Pruning, Settings, Solver, Stopped};

use crate::{Chain, Forfeit, Instance, Options, Refusal, Route};

/// Up to this many cells, a source is solved by its plain rules, which share nothing with the
/// engines that solve the target, and it is also followed along one random line of play.
const SMALL: usize = 12;

/// Checks one route.
pub struct Checker<'a> {
    route: Route,
    options: Options,
    solver: &'a Solver,
    plain: Solver,
}

/// A place at which the source and the target have different winners.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// The source at the start.
    pub instance: Instance,
    /// The moves made from there.
    pub moves: Vec<Move>,
    /// Who then wins the source. The other player wins the target.
    pub winner: Player,
}

/// What checking one instance found.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// Who wins the source.
    pub winner: Player,
    /// Where the target disagrees, if it does.
    pub mismatch: Option<Mismatch>,
}

/// Which instances to try.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// Every instance up to this size is tried.
    pub size: usize,
    /// Then this many larger ones, at random.
    pub random: usize,
    /// The seed for those.
    pub seed: u64,
}

/// What checking many instances found.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    /// What the instances that were all tried are.
    pub scope: String,
    /// How many of them Left and Right won.
    pub exhaustive: [u64; 2],
    /// The same for the random ones.
    pub random: [u64; 2],
    /// How many the route does not take.
    pub refused: u64,
    /// How many met a limit, and which.
    pub unknown: (u64, Option<Stopped>),
    /// A failure, made as small as it will go. The survey stops at the first.
    pub counterexample: Option<Mismatch>,
}

impl<'a> Checker<'a> {
    /// `solver` solves the targets.
    pub fn new(route: Route, options: Options, solver: &'a Solver) -> Checker<'a> {
        let prunings = [Pruning::Kernels, Pruning::Values, Pruning::Components].into_iter();
        let prunings = prunings.fold(solver.settings().prunings, |all, one| all.without(one));
        let memory = solver.settings().memory / 8;
        Checker {
            route,
            options,
            solver,
            plain: Solver::new(Settings { prunings, memory, threads: 1, misere: false }),
        }
    }

    /// Reduces the instance, and compares the winners.
    pub fn compare(
        &self,
        instance: &Instance,
        limits: &Limits,
    ) -> Result<Result<Comparison, Stopped>, Refusal> {
        Ok(self.compare_along(&self.route.apply(instance.clone(), self.options)?, limits))
    }

    fn compare_along(&self, chain: &Chain, limits: &Limits) -> Result<Comparison, Stopped> {
        let is_small = chain.source.position.cells().len() <= SMALL;
        let solve = |solver: &Solver, Instance { position, first }: &Instance| {
            solver.winner(std::slice::from_ref(position), *first, limits)
        };
        let source_solver = if is_small { &self.plain } else { self.solver };
        let start = solve(source_solver, &chain.source)?;
        let found = |moves, winner| Comparison {
            winner: start,
            mismatch: Some(Mismatch { instance: chain.source.clone(), moves, winner }),
        };
        if chain.source_player(solve(self.solver, chain.target())?) != start {
            return Ok(found(Vec::new(), start));
        }
        let mut rng = Rng::with_seed(chain.target().position.cells().len() as u64);
        let (mut source, mut moves, mut play) = (chain.source.clone(), Vec::new(), chain.play());
        while is_small && let Ok(before) = play {
            let Some(mv) = rng.choice(source.position.moves(source.first).collect::<Vec<_>>())
            else {
                break;
            };
            (source, play) = (source.after(&mv), before.after(&mv));
            moves.push(mv);
            let winner = solve(source_solver, &source)?;
            if winner
                != play.as_ref().map_or_else(
                    |&Forfeit(loser)| Ok(!loser),
                    |play| play.winner(self.solver, limits),
                )?
            {
                return Ok(found(moves, winner));
            }
        }
        Ok(Comparison { winner: start, mismatch: None })
    }

    /// Checks small and random instances of `game`, the route's source. `limits` gives those of each.
    pub fn survey(
        &self,
        game: &Arc<dyn Ruleset>,
        plan: Plan,
        limits: impl Fn() -> Limits,
    ) -> Survey {
        let mut survey =
            Survey { scope: instances::scope(&**game, plan.size), ..Survey::default() };
        let mut rng = Rng::with_seed(plan.seed);
        let random =
            std::iter::repeat_with(|| instances::random(game, plan.size, &mut rng)).flatten();
        let small = instances::all(game, plan.size).map(|instance| (instance, false));
        for (instance, is_random) in
            small.chain(random.take(plan.random).map(|instance| (instance, true)))
        {
            match self.compare(&instance, &limits()) {
                Err(_) => survey.refused += 1,
                Ok(Err(why)) => survey.unknown = (survey.unknown.0 + 1, Some(why)),
                Ok(Ok(Comparison { winner, mismatch: None })) => {
                    (if is_random { &mut survey.random } else { &mut survey.exhaustive })
                        [winner] += 1;
                }
                Ok(Ok(Comparison { mismatch: Some(mismatch), .. })) => {
                    survey.counterexample = Some(self.shrunk(mismatch, limits));
                    break;
                }
            }
        }
        survey
    }

    /// A failure from which no single thing can be taken away.
    pub fn shrunk(&self, mut mismatch: Mismatch, limits: impl Fn() -> Limits) -> Mismatch {
        let fails = |instance: Instance| self.compare(&instance, &limits()).ok()?.ok()?.mismatch;
        while let Some(smaller) = shrink::smaller(&mismatch.instance.clone()).find_map(fails) {
            mismatch = smaller;
        }
        mismatch
    }
}
