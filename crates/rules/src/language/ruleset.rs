//! A rules file as a game like any other.

use std::cell::RefCell;
use std::collections::HashSet;

use super::interpreter::Trial;
use super::syntax::{Kinds, MAX_TOKENS, Rule, Set, Statement, Ways};
use super::{Recipe, RulesGame, termination, territories};
use crate::geometry::{DIRECTIONS, Isometry, Lattice};
use crate::{
    BoardKind, Cell, CellId, Links, Move, Moves, OpenMoves, Pairwise, Player, Position, Ruleset,
    Setup,
};

/// Moves are listed whole, with no look at the clock or the memory.
const MOST_CHOICES: u64 = 1_000_000;

impl RulesGame {
    /// Whether a rule with several picks has too many ways to make them.
    fn is_too_wide(&self, rule: &Rule, Setup { board, cells }: &Setup) -> bool {
        let widths =
            Vec::from_iter(rule.statements.iter().filter_map(|statement| match statement {
                Statement::PickCell(_) => Some(cells.len() as u64),
                Statement::PickWay(_) => Some(DIRECTIONS.len() as u64),
                Statement::PickNumber(..) => Some(MAX_TOKENS as u64),
                _ => None,
            }));
        if widths.len() < 3 || widths.into_iter().fold(1, u64::saturating_mul) <= MOST_CHOICES {
            return false;
        }
        let last = rule.statements.iter().rposition(Statement::is_pick).unwrap_or_default();
        let mut trial = Trial::new(board, cells, self.has_tokens);
        trial.choices_left = MOST_CHOICES;
        trial.run(&rule.statements[..=last], &[], &mut |_, _| {});
        trial.choices_left == 0
    }

    /// Every way to follow the player's rules. Several may make the same move.
    fn ways<'a>(
        &'a self,
        position: &'a Position,
        player: Player,
    ) -> impl Iterator<Item = Move> + 'a {
        let player = if self.is_impartial { Player::Left } else { player };
        self.rules[player].iter().enumerate().flat_map(move |(rule, own)| {
            let (mut trial, mut firsts) =
                (Trial::new(position.board(), position.cells(), self.has_tokens), Vec::new());
            trial.run(&own.statements[..1], &[], &mut |_, picks| firsts.extend(picks));
            firsts.into_iter().flat_map(move |first| {
                let mut found = Vec::new();
                trial.run(&own.statements, &[first], &mut |done, picks| {
                    found.push(done.to_move().made_by(Recipe { player, rule, picks }))
                });
                found
            })
        })
    }

    /// Every way to make a move. They differ in what is picked.
    pub fn spellings<'a>(
        &'a self,
        position: &'a Position,
        player: Player,
        mv: &'a Move,
    ) -> impl Iterator<Item = Move> + 'a {
        self.ways(position, player).filter(move |way| way == mv)
    }

    /// A move that was put together elsewhere has its recipe looked up.
    fn recipe(&self, position: &Position, mv: &Move) -> Option<Recipe> {
        mv.recipe().cloned().or_else(|| {
            Player::BOTH
                .into_iter()
                .find_map(|player| position.legal(player, mv))?
                .recipe()
                .cloned()
        })
    }

    /// Each pick's statement and its index, with what was picked.
    fn choices<'a>(
        &'a self,
        recipe: &'a Recipe,
    ) -> impl Iterator<Item = ((usize, &'a Statement), i64)> {
        let picks = self.rules[recipe.player][recipe.rule]
            .statements
            .iter()
            .enumerate()
            .filter(|(_, statement)| statement.is_pick());
        picks.zip(recipe.picks.iter().copied())
    }

    /// The name of the rule that makes a move.
    pub fn rule_name(&self, position: &Position, mv: &Move) -> Option<&str> {
        self.recipe(position, mv).map(|recipe| self.rules[recipe.player][recipe.rule].name.as_str())
    }

    /// The direction that a move picks, if it picks one.
    pub fn direction(&self, position: &Position, mv: &Move) -> Option<usize> {
        self.choices(&self.recipe(position, mv)?)
            .find(|choice| matches!(choice.0.1, Statement::PickWay(_)))
            .map(|choice| choice.1 as usize)
    }
}

impl Ruleset for RulesGame {
    fn name(&self) -> &str {
        &self.name
    }

    fn summary(&self) -> &str {
        &self.summary
    }

    fn board_kind(&self) -> BoardKind {
        self.board
    }

    fn allows(&self, content: Cell) -> bool {
        if self.has_tokens {
            matches!(content, Cell::Stack(_, 1..))
        } else {
            matches!(content, Cell::Stone(_))
        }
    }

    fn fault(&self, setup @ Setup { board, cells }: &Setup) -> Option<String> {
        if cells
            .iter()
            .any(|&content| matches!(content, Cell::Stack(_, height) if height > MAX_TOKENS as u64))
        {
            return Some(format!(
                "in a game from a rules file, a stack has up to {MAX_TOKENS} tokens"
            ));
        }
        if let Some(rule) = self.rules.iter().flatten().find(|rule| self.is_too_wide(rule, setup)) {
            return Some(format!(
                "the move `{}` has {MOST_CHOICES} or more choices here, which is past the limit",
                rule.name
            ));
        }
        let (line, _) = self
            .invariants
            .iter()
            .find(|(_, test)| !Trial::new(board, cells, self.has_tokens).holds(test))?;
        Some(format!("the position breaks the `always` on line {line} of {}", self.name))
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }

