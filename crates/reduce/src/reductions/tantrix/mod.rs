//! Formulas as Tantrix puzzles with as many solutions, and the other way round. Blue is true.
//!
//! Each subpuzzle has one solution for each colouring of its inputs, so by induction from the bottom
//! row up, the puzzle has one for each way to set its BOOLs that passes its TESTs.

mod boxes;
mod crossbar;
mod ordering;
mod turns;

pub use turns::to_sat;

use std::sync::Arc;

use pspace_formats::{Gadget, GadgetFile};
use pspace_rules::Board;
use pspace_rules::logic::{Formula, Node};
use pspace_rules::puzzles::{Colour, Place, Solution, Tiles};
use pspace_solve::Limits;

use super::{and_not, formula_of};
use crate::counterparts::on_same_variables;
use crate::gadget::count::{Solved, solutions};
use crate::gadget::library::of_game;
use crate::hex::plus;
use crate::{Assembly, Image, Instance, Netlist, Options, Piece, Refusal, SolutionMap};

/// A gadget, and its solutions.
struct Subpuzzle {
    gadget: Arc<Gadget>,
    solutions: Vec<Solved>,
}

/// The subpuzzles of one layout.
#[derive(Clone)]
struct Family {
    files: Vec<GadgetFile>,
    members: Arc<[Subpuzzle]>,
}

pub struct Subpuzzles {
    boxes: Family,
    bricks: Family,
}

/// A subpuzzle in its place.
#[derive(Clone, Copy)]
struct Placement {
    /// Its index in its family.
    member: usize,
    origin: Place,
    /// The variable that it is the BOOL of.
    variable: Option<usize>,
    /// The part that it stands for, in the formula that was laid out.
    part: Option<usize>,
}

impl Subpuzzles {
    pub fn built_in() -> Subpuzzles {
        Subpuzzles {
            boxes: Family::new(of_game("tantrix", boxes::NAMES).into()),
            bricks: Family::new(of_game("tantrix", crossbar::NAMES).into()),
        }
    }
}

/// A CNF gets the crossbar.
pub fn from_formula(
    subpuzzles: &Subpuzzles,
    source: &Instance,
    options: Options,
) -> Result<Image, Refusal> {
    let formula = formula_of(source).normalised();
    let is_variable =
        |literal: pspace_rules::logic::Literal| matches!(literal.node(), Node::Variable(_));
    let is_cnf = formula
        .conjuncts()
        .into_iter()
        .all(|one| is_variable(one) || formula.gates.open(one).1.all(is_variable));
    match is_cnf.then(|| formula.clauses(source.position.cells())).flatten() {
        Some(clauses) => {
            let (placements, laid_out) = crossbar::layout(&clauses, &formula.variables)?;
            subpuzzles.bricks.image(placements, &laid_out, source)
        }
        None => from_circuit(subpuzzles, source, options),
    }
}

pub fn from_circuit(
    subpuzzles: &Subpuzzles,
    source: &Instance,
    _: Options,
) -> Result<Image, Refusal> {
    let circuit = and_not::circuit(formula_of(source));
    subpuzzles.boxes.image(boxes::layout(&circuit)?, &circuit, source)
}

impl Family {
    fn new(files: Vec<GadgetFile>) -> Family {
        let member = |file: &GadgetFile| {
            let gadget = file.at(0).expect("built-in gadgets are tested");
            Subpuzzle {
                solutions: solutions(&gadget, usize::MAX, &Limits::default())
                    .expect("there is no limit"),
                gadget: Arc::new(gadget),
            }
        };
        Family { members: files.iter().map(member).collect(), files }
    }

    /// The placements come each after those that feed it.
    fn image(
        &self,
        placements: Vec<Placement>,
        laid_out: &Formula,
        source: &Instance,
    ) -> Result<Image, Refusal> {
        let gadget = |placement: &Placement| &self.members[placement.member].gadget;
        Refusal::unless_within(
            "",
            placements.iter().map(|one| gadget(one).position.cells().len()).sum(),
        )?;
        let (mut all, mut pieces) = (Vec::new(), Vec::new());
        for placement in &placements {
            let (gadget, start) = (gadget(placement).clone(), all.len());
            let own = gadget.position.board().tiles().expect("it is a Tantrix gadget").all();
            all.extend(own.iter().map(|&(place, tile)| (plus(placement.origin, place), tile)));
            pieces.push(Piece { gadget, cells: (start..all.len()).map(Some).collect() });
        }
        let tiles = Tiles::new(all).map_err(|_| Refusal("two subpuzzles overlap".into()))?;
        let assembly = Assembly { files: self.files.clone(), pieces, ..Assembly::default() };
        let [given, built] = [formula_of(source), laid_out].map(Netlist::of_formula);
        let parts = on_same_variables(&given, &built);
        let origins = Some(
            assembly.origins(tiles.all().len(), placements.iter().map(|one| parts[one.part?])),
        );
        let variables = laid_out.variables.count();
        let signals =
            Signals { tiles: tiles.clone(), members: self.members.clone(), placements, variables };
        Ok(Image {
            origins,
            assembly: Some(assembly),
            ..Image::of_puzzle("tantrix", Board::of_tiles(tiles)?, signals)?
        })
    }
}

struct Signals {
    tiles: Tiles,
    members: Arc<[Subpuzzle]>,
    placements: Vec<Placement>,
    variables: usize,
}

impl Signals {
    fn colour(&self, solution: &[u8], cell: usize, edge: usize) -> Colour {
        self.tiles.all()[cell].1.turned(solution[cell]).colour(edge)
    }
}

impl SolutionMap for Signals {
    fn forward(&self, values: &[u8]) -> Solution {
        let mut turns = Solution::new();
        for &Placement { member, variable, .. } in &self.placements {
            let Subpuzzle { gadget, solutions } = &self.members[member];
            let fed = gadget.ports[..gadget.inputs].iter().filter_map(|port| {
                Some(self.colour(
                    &turns,
                    self.tiles.beside(turns.len() + port.cell, port.edge)?,
                    port.edge + 3,
                ))
            });
            let chosen = variable
                .map(|variable| if values[variable] == 1 { Colour::Blue } else { Colour::Red });
            let given: Vec<_> = fed.chain(chosen).collect();
            // A TEST that fails is left as it would pass, and so shows a mismatch.
            turns.extend(
                &solutions
                    .iter()
                    .find(|solved| solved.colours.starts_with(&given))
                    .unwrap_or(&solutions[0])
                    .turns,
            );
        }
        turns
    }

    fn back(&self, turns: &[u8]) -> Solution {
        let (mut values, mut start) = (vec![0; self.variables], 0);
        for &Placement { member, variable, .. } in &self.placements {
            let gadget = &self.members[member].gadget;
            if let Some(variable) = variable {
                values[variable] = u8::from(
                    self.colour(turns, start + gadget.ports[0].cell, gadget.ports[0].edge)
                        == Colour::Blue,
                );
            }
            start += gadget.position.cells().len();
        }
        values
    }
}
