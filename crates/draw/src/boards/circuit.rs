//! A circuit, with its variables at the bottom and its goal at the top.

use kurbo::{Point, Rect, Size, Vec2};
use pspace_reduce::{Netlist, PartKind};
use pspace_rules::Board;
use pspace_rules::logic::GateKind;

use super::{THIN, View, variable_name, variable_width};
use crate::Scene;
use crate::layout::Layers;
use crate::scene::{Pen, polygon};
use crate::style::{INK, PAPER};

const BUBBLE: f64 = 0.08;

pub struct Wiring {
    netlist: Netlist,
    sizes: Vec<Size>,
    layers: Layers,
}

impl Wiring {
    pub fn new(netlist: Netlist, board: &Board) -> Wiring {
        let parts = || netlist.0.iter().enumerate();
        let sizes = Vec::from_iter(parts().map(|(index, part)| match part.kind {
            PartKind::Variable => Size::new(variable_width(&variable_name(board, index)), 0.6),
            PartKind::Gate(GateKind::Split) => Size::new(0.2, 0.2),
            PartKind::Gate(_) => Size::new((0.3 * part.inputs.len() as f64 + 0.15).max(0.75), 0.55),
            PartKind::Goal => Size::new(1.0, 0.55),
        }));
        let links =
            parts().flat_map(|(index, part)| part.inputs.iter().map(move |input| (input.0, index)));
        Wiring { layers: Layers::new(&sizes, &Vec::from_iter(links)), sizes, netlist }
    }

    pub fn draw(&self, view: &View, scene: &mut Scene) {
        let (centres, mut link, mut wires, mut bubbles) =
            (&self.layers.centres, 0, Vec::new(), Vec::new());
        for (index, part) in self.netlist.0.iter().enumerate() {
            let mut inputs = Vec::from_iter((link..).zip(&part.inputs));
            link += inputs.len();
            inputs.sort_by(|a, b| self.layers.arrival(a.0).total_cmp(&self.layers.arrival(b.0)));
            for (place, &(link, &(from, is_kept))) in inputs.iter().enumerate() {
                let pin = centres[index]
                    + Vec2::new(0.3 * (place as f64 - (inputs.len() - 1) as f64 / 2.0), 0.0);
                wires.push(self.layers.wire(link, centres[from], pin));
                bubbles.extend(
                    (!is_kept)
                        .then(|| pin + Vec2::new(0.0, self.sizes[index].height / 2.0 + BUBBLE)),
                );
            }
        }
        scene.lines(wires, Pen::new(INK, 0.035));
        bubbles.into_iter().for_each(|at| scene.circle(at, BUBBLE, PAPER, THIN));
        for (index, (part, &at)) in self.netlist.0.iter().zip(centres).enumerate() {
            let mut boxed = |text, size| {
                scene.path(Rect::from_center_size(at, self.sizes[index]), PAPER, THIN);
                scene.label(at, text, size, INK);
            };
            match part.kind {
                PartKind::Variable => view.draw_variable(index, &view.name(index), at, scene),
                PartKind::Goal => boxed("goal", 0.3),
                PartKind::Gate(GateKind::And) => boxed("∧", 0.4),
                PartKind::Gate(GateKind::Or) => boxed("∨", 0.4),
                PartKind::Gate(GateKind::Split) => scene.circle(at, 0.1, INK, None),
                PartKind::Gate(GateKind::Choice) => {
                    let corners = [(0.0, -0.3), (0.36, 0.0), (0.0, 0.3), (-0.36, 0.0)];
                    scene.path(
                        polygon(corners.map(|corner| at + Point::from(corner).to_vec2())),
                        PAPER,
                        THIN,
                    );
                    scene.label(at, "?", 0.3, INK);
                }
            }
            if part.kind != PartKind::Variable {
                scene.spot(index, at, (self.sizes[index].width.max(0.5), 0.55));
            }
        }
    }
}
