//! How many variables there are, and what they are called.

use std::borrow::Cow;

/// The variables of a formula or a circuit, used or not. The usual names are `x0` and on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variables {
    count: usize,
    names: Option<Vec<String>>,
}

impl Variables {
    /// The variables `x0` and on.
    pub fn numbered(count: usize) -> Variables {
        Variables { count, names: None }
    }

    /// One variable for each name. The names must be distinct.
    pub fn named(names: Vec<String>) -> Variables {
        let is_usual =
            names.iter().enumerate().all(|(index, name)| Variables::number_of(name) == Some(index));
        Variables { count: names.len(), names: (!is_usual).then_some(names) }
    }

    /// The `k` of a name of the form `xk`.
    pub fn number_of(name: &str) -> Option<usize> {
        let digits = name
            .strip_prefix('x')
            .filter(|digits| *digits == "0" || !digits.starts_with(['0', '+']))?;
        digits.parse().ok()
    }

    /// The same variables and further ones, up to `count`.
    #[must_use]
    pub fn padded(&self, count: usize) -> Variables {
        let Some(names) = &self.names else { return Variables::numbered(count.max(self.count)) };
        let next = names.iter().filter_map(|name| Variables::number_of(name)?.checked_add(1)).max();
        let fresh = (next.unwrap_or(0)..).map(|number| format!("x{number}"));
        Variables::named(names.iter().cloned().chain(fresh).take(count.max(self.count)).collect())
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Their names, unless they are the usual ones.
    pub fn names(&self) -> Option<&[String]> {
        self.names.as_deref()
    }

    /// The name of one.
    pub fn name(&self, variable: usize) -> Cow<'_, str> {
        self.names
            .as_ref()
            .map_or_else(|| format!("x{variable}").into(), |names| (&names[variable]).into())
    }
}
