//! The rules of inference. A lemma is added only once it follows from those before it.

use pspace_rules::{Cell, CellId, Move, Player, Position};

use crate::{Body, Claim, Family, Game, Knowledge, Lemma, Outline, Rejection, Step, Watch};

/// Takes lemmas one by one.
pub struct Checker<'a> {
    game: &'a Game,
    known: Knowledge,
    watch: Watch<'a>,
}

pub fn check(
    game: &Game,
    wins: &[(Player, Player)],
    lines: Body,
    watch: Watch,
) -> Result<u64, Rejection> {
    let mut checker = Checker::new(game, watch);
    let (mut cells, mut count) = (game.start.cells().to_vec(), 0);
    for line in lines {
        let line = line?;
        let fault = |why: &str| Rejection::Line(line.number, why.into());
        let Lemma { claim, changes, step } =
            Lemma::read(&line.text, cells.len()).ok_or_else(|| fault("this is not a lemma"))?;
        changes.apply(&mut cells);
        let position =
            game.start.with_cells(cells.clone()).map_err(|why| fault(&why.to_string()))?;
        let verdict = checker.admit(&position, claim, &step);
        if !watch(checker.known.bytes()) {
            return Err(Rejection::Stopped);
        }
        verdict.map_err(fault)?;

        count += 1;
    }
    match wins
        .iter()
        .find(|&&(first, winner)| !checker.knows(&game.start, Claim::outright(first, winner)))
    {
        Some((first, winner)) => {
            Err(Rejection::Unfinished(format!("that {winner} wins when {first} starts")))
        }
        None => Ok(count),
    }
}

/// The moves of `player` that write a cell on which its legal move `mv` depends.
pub fn rivals<'a>(
    position: &'a Position,
    player: Player,
    mv: &Move,
) -> impl Iterator<Item = Move> + use<'a> {
    let read = position.game().reads(position, mv);
    position.moves(player).filter(move |other| other.cells().any(|cell| read.contains(&cell)))
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl<'a> Checker<'a> {
    /// A checker that knows nothing yet.
    pub fn new(game: &'a Game, watch: Watch<'a>) -> Checker<'a> {
        Checker { game, known: Knowledge::default(), watch }
    }

    /// Adds a claim about a legal position on the game's board, if it follows by the step.
    pub fn admit(
        &mut self,
        position: &Position,
        claim: Claim,
        step: &Step,
    ) -> Result<(), &'static str> {
        let outline = self.game.family.outline(position);
        self.follows(position, &outline, claim, step).map(|()| self.known.add(outline, claim))
    }

    /// Whether the claim has been proved.
    pub fn knows(&self, position: &Position, claim: Claim) -> bool {
        self.known.implies(&self.game.family.outline(position), claim)
    }

    fn legal(&self, position: &Position, player: Player, mv: &Move) -> Option<Move> {
        // A tall stack has too many moves to go through.
        if let (Family::Sheep, [_, (_, Cell::Stack(..))]) = (self.game.family, mv.writes())
            && let Some(own) =
                position.read_move(player, &position.move_name(mv)).ok().filter(|own| own == mv)
        {
            return Some(own);
        }
        position
            .moves(player)
            .take_while(|_| (self.watch)(self.known.bytes()))
            .find(|own| own.has_same_writes(mv))
    }

    fn answers(
        &self,
        position: &Position,
        claim: Claim,
        mut moves: impl Iterator<Item = Move>,
    ) -> Result<(), &'static str> {
        let is_won = |mv| {
            let (next, claim) = claim.after(position, &mv);
            self.knows(&next, claim) && (self.watch)(self.known.bytes())
        };
        require(moves.all(is_won), "a move leads to a position that is not known to be won")
    }

    fn follows(
        &self,
        position: &Position,
        outline: &Outline,
        claim: Claim,
        step: &Step,
    ) -> Result<(), &'static str> {
        let (family, Claim { prover, mover, margin }) = (self.game.family, claim);
        require(margin == 0 || family.splits(), "this game takes no margin")?;
        let legal = |mv| self.legal(position, mover, mv).ok_or("the move is not legal");
        match step {
            Step::End => require(self.game.has_won(position, claim), "the game is not yet won"),
            Step::Play(mv) => {
                require(mover == prover, "it is not the prover's turn")?;
                self.answers(position, claim, [legal(mv)?].into_iter())
            }
            Step::Every => {
                require(mover != prover, "it is not the opponent's turn")?;
                let may_pass = family.splits() && self.known.implies(outline, claim.after_pass());
                require(may_pass || margin <= 0, "the opponent's spare move has no answer")?;
                require(
                    family.splits() || position.moves(mover).next().is_some(),
                    "the game is over",
                )?;
                if may_pass && family.is_placement() {
                    self.answers(position, claim, family.contested(position, mover).into_iter())
                } else {
                    self.answers(position, claim, position.moves(mover))
                }
            }
            // A longest run holds a move that spoils this one, or else this one; and that can come first.
            Step::Around(mv) => {
                require(
                    family.is_placement()
                        && mover != prover
                        && position.moves(prover).next().is_none(),
                    "the opponent is not alone in a placement game",
                )?;
                self.answers(position, claim, rivals(position, mover, &legal(mv)?))
            }
            Step::Sum(groups) => self.sum(position, claim, groups),
            Step::Image => require(
                self.game.images(position).any(|image| self.knows(&image, claim)),
                "it is not known of any image",
            ),
            Step::Swap => {
                let negative =
                    family.negative(position).ok_or("the colours cannot be exchanged")?;
                require(
                    self.knows(&negative, Claim { prover: !prover, mover: !mover, margin }),
                    "it is not known of the negative",
                )
            }
            Step::Give(cells) => {
                require(
                    family == Family::Claiming
                        && cells.iter().all(|&cell| position.cells()[cell] == Cell::Free),
                    "these cannot be given away",
                )?;
                let poorer = position
                    .after(&Move::new(cells.iter().map(|&cell| (cell, Cell::Stone(!prover)))));
                require(self.knows(&poorer, claim), "it is not known without them")
            }
        }
    }

    /// The prover answers each move in a group of regions there, so the margins add up.
    fn sum(
        &self,
        position: &Position,
        mut claim: Claim,
        groups: &[Vec<CellId>],
    ) -> Result<(), &'static str> {
        let family = self.game.family;
        require(family.splits(), "this game is not split into sums")?;
        let regions = position.regions();
        let firsts = groups.concat();
        let listed = Vec::from_iter(regions.iter().filter(|region| firsts.contains(&region[0])));
        require(
            listed.len() == firsts.len(),
            "a cell is repeated, or is not the first of a region",
        )?;
        for group in groups {
            let alone = family.outline(&family.alone(position, &regions, group));
            claim.margin -= self
                .known
                .margin(&alone, claim.prover, !claim.prover)
                .ok_or("a region has no margin")?;
            require((self.watch)(self.known.bytes()), "stopped")?;
        }
        require(
            self.knows(&family.without(position, listed.into_iter().flatten().copied()), claim),
            "the margins do not add up",
        )
    }
}
