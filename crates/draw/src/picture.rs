//! Where the cells of one board lie. That is worked out once, and serves a whole game.

use pspace_formats::Gadget;
use pspace_reduce::{Chain, Netlist};
use pspace_rules::games::ValueGame;
use pspace_rules::{Cell, Layout, Move, Player, Position};

use crate::boards::{self, circuit::Wiring};
use crate::layout::{self, Drawing};
use crate::style::INK;
use crate::{Scene, Style};

/// A board with more cells than this has no names on them.
const MOST_NAMED: usize = 400;

/// A board, laid out.
pub struct Picture {
    position: Position,
    plan: Plan,
}

enum Plan {
    /// The board has a geometry of its own.
    Given,
    Graph(Drawing),
    Circuit(Wiring),
}

/// What a scene shows beside the contents of the cells.
#[derive(Clone, Copy, Default)]
pub struct Notes<'a> {
    /// The moves that led here. The last is marked.
    pub line: &'a [(Player, Move)],
    /// How far each tile is turned. Mismatches are marked if this is given.
    pub turns: Option<&'a [u8]>,
    /// The gadget whose ports to show. Its cells are the board's first.
    pub gadget: Option<&'a Gadget>,
}

impl Picture {
    /// The picture of a position's board.
    pub fn new(position: &Position) -> Picture {
        Picture::with_ports(position, &[])
    }

    /// That of a gadget, or of the gadget with its probes: inputs below, and outputs above.
    pub fn of_gadget(gadget: &Gadget, position: &Position) -> Picture {
        let ports =
            gadget.ports.iter().enumerate().map(|(index, port)| (port.cell, index < gadget.inputs));
        Picture::with_ports(position, &Vec::from_iter(ports))
    }

    /// That of what this many steps make of a chain's source. A graph is laid out by its gadgets.
    pub fn compiled(chain: &Chain, steps: usize) -> Picture {
        let position = &chain.instance(steps).position;
        match layout::compiled(chain, steps) {
            Some(drawing) => Picture { position: position.clone(), plan: Plan::Graph(drawing) },
            None => Picture::new(position),
        }
    }

    fn with_ports(position: &Position, ports: &[(usize, bool)]) -> Picture {
        let board = position.board();
        let is_circuit = board.circuit().is_some() || position.game().name() == "circuit-sat";
        let plan = match (board.layout(), is_circuit.then(|| Netlist::of(board)).flatten()) {
            (_, Some(netlist)) => Plan::Circuit(Wiring::new(netlist, board)),
            (Layout::Graph { names }, _) => {
                // A name that does not fit in its vertex needs room beside it.
                let widest =
                    names.iter().flatten().map(|name| crate::font::width(name)).fold(0.0, f64::max);
                let points = layout::graph(board.cells().len(), board.edges(), ports).into_iter();
                Plan::Graph(Drawing::at(
                    points
                        .map(|point| (point.to_vec2() * (0.45 * widest).clamp(1.0, 2.0)).to_point())
                        .collect(),
                ))
            }
            (Layout::Constraints(graph), _) => {
                let points = layout::graph(
                    graph.vertices,
                    graph.arcs.iter().map(|arc| (arc.from, arc.to)),
                    &[],
                );
                Plan::Graph(Drawing::at(points))
            }
            _ => Plan::Given,
        };
        Picture { position: position.clone(), plan }
    }

    /// The board with these contents, which need not be a legal position.
    pub fn scene(&self, cells: &[Cell], notes: &Notes, style: Style) -> Scene {
        let (board, mut scene) = (self.position.board(), Scene::default());
        let style = Style { is_bare: style.is_bare || cells.len() > MOST_NAMED, ..style };
        let view = boards::View { position: &self.position, cells, notes, style };
        if let Some((store, value)) =
            ValueGame::value(&self.position.after(&Move::new(cells.iter().copied().enumerate())))
        {
            scene.label((0.0, 0.0), &store.abbreviation(value, 60), 0.5, INK);
            scene.spot(0, scene.extent().center(), scene.frame().size());
            return scene;
        }
        match (&self.plan, board.layout()) {
            (Plan::Circuit(wiring), _) => wiring.draw(&view, &mut scene),
            (Plan::Graph(drawing), Layout::Constraints(graph)) => {
                boards::constraints::draw(graph, &drawing.points, &view, &mut scene)
            }
            (Plan::Graph(drawing), _) => boards::graph::draw(drawing, &view, &mut scene),
            (_, &Layout::Square { rows, columns }) => {
                boards::grid::squares(rows, columns, &view, &mut scene)
            }
            (_, Layout::Hex { places }) => boards::grid::hexagons(places, &view, &mut scene),
            (_, Layout::Tiles(tiles)) => boards::tiles::draw(tiles, &view, &mut scene),
            (_, Layout::Formula(formula)) => boards::formula::draw(formula, &view, &mut scene),
            _ => unreachable!("every other board has a plan"),
        }
        scene
    }
}
