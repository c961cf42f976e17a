//! A game in progress, for the terminal, the workbench and figures alike. If the position was
//! compiled, the games that it came from are mirrored beside it.

mod choices;
mod opponent;
mod panes;

use std::sync::{Arc, OnceLock};

pub use opponent::Reply;
pub use panes::{Choice, Pane};
use pspace_draw::Picture;
use pspace_formats::{Case, PositionJson};
use pspace_reduce::{Chain, Instance, Play};
use pspace_rules::puzzles::Solution;
use pspace_rules::{Player, Position};
use pspace_solve::{Limits, Solver, SumMove};

use crate::diagram::Diagram;
use crate::notation::{mover, words};
use crate::reduced::{chain_to, stored};
use crate::terms::lone_position;
use crate::{move_name, read_move, terms};

/// A sum, who is to move, and what has been played. A clone goes its own way, and shares the layout.
#[derive(Clone)]
pub struct Table {
    chain: Option<Arc<Chain>>,
    /// For each pane, a picture of each term.
    pictures: Arc<OnceLock<Vec<Vec<Picture>>>>,
    sum: Vec<Position>,
    mover: Player,
    line: Vec<(Player, SumMove)>,
    /// A puzzle's state, once it is being played.
    choices: Option<Solution>,
}

impl Table {
    /// The table for a sum. Left starts, unless `first` or the game says otherwise.
    pub fn new(sum: Vec<Position>, first: Option<Player>) -> Table {
        let mover = mover(&sum, first).unwrap_or(Player::Left);
        Table { chain: None, pictures: Arc::default(), sum, mover, line: Vec::new(), choices: None }
    }

    /// The table for a chain's target, with its sources beside it.
    pub fn of_chain(chain: Chain) -> Table {
        let Instance { position, first } = chain.target().clone();
        Table { chain: Some(Arc::new(chain)), ..Table::new(vec![position], Some(first)) }
    }

    /// The table for a case, with its sources if it records them.
    pub fn of_case(case: &Case, solver: &Solver, limits: &Limits) -> Result<Table, String> {
        Ok(match (chain_to(case), lone_position(case)) {
            (Some(chain), _) => Table::of_chain(chain),
            (_, Some(position)) => Table::new(vec![position.clone()], case.first),
            _ => Table::new(
                terms(solver, &case.subject, limits).map_err(|error| error.to_string())?.to_vec(),
                case.first,
            ),
        })
    }

    /// Starts play: a puzzle gets its first choices, and a compiled game its opening moves.
    pub fn begin(&mut self) {
        if self.puzzle().is_some() {
            self.begin_puzzle();
        } else if let Some(chain) = self.chain.clone().filter(|_| self.line.is_empty()) {
            chain
                .play()
                .iter()
                .flat_map(Play::line)
                .for_each(|mv| self.make(self.mover, SumMove { term: 0, mv: mv.clone() }));
        }
    }

    /// The terms as they stand, with any tiles turned.
    pub fn sum(&self) -> Vec<Position> {
        self.sum
            .iter()
            .map(|term| {
                self.choices.as_ref().map_or_else(|| term.clone(), |turns| term.turned(turns))
            })
            .collect()
    }

    /// The position as it stands. Before any move, a compiled one keeps its source.
    pub fn position_json(&self) -> PositionJson {
        let mut start = Table { line: Vec::new(), choices: None, ..self.clone() };
        if start.puzzle().is_some() {
            start.begin_puzzle();
        }
        let is_unplayed = |chain: &&Arc<Chain>| match self.puzzle() {
            Some(_) => start.choices == self.choices,
            None => chain.play().is_ok_and(|play| play.line().len() == self.line.len()),
        };
        self.chain
            .as_ref()
            .filter(is_unplayed)
            .map_or_else(|| PositionJson::new(&self.sum(), Some(self.mover)), |chain| stored(chain))
    }

    /// Who is to move.
    pub fn mover(&self) -> Player {
        self.mover
    }

    /// The puzzle as it was given, if this is one.
    pub fn puzzle(&self) -> Option<&Position> {
        self.sum.first().filter(|term| term.game().puzzle().is_some())
    }

    /// The winner, if the game is over.
    pub fn winner(&self) -> Option<Player> {
        let is_stuck = self.sum.iter().all(|term| term.moves(self.mover).next().is_none());
        match &self.sum[..] {
            _ if self.puzzle().is_some() => None,
            [only] if is_stuck => Some(only.game().winner_at_end(only, self.mover)),
            [only] => only.game().foregone_winner(only),
            _ => is_stuck.then_some(!self.mover),
        }
    }

