//! A gadget with a probe at each port. The probe's one move stands for the neighbour's use of the wire.

use pspace_formats::{COMPASS, Gadget, Tempo};
use pspace_rules::{Board, BoardKind, Cell, CellId, Player, Position, Setup};

use super::GadgetError;
use crate::hex::{Hex, distance, step};

/// More combinations of directions than this are refused.
const MOST_COMBINATIONS: usize = 100_000;

/// Whose a cell is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Gadget,
    /// What the two ends of this port's wire compete for.
    Wire(usize),
    Probe(usize),
}

/// The gadget's cells come first, then those of the wires in the order of the ports.
pub struct Harness {
    pub position: Position,
    pub parts: Vec<Part>,
    /// The port, direction and length of each straight wire.
    pub wires: Vec<(usize, usize, usize)>,
}

fn untestable(why: impl ToString) -> GadgetError {
    GadgetError::Untestable(why.to_string())
}

/// How a port would meet the gadget other than through its wire, in words.
pub fn stray_contact(gadget: &Gadget) -> Option<String> {
    let (board, cells) = (gadget.position.board(), gadget.position.cells());
    for port in gadget.ports.iter().filter(|port| port.directions.is_empty()) {
        let mut touched = port.probe.iter().flat_map(|&cell| board.neighbours(cell));
        if let Some(&cell) = touched.find(|&&cell| {
            cell != port.cell && !port.probe.contains(&cell) && cells[cell] != Cell::Blocked
        }) {
            return Some(format!(
                "the probe of {} touches cell {}, past its wire",
                port.name,
                board.name(cell)
            ));
        } else if !Player::BOTH.into_iter().any(|player| cells[port.cell].is_open_to(player)) {
            return Some(format!("the wire of {} is not free", port.name));
        }
    }
    let places = board.places()?;
    let mut ways =
        gadget.ports.iter().flat_map(|port| port.directions.iter().map(move |&way| (port, way)));
    ways.find_map(|(port, way)| {
        let reach = places.iter().map(|&place| distance(place, places[port.cell])).max()? + 1;
        let is_near = |&cell: &CellId| {
            let ahead = distance(places[cell], places[port.cell]);
            cell != port.cell
                && (ahead - 1..=reach.min(ahead + 1)).any(|length| {
                    length > 0 && distance(step(places[port.cell], way, length), places[cell]) <= 1
                })
        };
        let cell = board.cells().find(is_near)?;
        Some(format!(
            "the wire of {} would touch cell {} on its way {}",
            port.name,
            board.name(cell),
            COMPASS[way]
        ))
    })
}

/// A harness for each length of wire and each choice of directions. Where the wires would then
/// meet, each has that length in turn, and the others are one cell.
pub fn all<'a>(
    gadget: &'a Gadget,
    tempo: &'a Tempo,
) -> Result<impl Iterator<Item = Result<Harness, GadgetError>> + 'a, GadgetError> {
    let counts = || gadget.ports.iter().map(|port| port.directions.len().max(1));
    let combinations = counts().try_fold(1, |total: usize, count| {
        total.checked_mul(count).filter(|&total| total <= MOST_COMBINATIONS)
    });
    let combinations = combinations.ok_or_else(|| untestable(format!("the ports have more than {MOST_COMBINATIONS} combinations of directions, which is the limit")))?;
    let has_wires = gadget.ports.iter().any(|port| !port.directions.is_empty());
    let lengths = if has_wires { &tempo.wire_lengths[..] } else { &[1] };
    let choices = lengths
        .iter()
        .flat_map(move |&length| (0..combinations).map(move |number| (length, number)));
    Ok(choices.flat_map(move |(length, number)| {
        match new(gadget, tempo, |_| length, number).transpose() {
            Some(harness) => vec![harness],
            None => {
                let alone = |long| {
                    new(gadget, tempo, |port| if port == long { length } else { 1 }, number)
                        .transpose()
                };
                (0..gadget.ports.len()).filter_map(alone).collect()
            }
        }
    }))
}

