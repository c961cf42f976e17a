//! What a search for a gadget found.

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;

use pspace_formats::GadgetFile;
use pspace_reduce::gadget::GadgetError;
use pspace_reduce::gadget::find::{Found, Progress, Share, find};
use pspace_solve::{Limits, Solver, Stopped};
use serde::ser::{Serialize, SerializeMap, Serializer};

/// The answer of `pspace gadget find`.
pub struct Sought {
    /// A smallest gadget, or that there is none, unless a limit was reached.
    pub found: Result<Option<Found>, Stopped>,
    /// The size that the search came to: how many unknown cells or new vertices are used.
    pub size: u64,
    /// How many candidates were tested.
    pub tested: u64,
    /// The shard, as I and N.
    pub shard: (u64, u64),
}

impl Sought {
    /// Fills in the file's unknowns. The error says what is wrong with it.
    pub fn find(
        file: &GadgetFile,
        share: Share,
        solver: &Solver,
        limits: &Limits,
        progress: &Progress,
    ) -> Result<Sought, String> {
        let found = match find(
            &file.unknowns().map_err(|error| error.to_string())?,
            &share,
            solver,
            limits,
            progress,
        ) {
            Ok(found) => Ok(found),
            Err(GadgetError::Stopped(why)) => Err(why),
            Err(error) => return Err(error.to_string()),
        };
        Ok(Sought {
            found,
            size: progress.size.load(Relaxed),
            tested: progress.tested.load(Relaxed),
            shard: share.shard,
        })
    }

    /// The file of the gadget, if one was found.
    pub fn gadget(&self) -> Option<&str> {
        Some(self.found.as_ref().ok()?.as_ref()?.file.text())
    }
}

impl Serialize for Sought {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("found", &self.found.as_ref().ok().map(Option::is_some))?;
        map.serialize_entry("size", &matches!(self.found, Ok(Some(_))).then_some(self.size))?;
        map.serialize_entry("tested", &self.tested)?;
        map.serialize_entry("gadget", &self.gadget())?;
        if self.shard.1 > 1 {
            map.serialize_entry("shard", &format!("{}/{}", self.shard.0, self.shard.1))?;
        }
        self.found
            .as_ref()
            .err()
            .iter()
            .try_for_each(|why| map.serialize_entry("stopped", why.word()))?;
        map.end()
    }
}

/// One sentence, without the gadget.
impl fmt::Display for Sought {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Sought { size, tested, .. }, scope) =
            (self, if self.shard.1 > 1 { "this shard of the region" } else { "this region" });
        match &self.found {
            Ok(Some(Found { verdict, .. })) => write!(
                f,
                "Found a gadget of size {size}, the smallest in {scope}; its {} contract holds {}.",
                verdict.contract, verdict.scope
            ),
            Ok(None) => write!(
                f,
                "There is none in {scope}. The search was exhaustive: {tested} candidates, up to symmetry."
            ),
            Err(why) => {
                write!(f, "Unknown: {why}. There is none of a size below {size} in {scope}.")
            }
        }
    }
}
