//! The top of the search, where choices must be turned back into real moves.

use pspace_rules::{Player, Position};
use pspace_values::Value;

use super::children::Choice;
use super::means::Reckoning;
use super::sum::{Part, Sum};
use super::{Halt, Searcher, Team};
use crate::kernel::{Action, Kernel, Listing, Task};
use crate::{Failure, Pruning, Stopped, SumMove};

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
    pub terms: &'a [Position],
    pub first: Player,
    pub wanted: Wanted,
}

impl Task for Question<'_> {
    type Output = Option<Vec<SumMove>>;

    fn run<K: Kernel>(self, regions: Vec<(usize, K)>) -> Result<Self::Output, Failure> {
        let Question { team, terms, first, wanted } = self;
        let game = Game { terms, regions: &regions, first };
        team.race(|searcher| searcher.descend(|searcher| searcher.answer(&game, wanted)))
    }
}

/// The terms of a sum, the regions of those that are not values, and who starts.
struct Game<'a, K> {
    terms: &'a [Position],
    regions: &'a [(usize, K)],
    first: Player,
}

impl<K: Kernel> Game<'_, K> {
    fn real_move(&self, region: usize, action: Action) -> SumMove {
        let (term, state) = &self.regions[region];
        SumMove { term: *term, mv: state.plain_move(self.first, action) }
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

impl<K: Kernel> Searcher<'_, K> {
    fn answer(&mut self, game: &Game<K>, wanted: Wanted) -> Result<Option<Vec<SumMove>>, Halt> {
        let given = game.terms.iter().filter_map(|term| self.given_value(term).transpose());
        let given = given.collect::<Result<Vec<_>, _>>()?;
        let (given, first) = (self.workspace.calculator.total(&given)?, game.first);
        let whole = self.push_all(game.regions.iter().map(|(_, state)| state), given);
        if self.is_misere && self.is_stuck(&whole, first) {
            return Ok(Some(Vec::new()));
        }
        // Bounds alone may show a loss, before any time goes into values.
        match self.verdict(&self.digest(&whole), given, first).0 {
            Some(false) => return Ok(None),
            Some(true) if wanted == Wanted::Winner => return Ok(Some(Vec::new())),
            _ => {}
        }
        match self.reckon(&whole, first)? {
            Some(Reckoning::Loses) => return Ok(None),
            Some(Reckoning::Wins(place, action)) if wanted != Wanted::AllMoves => {
                return Ok(Some(vec![game.real_move(place - whole.parts.start, action)]));
            }
            _ => {}
        }
        let root = self.root(whole)?;
        let copy = self.push_copies(root.sum.parts.clone(), root.sum.value);
        if !self.wins(copy, first)? {
            return Ok(None);
        }
        Ok(Some(match wanted {
            Wanted::Winner => Vec::new(),
            Wanted::OneMove => vec![self.one_move(&root, game)?],
            Wanted::AllMoves => self.all_moves(&root, game)?,
        }))
    }

    pub(super) fn part(&self, state: &K) -> Part<K> {
        let estimate = self.estimate(state, &state.survey());
        Part { state: state.clone(), key: state.key(), size: state.size(), estimate, shape: None }
    }

    fn push_all<'s>(&mut self, states: impl IntoIterator<Item = &'s K>, value: Value) -> Sum
    where
        K: 's,
    {
        let start = self.parts.len();
        states.into_iter().for_each(|state| self.parts.push(self.part(state)));
        Sum { parts: start..self.parts.len(), value }
    }

    fn push_copies(&mut self, places: impl IntoIterator<Item = usize>, value: Value) -> Sum {
        let start = self.parts.len();
        places.into_iter().for_each(|place| self.parts.push(self.parts[place].clone()));
        Sum { parts: start..self.parts.len(), value }
    }

    /// Absorbs the regions that are easy to value.
    fn root(&mut self, whole: Sum) -> Result<Root, Halt> {
        let (mut searched, mut absorbed, mut total) = (Vec::new(), Vec::new(), whole.value);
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
    fn one_move(&mut self, root: &Root, game: &Game<K>) -> Result<SumMove, Halt> {
        let Game { regions, first, .. } = *game;
        let option = match self.winning_choice(&root.sum, first)?.expect("a win has a winning move")
        {
            Choice::Part(place, action) => {
                return Ok(game.real_move(root.searched[place - root.sum.parts.start], action));
            }
            Choice::Value(option) => option,
        };
        // No option of a canonical form is reversible, so some real move is at least as good.
        let shortfall = self.workspace.calculator.sum(root.sum.value, -option)?;
        for &(region, value) in &root.absorbed {
            let others = self.workspace.calculator.sum(shortfall, -value)?;
            let alone = self.push_all([&regions[region].1], others);
            let mut actions = Vec::new();
            regions[region].1.actions(first, self.listing(), &mut actions);
            if let Some(Choice::Part(_, action)) =
                self.try_actions(&alone, alone.parts.start, &actions, first)?
            {
                return Ok(game.real_move(region, action));
            }
            self.parts.truncate(alone.parts.start);
        }
        let found = self.moves_in_values(&Sum { parts: 0..0, value: shortfall }, game, 1)?.pop();
        Ok(found.expect("an option of a sum's value is matched by a move in one of its terms"))
    }

    /// Up to `most` winning moves in the terms that are values, which `sum` has absorbed.
    fn moves_in_values(
        &mut self,
        sum: &Sum,
        game: &Game<K>,
        most: usize,
    ) -> Result<Vec<SumMove>, Halt> {
        let mut moves = Vec::new();
        for (term, position) in game.terms.iter().enumerate() {
            let Some(value) = self.given_value(position)? else { continue };
            let others = self.workspace.calculator.sum(sum.value, -value)?;
            for mv in position.moves(game.first) {
                let option = self.given_value(&position.after(&mv))?.expect("it is still a value");
                let value = self.workspace.calculator.sum(others, option)?;
                let after = self.push_copies(sum.parts.clone(), value);
                if !self.wins(after.clone(), !game.first)? {
                    moves.push(SumMove { term, mv });
                }
                self.parts.truncate(after.parts.start);
                if moves.len() == most {
                    return Ok(moves);
                }
            }
        }
        Ok(moves)
    }

    fn all_moves(&mut self, root: &Root, game: &Game<K>) -> Result<Vec<SumMove>, Halt> {
        let mut moves = self.moves_in_values(&root.sum, game, usize::MAX)?;
        for (place, &region) in root.sum.parts.clone().zip(&root.searched) {
            self.add_winning_moves(&root.sum, place, region, game, &mut moves)?;
        }
        for &(region, value) in &root.absorbed {
            let others = self.workspace.calculator.sum(root.sum.value, -value)?;
            let mut sum = self.push_copies(root.sum.parts.clone(), others);
            let place = self.push_all([&game.regions[region].1], others).parts.start;
            sum.parts.end += 1;
            self.add_winning_moves(&sum, place, region, game, &mut moves)?;
            self.parts.truncate(sum.parts.start);
        }
        Ok(moves)
    }

    fn add_winning_moves(
        &mut self,
        sum: &Sum,
        place: usize,
        region: usize,
        game: &Game<K>,
        moves: &mut Vec<SumMove>,
    ) -> Result<(), Halt> {
        let (mut actions, first) = (Vec::new(), game.first);
        self.parts[place].state.actions(first, Listing::Every, &mut actions);
        while let Some(action) = actions.pop() {
            if let Some(Choice::Part(_, winning)) =
                self.try_actions(sum, place, &[action], first)?
            {
                moves.push(game.real_move(region, winning));
                actions.extend(action.without(winning.least));
            }
            if moves.len() * size_of::<SumMove>() > self.team.stack_budget() {
                return Err(Halt::Stopped(Stopped::Memory));
            }
        }
        Ok(())
    }
}