    fn always_ends(&self) -> bool {
        *self.always_ends.get_or_init(|| {
            termination::always_ends(
                self.rules.iter().flatten().zip(self.effects.iter().flatten()).collect(),
            )
        })
    }

    fn is_invariant(&self, lattice: Lattice, isometry: Isometry) -> bool {
        self.has_symmetry(Some((lattice, isometry)), false)
    }

    fn moves<'a>(&'a self, position: &'a Position, player: Player) -> Moves<'a> {
        let mut seen = HashSet::new();
        Box::new(
            self.ways(position, player)
                .filter(move |mv| seen.insert(Move::new(mv.writes().iter().copied()))),
        )
    }

    fn reads(&self, position: &Position, mv: &Move) -> Vec<CellId> {
        let (board, Some(Recipe { player, rule, picks })) =
            (position.board(), self.recipe(position, mv))
        else {
            return position.board().cells().collect();
        };
        if let Some(placements) = &self.placements {
            let beside = mv
                .cells()
                .filter(|_| placements[player][rule].shuns != Kinds::NONE)
                .flat_map(|cell| board.neighbours(cell));
            return mv.cells().chain(beside.copied()).collect();
        }
        let (mut trial, mut reads) =
            (Trial::new(board, position.cells(), self.has_tokens), Vec::new());
        trial.reads = Some(RefCell::default());
        trial.run(&self.rules[player][rule].statements, &picks, &mut |done, _| {
            reads.extend(done.reads.iter().flat_map(RefCell::take).chain(done.written()))
        });
        reads
    }

    fn pairwise(&self) -> Option<&dyn Pairwise> {
        self.placements.as_ref().map(|_| self as _)
    }

    fn link(&self, position: &Position, links: &mut Links) {
        let (board, cells) = (position.board(), position.cells());
        if self.placements.is_some() {
            return OpenMoves::new(self, position).link(links);
        } else if let Some(all) =
            self.has_territories(board).then(|| territories::territories(self, position)).flatten()
        {
            return all.into_iter().for_each(|territory| links.join_all(territory));
        }
        let is_live = |&cell: &CellId| self.live.meets(Kinds::of(cells[cell]));
        for cell in board.cells().filter(|cell| self.locality.is_some() && is_live(cell)) {
            links.join_all(self.joined(board, cell).filter(is_live).chain([cell]));
        }
        links.join_all(board.cells().filter(|cell| self.locality.is_none() && is_live(cell)));
    }

    fn picks(&self, position: &Position, mv: &Move) -> Vec<CellId> {
        let Some(recipe) = self.recipe(position, mv) else { return mv.cells().collect() };
        self.choices(&recipe)
            .filter(|choice| matches!(choice.0.1, Statement::PickCell(_)))
            .map(|choice| choice.1 as CellId)
            .collect()
    }

    /// The cells that are picked; then each number, and each direction that they do not show, after a
    /// colon; then `=` and the rule's name, if the player has several.
    fn move_name(&self, position: &Position, mv: &Move) -> String {
        let cells = Vec::from_iter(
            self.picks(position, mv).into_iter().map(|cell| position.board().name(cell)),
        );
        let (mut name, Some(recipe)) = (
            cells.join(if position.board().places().is_some() { ">" } else { "-" }),
            self.recipe(position, mv),
        ) else {
            return cells.join("-");
        };
        let rules = &self.rules[recipe.player];
        let is_shown = |index: usize| {
            let follows = |set: &&Set| matches!(set, Set::Step(from, ways) | Set::Ray(from, ways, _) | Set::End(from, ways, _) if **from == Set::Named(0) && *ways == Ways::Picked(index, false));
            rules[recipe.rule].statements.iter().any(|statement| matches!(statement, Statement::PickCell(set) if set.conjuncts().iter().any(follows)))
        };
        for ((index, statement), picked) in self.choices(&recipe) {
            match statement {
                Statement::PickNumber(..) => name += &format!(":{picked}"),
                Statement::PickWay(_) if !is_shown(index) => {
                    name += &format!(":{}", DIRECTIONS[picked as usize])
                }
                _ => {}
            }
        }
        if rules.len() > 1 { format!("{name}={}", rules[recipe.rule].name) } else { name }
    }

    /// The rule's name may be left out if that leaves no doubt.
    fn read_move(&self, position: &Position, player: Player, text: &str) -> Option<Move> {
        let is_meant = |mv: &Move| {
            position.is_called(mv, text)
                || self
                    .rule_name(position, mv)
                    .is_some_and(|rule| position.is_called(mv, &format!("{text}={rule}")))
        };
        let meant = Vec::from_iter(self.ways(position, player).filter(is_meant));
        position
            .legal(player, meant.first().filter(|&first| meant.iter().all(|other| other == first))?)
    }
}

impl Pairwise for RulesGame {
    fn spoils(&self, mv: &Move, cell: CellId, content: Cell) -> bool {
        // All placements of one content shun the same.
        let own = self
            .placements
            .iter()
            .flatten()
            .flatten()
            .find(|placement| placement.content == mv.writes()[0].1);
        mv.cells().any(|written| written == cell)
            || own.is_some_and(|placement| placement.shuns.meets(Kinds::of(content)))
    }
}
