//! The gadget that a candidate stands for.

use pspace_formats::{Contract, Gadget, Unknowns};
use pspace_rules::puzzles::Tiles;
use pspace_rules::{Board, Cell, CellId, Layout, Position, Setup};

use super::space::{Candidate, pairs};

/// `None` if it leaves out a cell that the contract needs, or is no legal position.
pub fn gadget(unknowns: &Unknowns, Candidate { slots, vertices }: &Candidate) -> Option<Gadget> {
    let (mut gadget, old) = (unknowns.gadget.clone(), unknowns.gadget.position.board());
    let content = |slot: u8| {
        slot.checked_sub(1)
            .map(|index| unknowns.contents.get(usize::from(index)).copied().unwrap_or(Cell::Free))
    };
    let mut cells = Vec::from_iter(gadget.position.cells().iter().copied().map(Some));
    unknowns.cells.iter().zip(slots).for_each(|(&cell, &slot)| cells[cell] = content(slot));
    let (new, edges) = slots[unknowns.cells.len()..].split_at(*vertices);
    cells.extend(new.iter().map(|&slot| content(slot)));

    let is_square = matches!(old.layout(), Layout::Square { .. });
    let kept = Vec::from_iter((0..cells.len()).filter(|&cell| is_square || cells[cell].is_some()));
    let renumber = |cell: &mut CellId| {
        kept.binary_search(cell)
            .ok()
            .filter(|_| cells[*cell].is_some())
            .map(|number| *cell = number)
    };
    for port in &mut gadget.ports {
        [&mut port.cell].into_iter().chain(&mut port.probe).try_for_each(renumber)?;
    }
    if let Contract::Tempo(tempo) = &mut gadget.contract {
        tempo.claim.iter_mut().try_for_each(|claim| renumber(&mut claim.cell))?;
    }
    let board = match old.layout() {
        Layout::Square { .. } => old.clone(),
        Layout::Tiles(tiles) => {
            Board::of_tiles(Tiles::new(kept.iter().map(|&cell| tiles.all()[cell]).collect()).ok()?)
                .ok()?
        }
        Layout::Hex { places } => {
            let board = Board::hex(kept.iter().map(|&cell| places[cell]).collect()).ok()?;
            if old.walls().is_empty() {
                board
            } else {
                board.with_walls(|a, b| old.walls().contains(&(kept[a], kept[b]))).ok()?
            }
        }
        _ => {
            let given =
                Vec::from_iter(old.cells().map(|cell| old.name(cell).trim_matches('"').to_owned()));
            let fresh =
                (1..).map(|number| format!("v{number}")).filter(|name| !given.contains(name));
            let names = Vec::from_iter(given.iter().cloned().chain(fresh).take(cells.len()));
            let added = pairs(given.len(), *vertices)
                .zip(edges)
                .filter(|(_, slot)| **slot == 1)
                .map(|(pair, _)| pair);
            let renumbered = |(a, b): (CellId, CellId)| {
                Some((kept.binary_search(&a).ok()?, kept.binary_search(&b).ok()?))
            };
            let edges = Vec::from_iter(old.edges().chain(added).filter_map(renumbered));
            let board = Board::named_graph(
                kept.iter().map(|&cell| names[cell].clone()).collect(),
                edges.clone(),
            )
            .ok()?;
            let arcs = edges
                .iter()
                .flat_map(|&(a, b)| [(a, b), (b, a)])
                .filter(|&(a, b)| old.leads(kept[a], kept[b]));
            if old.is_directed() { board.directed(arcs) } else { board }
        }
    };
    let cells = kept.iter().map(|&cell| cells[cell].unwrap_or(Cell::Blocked)).collect();
    Some(Gadget {
        position: Position::new(gadget.position.game().clone(), Setup { board, cells }).ok()?,
        ..gadget
    })
}
