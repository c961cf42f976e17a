//! Playing a puzzle. The move `c` takes the next choice for cell c, and `c=k` takes choice k.

use std::collections::HashMap;

use pspace_rules::puzzles::Solution;
use pspace_rules::{Cell, Move, Player, Position};

use super::Table;
use crate::notation::words;

impl Table {
    pub(super) fn begin_puzzle(&mut self) {
        if self.choices.is_none() {
            let cells = self.puzzle_at(0).cells().len();
            self.set_choices(0, vec![0; cells]);
        }
    }

    pub(super) fn puzzle_at(&self, step: usize) -> &Position {
        self.chain.as_ref().map_or(&self.sum[0], |chain| &chain.instance(step).position)
    }

    fn maps_from(
        &self,
        step: usize,
    ) -> impl DoubleEndedIterator<Item = &dyn pspace_reduce::SolutionMap> {
        self.chain
            .iter()
            .flat_map(move |chain| &chain.images[step..])
            .filter_map(|image| image.solutions.as_deref())
    }

    /// The choices, carried back to the puzzle that this many steps lead to.
    pub(super) fn choices_at(&self, step: usize) -> Option<Solution> {
        Some(self.maps_from(step).rfold(self.choices.clone()?, |choices, map| map.back(&choices)))
    }

    fn set_choices(&mut self, step: usize, choices: Solution) {
        self.choices =
            Some(self.maps_from(step).fold(choices, |choices, map| map.forward(&choices)));
    }

    pub(super) fn choose(&mut self, step: usize, moves: &str) -> Result<(), String> {
        self.begin_puzzle();
        let (puzzle, mut choices) =
            (self.puzzle_at(step), self.choices_at(step).unwrap_or_default());
        let (board, count) =
            (puzzle.board(), puzzle.game().puzzle().map_or(1, |rules| rules.choices()));
        let cells: HashMap<_, _> = board.cells().map(|cell| (board.name(cell), cell)).collect();
        for (_, word) in words(moves, std::slice::from_ref(puzzle)) {
            let (name, given) =
                word.rsplit_once('=').map_or((word, None), |(name, choice)| (name, Some(choice)));
            let &cell =
                cells.get(name).ok_or_else(|| format!("nothing here is called {name:?}"))?;
            choices[cell] = match given {
                None => (choices[cell] + 1) % count,
                Some("T" | "t") => 1,
                Some("F" | "f") => 0,
                Some(text) => text
                    .parse()
                    .ok()
                    .filter(|&choice| choice < count)
                    .ok_or_else(|| format!("a choice is a number from 0 to {}", count - 1))?,
            };
        }
        self.set_choices(step, choices);
        Ok(())
    }

    /// Why a puzzle's choices are no solution.
    pub fn flaw(&self) -> Option<String> {
        let puzzle = self.puzzle()?;
        self.choices.as_ref().map_or(Some("nothing is chosen".into()), |choices| {
            puzzle.game().puzzle()?.flaw(puzzle.board(), choices)
        })
    }

    /// A formula with its choices as stones. That is no legal puzzle, and serves only to be shown.
    pub(super) fn showing_choices(&self, position: &Position, choices: Option<&[u8]>) -> Position {
        let values = choices.filter(|_| position.board().formula().is_some()).unwrap_or_default();
        position.after(&Move::new(
            values.iter().map(|&value| Cell::Stone(Player::of_truth(value == 1))).enumerate(),
        ))
    }
}
