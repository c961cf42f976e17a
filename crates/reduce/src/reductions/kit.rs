//! A set of gadgets with tempo contracts, and the count that makes a board of them fair.
//!
//! The player who carries the signals can use every gadget's full budget just if the goal is made
//! active. The makeup gives the opponent exactly so many moves that nothing less will do.

use std::collections::HashMap;
use std::sync::Arc;

use pspace_formats::{Gadget, GadgetFile, Tempo};
use pspace_rules::logic::Circuit;
use pspace_rules::{Cell, CellId, Move, Player, Position, Ruleset};

use super::claims::{Claims, Ending};
use crate::gadget::tempo::Playbook;
use crate::{Piece, Refusal};

/// A gadget, and how to play it.
pub struct Part {
    pub gadget: Arc<Gadget>,
    pub tempo: Tempo,
    playbook: Playbook,
}

pub struct Kit {
    pub files: Vec<GadgetFile>,
    parts: HashMap<String, Arc<Part>>,
    /// What gives the opponent moves, and what gives them to the player.
    makeups: [Option<GadgetFile>; 2],
}

/// A part that a circuit needs, and the circuit's wire at each of its ports.
pub struct Need {
    pub part: Arc<Part>,
    pub signals: Vec<usize>,
}

impl Kit {
    pub fn built_in(files: impl Into<Vec<GadgetFile>>) -> Kit {
        Kit::new(files.into()).expect("built-in gadgets are tested")
    }

    /// The gadgets' contracts must hold.
    pub fn new(files: Vec<GadgetFile>) -> Result<Kit, Refusal> {
        let (mut parts, mut makeups) = (HashMap::new(), [None, None]);
        for file in &files {
            let gadget = file.at(1)?;
            let (role, tempo) =
                gadget.role.clone().zip(gadget.tempo().cloned()).ok_or_else(|| {
                    Refusal(format!("{} needs a `role` and a tempo contract", file.name))
                })?;
            if role == "makeup" {
                makeups[usize::from(tempo.budget[tempo.player] > 0)] = Some(file.clone());
                continue;
            }
            let playbook = Playbook::new(&gadget, &tempo)?;
            if parts
                .insert(role.clone(), Arc::new(Part { gadget: Arc::new(gadget), tempo, playbook }))
                .is_some()
            {
                return Err(Refusal(format!(
                    "{} is a second gadget for the role {role}",
                    file.name
                )));
            }
        }
        Ok(Kit { files, parts, makeups })
    }

    pub fn has(&self, role: &str) -> bool {
        self.parts.contains_key(role)
    }

    pub fn part(&self, role: &str) -> &Arc<Part> {
        &self.parts[role]
    }

    /// The player who carries the signals.
    pub fn player(&self) -> Player {
        self.part("goal").tempo.player
    }

    pub fn game(&self) -> Arc<dyn Ruleset> {
        self.part("goal").gadget.position.game().clone()
    }

    /// The variables, the gates in order, and the goal.
    pub fn needs(&self, circuit: &Circuit) -> Vec<Need> {
        let need = |part: &Arc<Part>, signals: &[usize]| Need {
            part: part.clone(),
            signals: signals.to_vec(),
        };

        let variables =
            (0..circuit.variables().count()).map(|wire| need(self.part("variable"), &[wire]));
        let gates =
            circuit.gates().iter().map(|gate| need(self.part(gate.kind.word()), &gate.wires));
        variables.chain(gates).chain([need(self.part("goal"), &[circuit.goal()])]).collect()
    }

    /// How many moves the makeup must give the opponent, if both sides claim in turn. It may be negative.
    pub fn shortfall<'a>(
        &self,
        parts: impl IntoIterator<Item = &'a Arc<Part>>,
        claims: &Claims,
    ) -> isize {
        let (player, starts) = (self.player(), usize::from(claims.first == Player::Left));
        let held = Player::BOTH
            .map(|side| claims.cells.iter().filter(|&&cell| cell == Cell::Stone(side)).count());
        let variable = &self.part("variable").tempo;
        let gone = held[Player::Right] + held[Player::Left] * variable.budget[!player];
        let denied = (claims.open() + starts) / 2 * variable.claim.map_or(0, |claim| claim.cost);
        let (own, theirs) = parts.into_iter().fold((0, 0), |(own, theirs), part| {
            (own + part.tempo.budget[player], theirs + part.tempo.budget[!player])
        });
        (own + gone + denied) as isize - (held[Player::Left] + starts + theirs) as isize
    }

    /// A gadget, and how many copies of it give that many moves.
    pub fn makeup(&self, moves: isize) -> Result<(Arc<Gadget>, usize), Refusal> {
        let (file, moves) = (self.makeups[usize::from(moves < 0)].as_ref(), moves.unsigned_abs());
        let file = file.ok_or_else(|| Refusal("the board needs a makeup gadget".into()))?;
        Ok(if file.parameter.is_some() && moves > 0 {
            (Arc::new(file.at(moves)?), 1)
        } else {
            (Arc::new(file.at(1)?), moves)
        })
    }
}

/// The parts of a board, each after those that feed it.
#[derive(Default)]
pub struct Schedule(Vec<(Need, Vec<Option<CellId>>)>);

fn translated(mv: &Move, cells: &[Option<CellId>]) -> Move {
    Move::new(mv.writes().iter().map(|&(cell, content)| {
        (cells[cell].expect("a gadget's moves leave its probes alone"), content)
    }))
}

impl Schedule {
    /// `landings` has the cell on which each port's token comes to rest in its wire.
    pub fn push(
        &mut self,
        need: Need,
        piece: &Piece,
        landings: impl IntoIterator<Item = CellId>,
        claims: &mut Claims,
    ) {
        let cells: Vec<_> =
            piece.cells.iter().copied().chain(landings.into_iter().map(Some)).collect();
        if let Some(moves) = &need.part.playbook.claims {
            if claims.cells[claims.moves.len()] == Cell::Stone(Player::Left) {
                claims
                    .leftovers
                    .extend(need.part.playbook.leftovers.iter().map(|mv| translated(mv, &cells)));
            }
            claims
                .moves
                .push(Player::BOTH.map(|side| translated(&moves[claims.across(side)], &cells)));
        }
        self.0.push((need, cells));
    }
}

impl Ending for Schedule {
    /// True plays each gadget's line in turn. False has only moves that nobody can take away.
    fn next(&self, position: &Position, side: Player, wires: &[bool]) -> Option<Move> {
        let player = self.0[0].0.part.tempo.player;
        if side == Player::Right {
            return position.moves(!player).next();
        }
        self.0.iter().find_map(|(Need { part, signals }, cells)| {
            let claim = part.tempo.claim.map(|_| signals[0]);
            let row = signals
                .iter()
                .chain(&claim)
                .rfold(0, |row, &wire| 2 * row + usize::from(wires[wire]));
            let is_due = |mv: &&Move| {
                let start = |own: CellId| {
                    part.gadget.position.cells().get(own).copied().unwrap_or(Cell::Free)
                };
                mv.cells().last().is_some_and(|own| {
                    cells[own].is_some_and(|cell| position.cells()[cell] == start(own))
                })
            };
            Some(translated(part.playbook.lines[row].as_ref()?.iter().find(is_due)?, cells))
        })
    }
}
