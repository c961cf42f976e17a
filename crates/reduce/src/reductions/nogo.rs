//! Col as NoGo, with the same game tree. Col's vertices come first, and keep their numbers.

use std::sync::Arc;

use pspace_formats::{Gadget, GadgetFile};
use pspace_rules::{Cell, Move};

use crate::assembly::Glue;
use crate::gadget::library::of_game;
use crate::reduction::Carry;
use crate::{Assembly, Image, Instance, Options, Refusal};

pub struct Gadgets {
    files: [GadgetFile; 2],
    vertex: Arc<Gadget>,
    edge: Arc<Gadget>,
}

impl Gadgets {
    pub fn built_in() -> Gadgets {
        let files = of_game("nogo", ["vertex", "edge"]);
        let [vertex, edge] =
            files.each_ref().map(|file| Arc::new(file.at(0).expect("built-in gadgets are tested")));
        Gadgets { files, vertex, edge }
    }
}

pub fn from_col(
    Gadgets { files, vertex, edge }: &Gadgets,
    source: &Instance,
    _: Options,
) -> Result<Image, Refusal> {
    let (board, mut cells) = (source.position.board(), source.position.cells().to_vec());
    // A vertex that only one side may paint is one with a neighbour of the other colour.
    let mut tints = Vec::new();
    for cell in board.cells() {
        if let Cell::Tinted(player) = cells[cell] {
            tints.push((cell, cells.len()));
            cells[cell] = Cell::Free;
            cells.push(Cell::Stone(!player));
        }
    }
    let vertices = (0..cells.len()).filter(|&cell| cells[cell] != Cell::Blocked);
    let matters = |&(a, b): &(usize, usize)| {
        [cells[a], cells[b]].contains(&Cell::Free) && ![cells[a], cells[b]].contains(&Cell::Blocked)
    };
    let edges = || board.edges().filter(matters).chain(tints.iter().copied());
    Refusal::unless_within(
        "",
        cells.len()
            + vertices.clone().count() * Glue::size(vertex, 1)
            + edges().count() * Glue::size(edge, 2),
    )?;

    let mut glue = Glue::default();
    glue.cells.clone_from(&cells);
    for cell in vertices {
        glue.add(vertex, [cell]);
    }
    for (a, b) in edges() {
        glue.add(edge, [a, b]);
    }
    let (setup, pieces) = glue.finish()?;
    let played = (0..cells.len()).filter(|&cell| cells[cell] != Cell::Free).collect();
    let assembly = Assembly { files: files.to_vec(), pieces, wires: Vec::new(), played };
    let own = |cell: usize| Some(cell).filter(|&cell| cell < source.position.cells().len());
    let last_ports =
        assembly.pieces.iter().map(|piece| own(piece.port(piece.gadget.ports.len() - 1)));
    let origins = Some(assembly.origins(setup.cells.len(), last_ports));
    let start = source.position.clone();
    let carry: Carry = Box::new(move |position, player, strategy| {
        let painted = start
            .board()
            .cells()
            .map(|cell| (cell, position.cells()[cell]))
            .filter(|&(_, content)| content != Cell::Free);
        strategy.advice(&start.after(&Move::new(painted)), player)
    });
    Ok(Image {
        carry: Some(carry),
        origins,
        assembly: Some(assembly),
        ..Image::move_for_move(Instance::of("nogo", setup, source.first)?)
    })
}
