//! The games known by name.

use std::sync::Arc;

use crate::Ruleset;
use crate::games::{
    ArcKayles, B2cl, CircuitGame, Colouring, Domineering, Fjords, FormulaGame, Impartial, Kayles,
    NoGo, NodeKayles, Sheep,
};

use crate::puzzles::BuiltIn;

/// A list of games, to look up by name.
#[derive(Clone)]
pub struct Registry {
    games: Vec<Arc<dyn Ruleset>>,
}

impl Registry {
    /// The games that come with pspace.
    pub fn built_in() -> Registry {
        let mut games: Vec<Arc<dyn Ruleset>> = vec![
            Arc::new(Colouring::Col),
            Arc::new(Colouring::Snort),
            Arc::new(Colouring::TwoColouring),
            Arc::new(NoGo),
            Arc::new(Fjords),
            Arc::new(NodeKayles),
            Arc::new(ArcKayles),
            Arc::new(Kayles),
            Arc::new(Domineering),
            Arc::new(Sheep),
        ];
        games.extend(crate::language::library().iter().cloned());
        games.extend(FormulaGame::ALL.map(|game| Arc::new(game) as _));
        games.extend([Arc::new(CircuitGame) as _, Arc::new(B2cl) as _]);
        games.extend(BuiltIn::ALL.map(|puzzle| Arc::new(puzzle) as _));
        Registry { games }
    }

    /// Adds a game, in place of any earlier one of the same name.
    pub fn add(&mut self, game: Arc<dyn Ruleset>) {
        self.games.retain(|old| old.name() != game.name());
        self.games.push(game);
    }

    /// Every game, in the order of registration.
    pub fn games(&self) -> &[Arc<dyn Ruleset>] {
        &self.games
    }

    /// The game with this name or alias. Letter case, hyphens, underscores and spaces are ignored.
    /// `impartial-` before a name gives that game's impartial version.
    pub fn find(&self, name: &str) -> Option<Arc<dyn Ruleset>> {
        self.registered(name).or_else(|| {
            let name: String = letters(name).collect();
            self.registered(name.strip_prefix("impartial")?)
                .filter(|game| game.is_normal_play())
                .map(Impartial::of)
        })
    }

    fn registered(&self, name: &str) -> Option<Arc<dyn Ruleset>> {
        let is_name = |known: &&str| letters(known).eq(letters(name));
        let mut newest_first = self.games.iter().rev();
        let found =
            newest_first.find(|game| is_name(&game.name()) || game.aliases().iter().any(is_name));
        found.cloned()
    }
}

fn letters(name: &str) -> impl Iterator<Item = char> + '_ {
    let kept = name.chars().filter(|c| !matches!(c, '-' | '_' | ' '));
    kept.flat_map(char::to_lowercase)
}
