//! Games that are described in rules files. `docs/rules.md` has the language.
//!
//! The interpreter is their definition. Everything else here only derives what makes them fast, and
//! gives up when it is unsure.

mod effects;
mod expressions;
mod interpreter;
mod locality;
mod pairs;
mod parse;
mod ruleset;
pub mod syntax;
mod termination;
mod territories;
mod words;

pub use effects::{Effects, Fact};
pub use locality::Locality;
pub use words::RulesError;

use std::any::Any;
use std::sync::{Arc, LazyLock, OnceLock};

use self::pairs::Placement;
use self::syntax::{Compass, Kinds, Mapping, Rule, Statement};
use crate::geometry::{Isometry, Lattice};
use crate::{Board, BoardKind, CellId, Player, Ruleset};

/// A game from a rules file.
pub struct RulesGame {
    name: String,
    text: String,
    summary: String,
    board: BoardKind,
    has_tokens: bool,
    invariants: Vec<(usize, Statement)>,
    rules: [Vec<Rule>; 2],
    effects: [Vec<Effects>; 2],
    live: Kinds,
    locality: Option<Locality>,
    placements: Option<[Vec<Placement>; 2]>,
    is_impartial: bool,
    always_ends: OnceLock<bool>,
}

/// Which rule made a move, and with what picks.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    player: Player,
    rule: usize,
    picks: Vec<i64>,
}

/// The games that come as rules files, and have no rules in Rust.
pub(crate) fn library() -> &'static [Arc<dyn Ruleset>] {
    macro_rules! games {
        ($($name:literal)*) => {
            vec![$(Arc::new(RulesGame::new($name, include_str!(concat!("../../games/", $name, ".rules"))).expect("it is tested"))),*]
        };
    }
    static GAMES: LazyLock<Vec<Arc<dyn Ruleset>>> = LazyLock::new(
        || games!("clobber" "amazons" "konane" "fission" "elephants" "toads-and-frogs" "toppling-dominoes" "geography"),
    );
    &GAMES
}

impl RulesGame {
    /// Reads a file's text.
    pub fn new(name: &str, text: &str) -> Result<RulesGame, RulesError> {
        let (left, right) = (parse::read(text, Player::Left)?, parse::read(text, Player::Right)?);
        let board = left.board.unwrap_or(match left.compass.0 {
            0 => BoardKind::Graph,
            0xff => BoardKind::Grid,
            ways if ways & 0x44 != 0 || ways & 0xaa == 0xaa => BoardKind::Square,
            _ => BoardKind::Grid,
        });
        let rules = [left.rules, right.rules];
        let effects = rules.each_ref().map(|rules| Vec::from_iter(rules.iter().map(Effects::of)));
        let live = effects
            .iter()
            .flatten()
            .flat_map(|rule| &rule.writes)
            .fold(Kinds::NONE, |all, write| all | write.0.kinds);
        Ok(RulesGame {
            name: name.to_owned(),
            text: text.to_owned(),
            summary: left.summary.unwrap_or_else(|| "Move as its rules file says".into()),
            has_tokens: left.has_tokens,
            invariants: left.invariants,
            locality: locality::locality(
                rules.iter().flatten().zip(effects.iter().flatten()),
                live,
            ),
            placements: pairs::placements(&rules)
                .filter(|_| board != BoardKind::Digraph && !left.has_tokens),
            is_impartial: rules[0]
                .iter()
                .map(|rule| &rule.statements)
                .eq(rules[1].iter().map(|rule| &rule.statements)),
            always_ends: OnceLock::new(),
            board,
            rules,
            effects,
            live,
        })
    }

    /// The game as one of these, if it is.
    pub fn of(game: &dyn Ruleset) -> Option<&RulesGame> {
        (game as &dyn Any).downcast_ref()
    }

    /// The file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it comes with pspace.
    pub fn is_in_library(&self) -> bool {
        library().iter().any(|game| game.name() == self.name)
    }

    /// A player's kinds of move.
    pub fn rules(&self, player: Player) -> &[Rule] {
        &self.rules[player]
    }

    /// What each of them does.
    pub fn effects(&self, player: Player) -> &[Effects] {
        &self.effects[player]
    }

