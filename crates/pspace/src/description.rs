//! What a case holds: its boards, each side's options, and its components.

use std::fmt;
use std::sync::Arc;

use pspace_formats::{Case, PositionJson, Subject};
use pspace_rules::{MAX_CELLS, Player, Position};
use pspace_solve::{Limits, Solver};
use pspace_verify::Family;
use serde::{Serialize, Serializer};

use crate::diagram::{Diagram, MAX_SHOWN, shortened};
use crate::notation::in_sum;
use crate::{MAX_LISTED_MOVES, options};

/// A sum, described. Its JSON is position JSON with further keys, so it can be read back.
#[derive(Clone, Debug)]
pub struct Description {
    /// The terms.
    pub sum: Arc<[Position]>,
    /// Who is to move, if that is known.
    pub first: Option<Player>,
}

impl Description {
    /// The description of a sum. Its game may say who is to move, if `first` does not.
    pub fn new(sum: Arc<[Position]>, first: Option<Player>) -> Description {
        Description { first: crate::notation::mover(&sum, first), sum }
    }

    /// The description of a case. An expression's values become terms.
    pub fn find(case: &Case, solver: &Solver, limits: &Limits) -> Result<Description, String> {
        let has_puzzle = case.positions().iter().any(|term| term.game().puzzle().is_some());
        case.other_count.clone().filter(|_| has_puzzle).map_or(Ok(()), Err)?;
        let sum = match &case.subject {
            Subject::Sum(terms) if terms.len() == 1 => terms.clone(),
            subject => crate::terms(solver, subject, limits).map_err(|error| error.to_string())?,
        };
        Ok(Description::new(sum, case.first))
    }

    /// The same game as a sum with a term for each component, on a board with the others blocked.
    pub fn split(self) -> Result<Description, String> {
        let (mut parts, mut cells) = (Vec::new(), 0);
        for term in self.sum.iter() {
            let (family, regions) = (Family::of(term), term.regions());
            cells += regions.len() * term.cells().len();
            if !family.splits() {
                return Err(format!(
                    "the components of {} cannot be written as positions",
                    term.game().name()
                ));
            } else if cells > MAX_CELLS {
                return Err(format!(
                    "the components' boards would have over {MAX_CELLS} cells, which is the limit"
                ));
            }
            parts.extend(regions.iter().map(|region| family.alone(term, &regions, &region[..1])));
        }
        Ok(Description { sum: parts.into(), ..self })
    }

    fn puzzle(&self) -> Option<&Position> {
        self.sum.first().filter(|term| term.game().puzzle().is_some())
    }

    /// How many moves `player` has.
    pub fn option_count(&self, player: Player) -> u128 {
        options::count(&self.sum, player)
    }

    /// The moves of `player`. Past [`MAX_LISTED_MOVES`], they come in runs: `0,0>2,0:1..999`.
    pub fn options(&self, player: Player) -> Vec<String> {
        if self.option_count(player) > MAX_LISTED_MOVES {
            options::abbreviated(&self.sum, player).collect()
        } else {
            options::in_full(&self.sum, player).collect()
        }
    }

    /// The cells of each part that can be played without regard to the others.
    pub fn components(&self) -> Vec<Vec<String>> {
        let sum = &self.sum;
        let of_terms = sum.iter().enumerate().flat_map(|(index, term)| {
            let name = move |cell| in_sum(sum, index, term.board().name(cell));
            term.regions().into_iter().map(move |region| region.into_iter().map(name).collect())
        });
        of_terms.collect()
    }
}

#[derive(Serialize)]
struct Json {
    #[serde(flatten)]
    position: PositionJson,
    options: BySide<Vec<String>>,
    /// In decimal, since a count can be too large for the numbers of most JSON readers.
    option_counts: BySide<String>,
    components: Vec<Vec<String>>,
}

#[derive(Serialize)]
struct BySide<T> {
    left: T,
    right: T,
}

impl<T> BySide<T> {
    fn new(of: impl Fn(Player) -> T) -> BySide<T> {
        BySide { left: of(Player::Left), right: of(Player::Right) }
    }
}

impl Serialize for Description {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.puzzle().is_some() {
            return PositionJson::new(&self.sum, None).serialize(serializer);
        }
        let json = Json {
            position: PositionJson::new(&self.sum, self.first),
            options: BySide::new(|player| self.options(player)),
            option_counts: BySide::new(|player| self.option_count(player).to_string()),
            components: self.components(),
        };
        json.serialize(serializer)
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Description { sum, first } = self;
        if let Some(puzzle) = self.puzzle() {
            return f.write_str(Diagram(puzzle).to_string().trim_end());
        }
        for (index, term) in sum.iter().enumerate() {
            if sum.len() > 1 {
                write!(f, "Term {index}: ")?;
            }
            writeln!(f, "{}", Diagram(term))?;
        }
        if let Some(first) = first {
            writeln!(f, "{first} is to move.")?;
        }
        for player in Player::BOTH {
            let options = shortened(options::abbreviated(sum, player));
            match self.option_count(player) {
                0 => writeln!(f, "{player} has no options.")?,
                1 => writeln!(f, "{player} has 1 option: {options}")?,
                count => writeln!(f, "{player} has {count} options: {options}")?,
            }
        }
        if sum.iter().any(|term| !term.game().is_normal_play()) {
            return f.write_str("The game is not a sum, so it has no components.");
        }
        let components = self.components();
        match components.len() {
            0 => f.write_str("No components: the game is over.")?,
            1 => f.write_str("1 component:")?,
            count => write!(f, "{count} components:")?,
        }
        for component in components.iter().take(MAX_SHOWN) {
            write!(f, "\n  {}", shortened(component.iter().cloned()))?;
        }
        if components.len() > MAX_SHOWN {
            f.write_str("\n  ...")?;
        }
        Ok(())
    }
}
