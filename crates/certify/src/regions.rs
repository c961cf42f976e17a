//! Replaces regions by whole numbers of moves, so that each is proved once and not in every context.

use pspace_rules::{CellId, Move, Player, Position};
use pspace_verify::{Claim, Step};

use crate::Error;
use crate::strategy::{Prover, deeper};

/// A larger region in which both sides can move takes too long to bound.
const LARGEST_BOUNDED: usize = 24;
/// Among this many regions, one that is no whole number is tried with so many others.
const FEWEST_TO_PAIR: usize = 4;
const MOST_PARTNERS: usize = 32;

/// The greatest margin by which the prover wins a region moving second.
#[derive(Clone, Copy)]
pub struct Bound {
    margin: i64,
    /// Whether the region is worth just that, so that nothing is lost by using it.
    is_exact: bool,
}

/// One region or two.
struct Part<'a> {
    regions: Vec<&'a Vec<CellId>>,
    alone: Position,
    bound: Bound,
}

fn firsts(regions: &[&Vec<CellId>]) -> Vec<CellId> {
    regions.iter().map(|region| region[0]).collect()
}

fn second(prover: Player, margin: i64) -> Claim {
    Claim { prover, mover: !prover, margin }
}

impl Prover<'_> {
    /// Takes off the lesser regions, if the rest is then still won.
    pub fn peel(&mut self, position: &Position, claim: Claim) -> Result<Option<Step>, Error> {
        let mut regions = if self.game.family.splits() { position.regions() } else { Vec::new() };
        regions.sort_by_key(Vec::len);
        let (mut parts, mut unpaired): (_, Vec<Part>) = (Vec::new(), Vec::new());
        for region in regions.iter().rev().skip(1) {
            let Some(mut part) = self.part(position, &regions, &[region], claim.prover)? else {
                continue;
            };
            // Two stars, or two halves, make a whole number.
            let wants_partner = !part.bound.is_exact && regions.len() >= FEWEST_TO_PAIR;
            let partners = if wants_partner { MOST_PARTNERS } else { 0 };
            for index in (0..unpaired.len()).rev().take(partners) {
                let both = [unpaired[index].regions[0], region];
                if let Some(pair) = self
                    .part(position, &regions, &both, claim.prover)?
                    .filter(|pair| pair.bound.is_exact)
                {
                    unpaired.remove(index);
                    part = pair;
                    break;
                }
            }
            if part.bound.is_exact { parts.push(part) } else { unpaired.push(part) }
        }
        parts.append(&mut unpaired);
        while !parts.is_empty() {
            let cells = parts.iter().flat_map(|part| &part.regions).copied().flatten().copied();
            let rest = self.game.family.without(position, cells);
            let remaining = Claim {
                margin: claim.margin - parts.iter().map(|part| part.bound.margin).sum::<i64>(),
                ..claim
            };
            if parts.iter().all(|part| part.bound.is_exact)
                || self.knows(&rest, remaining)
                || self.oracle.holds(&rest, remaining)?
            {
                parts.iter().try_for_each(|part| {
                    self.prove(&part.alone, second(claim.prover, part.bound.margin))
                })?;
                self.prove(&rest, remaining)?;
                return Ok(Some(Step::Sum(
                    parts.iter().map(|part| firsts(&part.regions)).collect(),
                )));
            }
            parts.retain(|part| part.bound.is_exact);
        }
        Ok(None)
    }

    fn part<'r>(
        &mut self,
        position: &Position,
        all: &[Vec<CellId>],
        regions: &[&'r Vec<CellId>],
        prover: Player,
    ) -> Result<Option<Part<'r>>, Error> {
        let alone = self.game.family.alone(position, all, &firsts(regions));
        let bound = self.bound(&alone, regions.iter().map(|region| region.len()).sum(), prover)?;
        Ok(bound.map(|bound| Part { regions: regions.to_vec(), alone, bound }))
    }

    fn bound(
        &mut self,
        part: &Position,
        size: usize,
        prover: Player,
    ) -> Result<Option<Bound>, Error> {
        let outline = self.game.family.outline(part);
        let (most, key) = (outline.most.expect("the game splits"), (outline.key, prover));
        if let Some(&bound) = self.bounds.get(&key) {
            return Ok(Some(bound));
        } else if size > LARGEST_BOUNDED && !most.contains(&0) {
            return Ok(None);
        }
        let (mut margin, mut ceiling) = (-most[!prover], most[prover]);
        // A player who is alone in a region can often make all the moves that it seems to have.
        let mut guess =
            most.contains(&0).then_some(if most[prover] == 0 { margin + 1 } else { ceiling });
        while margin < ceiling {
            let middle = guess.take().unwrap_or(ceiling - (ceiling - margin) / 2);
            if self.oracle.holds(part, second(prover, middle))? {
                margin = middle
            } else {
                ceiling = middle - 1
            }
        }
        let is_exact = most.contains(&0) || self.oracle.holds(part, second(!prover, -margin))?;
        Ok(Some(self.remember(key, Bound { margin, is_exact })))
    }

    fn remember(&mut self, key: (Vec<u8>, Player), bound: Bound) -> Bound {
        self.bytes += key.0.capacity() + 160;
        self.bounds.insert(key, bound);
        bound
    }

    /// In a placement game where only the opponent can move: proves how long its longest run is.
    pub fn bound_run(&mut self, position: &Position, prover: Player) -> Result<i64, Error> {
        let outline = self.game.family.outline(position);
        let key = (outline.key.clone(), prover);
        if let Some(bound) = self
            .bounds
            .get(&key)
            .filter(|bound| self.known.implies(&outline, second(prover, bound.margin)))
        {
            return Ok(bound.margin);
        }
        let regions = position.regions();
        let (margin, step) = if let [_] = regions[..] {
            let (pivot, rivals) = pivot(position, !prover);
            let mut least = 0;
            for mv in rivals {
                least = least.min(deeper(|| self.bound_run(&position.after(&mv), prover))? - 1);
            }
            (least, Step::Around(pivot))
        } else {
            let mut total = 0;
            for region in &regions {
                total += deeper(|| {
                    self.bound_run(
                        &self.game.family.alone(position, &regions, &region[..1]),
                        prover,
                    )
                })?;
            }
            (total, Step::Sum(regions.iter().map(|region| vec![region[0]]).collect()))
        };
        self.record(position, outline, second(prover, margin), step)?;
        Ok(self.remember(key, Bound { margin, is_exact: true }).margin)
    }
}

/// The first move, and those that could spoil it. Going through the board in one order leaves far
/// fewer different remainders than taking the move with the fewest rivals does.
fn pivot(position: &Position, player: Player) -> (Move, Vec<Move>) {
    let pivot = position.moves(player).next().expect("a region has a move");
    let rivals = pspace_verify::rivals(position, player, &pivot).collect();
    (pivot, rivals)
}
