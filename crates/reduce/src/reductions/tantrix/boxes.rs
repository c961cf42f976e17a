//! The layout for any circuit, from the paper's kinds of subpuzzle.
//!
//! Values rest in the even columns and travel through the odd ones. For a gate, one operand travels
//! to the other. Each box goes as low as it fits, and its inputs are padded with WIRE.

use std::collections::BTreeSet;

use pspace_rules::logic::{Formula, Gates, Literal, Node};

use super::Placement;
use crate::Refusal;

/// Those that come in pairs face left and then right.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Bool,
    Test,
    Wire,
    Not,
    Cross,
    Move,
    Copy = 7,
    And = 9,
}

/// In the order of [`Kind`].
pub const NAMES: [&str; 11] = [
    "box-bool",
    "box-test",
    "box-wire",
    "box-not",
    "box-cross",
    "box-move-l",
    "box-move-r",
    "box-copy-l",
    "box-copy-r",
    "box-and-l",
    "box-and-r",
];

/// The fewest tiles in a box.
const LEAST_TILES: usize = 3;

#[derive(Clone, Copy, Default)]
struct Column {
    /// The first free row.
    top: i32,
    has_signal: bool,
    /// The signal's variable, while its BOOL waits to be put just under its first use.
    unborn: Option<Option<usize>>,
}

#[derive(Default)]
struct Builder {
    columns: Vec<Column>,
    placements: Vec<Placement>,
    /// The even columns in which nothing rests.
    vacant: BTreeSet<usize>,
    /// The gate that is being built, as a part.
    part: Option<usize>,
}

/// The next column on the way to another.
fn towards(from: usize, to: usize) -> usize {
    if to > from { from + 1 } else { from - 1 }
}

impl Builder {
    fn put(&mut self, member: usize, column: usize, row: i32, variable: Option<usize>) {
        self.placements.push(Placement {
            member,
            origin: (4 * column as i32, 2 * column as i32 + 3 * row),
            variable,
            part: variable.or(self.part.filter(|_| member != Kind::Wire as usize)),
        });
    }

    /// Puts a box on a column and its neighbour, or on one alone. It takes the signals that are there.
    fn add(&mut self, kind: Kind, from: usize, to: usize) {
        let (left, right) = (from.min(to), from.max(to));
        let row = self.columns[left..=right]
            .iter()
            .map(|column| column.top + i32::from(column.unborn.is_some()))
            .max()
            .unwrap_or(0);
        for at in left..=right {
            let Column { top, has_signal, unborn } = self.columns[at];
            match unborn {
                Some(variable) => self.put(Kind::Bool as usize, at, row - 1, variable),
                None => (top..row)
                    .filter(|_| has_signal)
                    .for_each(|row| self.put(Kind::Wire as usize, at, row, None)),
            }
            let has_signal =
                kind != Kind::Test && (at == to || matches!(kind, Kind::Copy | Kind::Cross));
            self.columns[at] = Column { top: row + 1, has_signal, unborn: None };
        }
        self.put(kind as usize + usize::from(kind != Kind::Cross && to > from), left, row, None);
    }

    /// Takes the vacant column that is nearest.
    fn claim(&mut self, near: usize) -> usize {
        if self.vacant.range(near..).next().is_none() {
            self.vacant.insert(self.columns.len().max(2));
            self.columns.resize(self.columns.len().max(2) + 2, Column::default());
        }
        let around = self
            .vacant
            .range(near..)
            .next()
            .into_iter()
            .chain(self.vacant.range(..near).next_back());
        let column = *around.min_by_key(|column| column.abs_diff(near)).expect("there is one now");
        self.vacant.remove(&column);
        column
    }

    fn start(&mut self, variable: Option<usize>, near: usize) -> usize {
        let column = self.claim(near);
        self.columns[column] =
            Column { has_signal: true, unborn: Some(variable), ..self.columns[column] };
        column
    }

    /// Moves a signal to a free column, across those that rest on the way.
    fn travel(&mut self, mut at: usize, to: usize) {
        while at != to {
            let next = towards(at, to);
            if self.columns[next].has_signal {
                self.add(Kind::Cross, at, next);
                self.add(Kind::Move, next, towards(next, to));
                self.add(Kind::Move, at, next);
                at = towards(next, to);
            } else {
                self.add(Kind::Move, at, next);
                at = next;
            }
        }
    }

    fn negate_unless(&mut self, is_positive: bool, column: usize) {
        if !is_positive {
            self.add(Kind::Not, column, column);
        }
    }

