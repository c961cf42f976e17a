//! The instances that are one step smaller than a given one.

use pspace_rules::logic::{Circuit, Formula, Gates, Literal, Variables, truth};
use pspace_rules::puzzles::Tiles;
use pspace_rules::{Board, Cell, Position, Setup};

use crate::Instance;

pub fn smaller(Instance { position, first }: &Instance) -> impl Iterator<Item = Instance> {
    let (board, cells) = (position.board(), position.cells());
    let without_cell = board.cells().filter_map(move |cell| {
        let board = match (board.formula(), board.circuit()) {
            _ if board.tiles().is_some() => {
                let all = board.tiles()?.all();
                Board::of_tiles(Tiles::new([&all[..cell], &all[cell + 1..]].concat()).ok()?)
            }
            (Some(formula), _) => {
                Board::of_formula(without_variable(formula, cell, truth(cells[cell])))
            }
            (_, Some(circuit)) => Board::of_circuit(rebuilt(circuit, Some(cell), None)?),
            _ => {
                let kept = board.edges().filter(|&(a, b)| a != cell && b != cell);
                Board::graph(
                    cells.len() - 1,
                    kept.map(|(a, b)| (a - usize::from(a > cell), b - usize::from(b > cell))),
                )
            }
        };
        Some(Setup { board: board.ok()?, cells: [&cells[..cell], &cells[cell + 1..]].concat() })
    });
    let operands = board.formula().into_iter().flat_map(|formula| {
        (0..formula.gates.operand_count())
            .map(|operand| Board::of_formula(without_operand(formula, operand)))
    });
    let gates = board.circuit().into_iter().flat_map(|circuit| {
        let bypasses = (0..circuit.gates().len()).flat_map(|gate| [(gate, 0), (gate, 1)]);
        bypasses.filter_map(|bypass| rebuilt(circuit, None, Some(bypass))).map(Board::of_circuit)
    });
    let edges = board
        .edges()
        .map(|edge| Board::graph(cells.len(), board.edges().filter(|&other| other != edge)));
    let simpler = operands
        .chain(gates)
        .chain(edges)
        .flatten()
        .map(|board| Setup { board, cells: cells.to_vec() });
    let unplayed = board.cells().filter(|&cell| cells[cell] != Cell::Free).map(|cell| {
        let mut setup = Setup { board: board.clone(), cells: cells.to_vec() };
        setup.cells[cell] = Cell::Free;
        setup
    });
    let setups = without_cell.chain(simpler).chain(unplayed);
    setups.filter_map(|setup| {
        Some(Instance::new(Position::new(position.game().clone(), setup).ok()?, *first))
    })
}

/// The variable becomes its value, or false if it has none.
fn without_variable(formula: &Formula, gone: usize, value: Option<bool>) -> Formula {
    let mut gates = Gates::default();
    let constant = gates.and([]).kept_if(value == Some(true));
    let renumbered = |one: usize| {
        if one == gone { constant } else { Literal::new(one - usize::from(one > gone), true) }
    };
    let root = gates.copy(&formula.gates, formula.root, renumbered);
    let owners =
        formula.owners.as_ref().map(|owners| [&owners[..gone], &owners[gone + 1..]].concat());
    Formula { variables: Variables::numbered(formula.variables.count() - 1), gates, root, owners }
}

/// Without the operand at this place among those of all the gates.
fn without_operand(formula: &Formula, gone: usize) -> Formula {
    let (mut gates, mut places) = (Gates::default(), 0..);
    for (connective, operands) in formula.gates.iter() {
        gates.add(connective, operands.iter().copied().filter(|_| places.next() != Some(gone)));
    }
    Formula { gates, ..formula.clone() }
}

/// Without an unused variable, or with a gate replaced by one of its two ways through.
fn rebuilt(
    circuit: &Circuit,
    variable: Option<usize>,
    bypass: Option<(usize, usize)>,
) -> Option<Circuit> {
    let count = circuit.variables().count();
    let mut smaller = Circuit::new(Variables::numbered(count - variable.iter().len()));
    let renumbered = |one: usize| {
        variable.map_or(Some(one), |gone| (one != gone).then(|| one - usize::from(one > gone)))
    };
    let mut wires: Vec<_> = (0..count).map(renumbered).collect();
    for (number, gate) in circuit.gates().iter().enumerate() {
        let inputs = gate.inputs().iter().map(|&wire| wires[wire]).collect::<Option<Vec<_>>>()?;
        match (bypass.filter(|&(gone, _)| gone == number), &inputs[..]) {
            (None, _) => wires.extend(smaller.add(gate.kind, &inputs).ok()?.map(Some)),
            (Some((_, way)), &[input]) => {
                wires.extend([0, 1].map(|output| (output == way).then_some(input)))
            }
            (Some((_, way)), _) => wires.push(Some(inputs[way])),
        }
    }
    smaller.set_goal(wires[circuit.goal()]?).ok()
}
