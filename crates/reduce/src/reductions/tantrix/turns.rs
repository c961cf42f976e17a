//! A Tantrix puzzle as a CNF with as many solutions. Variable 6t + k says that tile t is turned by k.

use pspace_rules::Board;
use pspace_rules::logic::{Clauses, Formula, Literal, Variables};
use pspace_rules::puzzles::Solution;

use crate::{Image, Instance, Options, Refusal, SolutionMap};

struct OneOfSix;

impl SolutionMap for OneOfSix {
    fn forward(&self, turns: &[u8]) -> Solution {
        turns.iter().flat_map(|&turn| (0..6).map(move |other| u8::from(other == turn))).collect()
    }

    fn back(&self, values: &[u8]) -> Solution {
        values
            .chunks(6)
            .map(|six| six.iter().position(|&value| value == 1).unwrap_or(0) as u8)
            .collect()
    }
}

pub fn to_sat(source: &Instance, _: Options) -> Result<Image, Refusal> {
    let tiles = source.position.board().tiles().expect("the source is Tantrix");
    Refusal::unless_within("", 6 * tiles.all().len())?;
    let turned = |cell: usize, turn: u8| Literal::new(6 * cell + usize::from(turn), true);
    let colour = |cell: usize, turn: u8, edge: usize| tiles.all()[cell].1.turned(turn).colour(edge);
    let mut clauses = Clauses::default();
    for cell in 0..tiles.all().len() {
        clauses.push((0..6).map(|turn| turned(cell, turn)));
        for turn in 0..6 {
            (0..turn).for_each(|other| clauses.push([!turned(cell, other), !turned(cell, turn)]));
            for (edge, next) in (0..6).filter_map(|edge| Some((edge, tiles.beside(cell, edge)?))) {
                let matching = (0..6)
                    .filter(|&other| colour(next, other, edge + 3) == colour(cell, turn, edge));
                clauses.push(
                    [!turned(cell, turn)]
                        .into_iter()
                        .chain(matching.map(|other| turned(next, other))),
                );
            }
        }
    }
    let formula = Formula::of_clauses(
        Variables::numbered(6 * tiles.all().len()),
        clauses.iter().map(|clause| clause.iter().copied()),
    );
    let origins = Some((0..6 * tiles.all().len()).map(|variable| Some(variable / 6)).collect());
    Ok(Image { origins, ..Image::of_puzzle("sat", Board::of_formula(formula)?, OneOfSix)? })
}
