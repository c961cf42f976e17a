//! The known reductions, and routes through them.

use std::collections::{BTreeMap, VecDeque};

use pspace_formats::GadgetFile;
use pspace_solve::{Limits, Solver};

use crate::{Chain, Instance, Options, Reduction, Refusal};

/// A set of reductions.
#[derive(Clone)]
pub struct Catalogue(pub Vec<Reduction>);

/// Reductions, each from the game that the last leads to.
#[derive(Clone)]
pub struct Route(pub Vec<Reduction>);

/// No reductions lead from one game to another.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no reduction leads from {from} to {to}; {}", match &reachable[..] {
    [] => format!("none starts at {from}"),
    games => format!("{from} reaches {}", games.join(", ")),
})]
pub struct NoRoute {
    /// The game to start from.
    pub from: String,
    /// The game to reach.
    pub to: String,
    /// The games that can be reached instead.
    pub reachable: Vec<String>,
}

impl Catalogue {
    /// The reductions that come with pspace.
    pub fn built_in() -> Catalogue {
        Catalogue(crate::reductions::all())
    }

    /// The built-in reductions, and one from `circuit` that is glued from these gadgets. It takes the
    /// place of any that leads to the same game.
    pub fn with_gadgets(
        files: Vec<GadgetFile>,
        solver: &Solver,
        limits: &Limits,
    ) -> Result<Catalogue, Refusal> {
        let (own, mut all) = (
            crate::reductions::own_kit::from_gadgets(files, solver, limits)?,
            Catalogue::built_in(),
        );
        all.0.retain(|step| step.to != own.to);
        all.0.push(own);
        Ok(all)
    }

    /// The shortest route that passes through the games in this order.
    pub fn route(&self, games: &[&str]) -> Result<Route, NoRoute> {
        let legs = games.windows(2).map(|pair| self.leg(pair[0], pair[1]));
        Ok(Route(legs.collect::<Result<Vec<_>, _>>()?.concat()))
    }

    fn leg(&self, from: &str, to: &str) -> Result<Vec<Reduction>, NoRoute> {
        let (mut found, mut queue) = (BTreeMap::new(), VecDeque::from([(from, Vec::new())]));
        while let Some((game, route)) = queue.pop_front() {
            for step in self.0.iter().filter(|step| step.from == game) {
                found.entry(step.to.as_str()).or_insert_with(|| {
                    let longer = [&route[..], std::slice::from_ref(step)].concat();
                    queue.push_back((&step.to, longer.clone()));
                    longer
                });
            }
        }
        let reachable = found.keys().map(|&game| game.to_owned()).collect();
        found.remove(to).ok_or(NoRoute { from: from.into(), to: to.into(), reachable })
    }
}

impl Route {
    /// The games passed through, the ends included.
    pub fn games(&self) -> Vec<String> {
        self.0
            .first()
            .map(|step| &step.from)
            .into_iter()
            .chain(self.0.iter().map(|step| &step.to))
            .cloned()
            .collect()
    }

    /// Fails if no step has one of the options.
    pub fn accepts(&self, options: Options) -> Result<(), Refusal> {
        let unused = options
            .names()
            .into_iter()
            .find(|name| !self.0.iter().any(|step| step.options.contains(name)));
        unused.map_or(Ok(()), |name| {
            Err(Refusal(format!("no step of {} has --{name}", self.games().join(" > "))))
        })
    }

    /// Applies the steps in turn.
    pub fn apply(&self, source: Instance, options: Options) -> Result<Chain, Refusal> {
        let mut chain = Chain { source, images: Vec::new(), route: self.clone(), options };
        for step in &self.0 {
            let image = (step.apply)(chain.target(), options);
            chain.images.push(
                image.map_err(|why| Refusal(format!("{} to {}: {why}", step.from, step.to)))?,
            );
        }
        Ok(chain)
    }
}
