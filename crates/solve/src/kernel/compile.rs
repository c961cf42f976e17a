//! Chooses a kernel for each region of a sum, and the narrowest bitsets that fit it.

use std::any::Any;

use pspace_rules::games::{Fjords, Impartial, NoGo, Sheep, ValueGame};
use pspace_rules::{CellId, OpenMoves, Position};

use super::conflict::ConflictBlueprint;
use super::either::Either;
use super::erased::{AnyBoard, erase};
use super::fjords::FjordsBlueprint;
use super::formula::FormulaBlueprint;
use super::nogo::NoGoBlueprint;
use super::plain::PlainBlueprint;
use super::program::ProgramBlueprint;
use super::region::Region;
use super::row::Row;
use super::sheep::SheepBlueprint;
use super::{Blueprint, Kernel};
use crate::bits::{Bits, Sparse, Words};
use crate::{Failure, Limits, Pruning, Prunings, Stopped};

/// About how many bytes a cell and an edge take while they are compiled.
const CELL_BYTES: usize = 600;
const EDGE_BYTES: usize = 100;

/// What compiling may use.
pub struct Allowance<'a> {
    pub prunings: Prunings,
    pub bytes: usize,
    pub limits: &'a Limits,
    /// Whether regions must stay apart, since their values are wanted.
    pub is_for_values: bool,
}

/// Work that can be done on the states of any kernel.
pub trait Task {
    type Output;

    /// Does the work, given the state of each region and the index of the term that it is from.
    fn run<K: Kernel>(self, regions: Vec<(usize, K)>) -> Result<Self::Output, Failure>;
}

/// The blueprints of a sum's regions, by kind, each with the index of its term.
#[derive(Default)]
struct Blueprints {
    conflict: Vec<(usize, ConflictBlueprint)>,
    nogo: Vec<(usize, NoGoBlueprint)>,
    sheep: Vec<(usize, SheepBlueprint)>,
    fjords: Vec<(usize, FjordsBlueprint)>,
    formula: Vec<(usize, FormulaBlueprint)>,
    program: Vec<(usize, ProgramBlueprint)>,
    /// The regions of the rarer kernels, which are always behind dynamic dispatch.
    others: Vec<(usize, Box<dyn AnyBoard>)>,
}

impl Blueprints {
    fn add(
        &mut self,
        term: usize,
        position: &Position,
        allowance: &Allowance,
    ) -> Result<(), Stopped> {
        let prunings = allowance.prunings;
        let open = position.game().pairwise().map(|rule| OpenMoves::new(rule, position));
        let regions =
            regions(open.as_ref().map_or_else(|| position.regions(), OpenMoves::regions), prunings);
        allowance.limits.check()?;
        let open = open.filter(|_| prunings.has(Pruning::Kernels));
        if prunings.has(Pruning::Kernels)
            && prunings.has(Pruning::Components)
            && let Some(rows) = Row::all(position, &regions)
        {
            self.others
                .extend(rows.into_iter().map(|row| (term, erase::<_, Sparse>(row, prunings))));
        } else if let Some(all) =
            open.and_then(|open| ConflictBlueprint::all(position, &open, &regions, allowance))
        {
            self.conflict.extend(all.into_iter().map(|blueprint| (term, blueprint)));
        } else {
            self.add_unpaired(term, position, regions, allowance);
        }
        allowance.limits.check()
    }

    fn add_unpaired(
        &mut self,
        term: usize,
        position: &Position,
        regions: Vec<Region>,
        allowance: &Allowance,
    ) {
        let (others, prunings) = (&mut self.others, allowance.prunings);
        if prunings.has(Pruning::Kernels) {
            let partisan = Impartial::partisan(position);
            let place = Place { term, is_impartial: partisan.is_some(), prunings };
            let position = partisan.as_ref().unwrap_or(position);
            let game: &dyn Any = &**position.game();
            if let Some(blueprints) = FormulaBlueprint::all(position, &regions) {
                return place.add(blueprints, &mut self.formula, others);
            } else if let Some(blueprints) = ProgramBlueprint::all(position, &regions) {
                return place.add(blueprints, &mut self.program, others);
            } else if game.is::<NoGo>() {
                return place.add(NoGoBlueprint::all(position, regions), &mut self.nogo, others);
            } else if game.is::<Sheep>() {
                return place.add(SheepBlueprint::all(position, regions), &mut self.sheep, others);
            } else if game.is::<Fjords>() {
                let folding =
                    if place.is_impartial { prunings.without(Pruning::Solo) } else { prunings };
                let compile = if allowance.is_for_values {
                    FjordsBlueprint::all
                } else {
                    FjordsBlueprint::pooled
                };
                let blueprints = compile(position, regions, folding);
                return place.add(blueprints, &mut self.fjords, others);
            }
        }
        let plain = PlainBlueprint::all(position, regions).into_iter();
        others.extend(plain.map(|blueprint| (term, erase::<_, Sparse>(blueprint, prunings))));
    }
}

