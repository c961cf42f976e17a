//! The arguments that say which positions a command is about.

use std::io::{self, BufReader, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use clap::Args;

use crate::cli::arguments;
use crate::formats::{Case, Cases, Format, Reader, Subject};
use crate::rules::{Player, Ruleset};
use crate::solve::{Limits, Solver};
use crate::{Adjustments, words};

const POSITION: &str = "\
A game from `pspace games` or a .rules file, then a position. Leave the game out if the file names it.
The position is a file, - for standard input, or one of:
  4x5                 an empty grid, rows by columns
  \"X..|.O.|..#\"       a grid: X Left, O Right, . free, # missing
  \"0 8 1 | 0 0 -8\"    sheep: n Left, -n Right, 0 free, 1 blocked
  path:9  cycle:9  complete:5  star:4  hex:3x4  petersen  g6:Bw
  \"(!x0 | x1) & x2\"   a formula
  \"0 0 rrbbyy; 0 1 7\"  Tantrix tiles: x, y, and colours or number
  path:1..40  2x1..12  a family: each size in turn
With no game, it may be a sum or an expression: \"nogo(3x3) + col(path:4) + {1|0}\"";

#[derive(Args, Default)]
#[command(next_help_heading = "Input")]
pub struct Input {
    #[arg(value_name = "[GAME] POSITION", required = true, help = POSITION)]
    #[arg(value_parser = arguments::path(), help_heading = None)]
    words: Vec<PathBuf>,
    /// Who moves first: left or right
    #[arg(long, value_name = "PLAYER", value_parser = words::player)]
    first: Option<Player>,
    /// Make these moves first, in turn; right:b2 names a move's player
    #[arg(long, value_name = "MOVES", value_parser = arguments::text)]
    after: Option<String>,
    /// Let either player make either side's moves
    #[arg(long)]
    impartial: bool,
    /// Add a value, or a position such as col(2x2), to each position
    #[arg(long, value_name = "EXPRESSION", value_parser = arguments::text)]
    plus: Option<String>,
    #[arg(long, value_name = "NAME", value_parser = words::format)]
    #[arg(help = format!("The file's format: {}", Format::choices()))]
    format: Option<Format>,
    /// How many variables a formula has, if some are unused
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=crate::rules::MAX_CELLS as i64))]
    variables: Option<u32>,
    /// Leave self-loops out, rather than refuse them
    #[arg(long)]
    drop_loops: bool,
    /// Take the vertex colours in DOT and GraphML as decoration, not paint
    #[arg(long, alias = "ignore-colors")]
    ignore_colours: bool,
    /// Whether the command makes its own positions, and so has one empty case.
    #[arg(skip)]
    is_empty: bool,
}

impl Input {
    /// For a command that reads nothing.
    pub fn none() -> Input {
        Input { words: vec![PathBuf::new()], is_empty: true, ..Input::default() }
    }

    /// The file's name, or the inline form.
    fn position(&self) -> &Path {
        self.words.last().expect("clap requires a position")
    }

    /// The first two arguments, which name games. The second is taken out.
    pub fn take_target(&mut self) -> Option<[String; 2]> {
        let to = (self.words.len() > 1).then(|| self.words.remove(1))?;
        Some([&self.words[0], &to].map(|word| word.to_string_lossy().into_owned()))
    }

    /// The game, if no position follows it.
    pub fn take_lone_game(&mut self) -> Result<Option<Arc<dyn Ruleset>>> {
        self.is_empty = self.words.len() == 1;
        Ok(self
            .is_empty
            .then(|| Reader::with_files().find_game(&self.words[0].to_string_lossy()))
            .transpose()?)
    }

    /// The files that may be read: any rules, and the positions.
    pub fn paths(&self) -> Vec<&Path> {
        self.words
            .iter()
            .map(|word| if word == Path::new("-") { Path::new("/dev/stdin") } else { word })
            .collect()
    }

    /// Whether someone is typing the positions.
    pub fn is_typed(&self) -> bool {
        self.is_standard_input() && io::stdin().is_terminal()
    }

    pub fn is_standard_input(&self) -> bool {
        self.position() == Path::new("-")
    }

    /// Whether the cases can be read more than once.
    pub fn is_repeatable(&self) -> bool {
        !self.is_standard_input()
            && self.position().metadata().ok().is_none_or(|file| file.is_file())
    }

    /// The cases, read as they are asked for, and still to be [adjusted](Self::adjustments).
    pub fn cases(&self, reader: &Reader) -> Cases<'static> {
        if self.is_empty {
            Box::new([Ok(Subject::Sum([].into()).into())].into_iter())
        } else if self.is_standard_input() {
            reader.stream(BufReader::new(io::stdin()), "standard input")
        } else {
            reader.file_or_inline(self.position())
        }
    }

    pub fn reader(&self) -> Result<Reader> {
        let Input { format, drop_loops, ignore_colours, .. } = *self;
        let reader = Reader {
            format,
            drop_loops,
            ignore_colours,
            variables: self.variables.map(|count| count as usize),
            ..Reader::with_files()
        };
        if let Some(text) = &self.plus {
            reader.plus(&Subject::Sum([].into()), text).context("--plus")?;
        }
        match &self.words[..] {
            _ if self.is_empty => Ok(reader),
            [game, _] => Ok(reader.playing(&game.to_string_lossy())?),
            [word] => match reader.games.find(&word.to_string_lossy()) {
                Some(game) if !word.is_file() => bail!(
                    "give a position of {}, such as 4x5 or a file, or - for standard input",
                    game.name()
                ),
                _ => Ok(reader),
            },
            words => bail!(
                "expected a game and one position, but found {} arguments; a board or an \
                 expression goes in quotes, and a column after --summary=",
                words.len()
            ),
        }
    }

    /// The only argument, if there is just one.
    pub fn lone_word(&self) -> Option<&Path> {
        Some(self.position()).filter(|_| self.words.len() == 1)
    }

    /// All the cases, adjusted, for a command that takes no more than `most`.
    pub fn few(&self, most: usize, solver: &Solver, limits: &Limits) -> Result<Vec<Case>> {
        let reader = self.reader()?;
        let mut cases = self.cases(&reader).take(most + 1).collect::<Result<Vec<_>, _>>()?;
        anyhow::ensure!(!cases.is_empty(), "the input holds no positions");
        anyhow::ensure!(
            cases.len() <= most,
            "the input holds too many positions: the most here is {most}"
        );
        cases
            .iter_mut()
            .try_for_each(|case| self.adjustments().apply(case, &reader, solver, limits))
            .map_err(anyhow::Error::msg)?;
        Ok(cases)
    }

    pub fn adjustments(&self) -> Adjustments {
        let Input { first, impartial, .. } = *self;
        Adjustments { first, impartial, after: self.after.clone(), plus: self.plus.clone() }
    }
}
