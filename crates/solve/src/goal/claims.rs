//! The anywhere-different rulesets on any CNF.
//!
//! A variable in no open clause is a pass. Two passes cancel, since the winner answers one with the
//! other, so only their parity is kept.

use pspace_rules::Player::{Left, Right};
use pspace_rules::games::FormulaGame;
use pspace_rules::logic::{Clauses, truth};
use pspace_rules::{Move, Player, Position};
use smallvec::SmallVec;

use super::Engine;
use crate::Stopped;
use crate::bits::Bits;
use crate::clause_sets::ClauseSets;
use crate::key::Key;
use crate::meter::{Meter, Metered, Winners};
use crate::tuned::tuned;

pub struct Claims<B> {
    meter: Meter,
    sets: ClauseSets<B>,
    clauses: usize,
    is_by_player: bool,
    known: Winners,
    /// For each variable and value, the weight of the open clauses that it satisfies.
    weights: Vec<[i64; 2]>,
}

#[derive(Clone)]
struct State<B> {
    unset: B,
    open: B,
    has_pass: bool,
    mover: Player,
}

/// A promise, and a variable with its value; or a pass.
type Choices = SmallVec<[(i64, Option<(usize, Player)>); 32]>;

impl<B> Metered for Claims<B> {
    fn meter(&mut self) -> &mut Meter {
        &mut self.meter
    }
}

impl<B: Bits> Claims<B> {
    pub fn new(clauses: &Clauses, variables: usize, is_by_player: bool, meter: Meter) -> Claims<B> {
        let (sets, known) = (ClauseSets::new(clauses, variables), Winners::new(&meter));
        Claims {
            meter,
            sets,
            clauses: clauses.len(),
            is_by_player,
            known,
            weights: vec![[0; 2]; variables],
        }
    }

    fn state(&self, position: &Position, mover: Player) -> State<B> {
        let mut state =
            State { unset: B::default(), open: B::below(self.clauses), has_pass: false, mover };
        for (variable, &cell) in position.cells().iter().enumerate().rev() {
            match truth(cell) {
                Some(value) => {
                    state.open.remove_all(&self.sets.satisfied[Player::of_truth(value)][variable])
                }
                None => state.unset.insert(variable),
            }
        }
        state
    }

    /// The moves worth trying, the best last; or else the winner.
    #[inline(always)]
    fn choices(&mut self, state: &State<B>) -> Result<Choices, Player> {
        state.unset.iter().for_each(|variable| self.weights[variable] = [0; 2]);
        let mut threat = None;
        for clause in state.open.iter() {
            let rest = self.sets.variables[clause].and(&state.unset);
            let (first, weight) =
                (rest.first().ok_or(Right)?, 1 << 20 >> (3 * rest.len() / 2).min(20));
            let value_of =
                |variable| Player::of_truth(self.sets.satisfiers[Left][clause].contains(variable));
            if rest.is_lone() && (!self.is_by_player || value_of(first) == Left) {
                threat = Some((first, value_of(first)));
            }
            rest.iter().for_each(|variable| self.weights[variable][value_of(variable)] += weight);
        }
        let mut choices = Choices::new();
        match (threat, state.mover) {
            (Some(_), Right) => return Err(Right),
            (Some(_), Left) => choices.push((0, threat)),
            (None, mover) => {
                choices.extend(state.has_pass.then_some((0, None)));
                for value in
                    Player::BOTH.into_iter().filter(|&value| !self.is_by_player || value == mover)
                {
                    let settings = state.unset.iter().map(|variable| (variable, value));
                    choices.extend(
                        settings.map(|setting| (self.promise(setting, mover), Some(setting))),
                    );
                }
                choices.sort_unstable_by_key(|&(promise, _)| promise);
            }
        }
        Ok(choices)
    }

    /// False needs only one clause, so what counts for False is mostly what a move shortens.
    #[inline(always)]
    fn promise(&self, (variable, value): (usize, Player), mover: Player) -> i64 {
        let (satisfied, shortened) =
            (self.weights[variable][value], self.weights[variable][!value]);
        if mover == Left { satisfied - 2 * shortened } else { 2 * shortened - satisfied }
    }

    fn search(&mut self, mut state: State<B>) -> Result<Player, Stopped> {
        if state.open.is_empty() {
            return Ok(Left);
        }
        let (unset, start) =
            (self.sets.variables.image(&state.open).and(&state.unset), self.meter.nodes);
        state.has_pass ^= (state.unset.len() - unset.len()) % 2 == 1;
        state.unset = unset;
        let turn = Key::default().with(2 * u64::from(state.has_pass) + state.mover as u64);
        let key = state.open.absorbed_by(state.unset.absorbed_by(turn)).sealed();
        if let Some(winner) = self.known.get(key) {
            return Ok(winner);
        }
        let choices = match tuned(
            #[inline(always)]
            || self.choices(&state),
        ) {
            Ok(choices) => choices,
            Err(winner) => return Ok(winner),
        };
        let winner =
            self.descend(size_of_val(choices.as_slice()) + 8 * state.open.len(), |engine| {
                for &(_, choice) in choices.iter().rev() {
                    let mut next = State { mover: !state.mover, ..state.clone() };
                    next.has_pass &= choice.is_some();
                    if let Some((variable, value)) = choice {
                        next.unset.remove(variable);
                        next.open.remove_all(&engine.sets.satisfied[value][variable]);
                    }
                    if engine.search(next)? == state.mover {
                        return Ok(state.mover);
                    }
                }
                Ok(!state.mover)
            })?;
        self.known.put(key, winner, self.meter.nodes - start);
        Ok(winner)
    }
}

impl<B: Bits> Engine for Claims<B> {
    fn winner(&mut self, position: &Position, mover: Player) -> Result<Player, Stopped> {
        self.search(self.state(position, mover))
    }

    fn moves(&mut self, position: &Position, mover: Player) -> Vec<Move> {
        let _ = self.choices(&self.state(position, mover));
        let mut moves: Vec<_> = position.moves(mover).collect();
        moves.sort_by_key(|mv| {
            self.promise(
                (mv.origin(), Player::of_truth(FormulaGame::literal(mv).is_positive())),
                mover,
            )
        });
        moves.reverse();
        moves
    }
}