/// The first harness with wires of one cell.
pub fn shortest(gadget: &Gadget, tempo: &Tempo) -> Result<Harness, GadgetError> {
    let tempo = Tempo { wire_lengths: vec![1], ..tempo.clone() };
    all(gadget, &tempo)?.next().ok_or_else(|| untestable("no wires of one cell fit"))?
}

/// `number` picks the directions, a digit for each port.
fn new(
    gadget: &Gadget,
    tempo: &Tempo,
    length_of: impl Fn(usize) -> usize,
    mut number: usize,
) -> Result<Option<Harness>, GadgetError> {
    let (board, mut cells) = (gadget.position.board(), gadget.position.cells().to_vec());
    let (mut parts, mut laid) = (vec![Part::Gadget; cells.len()], Vec::new());
    let (mut wires, mut probes, mut pendants) = (Vec::<(Hex, Part)>::new(), Vec::new(), Vec::new());
    for (index, port) in gadget.ports.iter().enumerate() {
        port.probe.iter().for_each(|&cell| parts[cell] = Part::Probe(index));
        if let (Some(places), count @ 1..) = (board.places(), port.directions.len()) {
            let (way, length) = (port.directions[number % count], length_of(index));
            laid.push((index, way, length));
            number /= count;
            let at = |length: usize| step(places[port.cell], way, length as i32);
            wires.extend((1..=length).map(|length| (at(length), Part::Wire(index))));
            probes.push((at(length + 1), Part::Probe(index)));
        } else {
            parts[port.cell] = Part::Wire(index);
            pendants.extend((index >= gadget.inputs && port.probe.is_empty()).then_some(index));
        }
    }
    let port_of =
        |part| if let Part::Wire(port) | Part::Probe(port) = part { Some(port) } else { None };
    let is_within = |some: &[(Hex, Part)], reach| {
        some.iter().any(|&(a, own)| {
            wires
                .iter()
                .any(|&(b, other)| port_of(own) != port_of(other) && distance(a, b) <= reach)
        })
    };
    let are_apart = probes
        .iter()
        .enumerate()
        .all(|(index, one)| probes[..index].iter().all(|other| other.0 != one.0));
    if is_within(&wires, 0) || is_within(&probes, 1) || !are_apart {
        return Ok(None);
    }
    let board = if let Some(&index) = pendants.first() {
        if gadget.position.game().board_kind() != BoardKind::Graph || !wires.is_empty() {
            return Err(untestable(format!(
                "port {} needs a `probe`, or `directions`",
                gadget.ports[index].name
            )));
        }
        let names = board.cells().map(|cell| board.name(cell).trim_matches('"').to_owned());
        let names = names
            .chain(pendants.iter().map(|&index| format!("{}.probe", gadget.ports[index].name)));
        let edges =
            pendants.iter().zip(cells.len()..).map(|(&index, new)| (gadget.ports[index].cell, new));
        parts.extend(pendants.iter().map(|&index| Part::Probe(index)));
        Board::named_graph(names.collect(), board.edges().chain(edges))
    } else if let Some(places) = board.places().filter(|_| !wires.is_empty()) {
        parts.extend(wires.iter().chain(&probes).map(|&(_, part)| part));
        cells.extend(
            wires
                .iter()
                .map(|_| Cell::Free)
                .chain(probes.iter().map(|_| Cell::Stack(tempo.player, 2))),
        );
        Board::hex(
            places
                .iter()
                .copied()
                .chain(wires.iter().chain(&probes).map(|&(place, _)| place))
                .collect(),
        )
    } else {
        Ok(board.clone())
    };
    cells.resize(parts.len(), Cell::Free);
    let setup = Setup { board: board.map_err(untestable)?, cells };
    Ok(Some(Harness {
        position: Position::new(gadget.position.game().clone(), setup).map_err(untestable)?,
        parts,
        wires: laid,
    }))
}
