//! Checks a route. There are three kinds of evidence: the gadgets' contracts and their layout; the
//! general solver, on the source and the target apart; and play by the carried strategy.

mod counts;
mod findings;
mod instances;
mod shrink;
mod sparring;

pub use findings::{Comparison, Evidence, Fault, Mismatch, Survey};

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use fastrand::Rng;
use pspace_rules::{Move, Player, Ruleset};
use pspace_solve::{Limits, Pruning, Settings, Solver, Stopped};

use crate::gadget::{self, GadgetError};
use crate::{Chain, Instance, Options, Refusal, Route, Strategy};

/// Up to this many cells, a source is solved by its plain rules, which share nothing with the
/// engines that solve the target, and it is also followed along one random line of play.
const SMALL: usize = 12;
/// With no time limit, the solver gets this long on a target that a strategy can be tried on.
const PATIENCE: Duration = Duration::from_secs(10);
/// Unless told otherwise, a strategy plays as many games as fit in this many looks at a cell.
const SPARRING_WORK: usize = 2_000_000_000;

/// Checks one route.
pub struct Checker<'a> {
    route: Route,
    options: Options,
    solver: &'a Solver,
    plain: Solver,
    /// How many games the carried strategy plays on each instance. By default, fewer on larger boards.
    pub games: Option<usize>,
    /// The gadgets whose contracts are known to hold.
    sound: HashSet<String>,
    rng: Rng,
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

impl Default for Plan {
    fn default() -> Plan {
        Plan { size: 3, random: 500, seed: 1 }
    }
}

/// Why a check ends early.
enum End {
    Fault(Fault),
    Stopped(Stopped),
}

impl From<Stopped> for End {
    fn from(why: Stopped) -> End {
        End::Stopped(why)
    }
}

