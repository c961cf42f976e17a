//! What a table looks like, and what can be clicked on it.

use pspace_draw::{Notes, Picture, Scene, Style, stages, sum};
use pspace_rules::{Player, Position};
use pspace_solve::SumMove;
use serde::Serialize;

use super::Table;
use crate::move_name;

/// The most moves that a pane offers. A tall stack of sheep has more.
const MOST_OFFERED: usize = 200_000;

/// One of the games on a table.
#[derive(Serialize)]
pub struct Pane {
    /// The game's name.
    pub title: String,
    /// Its picture.
    pub scene: Scene,
    /// For each of its parts, the part in the pane before that it stands for.
    pub origins: Vec<Option<usize>>,
    /// The moves that can be made in it.
    pub moves: Vec<Choice>,
}

/// A move's name, and the cells that are picked to make it, numbered on through a sum.
#[derive(Serialize)]
pub struct Choice(pub String, pub Vec<usize>);

impl Table {
    fn pictures(&self) -> &[Vec<Picture>] {
        self.pictures.get_or_init(|| match &self.chain {
            Some(chain) => {
                self.steps().into_iter().map(|step| vec![Picture::compiled(chain, step)]).collect()
            }
            None => vec![self.sum.iter().map(Picture::new).collect()],
        })
    }

    /// The picture of one pane.
    pub fn scene(&self, pane: usize, style: Style) -> Scene {
        let step = self.steps()[pane];
        let choices = self.choices_at(step);
        let terms = match self.puzzle() {
            Some(_) => vec![self.showing_choices(self.puzzle_at(step), choices.as_deref())],
            None => self.state(pane).0,
        };
        let scenes =
            terms.iter().zip(&self.pictures()[pane]).enumerate().map(|(index, (term, picture))| {
                let own = self
                    .line
                    .iter()
                    .filter(|(_, mv)| mv.term == index && pane == self.board_pane());
                let line = Vec::from_iter(own.map(|(player, mv)| (*player, mv.mv.clone())));
                (
                    term.cells().len(),
                    picture.scene(
                        term.cells(),
                        &Notes { line: &line, turns: choices.as_deref(), gadget: None },
                        style,
                    ),
                )
            });
        sum(scenes.collect())
    }

    /// All the panes side by side.
    pub fn figure(&self, style: Style) -> Scene {
        let caption = |pane| if self.chain.is_some() { self.title(pane) } else { String::new() };
        stages(
            (0..=self.board_pane()).map(|pane| (caption(pane), self.scene(pane, style))).collect(),
        )
    }

    /// The name of a pane's game.
    pub fn title(&self, pane: usize) -> String {
        match &self.chain {
            Some(chain) => chain.instance(self.steps()[pane]).position.game().name().to_owned(),
            None => Vec::from_iter(self.sum.iter().map(|term| term.game().name())).join(" + "),
        }
    }

    /// The moves that can be made in a pane.
    pub fn choices(&self, pane: usize) -> Vec<Choice> {
        if self.puzzle().is_some() {
            let board = self.puzzle_at(self.steps()[pane]).board();
            return board.cells().map(|cell| Choice(board.name(cell), vec![cell])).collect();
        }
        let ((sum, mover), mut first) = (self.state(pane), 0);
        let is_in_turn = self.is_in_step(self.steps()[pane]);
        let (sum, mut found): (&[Position], _) = (&sum, Vec::new());
        for (term, position) in
            sum.iter().enumerate().filter(|_| is_in_turn && self.winner().is_none())
        {
            for mv in position.moves(mover).take(MOST_OFFERED - found.len()) {
                let picks = position
                    .game()
                    .picks(position, &mv)
                    .into_iter()
                    .map(|cell| first + cell)
                    .collect();
                found.push(Choice(move_name(sum, &SumMove { term, mv }), picks));
            }
            first += position.cells().len();
        }
        found
    }

    /// Each game on the table, the source first.
    pub fn panes(&self, style: Style) -> Vec<Pane> {
        let steps = self.steps();
        let origins = |pane: usize| {
            let chain = self.chain.as_ref()?;
            let maps = (steps[pane.checked_sub(1)?]..steps[pane]).map(|step| chain.origins(step));
            maps.reduce(|earlier, later| {
                later.into_iter().map(|part| *earlier.get(part?)?).collect()
            })
        };
        let pane = |pane| Pane {
            title: self.title(pane),
            scene: self.scene(pane, style),
            origins: origins(pane).unwrap_or_default(),
            moves: self.choices(pane),
        };
        (0..steps.len()).map(pane).collect()
    }

    /// What people call the two players.
    pub fn side_names(&self) -> [String; 2] {
        Player::BOTH.map(|player| self.side_name(player))
    }
}
