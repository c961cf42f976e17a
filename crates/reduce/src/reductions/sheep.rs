//! A circuit as Battle Sheep. Blue is True, and wins just if every spare Blue token moves.

use std::collections::HashMap;
use std::sync::Arc;

use pspace_formats::Gadget;
use pspace_rules::{Board, Cell, CellId, Player, Setup};

use super::claims::Claims;
use super::kit::{Kit, Need, Schedule};
use crate::gadget::library::of_game;
use crate::hex::{Hex, minus, plus};
use crate::layout::{End, Layout, Shape};
use crate::{Assembly, Image, Instance, Options, Piece, Refusal, Wire};

pub struct Kits {
    own: Kit,
    papers: Kit,
}

impl Kits {
    pub fn built_in() -> Kits {
        let kit = |[and, split, choice, makeup]: [&str; 4]| {
            Kit::built_in(of_game(
                "sheep",
                ["variable", "turn", "or", "goal", and, split, choice, makeup],
            ))
        };
        Kits {
            own: kit(["and", "split", "choice", "makeup"]),
            papers: kit(["paper-and", "paper-split", "paper-choice", "paper-makeup"]),
        }
    }
}

/// The board as it grows.
#[derive(Default)]
struct Pasture {
    places: Vec<Hex>,
    cells: Vec<Cell>,
    cell_at: HashMap<Hex, CellId>,
    assembly: Assembly,
}

impl Pasture {
    fn cell(&mut self, place: Hex, content: Cell) -> CellId {
        *self.cell_at.entry(place).or_insert_with(|| {
            self.places.push(place);
            self.cells.push(content);
            self.cells.len() - 1
        })
    }

    fn piece(&mut self, gadget: &Arc<Gadget>, places: impl Iterator<Item = Hex>) -> usize {
        let cells = places
            .zip(gadget.position.cells())
            .map(|(place, &content)| Some(self.cell(place, content)))
            .collect();
        self.assembly.pieces.push(Piece { gadget: gadget.clone(), cells });
        self.assembly.pieces.len() - 1
    }

    /// Places for this many things of the given width, in rows under all that there is, as wide as that looks.
    fn rows_below(
        &self,
        count: usize,
        width: i32,
        spacing: i32,
    ) -> impl Iterator<Item = Hex> + use<> {
        let halves = || self.places.iter().map(|&(q, r)| 2 * q + r);
        let (left, right) = (halves().min().unwrap_or(0), halves().max().unwrap_or(0));
        let (top, across) = (
            self.places.iter().map(|place| place.1).max().unwrap_or(0) + 2,
            ((right - left) / 2 / width + 1).max(1),
        );
        (0..count as i32).map(move |index| {
            let r = top + index / across * spacing;
            ((left - r).div_euclid(2) + index % across * width, r)
        })
    }

    /// Adds stacks that cannot move, or cells that cannot be reached, until tokens and cells are as many.
    fn balance(&mut self) {
        let tokens =
            |cell: &Cell| if let Cell::Stack(_, height) = cell { *height as usize } else { 0 };
        let (tokens, cells) = (self.cells.iter().map(tokens).sum::<usize>(), self.cells.len());
        let (content, spacing) =
            if tokens < cells { (Cell::Stack(Player::Right, 2), 1) } else { (Cell::Free, 2) };
        for place in self.rows_below(tokens.abs_diff(cells), spacing, spacing) {
            self.cell(place, content);
        }
    }
}