    /// Whether the pieces are stacks.
    pub fn has_tokens(&self) -> bool {
        self.has_tokens
    }

    /// The contents that a move can change.
    pub fn live(&self) -> Kinds {
        self.live
    }

    /// How cells are joined, if positions fall into sums at the cells that cannot change.
    pub fn locality(&self) -> Option<Locality> {
        self.locality
    }

    /// The cells that a live cell is joined to, in a game that splits.
    pub fn joined<'a>(
        &self,
        board: &'a Board,
        cell: CellId,
    ) -> impl Iterator<Item = CellId> + use<'a> {
        let Locality { compass, uses_edges, .. } = self.locality.unwrap_or_default();
        let steps = compass.on(board.lattice()).filter_map(move |way| board.step(cell, way));
        steps.chain(board.neighbours(cell).iter().copied().filter(move |_| uses_edges))
    }

    /// Whether pieces only move about a strip, which is then split by playing it out.
    pub fn has_territories(&self, board: &Board) -> bool {
        let refills = self.live.meets(Kinds::FREE)
            && self.effects.iter().flatten().all(|rule| rule.growth(Kinds::FREE) == 0);
        let is_strip =
            matches!(board.layout(), crate::Layout::Square { rows: 1, columns: 12..=200 });
        is_strip
            && refills
            && !self.has_tokens
            && self.rules.iter().flatten().all(territories::is_positive)
    }

    /// The kinds of cell of which each move of the player uses one up, and no move makes more.
    pub fn supplies(&self, player: Player) -> Vec<Kinds> {
        let is_used_up = |&kinds: &Kinds| {
            self.effects[player].iter().all(|rule| rule.growth(kinds) < 0)
                && self.effects[!player].iter().all(|rule| rule.growth(kinds) <= 0)
        };
        let all = Vec::from_iter(termination::all_kinds().filter(is_used_up));
        all.iter()
            .copied()
            .filter(|&kinds| all.iter().all(|&other| other == kinds || !other.within(kinds)))
            .collect()
    }

    /// Kinds of cell such that, once there are none, the player can never move again.
    pub fn needs(&self, player: Player) -> Kinds {
        let mut needed =
            self.effects[player].iter().fold(Kinds::NONE, |all, rule| all | rule.first());
        while let Some(maker) = self.effects.iter().flatten().find(|rule| {
            !rule.first().within(needed) && rule.writes.iter().any(|write| write.1.meets(needed))
        }) {
            needed = needed | maker.first();
        }
        needed
    }

    /// Whether the rules stay the same when the board is turned like this, and perhaps the players
    /// and their colours are exchanged.
    pub fn has_symmetry(&self, turn: Option<(Lattice, Isometry)>, swaps: bool) -> bool {
        let turned = |compass: Compass, is_turned: bool| match turn {
            Some((lattice, isometry)) => {
                let ways = compass.on(Some(lattice)).filter_map(|way| {
                    if is_turned { lattice.turned(way, isometry) } else { Some(way) }
                });
                Compass(ways.fold(0, |bits, way| bits | 1 << way))
            }
            None => compass,
        };
        // The tests of a legal position may come in another order.
        let form = |rule: &Rule, is_mapped: bool| {
            let mapping = Mapping {
                compass: &|compass| turned(compass, is_mapped),
                swaps: swaps && is_mapped,
            };
            let mut own = Vec::from_iter(
                rule.statements.iter().map(|statement| mapping.statement(statement)),
            );
            let tests = own.split_off(
                own.iter()
                    .rposition(|statement| !matches!(statement, Statement::Require(..)))
                    .map_or(0, |last| last + 1),
            );
            (own, std::collections::HashSet::<_>::from_iter(tests))
        };
        Player::BOTH.into_iter().all(|player| {
            let (images, others) = (
                Vec::from_iter(self.rules[player].iter().map(|rule| form(rule, true))),
                &self.rules[if swaps { !player } else { player }],
            );
            let others = Vec::from_iter(others.iter().map(|rule| form(rule, false)));
            images.iter().all(|image| others.contains(image))
                && others.iter().all(|other| images.contains(other))
        })
    }
}