    /// Returns the column of the result, which is odd if `b` has to stay.
    fn and(&mut self, a: Operand, b: Operand) -> usize {
        let mut at = a.column;
        if a.stays {
            at = if a.column == b.column { at + 1 } else { towards(at, b.column) };
            self.add(Kind::Copy, a.column, at);
        } else if at.is_multiple_of(2) {
            self.vacant.insert(at);
        }
        self.negate_unless(a.is_positive, at);
        let near = towards(b.column, at);
        self.travel(at, near);
        if !b.stays {
            self.negate_unless(b.is_positive, b.column);
            self.add(Kind::And, near, b.column);
            return b.column;
        }
        let far = 2 * b.column - near;
        self.add(Kind::Copy, b.column, far);
        self.negate_unless(b.is_positive, far);
        self.add(Kind::Cross, near, b.column);
        self.add(Kind::And, b.column, far);
        self.add(Kind::Move, near, b.column);
        far
    }
}

#[derive(Clone, Copy)]
struct Operand {
    column: usize,
    is_positive: bool,
    /// Whether it is needed again.
    stays: bool,
}

/// The circuit is in the form that [`and_not::circuit`](super::and_not::circuit) gives.
pub fn layout(circuit: &Formula) -> Result<Vec<Placement>, Refusal> {
    let both = [false, true].map(|is_lined_up| layout_from(circuit, is_lined_up));
    let size = |layout: &Result<Vec<_>, _>| layout.as_ref().map_or(usize::MAX, Vec::len);
    both.into_iter().min_by_key(size).expect("there are two")
}

/// A variable starts beside its first use, which suits a circuit of local parts. Or those that are
/// used often are lined up in order: then the clauses of a CNF all travel one way, close behind one another.
fn layout_from(circuit: &Formula, is_lined_up: bool) -> Result<Vec<Placement>, Refusal> {
    let variables = circuit.variables.count();
    // False is x and not x, on a variable of its own. True needs no TEST.
    let (mut contradiction, extra) = (Gates::default(), Literal::new(variables, true));
    let (gates, root) = match circuit.gates.iter().any(|(_, operands)| operands.is_empty()) {
        false => (&circuit.gates, Some(circuit.root)),
        true => {
            let root = (!circuit.root.is_positive()).then(|| contradiction.and([extra, !extra]));
            (&contradiction, root)
        }
    };
    let node = |literal: Literal| {
        literal.index() + if let Node::Gate(_) = literal.node() { variables + 1 } else { 0 }
    };
    let (mut uses, mut builder) = (vec![0; variables + 1 + gates.len()], Builder::default());
    gates
        .iter()
        .flat_map(|(_, operands)| operands)
        .chain(&root)
        .for_each(|&literal| uses[node(literal)] += 1);
    let unused: Vec<_> = (0..variables).filter(|&variable| uses[variable] == 0).collect();
    let mut columns: Vec<Option<usize>> = vec![None; uses.len()];
    for variable in (0..variables).filter(|&variable| is_lined_up && uses[variable] > 1) {
        columns[variable] = Some(builder.start(Some(variable), 0));
    }
    // The last result, and where it is.
    let (mut latest, mut here) = (0, 0);
    for (gate, (_, operands)) in gates.iter().enumerate() {
        builder.part = (gates == &circuit.gates).then_some(variables + gate);
        let mut pair = [operands[0], operands[1]];
        pair.sort_by_key(|&operand| node(operand) != latest);
        if here % 2 == 1 && (node(pair[0]) != latest || uses[latest] > 1) {
            let rest = builder.claim(here);
            builder.travel(here, rest);
            columns[latest] = Some(rest);
        }
        let near = pair.iter().find_map(|&operand| columns[node(operand)]).unwrap_or(here);
        let [a, b] = pair.map(|operand| {
            let own = node(operand);
            uses[own] -= 1;
            let column = *columns[own]
                .get_or_insert_with(|| builder.start((own < variables).then_some(own), near));
            Operand { column, is_positive: operand.is_positive(), stays: uses[own] > 0 }
        });
        (latest, here) = (variables + 1 + gate, builder.and(a, b));
        columns[latest] = Some(here);
        Refusal::unless_within("at least ", LEAST_TILES * builder.placements.len())?;
    }
    builder.part = Some(variables + circuit.gates.len());
    if let Some(root) = root {
        let column = columns[node(root)].unwrap_or_else(|| builder.start(Some(root.index()), 0));
        builder.negate_unless(root.is_positive(), column);
        builder.add(Kind::Test, column, column);
    }
    for (variable, column) in unused.into_iter().zip(builder.columns.len()..) {
        builder.put(Kind::Bool as usize, column, 0, Some(variable));
    }
    Ok(builder.placements)
}
