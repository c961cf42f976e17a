//! Chooses a kernel for each region of a sum, and the narrowest bitsets that fit it.

use std::any::Any;

use pspace_rules::Position;
use pspace_rules::games::{Fjords, NoGo, Sheep};

use super::conflict::ConflictBlueprint;
use super::erased::{AnyBoard, erase};
use super::fjords::FjordsBlueprint;
use super::nogo::NoGoBlueprint;
use super::plain::PlainBlueprint;
use super::region::Region;
use super::sheep::SheepBlueprint;
use super::{Blueprint, Kernel};
use crate::bits::{Bits, Sparse, Words};
use crate::{Pruning, Prunings};

/// Work that can be done on the states of any kernel.
pub trait Task {
    type Output;

    /// Does the work, given the state of each region and the index of the term that it is from.
    fn run<K: Kernel>(self, regions: Vec<(usize, K)>) -> Self::Output;
}

/// The blueprints of a sum's regions, by kind, each with the index of its term.
#[derive(Default)]
struct Blueprints {
    conflict: Vec<(usize, ConflictBlueprint)>,
    nogo: Vec<(usize, NoGoBlueprint)>,
    sheep: Vec<(usize, SheepBlueprint)>,
    fjords: Vec<(usize, FjordsBlueprint)>,
    plain: Vec<(usize, PlainBlueprint)>,
}

impl Blueprints {
    fn add(&mut self, term: usize, position: &Position, prunings: Prunings) {
        fn append<P>(list: &mut Vec<(usize, P)>, term: usize, blueprints: Vec<P>) {
            list.extend(blueprints.into_iter().map(|blueprint| (term, blueprint)));
        }
        let regions = regions(position, prunings);
        let game: &dyn Any = &**position.game();
        if prunings.has(Pruning::Kernels) {
            if let Some(blueprints) = ConflictBlueprint::all(position, &regions) {
                return append(&mut self.conflict, term, blueprints);
            } else if game.is::<NoGo>() {
                return append(&mut self.nogo, term, NoGoBlueprint::all(position, regions));
            } else if game.is::<Sheep>() {
                return append(&mut self.sheep, term, SheepBlueprint::all(position, regions));
            } else if game.is::<Fjords>() {
                return append(
                    &mut self.fjords,
                    term,
                    FjordsBlueprint::all(position, regions, prunings),
                );
            }
        }
        append(&mut self.plain, term, PlainBlueprint::all(position, regions));
    }
}

fn regions(position: &Position, prunings: Prunings) -> Vec<Region> {
    let mut regions = position.regions();
    if !prunings.has(Pruning::Components) && regions.len() > 1 {
        regions = vec![regions.concat()];
        regions[0].sort_unstable();
    }
    regions.into_iter().map(Region).collect()
}

/// Runs `task` on the regions of `sum`.
///
/// When one kernel on one or two words serves them all, the task is compiled for just that.
/// Otherwise each region gets its own kernel and width, behind dynamic dispatch.
pub fn with_kernels<T: Task>(sum: &[Position], prunings: Prunings, task: T) -> T::Output {
    let mut all = Blueprints::default();
    for (term, position) in sum.iter().enumerate() {
        all.add(term, position, prunings);
    }
    let Blueprints { conflict, nogo, sheep, fjords, plain } = all;
    let total = conflict.len() + nogo.len() + sheep.len() + fjords.len() + plain.len();
    let has_words = prunings.has(Pruning::Words);
    if has_words && is_narrow(&conflict, total) {
        run_narrow(conflict, prunings, task)
    } else if has_words && is_narrow(&nogo, total) {
        run_narrow(nogo, prunings, task)
    } else if has_words && is_narrow(&sheep, total) {
        run_narrow(sheep, prunings, task)
    } else if has_words && is_narrow(&fjords, total) {
        run_narrow(fjords, prunings, task)
    } else {
        let boards: Vec<_> = (erased(conflict, prunings).chain(erased(nogo, prunings)))
            .chain(erased(sheep, prunings))
            .chain(erased(fjords, prunings))
            .chain(erased(plain, prunings))
            .collect();
        task.run(boards.iter().map(|(term, board)| (*term, board.start())).collect())
    }
}

fn width<P: Blueprint>(blueprints: &[(usize, P)]) -> usize {
    blueprints.iter().map(|(_, blueprint)| blueprint.width()).max().unwrap_or(0)
}

/// Look-up tables take kilobytes for each narrow region, so thousands of regions go without.
const MOST_NARROW_REGIONS: usize = 1000;

fn is_narrow<P: Blueprint>(blueprints: &[(usize, P)], total: usize) -> bool {
    blueprints.len() == total
        && total <= MOST_NARROW_REGIONS
        && width(blueprints) <= Words::<2>::WIDTH
}

fn run_narrow<P: Blueprint, T: Task>(
    blueprints: Vec<(usize, P)>,
    prunings: Prunings,
    task: T,
) -> T::Output {
    fn run<B: Bits, P: Blueprint, T: Task>(
        blueprints: Vec<(usize, P)>,
        prunings: Prunings,
        task: T,
    ) -> T::Output {
        let build = |(term, blueprint): (usize, P)| (term, blueprint.build::<B>(prunings));
        let boards: Vec<_> = blueprints.into_iter().map(build).collect();
        task.run(boards.iter().map(|(term, board)| (*term, P::start(board))).collect())
    }
    if width(&blueprints) <= Words::<1>::WIDTH {
        run::<Words<1>, P, T>(blueprints, prunings, task)
    } else {
        run::<Words<2>, P, T>(blueprints, prunings, task)
    }
}

fn erased<P: Blueprint + 'static>(
    blueprints: Vec<(usize, P)>,
    prunings: Prunings,
) -> impl Iterator<Item = (usize, Box<dyn AnyBoard>)> {
    blueprints.into_iter().map(move |(term, blueprint)| {
        if prunings.has(Pruning::Words) && blueprint.width() <= Words::<6>::WIDTH {
            (term, erase::<P, Words<6>>(blueprint, prunings))
        } else {
            (term, erase::<P, Sparse>(blueprint, prunings))
        }
    })
}
