//! An instance with its images along a route, and play that keeps them in step.

use pspace_rules::{Move, Player};
use pspace_solve::{Limits, Solver, Stopped};

use crate::{Image, Instance};

/// The result of following a route.
pub struct Chain {
    /// The instance that it starts from.
    pub source: Instance,
    /// What each step made of the one before.
    pub images: Vec<Image>,
}

/// A line of play that cannot be followed, because this player of the source has lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forfeit(pub Player);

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
        self.images.last().map_or(&self.source, |image| &image.target)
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

    /// The start of play, with the openings made.
    pub fn play(&self) -> Result<Play<'_>, Forfeit> {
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

    /// Where the target stands.
    pub fn target(&self) -> &Instance {
        &self.states[self.states.len() - 1]
    }

    /// The moves made in the target so far.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// The play after a move in the source, and the line that stands for it.
    pub fn after(&self, mv: &Move) -> Result<Self, Forfeit> {
        let mut next = self.clone();
        next.make_at(0, mv).map(|()| next)
    }

    fn make_at(&mut self, step: usize, mv: &Move) -> Result<(), Forfeit> {
        let Instance { position, first } = &self.states[step];
        let mover = *first;
        if !position.moves(mover).any(|legal| legal == *mv) {
            let is_over = position.moves(mover).next().is_none();
            let loser =
                if is_over { !position.game().winner_at_end(position, mover) } else { mover };
            return Err(Forfeit(self.chain.in_source(step, loser)));
        }
        self.states[step] = self.states[step].after(mv);
        let Some(image) = self.chain.images.get(step) else {
            self.line.push(mv.clone());
            return Ok(());
        };
        (image.script)(mover, mv).iter().try_for_each(|mv| self.make_at(step + 1, mv))
    }

    /// The source's move whose line starts with this move of the target, if there is one.
    pub fn source_move(&self, target_move: &Move) -> Option<Move> {
        let Instance { position, first } = self.source();
        position.moves(*first).find(|mv| {
            let steps = self.chain.images.iter().zip(&self.states);
            let head = steps.into_iter().try_fold(mv.clone(), |mv, (image, state)| {
                (image.script)(state.first, &mv).into_iter().next()
            });
            head.as_ref() == Some(target_move)
        })
    }

    /// Who wins the source, found by solving only the target.
    pub fn winner(&self, solver: &Solver, limits: &Limits) -> Result<Player, Stopped> {
        let Instance { position, first } = self.target();
        Ok(self.chain.source_player(solver.winner(
            std::slice::from_ref(position),
            *first,
            limits,
        )?))
    }

    /// A winning move in the source, found by solving only the target: its strategy, carried back.
    /// The source's move for `hint`, a move of the target, is tried first.
    pub fn winning_move(
        &self,
        hint: Option<&Move>,
        solver: &Solver,
        limits: &Limits,
    ) -> Result<Option<Move>, Stopped> {
        let Instance { position, first } = self.source();
        for mv in
            hint.and_then(|hint| self.source_move(hint)).into_iter().chain(position.moves(*first))
        {
            let winner = self
                .after(&mv)
                .map_or_else(|Forfeit(loser)| Ok(!loser), |next| next.winner(solver, limits))?;
            if winner == *first {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }
}
