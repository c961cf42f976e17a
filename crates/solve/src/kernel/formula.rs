//! The formula games with the same goal, on clauses.
//!
//! A clause with one literal left forbids one value of its variable, and is dropped. So is a clause
//! with a literal that can no longer be made false. A state is thus the values still allowed to
//! each variable, and the clauses that could still forbid one.

use pspace_rules::Player::{Left, Right};
use pspace_rules::games::FormulaGame;
use pspace_rules::logic::{Clauses, Literal};
use pspace_rules::{Move, Player, Position};

use super::region::{Region, family, places};
use super::{Action, Blueprint, Guess, Kernel, Listing, Survey};
use crate::Prunings;
use crate::bits::Bits;
use crate::clause_sets::ClauseSets;
use crate::key::Key;
use crate::symmetry::{Shape, ShapeKey};

pub struct FormulaBlueprint {
    game: FormulaGame,
    region: Region,
    clauses: Clauses,
}

pub struct FormulaBoard<B> {
    plan: FormulaBlueprint,
    sets: ClauseSets<B>,
    family: Key,
    salt: Key,
}

#[derive(Clone)]
pub struct FormulaState<'a, B> {
    board: &'a FormulaBoard<B>,
    unset: B,
    /// The variables that may be set true, and false.
    allowed: [B; 2],
    open: B,
}

impl FormulaBlueprint {
    /// A blueprint for each region, unless the formula has too many clauses when multiplied out.
    pub fn all(position: &Position, regions: &[Region]) -> Option<Vec<FormulaBlueprint>> {
        let (game, formula) = FormulaGame::of(position)?;
        let empty = |region: &Region| FormulaBlueprint {
            game,
            region: region.clone(),
            clauses: Clauses::default(),
        };
        let (mut all, places): (Vec<_>, _) =
            (regions.iter().map(empty).collect(), places(position, regions));
        if !all.is_empty() {
            for clause in formula.clauses(position.cells())?.iter() {
                let place = |literal: &Literal| {
                    places[literal.index()].expect("unset variables lie in regions")
                };
                let renumbered =
                    clause.iter().map(|one| Literal::new(place(one).1, one.is_positive()));
                all[place(&clause[0]).0].clauses.push(renumbered);
            }
        }
        Some(all)
    }
}

impl Blueprint for FormulaBlueprint {
    type Board<B: Bits> = FormulaBoard<B>;
    type State<'a, B: Bits> = FormulaState<'a, B>;

    fn width(&self) -> usize {
        self.region.0.len().max(self.clauses.len())
    }

    fn build<B: Bits>(self, _: Prunings) -> FormulaBoard<B> {
        let family = family("formula")
            .with(self.game.is_by_player.into())
            .with(self.game.is_local.into())
            .sealed();
        let with_clause = |key: Key, clause: &[Literal]| {
            clause.iter().fold(key.with(u64::MAX), |key, literal| key.with(literal.code() as u64))
        };
        let salt = self.clauses.iter().fold(family, with_clause).sealed();
        FormulaBoard {
            sets: ClauseSets::new(&self.clauses, self.region.0.len()),
            plan: self,
            family,
            salt,
        }
    }

    fn start<B: Bits>(board: &FormulaBoard<B>) -> FormulaState<'_, B> {
        let (unset, open) =
            (B::below(board.plan.region.0.len()), B::below(board.plan.clauses.len()));
        let mut state = FormulaState {
            board,
            allowed: [unset.clone(), unset.clone()],
            unset,
            open: open.clone(),
        };
        state.settle(&open);
        state
    }
}

impl<B: Bits> FormulaState<'_, B> {
    /// Turns those of the `shortened` clauses that have one literal left into bans.
    #[inline(always)]
    fn settle(&mut self, shortened: &B) {
        let sets = &self.board.sets;
        for clause in shortened.iter() {
            let rest = sets.variables[clause].and(&self.unset);
            if let Some(variable) = rest.first().filter(|_| rest.is_lone()) {
                let value = Player::of_truth(sets.satisfiers[Left][clause].contains(variable));
                self.allowed[!value].remove(variable);
                self.open.remove_all(&sets.satisfied[value][variable]);
            }
        }
        // In a local game, a variable that cannot be set still ends the play.
        if !self.board.plan.game.is_local {
            self.unset = self.allowed[Left].or(&self.allowed[Right]);
        }
    }
}