/// How the regions of one term are to be compiled.
struct Place {
    term: usize,
    is_impartial: bool,
    prunings: Prunings,
}

impl Place {
    fn add<P: Blueprint + 'static>(
        self,
        blueprints: Vec<P>,
        own: &mut Vec<(usize, P)>,
        others: &mut Vec<(usize, Box<dyn AnyBoard>)>,
    ) {
        let blueprints = blueprints.into_iter();
        if self.is_impartial {
            let wrapped = blueprints.map(|one| (self.term, Either(one))).collect();
            others.extend(erased(wrapped, self.prunings));
        } else {
            own.extend(blueprints.map(|one| (self.term, one)));
        }
    }
}

fn regions(mut regions: Vec<Vec<CellId>>, prunings: Prunings) -> Vec<Region> {
    if !prunings.has(Pruning::Components) && regions.len() > 1 {
        regions = vec![regions.concat()];
        regions[0].sort_unstable();
    }
    regions.into_iter().map(Region).collect()
}

/// Runs `task` on the regions of `sum`. Terms that are values have none.
///
/// When one kernel on one or two words serves them all, the task is compiled for just that.
/// Otherwise each region gets its own kernel and width, behind dynamic dispatch.
pub fn with_kernels<T: Task>(
    sum: &[Position],
    allowance: &Allowance,
    task: T,
) -> Result<T::Output, Failure> {
    let boards = sum.iter().map(Position::board);
    let bytes =
        boards.map(|board| board.cells().len() * CELL_BYTES + board.edge_count() * EDGE_BYTES);
    if bytes.sum::<usize>() > allowance.bytes {
        return Err(Stopped::Memory.into());
    }
    let (mut all, prunings) = (Blueprints::default(), allowance.prunings);
    for (term, position) in sum.iter().enumerate() {
        if ValueGame::value(position).is_none() {
            all.add(term, position, allowance)?;
        }
    }
    let Blueprints { conflict, nogo, sheep, fjords, formula, program, others } = all;
    let total = conflict.len()
        + nogo.len()
        + sheep.len()
        + fjords.len()
        + formula.len()
        + program.len()
        + others.len();
    let has_words = prunings.has(Pruning::Words);
    if has_words && is_narrow(&conflict, total) {
        run_narrow(conflict, prunings, task)
    } else if has_words && is_narrow(&nogo, total) {
        run_narrow(nogo, prunings, task)
    } else if has_words && is_narrow(&sheep, total) {
        run_narrow(sheep, prunings, task)
    } else if has_words && is_narrow(&fjords, total) {
        run_narrow(fjords, prunings, task)
    } else if has_words && is_narrow(&formula, total) {
        run_narrow(formula, prunings, task)
    } else if has_words && is_narrow(&program, total) {
        run_narrow(program, prunings, task)
    } else {
        let boards: Vec<_> = (erased(conflict, prunings).chain(erased(nogo, prunings)))
            .chain(erased(sheep, prunings))
            .chain(erased(fjords, prunings))
            .chain(erased(formula, prunings))
            .chain(erased(program, prunings))
            .chain(others)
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
) -> Result<T::Output, Failure> {
    fn run<B: Bits, P: Blueprint, T: Task>(
        blueprints: Vec<(usize, P)>,
        prunings: Prunings,
        task: T,
    ) -> Result<T::Output, Failure> {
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
    let are_few = blueprints.len() <= MOST_NARROW_REGIONS;
    blueprints.into_iter().map(move |(term, blueprint)| {
        let fits = |width| prunings.has(Pruning::Words) && blueprint.width() <= width;
        if are_few && fits(Words::<1>::WIDTH) {
            (term, erase::<P, Words<1>>(blueprint, prunings))
        } else if fits(Words::<6>::WIDTH) {
            (term, erase::<P, Words<6>>(blueprint, prunings))
        } else {
            (term, erase::<P, Sparse>(blueprint, prunings))
        }
    })
}
