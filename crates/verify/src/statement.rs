//! The first line: which position, and what is claimed of it.

use std::fmt;
use std::sync::Arc;

use pspace_formats::{PositionJson, Reader, Subject};
use pspace_rules::games::ValueGame;
use pspace_rules::{Player, Position};
use serde::{Deserialize, Serialize};

use crate::{Game, Sum};

/// The version of the format that is written, and the highest that is read.
pub const FORMAT: u64 = 1;

/// What a certificate sets out to prove.
#[derive(Clone, Debug)]
pub struct Statement {
    /// The position, or the terms of a sum.
    pub terms: Arc<[Position]>,
    /// Whether a player with no move wins.
    pub is_misere: bool,
    /// What is said of it.
    pub thesis: Thesis,
}

/// What is said of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Thesis {
    /// Each pair is a first player and the winner.
    Wins(Vec<(Player, Player)>),
    /// Whether a puzzle has a solution.
    Solvable(bool),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Json {
    certificate: u64,
    position: PositionJson,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    misere: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    wins: Vec<Win>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solvable: Option<bool>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Win {
    first: String,
    winner: String,
}

impl Statement {
    /// Fails if such a thesis makes no sense for the subject.
    pub fn new(
        subject: &Subject,
        is_misere: bool,
        thesis: Thesis,
    ) -> Result<Statement, &'static str> {
        let terms = match subject {
            Subject::Sum(terms) if terms.iter().all(|term| ValueGame::value(term).is_none()) => {
                terms.clone()
            }
            _ => return Err("a certificate covers positions and their sums, but no values"),
        };
        let is_puzzle = terms.iter().any(|term| term.game().puzzle().is_some());
        if terms.iter().any(|term| !term.game().is_normal_play()) && (terms.len() > 1 || is_misere)
        {
            Err("this game is not won by moving last, so it has no sums or misère version")
        } else if is_puzzle != matches!(thesis, Thesis::Solvable(_)) {
            Err("a game has `wins`, and a puzzle has `solvable`")
        } else if let ([one], Thesis::Wins(wins)) = (&terms[..], &thesis)
            && wins.iter().any(|&(first, _)| one.mover(first) != first)
        {
            Err("the position gives the first move to the other player")
        } else if let Some(why) =
            terms.iter().filter(|_| terms.len() > 1).find_map(|term| Sum::objection(term.cells()))
        {
            Err(why)
        } else {
            Ok(Statement { terms, is_misere, thesis })
        }
    }

    pub(crate) fn read(text: &str) -> Result<Statement, String> {
        #[derive(Deserialize)]
        struct Version {
            certificate: u64,
        }
        match serde_json::from_str::<Version>(text) {
            Ok(Version { certificate: FORMAT }) => {}
            Ok(Version { certificate }) => {
                return Err(format!(
                    "this is format {certificate}, but this version of pspace reads only format {FORMAT}"
                ));
            }
            Err(_) => return Err("this is not the start of a certificate".into()),
        }
        let json: Json = serde_json::from_str(text).map_err(|error| error.to_string())?;
        let player = |word: &str| Player::from_word(word).ok_or("a player is left or right");
        let wins = json.wins.iter().map(|win| Ok((player(&win.first)?, player(&win.winner)?)));
        let wins: Vec<_> = wins.collect::<Result<_, &str>>()?;
        let thesis = match (&wins[..], json.solvable) {
            ([], Some(is_solvable)) => Thesis::Solvable(is_solvable),
            ([_] | [(Player::Left, _), (Player::Right, _)], None) => Thesis::Wins(wins),
            _ => return Err("it must claim `solvable`, one of `wins`, or one for each first player with Left's first".into()),
        };
        let case = json.position.read(&Reader::default()).map_err(|error| error.to_string())?;
        Ok(Statement::new(&case.subject, json.misere, thesis)?)
    }

    /// The game that the lemmas are about.
    pub fn game(&self) -> Game {
        Game::new(&self.terms, self.is_misere)
    }
}

/// The line itself.
impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let win = |&(first, winner): &(Player, Player)| Win {
            first: first.word().into(),
            winner: winner.word().into(),
        };
        let (wins, solvable) = match &self.thesis {
            Thesis::Wins(wins) => (wins.iter().map(win).collect(), None),
            Thesis::Solvable(is_solvable) => (Vec::new(), Some(*is_solvable)),
        };
        let json = Json {
            certificate: FORMAT,
            position: PositionJson::new(&self.terms, None),
            misere: self.is_misere,
            wins,
            solvable,
        };
        f.write_str(&serde_json::to_string(&json).map_err(|_| fmt::Error)?)
    }
}
