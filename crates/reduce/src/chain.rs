//! An instance with its images along a route, and play that keeps them in step.

use pspace_rules::puzzles::Solution;
use pspace_rules::{Move, Player};
use pspace_solve::{Limits, Solver, Stopped};

use crate::{Image, Instance, Options, Route};

/// The result of following a route.
pub struct Chain {
    /// The instance that it starts from.
    pub source: Instance,
    /// What each step made of the one before.
    pub images: Vec<Image>,
    /// The steps.
    pub route: Route,
    /// Their options.
    pub options: Options,
}

/// Why a move of the source cannot be followed in the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stray {
    /// Its line is illegal, because this player of the source has lost.
    Forfeit(Player),
    /// No line stands for it.
    Unmirrored,
}

/// A game in the source, mirrored in each image.
#[derive(Clone)]
pub struct Play<'a> {
    chain: &'a Chain,
    /// The source, and then each image.
    states: Vec<Instance>,
    /// The moves made in the target.
    line: Vec<Move>,
}

impl Chain {
    /// The last image.
    pub fn target(&self) -> &Instance {
        self.instance(self.images.len())
    }

    /// What this many steps make of the source.
    pub fn instance(&self, steps: usize) -> &Instance {
        self.images[..steps].last().map_or(&self.source, |image| &image.target)
    }

    /// Whether the source's Left plays as Right in the target.
    pub fn is_swapped(&self) -> bool {
        self.in_source(self.images.len(), Player::Left) == Player::Right
    }

    /// Who a player of the target is in the source.
    pub fn source_player(&self, player: Player) -> Player {
        self.in_source(self.images.len(), player)
    }

    fn in_source(&self, steps: usize, player: Player) -> Player {
        self.images[..steps]
            .iter()
            .fold(player, |player, image| if image.is_swapped { !player } else { player })
    }

    /// Who wins the source, found by solving only the target.
    pub fn winner(&self, solver: &Solver, limits: &Limits) -> Result<Player, Stopped> {
        Ok(self.source_player(self.target().winner(solver, limits)?))
    }

    fn winner_afresh(
        &self,
        source: Instance,
        solver: &Solver,
        limits: &Limits,
    ) -> Result<Option<Player>, Stopped> {
        self.route
            .apply(source, self.options)
            .ok()
            .map(|chain| chain.winner(solver, limits))
            .transpose()
    }

    /// A winning first move in the source, as [`Play::winning_move`] finds it.
    pub fn winning_move(
        &self,
        hint: Option<&Move>,
        solver: &Solver,
        limits: &Limits,
    ) -> Result<Option<Move>, Stopped> {
        match self.play() {
            Ok(play) => play.winning_move(hint, solver, limits),
            Err(_) => first_winning(&self.source, None, |mv| {
                self.winner_afresh(self.source.after(mv), solver, limits)
            }),
        }
    }

    /// The target's solution for one of the source, if they are puzzles.
    pub fn forward(&self, solution: &[u8]) -> Option<Solution> {
        self.images.iter().try_fold(solution.to_vec(), |solution, image| {
            Some(image.solutions.as_ref()?.forward(&solution))
        })
    }

    /// The source's solution for one of the target, if they are puzzles.
    pub fn back(&self, solution: &[u8]) -> Option<Solution> {
        self.images.iter().try_rfold(solution.to_vec(), |solution, image| {
            Some(image.solutions.as_ref()?.back(&solution))
        })
    }

    /// The play that has led to a position of the target. In each earlier game, a move counts as
    /// made once the first move of its line has been, in whatever order.
    pub fn play_at(&self, target: Instance) -> Play<'_> {
        let mut states = vec![target];
        for (step, image) in self.images.iter().enumerate().rev() {
            let (later, mut position) = (&states[0], self.instance(step).position.clone());
            let is_begun = |player, mv: &Move| {
                (image.script)(player, mv).is_some_and(|line| {
                    line.first().is_some_and(|head| head.is_made(later.position.cells()))
                })
            };
            loop {
                let of = |player| {
                    position
                        .moves(player)
                        .filter(move |mv| !mv.writes().is_empty() && is_begun(player, mv))
                };
                let begun = Vec::from_iter(Player::BOTH.into_iter().flat_map(of));
                if begun.is_empty() {
                    break;
                }
                begun.iter().for_each(|mv| position.play(mv));
            }
            let mover = if image.is_swapped { !later.first } else { later.first };
            states.insert(0, Instance::new(position, mover));
        }
        Play { chain: self, states, line: Vec::new() }
    }

    /// Whether the target's moves are just the lines of some moves in the game that this many steps
    /// lead to. Only then do the two games have the same winner.
    pub fn is_in_step(&self, steps: usize, line: &[Move]) -> bool {
        let mut play = self.play().ok();
        while let Some(own) = play.take().filter(|own| line.starts_with(&own.line)) {
            let Some(next) = line.get(own.line.len()) else { return true };
            play = own.move_at(steps, next).and_then(|mv| own.after_at(steps, &mv).ok());
        }
        false
    }

    /// The start of play, with the openings made.
    pub fn play(&self) -> Result<Play<'_>, Stray> {
        let states =
            [&self.source].into_iter().chain(self.images.iter().map(|image| &image.target));
        let mut play = Play { chain: self, states: states.cloned().collect(), line: Vec::new() };
        for (step, image) in self.images.iter().enumerate().rev() {
            image.opening.iter().try_for_each(|mv| play.make_at(step + 1, mv))?;
        }
        Ok(play)
    }
}

