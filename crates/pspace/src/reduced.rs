//! A case reduced along a route, and what a solved target says about its source.

use std::fmt;

use pspace_formats::{Case, GadgetFile, PositionJson, Reader, Source};
use pspace_reduce::{Catalogue, Chain, Instance, OWN_CREDIT, Options, Refusal, Route, isolated};
use pspace_rules::Player;
use pspace_solve::{Limits, Settings, Solver};
use serde::{Serialize, Serializer};

use crate::Verdict;
use crate::diagram::{counts, size};
use crate::notation::mover;
use crate::terms::lone_position;

/// The single position of a case, with Left to move unless something says otherwise.
pub fn instance(case: &Case) -> Result<Instance, Refusal> {
    case.other_count
        .clone()
        .filter(|_| crate::solutions::puzzle(case).is_ok())
        .map_or(Ok(()), |why| Err(Refusal(why)))?;
    let position = lone_position(case).ok_or_else(|| {
        Refusal("a reduction takes one position, and not a sum or a value".into())
    })?;
    Ok(Instance::new(position.clone(), mover(case.positions(), case.first).unwrap_or(Player::Left)))
}

/// The chain from the case's recorded source, if the case is just what that reduces to.
pub(crate) fn chain_to(case: &Case) -> Option<Chain> {
    let Source { route, options, gadgets, position } = case.source.as_deref()?;
    let (source, route) = (
        instance(&position.clone().read(&Reader::default()).ok()?).ok()?,
        Vec::from_iter(route.iter().map(String::as_str)),
    );
    let is_its_route = route.first() == Some(&source.position.game().name());
    let route = stored_catalogue(case, gadgets)?.route(&route).ok().filter(|_| is_its_route)?;
    let chain = route
        .apply(source, Options::from_names(options).filter(|options| !options.as_printed)?)
        .ok()?;
    (json(chain.target()).to_string() == json(&instance(case).ok()?).to_string()).then_some(chain)
}

/// The catalogue with the gadgets that a case has stored, which are for its own game.
fn stored_catalogue(case: &Case, gadgets: &[String]) -> Option<Catalogue> {
    if gadgets.is_empty() {
        return Some(Catalogue::built_in());
    }
    let mut reader = Reader::default();
    reader.games.add(lone_position(case)?.game().clone());
    let files = gadgets
        .iter()
        .map(|text| GadgetFile::read(&reader, text.as_bytes(), "gadget").ok())
        .collect::<Option<_>>()?;
    Catalogue::with_gadgets(files, &Solver::new(Settings::default()), &Limits::default()).ok()
}

pub(crate) fn json(Instance { position, first }: &Instance) -> PositionJson {
    PositionJson::new(std::slice::from_ref(position), Some(*first))
}

/// The chain's target, with what it was made from.
pub(crate) fn stored(chain: &Chain) -> PositionJson {
    let options = chain.options.names().into_iter().map(str::to_owned).collect();
    let own = chain.route.0.iter().zip(&chain.images).filter(|(step, _)| step.credit == OWN_CREDIT);
    let gadgets = own
        .flat_map(|(_, image)| &image.assembly)
        .flat_map(|assembly| &assembly.files)
        .map(|file| file.text().to_owned())
        .collect();
    let source =
        Source { route: chain.route.games(), options, gadgets, position: json(&chain.source) };
    let target = json(chain.target());
    if chain.images.is_empty() { target } else { target.reduced_from(source, chain.is_swapped()) }
}

/// The answer of `pspace reduce`. Its JSON is the target's position JSON.
///
/// ```
/// use pspace::formats::Reader;
/// use pspace::reduce::{Catalogue, Options};
///
/// let case = Reader::default().playing("positive-cnf")?.inline("(x0 | x1) & x2")?;
/// let route = Catalogue::built_in().route(&["positive-cnf", "col"])?;
/// let reduced = pspace::Reduced::new(&route, Options::default(), None, &case)?;
/// assert_eq!(reduced.chain.target().position.game().name(), "col");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reduced {
    /// The source and its images.
    pub chain: Chain,
    /// The seed of the parity constraints that were added to make that source.
    pub isolation: Option<u64>,
}

impl Reduced {
    /// Follows the route from a case of its first game, after [isolating](isolated) a solution with
    /// the seed if there is one.
    pub fn new(
        route: &Route,
        options: Options,
        isolation: Option<u64>,
        case: &Case,
    ) -> Result<Reduced, Refusal> {
        let source = instance(case)?;
        let source = isolation.map_or(Ok(source.clone()), |seed| isolated(&source, seed))?;
        Ok(Reduced { chain: route.apply(source, options)?, isolation })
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

        let steps = self.instances().map(|Instance { position, .. }| {
            let counts = counts(position).map(|(name, count)| (name.to_owned(), count.into()));
            counts.into_iter().chain([("game".to_owned(), position.game().name().into())]).collect()
        });
        Json { position: stored(&self.chain), steps: steps.collect() }.serialize(serializer)
    }
}

/// A line for each step, with its size.
impl fmt::Display for Reduced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(seed) = self.isolation {
            writeln!(
                f,
                "Random parity constraints from seed {seed} came first, so the count is no longer the input's. Any variables after the input's are partial sums."
            )?;
        }
        let credits = [String::new()]
            .into_iter()
            .chain(self.chain.route.0.iter().map(|step| format!(" ({})", step.credit)));
        for (Instance { position, .. }, credit) in self.instances().zip(credits) {
            let arrow = if credit.is_empty() { "  " } else { "> " };
            writeln!(f, "{arrow}{}{credit}; {}", position.game().name(), size(position))?;
        }
        if self.chain.images.is_empty() {
            return Ok(());
        } else if self.chain.source.position.game().puzzle().is_some() {
            return f.write_str("Each of these has as many solutions as the first.");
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
        let (winner, chain) =
            (verdict.winner.filter(|_| !solver.settings().misere)?, chain_to(case)?);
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
