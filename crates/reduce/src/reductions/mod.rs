//! The built-in reductions.

mod and_not;
mod claims;
mod colouring;
pub mod constraint_logic;
mod fjords;
mod glued;
pub mod isolation;
mod kit;
mod nogo;
pub mod own_kit;
mod planar;
mod quantifiers;
mod rounds;
mod sheep;
mod tantrix;
mod vertex_types;

use std::sync::{Arc, LazyLock};

use pspace_rules::logic::{Circuit, Formula};
use pspace_rules::{Board, Cell, Move, Player, Position, Registry, Setup};

use self::kit::Kit;
use crate::gadget::library::of_game;
use crate::reduction::{Carry, Construction};
use crate::{Image, Instance, Options, Reduction, Refusal};

type Apply = fn(&Instance, Options) -> Result<Image, Refusal>;

pub fn all() -> Vec<Reduction> {
    let step = |from: &str, to: &str, credit: &str, options, apply: Apply| Reduction {
        from: from.into(),
        to: to.into(),
        credit: credit.into(),
        options,
        apply: Arc::new(apply),
    };
    let built = |from, to, credit, options, apply| Reduction {
        apply,
        ..step(from, to, credit, options, positive_cnf_to_circuit)
    };
    let unchanged = |from, to: &'static str, credit| Reduction {
        apply: Arc::new(move |source: &Instance, _| same_position(source, to)),
        ..step(from, to, credit, &[], positive_cnf_to_circuit)
    };
    vec![
        step(
            "snort",
            "by-player-anywhere-same",
            "Burke, Theorem 1",
            &["cnf", "as-printed"],
            colouring::snort,
        ),
        step(
            "two-colouring",
            "either-anywhere-same",
            "Burke, Theorem 4",
            &["cnf", "as-printed"],
            colouring::two_colouring,
        ),
        step(
            "qbf",
            "either-local-same",
            "Burke, Theorem 3",
            &["cnf", "as-printed"],
            quantifiers::to_same_goal,
        ),
        unchanged("positive-cnf", "by-player-anywhere-different", "Burke, Theorem 2"),
        unchanged("positive-cnf", "toy-positive-cnf", "Burke, Lemma 1"),
        unchanged("toy-positive-cnf", "either-anywhere-different", "Burke, Theorem 5"),
        step("positive-cnf", "circuit", "chains of gates", &["planar"], positive_cnf_to_circuit),
        step("qbf", "circuit", "a round for each variable", &["planar"], rounds::to_circuit),
        step(
            "circuit",
            "b2cl",
            "Hearn and Demaine's vertices, with anchors",
            &["planar"],
            constraint_logic::from_circuit,
        ),
        step("b2cl", "circuit", "the six vertex types", &[], vertex_types::to_circuit),
        built(
            "circuit",
            "col",
            "Burke and Hearn, with guards",
            &["planar"],
            with(col_kit, glued::from_circuit),
        ),
        built(
            "col",
            "nogo",
            "stones for each edge",
            &[],
            with(nogo::Gadgets::built_in, nogo::from_col),
        ),
        built(
            "circuit",
            "fjords",
            "hubs and checks",
            &["hex"],
            with(fjords::Gadgets::built_in, fjords::from_circuit),
        ),
        built(
            "circuit",
            "sheep",
            "stacks joined by wires",
            &["paper-gadgets"],
            with(sheep::Kits::built_in, sheep::from_circuit),
        ),
        step("sat", "circuit-sat", "Baumeister and Rothe, Lemma 3.2", &[], and_not::from_formula),
        Reduction {
            apply: Arc::new(and_not::to_formula),
            ..unchanged("circuit-sat", "sat", "the same gates")
        },
        built(
            "sat",
            "tantrix",
            "a crossbar for a CNF, or else boxes",
            &[],
            with(tantrix::Subpuzzles::built_in, tantrix::from_formula),
        ),
        built(
            "circuit-sat",
            "tantrix",
            "Baumeister and Rothe, in boxes",
            &[],
            with(tantrix::Subpuzzles::built_in, tantrix::from_circuit),
        ),
        step("tantrix", "sat", "a variable for each turn of a tile", &[], tantrix::to_sat),
    ]
}

/// A construction whose gadgets are read when it is first used.
fn with<T: Send + Sync + 'static>(
    gadgets: fn() -> T,
    apply: fn(&T, &Instance, Options) -> Result<Image, Refusal>,
) -> Construction {
    let gadgets = LazyLock::new(gadgets);
    Arc::new(move |source, options| apply(&gadgets, source, options))
}

fn col_kit() -> Kit {
    Kit::built_in(of_game("col", ["variable", "and", "or", "split", "choice", "goal", "makeup"]))
}

/// A move in a circuit for a constant, which has only two variables that matter: those from `own` on.
fn spare_claim(position: &Position, player: Player, own: usize) -> Option<Move> {
    let free = position.board().cells().filter(|&cell| position.cells()[cell] == Cell::Free);
    Some(Move::new([(free.max_by_key(|&cell| cell >= own)?, Cell::Stone(player))]))
}

fn same_position(source: &Instance, game: &str) -> Result<Image, Refusal> {
    let game = Registry::built_in().find(game).expect("reductions lead to built-in games");
    Ok(Image::move_for_move(Instance::new(source.position.as_position_of(game)?, source.first)))
}

fn formula_of(source: &Instance) -> &Formula {
    source.position.board().formula().expect("the source is a formula game")
}

/// The unset variables of a QBF, in order, each with the player who sets it.
fn quantified(source: &Instance) -> impl Iterator<Item = (usize, Player)> {
    let (cells, owners) = (source.position.cells(), &formula_of(source).owners);
    let unset = (0..cells.len()).filter(|&variable| cells[variable] == Cell::Free);
    let in_turn = unset.zip([source.first, !source.first].into_iter().cycle());
    in_turn.map(|(variable, mover)| (variable, owners.as_ref().map_or(mover, |all| all[variable])))
}

/// The unplayed board for what is left of a formula with no negation. The formula is normalised, so
/// that a stored source gives the same target again.
fn circuit_setup(formula: &Formula, cells: &[Cell], options: Options) -> Result<Setup, Refusal> {
    let circuit = Circuit::of_formula(&formula.normalised(), cells)
        .map_err(|error| Refusal(error.to_string()))?;
    let circuit = if options.planar { planar::planar(&circuit)? } else { circuit };
    Ok(Setup::empty(Board::of_circuit(circuit)?))
}

/// A variable that is set becomes an unused one, which changes nothing: an extra move never hurts.
fn positive_cnf_to_circuit(source: &Instance, options: Options) -> Result<Image, Refusal> {
    let setup = circuit_setup(formula_of(source), source.position.cells(), options)?;
    let start = source.position.clone();
    let carry: Carry = Box::new(move |position, player, strategy| {
        let own = start.cells().len();
        let claimed = (0..own).filter(|&variable| start.cells()[variable] == Cell::Free);
        let formula =
            start.after(&Move::new(claimed.map(|variable| (variable, position.cells()[variable]))));
        let advice =
            if position.cells().len() > own { None } else { strategy.advice(&formula, player)? };
        Ok(advice.or_else(|| spare_claim(position, player, own)))
    });
    Ok(Image {
        carry: Some(carry),
        ..Image::move_for_move(Instance::of("circuit", setup, source.first)?)
    })
}
