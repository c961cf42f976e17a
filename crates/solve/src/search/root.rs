//! The top of the search, where choices must be turned back into real moves.

use pspace_rules::Player;
use pspace_values::Value;

use super::children::Choice;
use super::sum::{Part, Sum};
use super::{Halt, Searcher, Team};
use crate::kernel::{Action, Kernel, Listing, Task};
use crate::{Pruning, Stopped, SumMove};

/// How much of an answer is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Winner,
    OneMove,
    AllMoves,
}

/// Asks whether `first` wins when moving first. The answer is the wanted moves if so.
pub struct Question<'a> {
    pub team: Team<'a>,
    pub first: Player,
    pub wanted: Wanted,
}

impl Task for Question<'_> {
    type Output = Result<Option<Vec<SumMove>>, Stopped>;

    fn run<K: Kernel>(self, regions: Vec<(usize, K)>) -> Self::Output {
        let Question { team, first, wanted } = self;
        let states: Vec<_> = regions.iter().map(|(_, state)| state).collect();
        let found = team.race(|searcher| {
            searcher.descend(|searcher| searcher.answer(&states, first, wanted))
        })?;
        let real = |(region, action): (usize, Action)| {
            let (term, state) = &regions[region];
            SumMove { term: *term, mv: state.plain_move(first, action) }
        };
        Ok(found.map(|actions| actions.into_iter().map(real).collect()))
    }
}

/// The regions as a sum. They are not split further, so that their actions are real moves.
struct Root {
    sum: Sum,
    /// The region that each part is.
    searched: Vec<usize>,
    /// The other regions, with their values.
    absorbed: Vec<(usize, Value)>,
}

type RegionMove = (usize, Action);

impl<K: Kernel> Searcher<'_, K> {
    fn answer(
        &mut self,
        regions: &[&K],
        first: Player,
        wanted: Wanted,
    ) -> Result<Option<Vec<RegionMove>>, Halt> {
        // Bounds alone may show a loss, before any time goes into values.
        let whole = self.push_all(regions.iter().copied(), Value::ZERO);
        match self.verdict(&self.digest(&whole), Value::ZERO, first).0 {
            Some(false) => return Ok(None),
            Some(true) if wanted == Wanted::Winner => return Ok(Some(Vec::new())),
            _ => {}
        }
        let root = self.root(whole)?;
        let copy = self.push_copies(root.sum.parts.clone(), root.sum.value);
        if !self.wins(copy, first)? {
            return Ok(None);
        }
        Ok(Some(match wanted {
            Wanted::Winner => Vec::new(),
            Wanted::OneMove => vec![self.one_move(&root, regions, first)?],
            Wanted::AllMoves => self.all_moves(&root, regions, first)?,
        }))
    }

    fn push_all<'s>(&mut self, states: impl IntoIterator<Item = &'s K>, value: Value) -> Sum
    where
        K: 's,
    {
        let start = self.parts.len();
        for state in states {
            let estimate = self.estimate(state, &state.survey());
            self.parts.push(Part {
                state: state.clone(),
                key: state.key(),
                size: state.size(),
                estimate,
                shape: None,
            });
        }
        Sum { parts: start..self.parts.len(), value }
    }

    fn push_copies(&mut self, places: impl IntoIterator<Item = usize>, value: Value) -> Sum {
        let start = self.parts.len();
        places.into_iter().for_each(|place| self.parts.push(self.parts[place].clone()));
        Sum { parts: start..self.parts.len(), value }
    }

    /// Absorbs the regions that are easy to value.
    fn root(&mut self, whole: Sum) -> Result<Root, Halt> {
        let (mut searched, mut absorbed, mut total) = (Vec::new(), Vec::new(), Value::ZERO);
        let largest = whole.parts.clone().max_by_key(|&place| self.parts[place].state.size());
        for (region, place) in whole.parts.clone().enumerate() {
            let part = self.parts[place].clone();
            let is_easy =
                self.is_small(&part.state) || self.is_solo(&part.state, &part.state.survey());
            let is_lesser_nimber =
                self.uses(Pruning::Values) && part.state.is_impartial() && Some(place) != largest;
            let mut value = Value::ZERO;
            let evaluate = |searcher: &mut Self| {
                value = if is_easy {
                    searcher.value_of(&part.state, part.key)?
                } else {
                    searcher.nimber_of(&part)?
                };
                Ok(value)
            };
            if (is_easy || is_lesser_nimber) && self.absorb(&mut total, evaluate)? {
                absorbed.push((region, value));
            } else {
                searched.push(region);
            }
        }
        let sum = self.push_copies(searched.iter().map(|region| whole.parts.start + region), total);
        Ok(Root { sum, searched, absorbed })
    }

    /// A winning move, given that there is one.
    fn one_move(&mut self, root: &Root, regions: &[&K], first: Player) -> Result<RegionMove, Halt> {
        let option = match self.winning_choice(&root.sum, first)?.expect("a win has a winning move")
        {
            Choice::Part(place, action) => {
                return Ok((root.searched[place - root.sum.parts.start], action));
            }
            Choice::Value(option) => option,
        };
        // No option of a canonical form is reversible, so some real move is at least as good.
        let shortfall = self.workspace.calculator.sum(root.sum.value, -option)?;
        for &(region, value) in &root.absorbed {
            let others = self.workspace.calculator.sum(shortfall, -value)?;
            let alone = self.push_all([regions[region]], others);
            let mut actions = Vec::new();
            regions[region].actions(first, self.listing(), &mut actions);
            if let Some(Choice::Part(_, action)) =
                self.try_actions(&alone, alone.parts.start, &actions, first)?
            {
                return Ok((region, action));
            }
            self.parts.truncate(alone.parts.start);
        }
        unreachable!("an option of a sum's value is matched by a move in one of its terms")
    }

    fn all_moves(
        &mut self,
        root: &Root,
        regions: &[&K],
        first: Player,
    ) -> Result<Vec<RegionMove>, Halt> {
        let mut moves = Vec::new();
        for (place, &region) in root.sum.parts.clone().zip(&root.searched) {
            self.add_winning_moves(&root.sum, place, region, first, &mut moves)?;
        }
        for &(region, value) in &root.absorbed {
            let others = self.workspace.calculator.sum(root.sum.value, -value)?;
            let mut sum = self.push_copies(root.sum.parts.clone(), others);
            let place = self.push_all([regions[region]], others).parts.start;
            sum.parts.end += 1;
            self.add_winning_moves(&sum, place, region, first, &mut moves)?;
            self.parts.truncate(sum.parts.start);
        }
        Ok(moves)
    }

    fn add_winning_moves(
        &mut self,
        sum: &Sum,
        place: usize,
        region: usize,
        first: Player,
        moves: &mut Vec<RegionMove>,
    ) -> Result<(), Halt> {
        let mut actions = Vec::new();
        self.parts[place].state.actions(first, Listing::Every, &mut actions);
        while let Some(action) = actions.pop() {
            if let Some(Choice::Part(_, winning)) =
                self.try_actions(sum, place, &[action], first)?
            {
                moves.push((region, winning));
                actions.extend(action.without(winning.least));
            }
            if moves.len() * size_of::<SumMove>() > self.team.stack_budget() {
                return Err(Halt::Stopped(Stopped::Memory));
            }
        }
        Ok(())
    }
}
