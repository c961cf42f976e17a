//! A circuit as Fjords. Black is True. `docs/placement-games.md` has the argument.
//!
//! A variable is a hub. A gate's output is a pair of hubs, "active" and "inactive", each pair
//! lighter than the last, so that Black picks one of each in turn and White must take the other.
//! Black wins by one move if it can then reach every check.

mod hexagons;

use std::collections::HashMap;
use std::sync::Arc;

use pspace_formats::{Gadget, GadgetFile};
use pspace_rules::Player::{self, Left};
use pspace_rules::{Cell, CellId, Move, Position};

use super::claims::{Claims, Ending};
use crate::assembly::Glue;
use crate::gadget::library::of_game;
use crate::netlist::producers;
use crate::{Assembly, Image, Instance, Options, Refusal};

pub struct Gadgets {
    /// The gates in the order of their kinds, the goal, and the hub.
    files: [GadgetFile; 6],
    gates: [Arc<Gadget>; 5],
}

const GOAL: usize = 4;
const HUB: usize = 5;

impl Gadgets {
    pub fn built_in() -> Gadgets {
        let files = of_game("fjords", ["and", "or", "split", "choice", "goal", "hub"]);
        let gates = std::array::from_fn(|kind| {
            Arc::new(files[kind].at(0).expect("built-in gadgets are tested"))
        });
        Gadgets { files, gates }
    }

    /// The most checks at one hub. A hub that is heavier by this much is better than any other.
    fn gap(&self) -> usize {
        let degrees = self.gates.iter().flat_map(|gate| {
            gate.ports.iter().map(|port| gate.position.board().neighbours(port.cell).len())
        });
        degrees.max().unwrap_or(1)
    }
}

/// A gate's checks: its free cells that are no ports.
fn checks(gate: &Gadget) -> impl Iterator<Item = CellId> {
    let is_check = |&cell: &CellId| {
        gate.position.cells()[cell] == Cell::Free && gate.ports.iter().all(|port| port.cell != cell)
    };
    gate.position.board().cells().filter(is_check)
}

/// What is played after the variables.
struct Order {
    /// The hubs, the heaviest first, each level with the wire that it stands for.
    levels: Vec<(Option<usize>, [CellId; 2])>,
    /// The cells that are worth one move.
    items: Vec<CellId>,
}

pub fn from_circuit(
    gadgets: &Gadgets,
    source: &Instance,
    options: Options,
) -> Result<Image, Refusal> {
    let mut claims = Claims::new(source, options, false)?.with_true_first();
    let (circuit, gap) = (&claims.circuit, gadgets.gap());
    let (variables, pairs) = (claims.cells.len(), circuit.wires() - claims.cells.len());
    let gates: Vec<_> =
        circuit.gates().iter().map(|gate| (gate.kind as usize, &gate.wires[..])).collect();
    let goal = [circuit.goal()];
    let gates = || {
        gates
            .iter()
            .copied()
            .chain([(GOAL, &goal[..])])
            .map(|(kind, wires)| (&gadgets.gates[kind], wires))
    };
    let has_spare_item = gates().flat_map(|(gate, _)| checks(gate)).count().is_multiple_of(2);
    let hub = |behind: usize| gadgets.files[HUB].at(behind).map(Arc::new);
    let (lightest, heaviest) = (hub(0)?, claims.open().next_multiple_of(2));
    let hubs = variables + claims.open() % 2 + 2 * pairs + usize::from(has_spare_item);
    let paths = gap * pairs * (heaviest + pairs) - gap * pairs;
    Refusal::unless_within(
        "",
        hubs * Glue::size(&lightest, 0)
            + paths
            + gates().map(|(gate, _)| Glue::size(gate, gate.ports.len())).sum::<usize>(),
    )?;

    let (mut glue, top) = (Glue::default(), hub(gap * pairs)?);
    // For each wire, the hubs that say that it is active and that it is not.
    let mut hubs: Vec<_> = claims
        .cells
        .iter()
        .map(|&cell| [glue.add(if cell == Cell::Free { &top } else { &lightest }, []).port(0); 2])
        .collect();
    let mut order = Order { levels: Vec::new(), items: Vec::new() };
    // With an even number of heaviest hubs, Black is to move again after them.
    order.levels.extend((claims.open() % 2 == 1).then(|| (None, [glue.add(&top, []).port(0); 2])));
    for level in (0..pairs).rev() {
        let gadget = hub(gap * level)?;
        let pair = [(); 2].map(|()| glue.add(&gadget, []).port(0));
        order.levels.push((Some(hubs.len()), pair));
        hubs.push(pair);
    }
    order.items.extend(has_spare_item.then(|| glue.add(&lightest, []).port(0)));
    let first_gate = glue.pieces.len();
    for (gate, wires) in gates() {
        let piece = glue.add(
            gate,
            wires
                .iter()
                .enumerate()
                .map(|(port, &wire)| hubs[wire][usize::from(port >= gate.inputs)]),
        );
        order.items.extend(checks(gate).map(|check| piece.cell(check)));
    }
    claims.moves = hubs[..variables]
        .iter()
        .map(|&[hub, _]| Player::BOTH.map(|side| paint(hub, side)))
        .collect();
    let producers = producers(circuit);
    let of_hubs: HashMap<_, _> =
        hubs.iter().zip(&producers).flat_map(|(pair, &part)| pair.map(|hub| (hub, part))).collect();
    let of_hubs =
        glue.pieces[..first_gate].iter().map(|piece| of_hubs.get(&piece.port(0)).copied());
    claims.parts =
        Some(of_hubs.chain((variables..=variables + circuit.gates().len()).map(Some)).collect());
    let (mut setup, pieces) = glue.finish()?;
    if options.hex {
        setup.board = hexagons::embedded(&setup, &pieces[..first_gate], &pieces[first_gate..])?;
    }
    claims.image(
        top.position.game().clone(),
        setup,
        Assembly { files: gadgets.files.to_vec(), pieces, ..Assembly::default() },
        order,
    )
}

fn paint(cell: CellId, side: Player) -> Move {
    Move::new([(cell, Cell::Stone(side))])
}

impl Ending for Order {
    /// The heaviest hub; then an item that both sides can take; then the moves that are one's own.
    fn next(&self, position: &Position, side: Player, wires: &[bool]) -> Option<Move> {
        let is_free = |&cell: &CellId| position.cells()[cell] == Cell::Free;
        let hubs = self.levels.iter().flat_map(|&(wire, [active, inactive])| {
            if wire.is_some_and(|wire| wires[wire]) {
                [active, inactive]
            } else {
                [inactive, active]
            }
        });
        let is_reached = |&item: &CellId| {
            position
                .board()
                .neighbours(item)
                .iter()
                .any(|&cell| position.cells()[cell] == Cell::Stone(Left))
        };
        let shared = hubs.chain(self.items.iter().copied().filter(is_reached)).find(is_free);
        shared.map(|cell| paint(cell, side)).or_else(|| position.moves(side).next())
    }
}