impl Play<'_> {
    /// Where the source stands.
    pub fn source(&self) -> &Instance {
        &self.states[0]
    }

    /// Where the source and each image stand.
    pub fn states(&self) -> &[Instance] {
        &self.states
    }

    /// Where the target stands.
    pub fn target(&self) -> &Instance {
        &self.states[self.states.len() - 1]
    }

    /// The moves made in the target so far.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// The play after a move in the source, and the line that stands for it.
    pub fn after(&self, mv: &Move) -> Result<Self, Stray> {
        self.after_at(0, mv)
    }

    fn make_at(&mut self, step: usize, mv: &Move) -> Result<(), Stray> {
        let Instance { position, first } = &self.states[step];
        let mover = *first;
        let Some(mv) = &position.legal(mover, mv) else {
            let is_over = position.moves(mover).next().is_none();
            let loser =
                if is_over { !position.game().winner_at_end(position, mover) } else { mover };
            return Err(Stray::Forfeit(self.chain.in_source(step, loser)));
        };
        self.states[step] = self.states[step].after(mv);
        let Some(image) = self.chain.images.get(step) else {
            self.line.push(mv.clone());
            return Ok(());
        };
        (image.script)(mover, mv)
            .ok_or(Stray::Unmirrored)?
            .iter()
            .try_for_each(|mv| self.make_at(step + 1, mv))
    }

    /// The same for a move in the game that this many steps lead to. The earlier games stay as they are.
    pub fn after_at(&self, steps: usize, mv: &Move) -> Result<Self, Stray> {
        let mut next = self.clone();
        next.make_at(steps, mv).map(|()| next)
    }

    /// The source's move whose line starts with this move of the target, if there is one.
    pub fn source_move(&self, target_move: &Move) -> Option<Move> {
        self.move_at(0, target_move)
    }

    fn move_at(&self, step: usize, target_move: &Move) -> Option<Move> {
        let Instance { position, first } = &self.states[step];
        position.moves(*first).find(|mv| {
            let steps = self.chain.images.iter().zip(&self.states).skip(step);
            let head = steps.into_iter().try_fold(mv.clone(), |mv, (image, state)| {
                (image.script)(state.first, &mv)?.into_iter().next()
            });
            head.as_ref() == Some(target_move)
        })
    }

    /// Who wins the source, found by solving only the target.
    pub fn winner(&self, solver: &Solver, limits: &Limits) -> Result<Player, Stopped> {
        Ok(self.chain.source_player(self.target().winner(solver, limits)?))
    }

    /// Who wins the source after a move, found by solving only a target. If no line stands for the
    /// move, the position after it is reduced afresh; `None` if that is refused.
    pub fn winner_after(
        &self,
        mv: &Move,
        solver: &Solver,
        limits: &Limits,
    ) -> Result<Option<Player>, Stopped> {
        match self.after(mv) {
            Ok(next) => next.winner(solver, limits).map(Some),
            Err(Stray::Forfeit(loser)) => Ok(Some(!loser)),
            Err(Stray::Unmirrored) => {
                self.chain.winner_afresh(self.source().after(mv), solver, limits)
            }
        }
    }

    /// A winning move in the source, found by solving only the target: its strategy, carried back.
    /// The source's move for `hint`, a move of the target, is tried first.
    pub fn winning_move(
        &self,
        hint: Option<&Move>,
        solver: &Solver,
        limits: &Limits,
    ) -> Result<Option<Move>, Stopped> {
        let hinted = hint.and_then(|hint| self.source_move(hint));
        first_winning(self.source(), hinted, |mv| self.winner_after(mv, solver, limits))
    }
}

fn first_winning(
    Instance { position, first }: &Instance,
    hinted: Option<Move>,
    winner_after: impl Fn(&Move) -> Result<Option<Player>, Stopped>,
) -> Result<Option<Move>, Stopped> {
    for mv in hinted.into_iter().chain(position.moves(*first)) {
        if winner_after(&mv)? == Some(*first) {
            return Ok(Some(mv));
        }
    }
    Ok(None)
}
