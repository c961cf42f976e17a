//! The keys of position JSON, for reading and writing alike.

use pspace_rules::{Cell, Player};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

/// A position or a sum in the form that is stored. Serialise it with `serde_json`, or display it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PositionJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) format: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) game: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) rules: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sum: Option<Vec<PositionJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) vertices: Option<Vertices>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) edges: Option<Vec<Edge>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) grid: Option<Grid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cells: Option<Vec<(i32, i32, i128)>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) walls: Option<Vec<Edge>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) tiles: Option<Vec<TileJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) variables: Option<Vertices>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) prefix: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) formula: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) gates: Option<Vec<GateJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) arcs: Option<Vec<ArcJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) goal: Option<Vertex>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    left: Vec<Vertex>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    right: Vec<Vertex>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tinted_left: Vec<Vertex>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tinted_right: Vec<Vertex>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    blocked: Vec<Vertex>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) stacks: Vec<(Vertex, i64)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) first: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) swapped: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) source: Option<Box<Source>>,
    // The user's own note, and what `show` adds to a position: allowed, and passed over.
    #[serde(skip_serializing, rename = "comment")]
    _comment: IgnoredAny,
    #[serde(skip_serializing, rename = "options")]
    _options: IgnoredAny,
    #[serde(skip_serializing, rename = "components")]
    _components: IgnoredAny,
    #[serde(skip_serializing, rename = "option_counts")]
    _option_counts: IgnoredAny,
    #[serde(skip_serializing, rename = "input")]
    _input: IgnoredAny,
    #[serde(skip_serializing, rename = "line")]
    _line: IgnoredAny,
    #[serde(skip_serializing, rename = "made_by")]
    _made_by: IgnoredAny,
    #[serde(skip_serializing, rename = "checkpoint")]
    _checkpoint: IgnoredAny,
    #[serde(skip_serializing, rename = "steps")]
    _steps: IgnoredAny,
}

/// A place, and a tile by its colours or its number.
pub(crate) type TileJson = (i32, i32, Vertex);

/// What a position was reduced from, and how.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    /// The games passed through, from the source's to the target's.
    pub route: Vec<String>,
    /// The options of the reductions, by name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// The files of the user's own gadgets, if the last step was built from such.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gadgets: Vec<String>,
    /// The source position.
    pub position: PositionJson,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GateJson {
    pub gate: String,
    #[serde(rename = "in")]
    pub inputs: Vec<Vertex>,
    #[serde(rename = "out")]
    pub outputs: Vec<Vertex>,
}

/// An arc, in the direction that it has now.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ArcJson {
    pub from: Vertex,
    pub to: Vertex,
    pub weight: u8,
    pub owner: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flipped: bool,
}

impl PositionJson {
    /// The same position, as the target of a reduction. `swapped` says whether the source's Left
    /// plays as Right here.
    #[must_use]
    pub fn reduced_from(self, source: Source, swapped: bool) -> PositionJson {
        PositionJson { source: Some(Box::new(source)), swapped, ..self }
    }

    /// Whether any key of a board is left.
    pub(super) fn has_board(&self) -> bool {
        self.vertices.is_some()
            || self.edges.is_some()
            || self.grid.is_some()
            || self.cells.is_some()
            || self.walls.is_some()
            || self.tiles.is_some()
            || self.variables.is_some()
            || self.prefix.is_some()
            || self.formula.is_some()
            || self.gates.is_some()
            || self.arcs.is_some()
            || self.goal.is_some()
    }

    /// Each list of vertices: its key, what its vertices hold, and the list.
    pub(super) fn lists(&mut self) -> [(&'static str, Cell, &mut Vec<Vertex>); 5] {
        [
            ("left", Cell::Stone(Player::Left), &mut self.left),
            ("right", Cell::Stone(Player::Right), &mut self.right),
            ("tinted_left", Cell::Tinted(Player::Left), &mut self.tinted_left),
            ("tinted_right", Cell::Tinted(Player::Right), &mut self.tinted_right),
            ("blocked", Cell::Blocked, &mut self.blocked),
        ]
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "`vertices` or `variables` must be a whole number, or a list of names in quotes"
)]
pub(super) enum Vertices {
    Count(usize),
    Names(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "a vertex must be a whole number from 0, or a name in quotes")]
pub(crate) enum Vertex {
    Number(usize),
    Name(String),
}

impl std::fmt::Display for Vertex {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Vertex::Number(number) => write!(f, "{number}"),
            Vertex::Name(name) => f.write_str(&crate::error::excerpt(name)),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Vec<Vertex>")]
pub(super) struct Edge(pub [Vertex; 2]);

impl TryFrom<Vec<Vertex>> for Edge {
    type Error = &'static str;

    fn try_from(ends: Vec<Vertex>) -> Result<Edge, Self::Error> {
        ends.try_into().map(Edge).map_err(|_| "an edge must be a list of two vertices")
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "`grid` must be a list of rows in quotes")]
pub(super) enum Grid {
    Rows(Vec<String>),
    Inline(String),
}