    /// What people call a player here.
    pub fn side_name(&self, player: Player) -> String {
        let names = |position: &Position| position.game().side_names();
        match (&self.chain, &self.sum[..]) {
            (Some(chain), _) => {
                let there = names(&chain.source.position)[chain.source_player(player)];
                format!(
                    "{player} ({})",
                    there
                        .split(['(', ')'])
                        .nth(1)
                        .map_or_else(|| format!("the source's {there}"), str::to_owned)
                )
            }
            (_, [only]) => names(only)[player].to_owned(),
            _ => player.to_string(),
        }
    }

    /// Who is to move or has won, or what is wrong with a puzzle's choices.
    pub fn status(&self) -> String {
        match (self.puzzle(), self.winner()) {
            (Some(_), _) => {
                self.flaw().map_or("Solved.".into(), |flaw| format!("Not solved: {flaw}."))
            }
            (_, Some(winner)) => format!("{} wins.", self.side_name(winner)),
            _ => format!("{} to move.", self.side_name(self.mover)),
        }
    }

    /// The boards as text. A compiled one comes after its source, and is left out if it is large.
    pub fn diagram(&self) -> String {
        let text = |term: &Position, choices: Option<&[u8]>| {
            Diagram(&self.showing_choices(term, choices)).to_string()
        };
        if self.chain.is_none() {
            return String::from_iter(
                self.sum().iter().map(|term| text(term, self.choices.as_deref())),
            );
        }
        let source = if self.puzzle().is_some() {
            text(self.puzzle_at(0), self.choices_at(0).as_deref())
        } else {
            text(&self.state(0).0[0], None)
        };
        source
            + &crate::small_board(&self.sum()[0])
                .unwrap_or("The board is too large to show.".into())
            + "\n"
    }

    /// The moves of a line, each as [`play`](Self::play) takes it.
    pub fn split(&self, moves: &str) -> Vec<String> {
        let word = |(named, text): (Option<Player>, &str)| {
            named.map_or(text.to_owned(), |player| format!("{}:{text}", player.word()))
        };
        words(moves, &self.sum).into_iter().map(word).collect()
    }

    /// Makes moves in a pane. A move in a source is made as the line that stands for it.
    pub fn play(&mut self, pane: usize, moves: &str) -> Result<(), String> {
        let step = *self.steps().get(pane).ok_or("there is no such pane")?;
        if self.puzzle().is_some() {
            return self.choose(step, moves);
        }
        for (named, text) in words(moves, &self.sum) {
            match self.chain.clone().filter(|chain| step < chain.images.len()) {
                None => {
                    let player = named.unwrap_or(self.mover);
                    self.make(
                        player,
                        read_move(&self.sum, player, text).map_err(|error| error.to_string())?,
                    );
                }
                Some(chain) => {
                    if !self.is_in_step(step) {
                        return Err("play on the board has left the source's lines; move on the board itself".into());
                    }
                    let play = chain.play_at(self.instance());
                    let Instance { position, first } = &play.states()[step];
                    let mv = position.read_move(*first, text).map_err(|error| error.to_string())?;
                    let next = play.after_at(step, &mv).map_err(|_| {
                        format!(
                            "no line on the board stands for {text} now; move on the board itself"
                        )
                    })?;
                    next.line()
                        .iter()
                        .for_each(|mv| self.make(self.mover, SumMove { term: 0, mv: mv.clone() }));
                }
            }
        }
        Ok(())
    }

    /// The pane of the board itself, which comes after those of its sources.
    pub fn board_pane(&self) -> usize {
        self.steps().len() - 1
    }

    /// The sum in a pane, and who is to move there.
    pub fn state(&self, pane: usize) -> (Vec<Position>, Player) {
        match (&self.chain, self.steps().get(pane)) {
            (Some(chain), Some(&step)) if self.puzzle().is_none() => {
                let Instance { position, first } =
                    chain.play_at(self.instance()).states()[step].clone();
                (vec![position], first)
            }
            _ => (self.sum(), self.mover),
        }
    }

    /// For each pane, how many steps of the chain lead to it: the source, its first image, and the target.
    fn steps(&self) -> Vec<usize> {
        let last = self.chain.as_ref().map_or(0, |chain| chain.images.len());
        (0..=last).filter(|&step| step <= 1 || step == last).collect()
    }

    fn is_in_step(&self, step: usize) -> bool {
        let line = || Vec::from_iter(self.line.iter().map(|(_, mv)| mv.mv.clone()));
        self.chain
            .as_ref()
            .is_none_or(|chain| step == chain.images.len() || chain.is_in_step(step, &line()))
    }

    fn instance(&self) -> Instance {
        Instance { position: self.sum[0].clone(), first: self.mover }
    }

    pub(crate) fn make(&mut self, player: Player, mv: SumMove) {
        self.sum[mv.term].play(&mv.mv);
        self.line.push((player, mv));
        self.mover = mover(&self.sum, Some(!player)).unwrap_or(!player);
    }

    pub(crate) fn name(&self, mv: &SumMove) -> String {
        move_name(&self.sum, mv)
    }
}
