//! Engines for the games that are won by reaching a goal. They have no values and no sums.

mod claims;
mod forced;
mod maker_breaker;
mod minimax;
mod networks;
mod qbf;

use pspace_rules::games::FormulaGame;
use pspace_rules::logic::{Clauses, Formula};
use pspace_rules::{Move, Player, Position};

pub use self::networks::active_wires;

use self::claims::Claims;
use self::maker_breaker::MakerBreaker;
use self::minimax::Minimax;
use self::networks::{ArcBounds, CircuitBounds};
use crate::bits::{Bits, Sparse, Words};
use crate::meter::Meter;
use crate::search::Wanted;
use crate::{Limits, Pruning, Settings, Stopped};

/// Says who wins the position that it was made for, and those that follow from it.
trait Engine {
    fn winner(&mut self, position: &Position, mover: Player) -> Result<Player, Stopped>;

    /// The legal moves, the most promising first.
    fn moves(&mut self, position: &Position, mover: Player) -> Vec<Move> {
        position.moves(mover).collect()
    }

    /// Whether solving a position leaves its options nearly solved. If not, only they are solved.
    fn remembers(&self) -> bool {
        true
    }
}

/// Whether the position is for these engines, rather than the search over sums.
pub fn has_engine(position: &Position, settings: &Settings) -> bool {
    let is_forced =
        FormulaGame::of(position).is_some_and(|(game, _)| game.is_local && game.is_by_player);
    !position.game().is_normal_play()
        || is_forced && !settings.misere && settings.prunings.has(Pruning::Kernels)
}

/// The wanted moves, if `first` wins.
pub fn answer(
    position: &Position,
    first: Player,
    wanted: Wanted,
    settings: &Settings,
    limits: &Limits,
) -> Result<Option<Vec<Move>>, Stopped> {
    let mover = position.mover(first);
    let mut engine = engine(position, settings, Meter::new(limits, settings.memory));
    // Only the winner of a game that goes on has winning moves.
    if wanted == Wanted::Winner || mover != first || position.moves(mover).next().is_none() {
        return Ok((engine.winner(position, mover)? == first).then(Vec::new));
    } else if engine.remembers() && engine.winner(position, mover)? != mover {
        return Ok(None);
    }
    let mut winning = Vec::new();
    for mv in engine.moves(position, mover) {
        limits.check()?;
        let next = position.after(&mv);
        if engine.winner(&next, next.mover(!mover))? == mover {
            winning.push(mv);
            if wanted == Wanted::OneMove {
                break;
            }
        }
    }
    Ok(Some(winning).filter(|moves| !moves.is_empty()))
}

fn engine(position: &Position, settings: &Settings, meter: Meter) -> Box<dyn Engine> {
    let board = position.board();
    if !settings.prunings.has(Pruning::Kernels) {
        Box::new(Minimax::new(meter, ()))
    } else if let Some((game, formula)) = FormulaGame::of(position) {
        match (game.is_local, game.is_by_player) {
            (true, true) => Box::new(forced::Forced),
            (true, false) => Box::new(qbf::Qbf { meter, settings: *settings }),
            (false, is_by_player) => on_clauses(formula, position, is_by_player, settings, meter),
        }
    } else if let Some(circuit) = board.circuit() {
        match circuit.formula() {
            Some(formula) => on_clauses(&formula, position, true, settings, meter),
            None => {
                Box::new(Minimax::new(meter.clone(), CircuitBounds::new(circuit, &meter.limits)))
            }
        }
    } else if let Some(graph) = board.constraints() {
        Box::new(Minimax::new(meter.clone(), ArcBounds::new(graph, &meter.limits)))
    } else {
        Box::new(Minimax::new(meter, ()))
    }
}

/// The engine for a game in which any variable may be set.
fn on_clauses(
    formula: &Formula,
    position: &Position,
    is_by_player: bool,
    settings: &Settings,
    meter: Meter,
) -> Box<dyn Engine> {
    fn sized<B: Bits>(
        clauses: &Clauses,
        variables: usize,
        is_by_player: Option<bool>,
        meter: Meter,
    ) -> Box<dyn Engine> {
        match is_by_player {
            Some(is_by_player) => {
                Box::new(Claims::<B>::new(clauses, variables, is_by_player, meter))
            }
            None => Box::new(MakerBreaker::<B>::new(clauses, meter)),
        }
    }
    let Some(clauses) = formula.clauses(position.cells()) else {
        return match position.board().circuit() {
            Some(circuit) => {
                Box::new(Minimax::new(meter.clone(), CircuitBounds::new(circuit, &meter.limits)))
            }
            None => Box::new(Minimax::new(meter, ())),
        };
    };
    // With no negation, nobody gains by setting the opponent's value (Burke's Lemma 1).
    let is_positive = clauses.items().iter().all(|literal| literal.is_positive());
    let (variables, is_by_player) =
        (position.cells().len(), Some(is_by_player).filter(|_| !is_positive));
    let width = if is_positive { variables } else { variables.max(clauses.len()) };
    let build = match width {
        _ if !settings.prunings.has(Pruning::Words) => sized::<Sparse>,
        0..=64 => sized::<Words<1>>,
        65..=128 => sized::<Words<2>>,
        129..=384 => sized::<Words<6>>,
        _ => sized::<Sparse>,
    };
    build(&clauses, variables, is_by_player, meter)
}
