//! The keys of a gadget file.

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::{Spanned, Table};

use super::Parameter;

/// What can be read before the parameter is filled in.
#[derive(Deserialize)]
pub struct Head {
    pub format: Option<u64>,
    pub parameter: Option<Spanned<Parameter>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GadgetKeys {
    pub game: Spanned<String>,
    pub role: Option<String>,
    pub board: Spanned<Table>,
    #[serde(default)]
    pub inputs: Vec<Spanned<PortKeys>>,
    #[serde(default)]
    pub outputs: Vec<Spanned<PortKeys>>,
    pub tempo: Option<Spanned<TempoKeys>>,
    pub value: Option<Spanned<std::collections::BTreeMap<String, Spanned<toml::Value>>>>,
    pub count: Option<CountKeys>,
    pub find: Option<Spanned<Table>>,
    #[serde(default, rename = "format")]
    _format: IgnoredAny,
    #[serde(default, rename = "parameter")]
    _parameter: IgnoredAny,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a port, such as { name = \"a\", cell = \"0,1\" }")]
pub struct PortKeys {
    pub name: String,
    pub cell: Option<String>,
    #[serde(default)]
    pub directions: Vec<String>,
    #[serde(default)]
    pub probe: Vec<String>,
    pub edge: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CountKeys {
    pub solutions: Vec<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TempoKeys {
    pub player: String,
    pub budget: std::collections::BTreeMap<String, Count>,
    pub relation: Option<Spanned<String>>,
    pub claim: Option<String>,
    #[serde(default)]
    pub claim_cost: usize,
    pub wire_lengths: Option<Vec<usize>>,
}

/// A whole number. One that holds a parameter has to stand in quotes.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Count(pub usize);

impl TryFrom<toml::Value> for Count {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Count, String> {
        let count = text_of(&value).parse();
        count.map(Count).map_err(|_| format!("{value} is not a whole number from 0"))
    }
}

/// A string's contents, or anything else as it is written.
pub fn text_of(value: &toml::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
