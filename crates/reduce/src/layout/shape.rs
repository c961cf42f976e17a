//! A hex gadget in each of its twelve poses.

use pspace_formats::Gadget;
use pspace_rules::Cell;

use crate::hex::{Hex, Symmetry, distance, minus};

pub struct Pose {
    /// Each cell's offset from the centre, and whether it is free.
    pub cells: Vec<(Hex, bool)>,
    /// Each port's offset, and a mask of the directions in which its wire may leave.
    pub ports: Vec<(Hex, u8)>,
}

pub struct Shape {
    pub poses: Vec<Pose>,
    pub radius: i32,
}

impl Shape {
    pub fn of(gadget: &Gadget) -> Shape {
        let places = gadget.position.board().places().expect("it is a hex gadget");
        let reach =
            |&centre: &Hex| places.iter().map(|&place| distance(centre, place)).max().unwrap_or(0);
        let centre = places.iter().copied().min_by_key(reach).unwrap_or_default();
        let pose = |symmetry: Symmetry| {
            let offset = |cell: usize| symmetry.place(minus(places[cell], centre));
            let cells = (0..places.len())
                .map(|cell| (offset(cell), gadget.position.cells()[cell] == Cell::Free));
            let ways = |listed: &[usize]| {
                listed.iter().fold(0, |mask, &way| mask | 1 << symmetry.direction(way))
            };
            Pose {
                cells: cells.collect(),
                ports: gadget
                    .ports
                    .iter()
                    .map(|port| (offset(port.cell), ways(&port.directions)))
                    .collect(),
            }
        };
        Shape { poses: Symmetry::all().map(pose).collect(), radius: reach(&centre) }
    }

    /// The missing cell at which an unused output's wire ends.
    pub fn dead_end() -> Shape {
        Shape {
            poses: vec![Pose { cells: vec![((0, 0), false)], ports: vec![((0, 0), 0b11_1111)] }],
            radius: 0,
        }
    }
}
