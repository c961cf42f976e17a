//! A case reduced along a route, and what a solved target says about its source.

use std::fmt;

use pspace_formats::{Case, PositionJson, Reader, Source, Subject};
use pspace_reduce::{Catalogue, Chain, Instance, Options, Refusal, Route};
use pspace_rules::Player;
use pspace_solve::{Limits, Solver};
use serde::{Serialize, Serializer};

use crate::Verdict;
use crate::diagram::{counts, size};
use crate::notation::mover;

/// The single position of a case, with Left to move unless something says otherwise.
pub fn instance(case: &Case) -> Result<Instance, Refusal> {
    match (&case.subject, case.positions()) {
        (Subject::Sum(sum), [position]) => {
            Ok(Instance::new(position.clone(), mover(sum, case.first).unwrap_or(Player::Left)))
        }
        _ => Err(Refusal("a reduction takes one position, and not a sum or a value".into())),
    }
}

pub(crate) fn json(Instance { position, first }: &Instance) -> PositionJson {
    PositionJson::new(std::slice::from_ref(position), Some(*first))
}

/// The answer of `pspace reduce`. Its JSON is the target's position JSON.
pub struct Reduced {
    /// The source and its images.
    pub chain: Chain,
}

impl Reduced {
    /// Follows the route from a case of its first game.
    pub fn new(route: &Route, options: Options, case: &Case) -> Result<Reduced, Refusal> {
        Ok(Reduced { chain: route.apply(instance(case)?, options)? })
    }

    fn instances(&self) -> impl Iterator<Item = &Instance> {
        [&self.chain.source].into_iter().chain(self.chain.images.iter().map(|image| &image.target))
    }
}

impl Serialize for Reduced {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json {
            #[serde(flatten)]
            position: PositionJson,
            steps: Vec<serde_json::Map<String, serde_json::Value>>,
        }
        let options = self.chain.options.names().into_iter().map(str::to_owned).collect();
        let source =
            Source { route: self.chain.route.games(), options, position: json(&self.chain.source) };
        let steps = self.instances().map(|Instance { position, .. }| {
            let counts = counts(position).map(|(name, count)| (name.to_owned(), count.into()));
            counts.into_iter().chain([("game".to_owned(), position.game().name().into())]).collect()
        });
        let position = json(self.chain.target()).reduced_from(source, self.chain.is_swapped());
        Json { position, steps: steps.collect() }.serialize(serializer)
    }
}

/// A line for each step, with its size.
impl fmt::Display for Reduced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let credits = [String::new()]
            .into_iter()
            .chain(self.chain.route.0.iter().map(|step| format!(" ({})", step.credit)));
        for (Instance { position, .. }, credit) in self.instances().zip(credits) {
            let arrow = if credit.is_empty() { "  " } else { "> " };
            writeln!(f, "{arrow}{}{credit}; {}", position.game().name(), size(position))?;
        }
        write!(f, "{} moves first in the target.", self.chain.target().first)?;
        if self.chain.is_swapped() {
            f.write_str(" The source's Left plays as Right there.")
        } else {
            Ok(())
        }
    }
}

/// Who wins the source of a reduced position, and how, found by solving only the target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Carried {
    /// The source's game.
    pub game: String,
    /// `left` or `right`.
    pub winner: &'static str,
    /// A winning first move there, if the winner starts and one was found within the limits.
    #[serde(rename = "move")]
    pub winning_move: Option<String>,
}

impl Carried {
    /// `None` unless the case is just what its recorded source reduces to, and has been solved.
    pub(crate) fn back(
        solver: &Solver,
        case: &Case,
        verdict: &Verdict,
        limits: &Limits,
    ) -> Option<Carried> {
        let Source { route, options, position } =
            case.source.as_deref().filter(|_| !solver.settings().misere)?;
        let (winner, route) = (verdict.winner?, Vec::from_iter(route.iter().map(String::as_str)));
        let source = instance(&position.clone().read(&Reader::default()).ok()?).ok()?;
        let is_its_route = route.first() == Some(&source.position.game().name());
        let route = Catalogue::built_in().route(&route).ok().filter(|_| is_its_route)?;
        let options = Options::from_names(options).filter(|options| !options.as_printed)?;
        let chain = route.apply(source, options).ok()?;
        if json(chain.target()).to_string() != json(&instance(case).ok()?).to_string() {
            return None;
        }
        let (Instance { position, first }, winner) = (&chain.source, chain.source_player(winner));
        let hint = verdict.moves.iter().flatten().next().map(|found| &found.mv);
        let winning_move =
            (winner == *first).then(|| chain.winning_move(hint, solver, limits).ok()?).flatten();
        let game = position.game().name().to_owned();
        Some(Carried {
            game,
            winner: winner.word(),
            winning_move: winning_move.map(|mv| position.move_name(&mv)),
        })
    }
}

impl fmt::Display for Carried {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let winner = Player::from_word(self.winner).expect("it is a player's word");
        write!(f, "So {winner} wins the {} position that this was made from", self.game)?;
        self.winning_move.iter().try_for_each(|mv| write!(f, ", with {mv}"))?;
        f.write_str(".")
    }
}
