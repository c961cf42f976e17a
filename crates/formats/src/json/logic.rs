//! Formulas, circuits and constraint graphs in position JSON.

use std::collections::{HashMap, HashSet};

use pspace_rules::logic::{
    Circuit, CircuitError, Constraint, ConstraintGraph, GateKind, Variables,
};
use pspace_rules::{Board, BoardError, BoardKind, Cell, MAX_CELLS, Player, Setup};

use super::keys::{ArcJson, GateJson, Vertex, Vertices};
use crate::error::{Result, excerpt};
use crate::formula::{self, infix};
use crate::{PositionJson, ReadError, infix_text};

fn variables(given: Vertices) -> Result<Variables> {
    let names = match given {
        Vertices::Count(count) if count > MAX_CELLS => return Err(BoardError::TooManyCells.into()),
        Vertices::Count(count) => return Ok(Variables::numbered(count)),
        Vertices::Names(names) => names,
    };
    let mut seen = HashSet::new();
    if let Some(name) = names.iter().find(|name| !infix::is_name(name) || !seen.insert(*name)) {
        let message = format!(
            "the variable {} is listed twice, or is not a word that starts with a letter",
            excerpt(name)
        );
        return Err(ReadError::syntax(message));
    }
    Ok(Variables::named(names))
}

fn written(variables: &Variables) -> Vertices {
    variables
        .names()
        .map_or(Vertices::Count(variables.count()), |names| Vertices::Names(names.to_vec()))
}

pub(super) fn read_formula(kind: BoardKind, text: &str, json: &mut PositionJson) -> Result<Board> {
    let variables = json.variables.take().map(variables).transpose()?;
    let mut formula = infix::read(text, 1, variables).map_err(|mut error| {
        error.place.line = None;
        ReadError::syntax(format!("in `formula`, {error}"))
    })?;
    if let Some(prefix) = json.prefix.take() {
        let owner = |letter| "ea".find(letter).map(|side| Player::BOTH[side]);
        let owners: Option<Vec<_>> = prefix.to_lowercase().chars().map(owner).collect();
        let owners = owners.filter(|owners| owners.len() == formula.variables.count());
        formula.owners = Some(owners.ok_or_else(|| {
            ReadError::syntax("`prefix` must have one letter for each variable: e or a")
        })?);
    }
    formula::board(kind, formula)
}

pub(super) fn read_circuit(gates: Vec<GateJson>, json: &mut PositionJson) -> Result<Board> {
    let missing = |key| ReadError::syntax(format!("a circuit needs `{key}`"));
    let variables = variables(json.variables.take().ok_or_else(|| missing("variables"))?)?;
    let labels = |variable| {
        [Vertex::Number(variable), Vertex::Name(variables.name(variable).into())]
            .map(|label| (label, variable))
    };
    let mut wires: HashMap<_, _> = (0..variables.count()).flat_map(labels).collect();
    let mut circuit = Circuit::new(variables);
    let at_fault = |place: &str, label: &Vertex| {
        ReadError::syntax(format!(
            "{place} reads the wire {label}, but {}",
            CircuitError::Unavailable(0)
        ))
    };
    for (number, GateJson { gate, inputs, outputs }) in gates.into_iter().enumerate() {
        let place = format!("gate {number}");
        let fits = |kind: &GateKind| {
            kind.word().eq_ignore_ascii_case(&gate)
                && inputs.len() == kind.inputs()
                && inputs.len() + outputs.len() == 3
        };
        let kind = GateKind::ALL.into_iter().find(fits).ok_or_else(|| {
            ReadError::syntax(format!("{place} must be an and or an or with two wires in and one out, or a split or a choice with one in and two out"))
        })?;
        let find = |label| wires.get(label).copied().ok_or_else(|| at_fault(&place, label));
        let read = inputs.iter().map(find).collect::<Result<Vec<_>>>()?;
        let made = circuit.add(kind, &read).map_err(|error| {
            at_fault(&place, &inputs[usize::from(error != CircuitError::Unavailable(read[0]))])
        })?;
        for (label, wire) in outputs.into_iter().zip(made) {
            if wires.insert(label.clone(), wire).is_some() {
                return Err(ReadError::syntax(format!(
                    "{place} produces the wire {label}, which exists already"
                )));
            }
        }
    }
    let goal = json.goal.take().ok_or_else(|| missing("goal"))?;
    let circuit = wires.get(&goal).and_then(|&wire| circuit.set_goal(wire).ok());
    Ok(Board::of_circuit(circuit.ok_or_else(|| at_fault("the goal", &goal))?)?)
}

