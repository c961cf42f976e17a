//! What a solver may use: threads, memory and prunings.

/// A technique that saves work without changing any answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pruning {
    /// Game-specific kernels. Without them the search runs on the plain rules.
    Kernels,
    /// Bitsets of a fixed width. Without them every board uses the sparse sets of huge ones.
    Words,
    /// Splitting positions into independent components.
    Components,
    /// Replacing small components by their exact values.
    Values,
    /// Scoring a region that only one side can use as a number of moves.
    Solo,
    /// Where few moves are contested: searching those alone, and counting the rest with a SAT solver.
    Contest,
    /// Remembering results in the shared table.
    Table,
    /// Recognising positions that are the same up to isomorphism, and cancelling opposites.
    Symmetry,
    /// Mirror strategies.
    Mirror,
    /// Bounds on the number of moves left to each side.
    Bounds,
    /// Skipping moves that are no better than another.
    Domination,
    /// Refuting a whole range of moves through one position that is better than all of them.
    Ranges,
    /// Finding a value from just the options that a search shows to matter.
    GiftHorses,
    /// For QBF: a search in the order of the prefix, which jumps back over choices that did not matter.
    Backjumping,
    /// For QBF: a SAT solver for each block. With both this and backjumping off, the search runs.
    Abstraction,
    /// Trying the most promising moves first.
    Ordering,
}

impl Pruning {
    /// Every pruning.
    pub const ALL: [Pruning; 16] = [
        Pruning::Kernels,
        Pruning::Words,
        Pruning::Components,
        Pruning::Values,
        Pruning::Solo,
        Pruning::Contest,
        Pruning::Table,
        Pruning::Symmetry,
        Pruning::Mirror,
        Pruning::Bounds,
        Pruning::Domination,
        Pruning::Ranges,
        Pruning::GiftHorses,
        Pruning::Backjumping,
        Pruning::Abstraction,
        Pruning::Ordering,
    ];

    /// Whether the pruning is sound when a player with no move wins. Those that rest on values, or
    /// on more moves being better, are not.
    pub fn suits_misere(self) -> bool {
        use Pruning::*;
        matches!(self, Kernels | Words | Components | Table | Symmetry | Ordering)
    }

    /// The name that users type.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// The set of prunings in use. The default is all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prunings {
    off: u16,
}

impl Prunings {
    /// The same set, less `pruning`.
    #[must_use]
    pub fn without(self, pruning: Pruning) -> Prunings {
        Prunings { off: self.off | 1 << pruning as u16 }
    }

    /// Whether `pruning` is in use.
    #[inline]
    pub fn has(self, pruning: Pruning) -> bool {
        self.off & 1 << pruning as u16 == 0
    }
}

/// The resources of a [`Solver`](crate::Solver).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The most threads to search with. Questions asked at the same time share them.
    pub threads: usize,
    /// The budget in bytes for tables, values and search stacks. They grow only with need.
    pub memory: usize,
    /// The prunings in use.
    pub prunings: Prunings,
    /// Whether a player with no move wins. Such a solver finds no values.
    pub misere: bool,
}

impl Settings {
    /// The same, less any prunings that do not suit the kind of play. A solver works with these.
    #[must_use]
    pub fn sound(self) -> Settings {
        let unsound =
            Pruning::ALL.into_iter().filter(|pruning| self.misere && !pruning.suits_misere());
        Settings { prunings: unsound.fold(self.prunings, Prunings::without), ..self }
    }
}

impl Default for Settings {
    /// One thread, 1 GiB and every pruning, for normal play.
    fn default() -> Settings {
        Settings { threads: 1, memory: 1 << 30, prunings: Prunings::default(), misere: false }
    }
}