impl<'a> Checker<'a> {
    /// `solver` solves the targets.
    pub fn new(route: Route, options: Options, solver: &'a Solver) -> Checker<'a> {
        let prunings = [Pruning::Kernels, Pruning::Values, Pruning::Components].into_iter();
        let prunings = prunings.fold(solver.settings().prunings, |all, one| all.without(one));
        let plain = Solver::new(Settings {
            prunings,
            memory: solver.settings().memory / 8,
            threads: 1,
            misere: false,
        });
        Checker {
            route,
            options,
            solver,
            plain,
            games: None,
            sound: HashSet::new(),
            rng: Rng::with_seed(1),
        }
    }

    /// Reduces the instance, and gathers what evidence it can.
    pub fn compare(&mut self, instance: &Instance, limits: &Limits) -> Result<Comparison, Refusal> {
        let (chain, mut found) =
            (self.route.apply(instance.clone(), self.options)?, Comparison::default());
        match self.gather(&chain, &mut found, limits) {
            Err(End::Fault(fault)) => {
                found.mismatch = Some(Mismatch { instance: instance.clone(), fault })
            }
            Err(End::Stopped(why)) => {
                let is_enough =
                    found.evidence.solved + found.evidence.games > 0 && self.games.is_none();
                found.stopped = Some(why).filter(|_| !is_enough)
            }
            Ok(()) => {}
        }
        Ok(found)
    }

    fn gather(
        &mut self,
        chain: &Chain,
        found: &mut Comparison,
        limits: &Limits,
    ) -> Result<(), End> {
        found.evidence.laid_out = self.inspect(chain, limits)?.into();
        if let Some(puzzle) = chain.source.position.game().puzzle() {
            return counts::compare(chain, puzzle, self.solver, found, limits);
        }
        let is_small = chain.source.position.cells().len() <= SMALL;
        let winner = *found
            .winner
            .insert(chain.source.winner(if is_small { &self.plain } else { self.solver }, limits)?);
        let mut strategy =
            Strategy::new(chain, self.solver, limits).filter(|_| self.games != Some(0));
        let now = Instant::now();
        let patience = limits
            .deadline
            .map_or(PATIENCE, |deadline| deadline.saturating_duration_since(now) / 2);
        let brief = Limits {
            deadline: strategy.as_ref().map_or(limits.deadline, |_| Some(now + patience)),
            ..limits.clone()
        };
        match chain.winner(self.solver, &brief) {
            Ok(there) if there != winner => {
                return Err(End::Fault(Fault::Winner { moves: Vec::new(), winner }));
            }
            Ok(_) => found.evidence.solved = 1,
            Err(why) if strategy.is_none() => return Err(why.into()),
            Err(_) => found.evidence.unsolved = 1,
        }
        if is_small
            && found.evidence.solved == 1
            && let Err(fault @ End::Fault(_)) = self.follow(chain, &brief)
        {
            return Err(fault);
        }
        let (Some(strategy), target) = (&mut strategy, chain.target()) else { return Ok(()) };
        let games = self.games.unwrap_or(
            (SPARRING_WORK / target.position.cells().len().max(1).pow(2)).clamp(3, 1000),
        );
        for round in 0..games.div_ceil(sparring::ROUND) {
            let games = sparring::ROUND.min(games - round * sparring::ROUND);
            if let Some(line) = sparring::lost_game(
                target,
                chain.source_player(winner),
                strategy,
                games,
                &mut self.rng,
                limits,
            )? {
                return Err(End::Fault(Fault::Strategy(target.move_names(&line))));
            }
            found.evidence.games += games as u64;
        }
        Ok(())
    }

    /// Checks the contracts and the layout of every board that is made of gadgets, if there is one.
    fn inspect(&mut self, chain: &Chain, limits: &Limits) -> Result<bool, End> {
        let (mut has_gadgets, fault) = (false, |why: String| End::Fault(Fault::Assembly(why)));
        for (assembly, image) in
            chain.images.iter().filter_map(|image| Some((image.assembly.as_ref()?, image)))
        {
            for file in &assembly.files {
                if !self.sound.contains(&file.name) {
                    let why = match gadget::check(file, self.solver, limits) {
                        Ok(verdict) => verdict.refutation.map(|refutation| refutation.reason),
                        Err(GadgetError::Stopped(why)) => return Err(why.into()),
                        Err(error) => Some(error.to_string()),
                    };
                    why.map_or(Ok(()), |why| {
                        Err(fault(format!("in gadget {}, {why}", file.name)))
                    })?;
                    self.sound.insert(file.name.clone());
                }
            }
            assembly.check(&image.target.position).map_err(fault)?;
            has_gadgets = true;
        }
        Ok(has_gadgets)
    }

    /// Compares the winners along a random line of play in the source.
    fn follow(&mut self, chain: &Chain, limits: &Limits) -> Result<(), End> {
        let (mut moves, mut play) = (Vec::<Move>::new(), chain.play());
        while let Ok(before) = play {
            let Instance { position, first } = before.source();
            let Some(mv) = self.rng.choice(Vec::from_iter(position.moves(*first))) else { break };
            let winner: Player = before.source().after(&mv).winner(&self.plain, limits)?;
            let there = before.winner_after(&mv, self.solver, limits)?;
            play = before.after(&mv);
            moves.push(mv);
            if there == Some(!winner) {
                return Err(End::Fault(Fault::Winner { moves, winner }));
            }
        }
        Ok(())
    }

    /// Checks small and random instances of `game`, the route's source. `limits` gives those of each.
    pub fn survey(
        &mut self,
        game: &Arc<dyn Ruleset>,
        plan: Plan,
        limits: impl Fn() -> Limits,
    ) -> Survey {
        self.games.get_or_insert(sparring::ROUND);
        let mut survey = Survey {
            scope: instances::scope(&**game, plan.size),
            is_of_puzzles: game.puzzle().is_some(),
            ..Survey::default()
        };
        let mut rng = Rng::with_seed(plan.seed);
        let random =
            std::iter::repeat_with(|| instances::random(game, plan.size, &mut rng)).flatten();
        let small = instances::all(game, plan.size).map(|instance| (instance, false));
        for (instance, is_random) in
            small.chain(random.take(plan.random).map(|instance| (instance, true)))
        {
            match self.compare(&instance, &limits()) {
                Err(_) => survey.refused += 1,
                Ok(Comparison { mismatch: Some(mismatch), .. }) => {
                    survey.counterexample = Some(self.shrunk(mismatch, limits));
                    break;
                }
                Ok(Comparison { winner: Some(winner), stopped: None, evidence, .. }) => {
                    (if is_random { &mut survey.random } else { &mut survey.exhaustive })
                        [winner] += 1;
                    survey.evidence += evidence;
                }
                Ok(Comparison { stopped, .. }) => survey.unknown = (survey.unknown.0 + 1, stopped),
            }
        }
        survey
    }

    /// A failure from which no single thing can be taken away.
    pub fn shrunk(&mut self, mut mismatch: Mismatch, limits: impl Fn() -> Limits) -> Mismatch {
        let mut fails = |instance: Instance| self.compare(&instance, &limits()).ok()?.mismatch;
        while let Some(smaller) = shrink::smaller(&mismatch.instance.clone()).find_map(&mut fails) {
            mismatch = smaller;
        }
        mismatch
    }
}
