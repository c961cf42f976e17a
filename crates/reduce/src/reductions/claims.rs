//! What all boards for a circuit share: they start with the game for its variables.

use std::borrow::Cow;
use std::sync::Arc;

use pspace_rules::logic::{Circuit, GateKind, truth};
use pspace_rules::{Cell, Move, Player, Position, Ruleset, Setup};
use pspace_solve::Stopped;

use super::planar::planar;
use crate::{Assembly, Image, Instance, Options, Refusal, Strategy};

/// The circuit that a board is built from.
pub struct Claims {
    source: Position,
    pub circuit: Circuit,
    /// Who holds each variable at the start.
    pub cells: Vec<Cell>,
    /// Who starts: Left for True.
    pub first: Player,
    /// Whether True plays as Right on the board.
    pub is_swapped: bool,
    /// For each variable, True's and False's move on the board that claims it.
    pub moves: Vec<[Move; 2]>,
    /// False's moves in the variables that True holds already. They are made too, or False might
    /// have more than any makeup allows.
    pub leftovers: Vec<Move>,
    /// The circuit's part that each of the first pieces stands for, unless they go in its order.
    pub parts: Option<Vec<Option<usize>>>,
}

/// A move on the board, once every variable is claimed, given the wires that True makes active.
pub trait Ending: Send + Sync + 'static {
    fn next(&self, position: &Position, side: Player, wires: &[bool]) -> Option<Move>;
}

impl Claims {
    pub fn new(source: &Instance, options: Options, is_swapped: bool) -> Result<Claims, Refusal> {
        let circuit = source.position.board().circuit().expect("the source is a circuit");
        let circuit =
            if options.planar { Cow::Owned(planar(circuit)?) } else { Cow::Borrowed(circuit) };
        let (cells, first) = (source.position.cells().to_vec(), source.first);
        Ok(Claims {
            source: source.position.clone(),
            circuit: circuit.into_owned(),
            cells,
            first,
            is_swapped,
            moves: Vec::new(),
            leftovers: Vec::new(),
            parts: None,
        })
    }

    /// The same game with True to start. If False was to, the goal also needs a fresh variable,
    /// which True must take.
    #[must_use]
    pub fn with_true_first(mut self) -> Claims {
        if self.first == Player::Right {
            let fresh = self.cells.len();
            let mut circuit = Circuit::new(self.circuit.variables().padded(fresh + 1));
            let shifted = |&wire: &usize| wire + usize::from(wire >= fresh);
            let mut add = |kind, inputs: &[usize]| {
                circuit.add(kind, inputs).expect("the wires are used as before").start
            };
            for gate in self.circuit.gates() {
                add(gate.kind, &Vec::from_iter(gate.inputs().iter().map(shifted)));
            }
            let goal = add(GateKind::And, &[shifted(&self.circuit.goal()), fresh]);
            (self.circuit, self.first) = (circuit.set_goal(goal).expect("it is new"), Player::Left);
            self.cells.push(Cell::Free);
        }
        self
    }

    /// The player on the board for a side of the circuit, and the other way round.
    pub fn across(&self, player: Player) -> Player {
        if self.is_swapped { !player } else { player }
    }

    /// How many variables are still to be claimed.
    pub fn open(&self) -> usize {
        self.cells.iter().filter(|&&cell| cell == Cell::Free).count()
    }

    /// The image, given the board before any claim.
    pub fn image(
        mut self,
        game: Arc<dyn Ruleset>,
        mut setup: Setup,
        mut assembly: Assembly,
        ending: impl Ending,
    ) -> Result<Image, Refusal> {
        let made = self
            .moves
            .iter()
            .zip(&self.cells)
            .filter_map(|(moves, &cell)| Some(&moves[Player::of_truth(truth(cell)?)]));
        for mv in made.chain(&self.leftovers) {
            mv.apply(&mut setup.cells);
            assembly.played.extend(mv.cells());
        }
        let target = Instance::new(Position::new(game, setup)?, self.across(self.first));
        let opening =
            Vec::from_iter(self.fresh().map(|fresh| self.moves[fresh][Player::Left].clone()));
        let in_order = || (0..=self.cells.len() + self.circuit.gates().len()).map(Some).collect();
        let parts = self.parts.take().unwrap_or_else(in_order);
        let origins = Some(assembly.origins(
            target.position.cells().len(),
            parts.into_iter().map(|part| self.source_part(part?)),
        ));
        let (is_swapped, claims) = (self.is_swapped, Arc::new(self));
        let for_script = claims.clone();
        Ok(Image {
            target,
            is_swapped,
            opening,
            script: Box::new(move |side, mv| {
                Some(vec![for_script.moves[mv.origin()][side].clone()])
            }),
            carry: Some(Box::new(move |position, player, strategy| {
                claims.reply(position, claims.across(player), strategy, &ending)
            })),
            assembly: Some(assembly),
            solutions: None,
            origins,
        })
    }

    /// The source's part for one of the circuit. If crossovers were added, only variables have one.
    fn source_part(&self, part: usize) -> Option<usize> {
        let (own, gates) =
            (self.source.cells().len(), self.source.board().circuit()?.gates().len());
        let Some(gate) = part.checked_sub(self.cells.len()) else {
            return (part < own).then_some(part);
        };
        (self.circuit.gates().len() == gates + self.fresh().iter().len())
            .then(|| own + gate.min(gates))
    }

    fn fresh(&self) -> Option<usize> {
        Some(self.source.cells().len()).filter(|&own| own < self.cells.len())
    }

    /// Claims variables while there are any. The opponent's other moves count as passes.
    fn reply(
        &self,
        position: &Position,
        side: Player,
        strategy: &mut Strategy,
        ending: &impl Ending,
    ) -> Result<Option<Move>, Stopped> {
        let holder = |moves: &[Move; 2]| {
            Player::BOTH.into_iter().find(|&side| moves[side].is_made(position.cells()))
        };
        let holders: Vec<_> = self.moves.iter().map(holder).collect();
        let Some(mut variable) = holders.iter().rposition(Option::is_none) else {
            let variables = holders.iter().map(|&holder| holder == Some(Player::Left)).collect();
            return Ok(ending.next(position, side, strategy.wires(&self.circuit, variables)?));
        };
        if Some(variable) != self.fresh() {
            let own = self
                .source
                .board()
                .cells()
                .map(|own| (own, holders[own].map_or(Cell::Free, Cell::Stone)));
            variable = strategy
                .advice(&self.source.after(&Move::new(own)), side)?
                .map_or(variable, |mv| mv.origin());
        }
        Ok(Some(self.moves[variable][side].clone()))
    }
}