pub(super) fn read_constraints(arcs: Vec<ArcJson>, json: &mut PositionJson) -> Result<Setup> {
    let (Some(vertices), Some(Vertex::Number(goal))) = (json.vertices.take(), json.goal.take())
    else {
        return Err(ReadError::syntax(
            "a constraint graph needs `vertices`, and an arc's number as `goal`",
        ));
    };
    let (count, names) = match vertices {
        Vertices::Count(count) => (count, None),
        Vertices::Names(names) => (names.len(), Some(names)),
    };
    let places: HashMap<_, _> = names.iter().flatten().map(String::as_str).zip(0..).collect();
    if names.is_some() && places.len() < count {
        return Err(ReadError::syntax("`vertices` lists a name twice"));
    }
    let read = |ArcJson { from, to, weight, owner, flipped }: ArcJson| {
        let [from, to] =
            [from, to].map(|end| end.find("arcs", count, |name| places.get(name).copied()));
        let owner = super::read::player("owner", &owner)?;
        let (from, to, cell) =
            if flipped { (to?, from?, Cell::Blocked) } else { (from?, to?, Cell::Free) };
        Ok((Constraint { from, to, weight, owner }, cell))
    };
    let (arcs, cells) = arcs.into_iter().map(read).collect::<Result<_>>()?;
    Ok(Setup {
        board: Board::of_constraints(ConstraintGraph { vertices: count, names, arcs, goal })?,
        cells,
    })
}

/// Fills in the keys for a board that is a formula, a circuit or a constraint graph.
pub(super) fn write(board: &Board, cells: &[Cell], json: &mut PositionJson) {
    if let Some(formula) = board.formula() {
        (json.variables, json.formula) =
            (Some(written(&formula.variables)), Some(infix_text(formula)));
        json.prefix = formula
            .owners
            .as_ref()
            .map(|owners| owners.iter().map(|&owner| ['e', 'a'][owner]).collect());
    } else if let Some(circuit) = board.circuit() {
        let labels = |wires: &[usize]| wires.iter().copied().map(Vertex::Number).collect();
        let gates = circuit.gates().iter().map(|gate| GateJson {
            gate: gate.kind.word().into(),
            inputs: labels(gate.inputs()),
            outputs: labels(gate.outputs()),
        });
        (json.variables, json.gates) = (Some(written(circuit.variables())), Some(gates.collect()));
        json.goal = Some(Vertex::Number(circuit.goal()));
    } else if let Some(graph) = board.constraints() {
        let vertex = |end: usize| {
            graph
                .names
                .as_ref()
                .map_or(Vertex::Number(end), |names| Vertex::Name(names[end].clone()))
        };
        let arcs = graph.arcs.iter().zip(cells).map(|(arc, &cell)| {
            let (from, to) = arc.ends(cell);
            ArcJson {
                from: vertex(from),
                to: vertex(to),
                weight: arc.weight,
                owner: arc.owner.word().into(),
                flipped: cell != Cell::Free,
            }
        });
        json.vertices =
            Some(graph.names.clone().map_or(Vertices::Count(graph.vertices), Vertices::Names));
        (json.arcs, json.goal) = (Some(arcs.collect()), Some(Vertex::Number(graph.goal)));
    }
}
