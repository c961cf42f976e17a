//! The top of a search for values.

use pspace_rules::Position;
use pspace_rules::games::ValueGame;
use pspace_values::Value;

use super::{Halt, Searcher, Team};
use crate::kernel::{Kernel, Task};
use crate::{Failure, Pruning};

const CENSUS_SIZE: u32 = 20;

/// Asks for the value of each term.
pub struct Appraisal<'a> {
    pub team: Team<'a>,
    pub terms: &'a [Position],
}

impl Task for Appraisal<'_> {
    type Output = Vec<Value>;

    fn run<K: Kernel>(self, regions: Vec<(usize, K)>) -> Result<Self::Output, Failure> {
        self.team.race(|searcher| {
            let mut parts = Vec::with_capacity(self.terms.len());
            for term in self.terms {
                parts.push(Vec::from_iter(searcher.given_value(term)?));
            }
            for (term, state) in &regions {
                parts[*term].push(searcher.whole_value(state)?);
            }
            parts.iter().map(|parts| Ok(searcher.workspace.calculator.total(parts)?)).collect()
        })
    }
}

impl<K: Kernel> Searcher<'_, K> {
    /// The value of a term that is given as one.
    pub(super) fn given_value(&mut self, term: &Position) -> Result<Option<Value>, Halt> {
        let import = |(store, value): (&std::sync::Arc<_>, _)| {
            self.workspace.calculator.import(store, value)
        };
        Ok(ValueGame::value(term).map(import).transpose()?)
    }

    fn whole_value(&mut self, state: &K) -> Result<Value, Halt> {
        // In a census of small boards the shapes are known from earlier rows, while an exact key
        // is never met again and would only crowd the table.
        self.is_by_shape_alone =
            self.uses(Pruning::Symmetry) && state.size() <= CENSUS_SIZE && self.knowledge.is_used();
        if state.is_impartial() && state.size() > state.small_size() {
            self.nimber_of(&self.part(state))
        } else {
            self.value_of(state, state.key())
        }
    }
}