impl<B: Bits> Kernel for FormulaState<'_, B> {
    #[inline(always)]
    fn actions(&self, player: Player, _: Listing, out: &mut Vec<Action>) {
        let game = self.board.plan.game;
        let reachable = if game.is_local { B::of(self.unset.first()) } else { self.unset.clone() };
        for value in Player::BOTH.into_iter().filter(|&value| !game.is_by_player || value == player)
        {
            for variable in self.allowed[value].and(&reachable).iter() {
                out.push(Action::at(2 * variable + value as usize));
            }
        }
    }

    #[inline(always)]
    fn play(&self, _: Player, action: Action) -> (Self, i32) {
        let (variable, value) =
            (action.index as usize / 2, Player::BOTH[action.index as usize % 2]);
        let (mut next, satisfied) = (self.clone(), &self.board.sets.satisfied);
        next.allowed.iter_mut().chain([&mut next.unset]).for_each(|set| set.remove(variable));
        next.open.remove_all(&satisfied[value][variable]);
        next.settle(&next.open.and(&satisfied[!value][variable]));
        (next, 0)
    }

    #[inline(always)]
    fn split(&self, out: &mut Vec<Self>) -> bool {
        if self.board.plan.game.is_local {
            return false;
        }
        let (sets, mut rest) = (&self.board.sets, self.unset.clone());
        while let Some(first) = rest.pop() {
            let (mut unset, mut open, mut edge) = (B::default(), B::default(), B::of([first]));
            while !edge.is_empty() {
                unset.add_all(&edge);
                open.add_all(
                    &sets.satisfied[Left]
                        .image(&edge)
                        .or(&sets.satisfied[Right].image(&edge))
                        .and(&self.open),
                );
                edge = sets.variables.image(&open).and(&rest);
                rest.remove_all(&edge);
            }
            if unset == self.unset {
                return false;
            }
            let allowed = [self.allowed[Left].and(&unset), self.allowed[Right].and(&unset)];
            out.push(FormulaState { board: self.board, unset, allowed, open });
        }
        true
    }

    #[inline(always)]
    fn size(&self) -> u32 {
        self.unset.len() as u32
    }

    #[inline(always)]
    fn survey(&self) -> Survey {
        let game = self.board.plan.game;
        if !game.is_by_player || game.is_local {
            // A smaller game is sooner decided, so moves that leave one go first.
            let size = (self.open.len() + self.unset.len()) as i64 * Guess::MOVE;
            return Survey {
                most: [self.size() as i32; 2],
                guess: Guess::of_scores([size; 2]),
                ..Survey::default()
            };
        }
        let mut survey = Survey::default();
        for player in Player::BOTH {
            let (own, theirs) = (&self.allowed[player], &self.allowed[!player]);
            let safe = own.minus(&self.board.sets.satisfiers[!player].image(&self.open));
            let (private, shared) = (safe.minus(theirs).len(), safe.and(theirs).len());
            survey.most[player] = own.len() as i32;
            survey.sure[player] = (private + shared / 2) as i32;
            survey.sure_first[player] = (private + shared.div_ceil(2)) as i32;
            survey.guess +=
                Guess::of(player, [(own.len(), 70, 0), (private, 30, 0), (shared, 10, 0)]);
        }
        survey
    }

    #[inline(always)]
    fn key(&self) -> Key {
        let sets = [&self.unset, &self.allowed[Left], &self.allowed[Right], &self.open];
        sets.into_iter().fold(self.board.salt, |key, set| set.absorbed_by(key)).sealed()
    }

    /// Swapping the players is swapping the values, and with them the signs of the literals.
    #[inline(always)]
    fn shape_key(&self, shape: &mut Shape) -> ShapeKey {
        let (game, sets, count) =
            (self.board.plan.game, &self.board.sets, self.board.plan.region.0.len());
        if game.is_local {
            return ShapeKey { key: self.key(), viewpoint: game.is_by_player.then_some(Left) };
        }
        shape.start(2 * count + self.board.plan.clauses.len());
        for variable in self.unset.iter() {
            for value in Player::BOTH {
                let label = |side: Player| {
                    2 * u64::from(self.allowed[value].contains(variable))
                        + u64::from(game.is_by_player && value == side)
                };
                shape.vertex(2 * variable + value as usize, Player::BOTH.map(label));
            }
            shape.edge(2 * variable, 2 * variable + 1, 1);
        }
        for clause in self.open.iter() {
            shape.vertex(2 * count + clause, [4; 2]);
            for value in Player::BOTH {
                for variable in sets.satisfiers[value][clause].and(&self.unset).iter() {
                    shape.edge(2 * count + clause, 2 * variable + value as usize, 0);
                }
            }
        }
        if game.is_by_player {
            shape.key(self.board.family)
        } else {
            shape.impartial_key(self.board.family)
        }
    }

    #[inline(always)]
    fn small_size(&self) -> u32 {
        5
    }

    #[inline(always)]
    fn has_tame_values(&self) -> bool {
        false
    }

    #[inline(always)]
    fn is_impartial(&self) -> bool {
        !self.board.plan.game.is_by_player
    }

    fn heap_bytes(&self) -> usize {
        self.allowed.iter().chain([&self.unset, &self.open]).map(B::heap_bytes).sum()
    }

    fn plain_move(&self, _: Player, action: Action) -> Move {
        let variable = self.board.plan.region.0[action.index as usize / 2];
        FormulaGame::setting(Literal::new(variable, action.index.is_multiple_of(2)))
    }
}
