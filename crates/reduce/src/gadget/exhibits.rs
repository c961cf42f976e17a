//! What a gadget does with each input, for pictures.

use pspace_formats::{Contract, Gadget, Tempo};
use pspace_rules::puzzles::Solution;
use pspace_rules::{Cell, Move, Player, Position};
use pspace_solve::Limits;

use super::plays::Plays;
use super::{GadgetError, count, harness};

/// The most states that are gone through for a picture, in bytes.
const MEMORY: usize = 1 << 28;

/// One case of a contract.
#[derive(Clone, Debug, Default)]
pub struct Exhibit {
    /// The case, in a few words.
    pub caption: String,
    /// What the cells hold.
    pub cells: Vec<Cell>,
    /// The moves that led there.
    pub line: Vec<(Player, Move)>,
    /// For tiles: how they are turned.
    pub turns: Solution,
}

/// The gadget with any probes attached, and the cases of its contract on that board.
pub fn exhibits(gadget: &Gadget, limits: &Limits) -> Result<(Position, Vec<Exhibit>), GadgetError> {
    let (position, names) =
        (gadget.position.clone(), || gadget.ports.iter().map(|port| &port.name));
    let caption = |states: &mut dyn Iterator<Item = char>| {
        Vec::from_iter(names().zip(states).map(|(name, state)| format!("{name}={state}")))
            .join(", ")
    };
    let found = match &gadget.contract {
        Contract::Tempo(tempo) => return of_tempo(gadget, tempo, limits),
        Contract::Value(cases) => Vec::from_iter(cases.iter().map(|case| {
            let mut cells = position.cells().to_vec();
            gadget
                .ports
                .iter()
                .zip(&case.ports)
                .for_each(|(port, &content)| cells[port.cell] = content);
            Exhibit {
                caption: case
                    .value
                    .as_ref()
                    .map_or("illegal".into(), |(text, _)| format!("value {text}")),
                cells,
                ..Exhibit::default()
            }
        })),
        Contract::Count(_) => {
            Vec::from_iter(count::solutions(gadget, 4, limits)?.into_iter().map(|solved| Exhibit {
                caption: caption(&mut solved.colours.iter().map(|colour| colour.letter())),
                cells: position.cells().to_vec(),
                turns: solved.turns,
                ..Exhibit::default()
            }))
        }
    };
    Ok((position, found))
}

/// For each input, the best outputs that a full budget gives.
fn of_tempo(
    gadget: &Gadget,
    tempo: &Tempo,
    limits: &Limits,
) -> Result<(Position, Vec<Exhibit>), GadgetError> {
    let harness = harness::shortest(gadget, tempo)?;
    let plays = Plays::new(gadget, tempo, &harness, MEMORY, limits)?;
    let (outputs, mut found) = ((1 << gadget.ports.len()) - (1 << gadget.inputs), Vec::new());
    for input in plays.rows().filter(|row| row & outputs == 0) {
        let rows = plays.rows().filter(|row| row & !outputs == input);
        let reached = Vec::from_iter(rows.filter_map(|row| Some((row, plays.play_for(row)?.0))));
        let best = reached.iter().filter(|(row, _)| {
            !reached.iter().any(|(other, _)| other != row && other & row == *row)
        });
        let short = plays
            .start_for(input)
            .filter(|_| reached.is_empty())
            .map(|state| (input, state, ": short of the budget"));
        for (row, state, remark) in best.map(|&(row, state)| (row, state, "")).chain(short) {
            let (line, mut cells) = (plays.line_to(state), harness.position.cells().to_vec());
            line.iter().for_each(|(_, mv)| mv.apply(&mut cells));
            let caption =
                plays.describe(row).trim_start_matches(" with ").replace(' ', ", ") + remark;
            found.push(Exhibit { caption, cells, line, ..Exhibit::default() });
        }
    }
    Ok((harness.position, found))
}