pub fn from_circuit(kits: &Kits, source: &Instance, options: Options) -> Result<Image, Refusal> {
    let kit = if options.paper_gadgets { &kits.papers } else { &kits.own };
    let mut claims = Claims::new(source, options, false)?.with_true_first();
    let needs = kit.needs(&claims.circuit);
    // In the end there is a stack for each free cell.
    let free = |need: &Need| {
        need.part.gadget.position.cells().iter().filter(|&&cell| cell == Cell::Free).count()
    };
    let free = needs.iter().map(free).sum::<usize>()
        + kit.shortfall(needs.iter().map(|need| &need.part), &claims).unsigned_abs();
    Refusal::unless_within("at least ", 2 * (free + claims.circuit.wires()))?;

    let (nets, nodes) = nets(&needs, claims.circuit.wires());
    let (mut known, dead_end) = (HashMap::new(), Shape::dead_end());
    for need in &needs {
        known.entry(&need.part.gadget.role).or_insert_with(|| Shape::of(&need.part.gadget));
    }
    let shapes: Vec<_> = (0..nodes)
        .map(|node| needs.get(node).map_or(&dead_end, |need| &known[&need.part.gadget.role]))
        .collect();
    let layout =
        Layout::new(&shapes, &nets, |wires| Refusal::unless_within("about ", 2 * (free + wires)))?;

    let (mut pasture, turn) = (Pasture::default(), kit.part("turn"));
    for (node, need) in needs.iter().enumerate() {
        pasture.piece(&need.part.gadget, layout.cells(node));
    }
    // For each gadget: where its tokens land in its wires, and the turns on the way out of it.
    let mut landings: Vec<_> = needs.iter().map(|need| vec![0; need.signals.len()]).collect();
    let mut turns = vec![Vec::new(); needs.len()];
    for (signal, &[start, end]) in nets.iter().enumerate() {
        let (legs, mut from) = (layout.legs(signal), start);
        for (index, leg) in legs.iter().enumerate() {
            let to =
                legs.get(index + 1).map_or(Some(end).filter(|end| end.0 < needs.len()), |next| {
                    let piece = pasture.piece(&turn.gadget, [next.from].into_iter());
                    turns[start.0].push((piece, signal));
                    landings.push(vec![0; 2]);
                    Some((piece, 0))
                });
            let cells: Vec<_> = leg.cells().map(|place| pasture.cell(place, Cell::Free)).collect();
            landings[from.0][from.1] = cells[cells.len() - 1];
            to.into_iter().for_each(|(piece, port)| landings[piece][port] = cells[0]);
            pasture.assembly.wires.push(Wire { from, to, cells });
            from = (pasture.assembly.pieces.len() - 1, 1);
        }
    }
    let parts = needs.iter().map(|need| &need.part).chain(turns.iter().flatten().map(|_| turn));
    let (makeup, copies) = kit.makeup(kit.shortfall(parts, &claims))?;
    let mut schedule = Schedule::default();
    for ((node, need), turns) in needs.into_iter().enumerate().zip(turns) {
        let turns = turns
            .into_iter()
            .map(|(piece, signal)| (piece, Need { part: turn.clone(), signals: vec![signal; 2] }));
        for (piece, need) in [(node, need)].into_iter().chain(turns) {
            schedule.push(
                need,
                &pasture.assembly.pieces[piece],
                landings[piece].iter().copied(),
                &mut claims,
            );
        }
    }
    let row = makeup.position.board().places().expect("it is a hex gadget");
    for start in pasture.rows_below(copies, row.len() as i32 + 1, 2) {
        pasture.piece(&makeup, row.iter().map(|&offset| plus(start, offset)));
    }
    pasture.balance();

    let Pasture { places, cells, assembly, .. } = pasture;
    let corner =
        places.iter().fold(places[0], |least, place| (least.0.min(place.0), least.1.min(place.1)));
    let board = Board::hex(places.into_iter().map(|place| minus(place, corner)).collect())?;
    claims.image(
        kit.game(),
        Setup { board, cells },
        Assembly { files: kit.files.clone(), ..assembly },
        schedule,
    )
}

/// The ends of each of the circuit's wires, and the number of nodes: the gadgets, and then a dead
/// end for each unused output.
fn nets(needs: &[Need], wires: usize) -> (Vec<[End; 2]>, usize) {
    let (mut ends, mut nodes) = (vec![[None; 2]; wires], needs.len()..);
    for (node, need) in needs.iter().enumerate() {
        for (port, &wire) in need.signals.iter().enumerate() {
            ends[wire][usize::from(port < need.part.gadget.inputs)] = Some((node, port));
        }
    }
    let mut end = |end: Option<End>| {
        end.unwrap_or_else(|| (nodes.next().expect("there is no end to them"), 0))
    };
    (ends.into_iter().map(|pair| pair.map(&mut end)).collect(), nodes.start)
}
