//! Games of claiming variables. A win needs only some of the free ones, its *carrier*, and is proved
//! with all others given to the opponent, who then has few moves left to try.

use std::collections::HashMap;

use pspace_rules::{Cell, CellId, Move, Player, Position};
use pspace_verify::{Claim, Step};

use crate::Error;
use crate::strategy::{Prover, deeper};

/// The carriers that have been proved, by the prover, the mover and the prover's variables.
pub type Carriers = HashMap<(Player, Player, Vec<CellId>), Vec<Vec<CellId>>>;

fn holding(position: &Position, content: Cell) -> impl Iterator<Item = CellId> {
    position.board().cells().filter(move |&cell| position.cells()[cell] == content)
}

fn outside<'a>(position: &'a Position, carrier: &'a [CellId]) -> impl Iterator<Item = CellId> + 'a {
    holding(position, Cell::Free).filter(|cell| !carrier.contains(cell))
}

fn taking(cells: impl IntoIterator<Item = CellId>, player: Player) -> Move {
    Move::new(cells.into_iter().map(|cell| (cell, Cell::Stone(player))))
}

impl Prover<'_> {
    pub fn prove_by_carriers(&mut self, position: &Position, claim: Claim) -> Result<(), Error> {
        let carrier = self.carrier(position, claim)?;
        self.state(position, claim, Step::Give(outside(position, &carrier).collect()))
    }

    fn known_carrier(&self, position: &Position, claim: Claim) -> Option<&Vec<CellId>> {
        let all = self.carriers.get(&(
            claim.prover,
            claim.mover,
            holding(position, Cell::Stone(claim.prover)).collect(),
        ))?;
        all.iter()
            .filter(|carrier| carrier.iter().all(|&cell| position.cells()[cell] == Cell::Free))
            .min_by_key(|carrier| carrier.len())
    }

    /// Proves the claim for the position that has only the carrier free.
    fn carrier(&mut self, position: &Position, claim: Claim) -> Result<Vec<CellId>, Error> {
        if let Some(carrier) = self.known_carrier(position, claim) {
            return Ok(carrier.clone());
        }
        let narrowed =
            |carrier: &[CellId]| position.after(&taking(outside(position, carrier), !claim.prover));
        let (carrier, step) = if self.game.has_won(&narrowed(&[]), claim) {
            (Vec::new(), Step::End)
        } else if claim.mover == claim.prover {
            let known = position.moves(claim.prover).filter_map(|mv| {
                let (next, claim) = claim.after(position, &mv);
                Some((self.known_carrier(&next, claim)?.len(), mv))
            });
            let mv = match known.min() {
                Some((_, mv)) => mv,
                None => self.oracle.winning_move(position, claim)?.ok_or(Error::Unproved)?,
            };
            let (next, following) = claim.after(position, &mv);
            (
                [deeper(|| self.carrier(&next, following))?, vec![mv.origin()]].concat(),
                Step::Play(mv),
            )
        } else {
            let answers = self.answers(position, claim)?;
            let mut all = answers.concat();
            all.sort_unstable();
            all.dedup();
            for &cell in &all {
                let (next, following) = claim.after(&narrowed(&all), &taking([cell], claim.mover));
                let spared = answers
                    .iter()
                    .find(|carrier| !carrier.contains(&cell))
                    .expect("no cell is in all of them");
                self.state(&next, following, Step::Give(outside(&next, spared).collect()))?;
            }
            (all, Step::Every)
        };
        self.state(&narrowed(&carrier), claim, step)?;
        let own = Vec::from_iter(holding(position, Cell::Stone(claim.prover)));
        self.bytes += 8 * (own.len() + carrier.len()) + 300;
        self.carriers.entry((claim.prover, claim.mover, own)).or_default().push(carrier.clone());
        Ok(carrier)
    }

    /// Carriers for the prover's next turn, such that each move of the opponent's spares one.
    fn answers(&mut self, position: &Position, claim: Claim) -> Result<Vec<Vec<CellId>>, Error> {
        let (mut unanswered, mut answers) =
            (Vec::from_iter(holding(position, Cell::Free)), Vec::new());
        while let Some(cell) = unanswered.pop() {
            let (next, following) = claim.after(position, &taking([cell], claim.mover));
            let carrier = deeper(|| self.carrier(&next, following))?;
            unanswered.retain(|cell| carrier.contains(cell));
            answers.push(carrier);
        }
        if answers.is_empty() { Err(Error::Unproved) } else { Ok(answers) }
    }
}
