//! The arguments that say which positions a command is about.

use std::io::{self, BufReader, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use pspace::formats::{Case, Format, Place, ReadError, Reader};
use pspace::rules::Player;

use crate::arguments;

const POSITION: &str = "\
A game from `pspace games`, then a position. Leave the game out if the file names it.
The position is a file, - for standard input, or one of:
  4x5                 an empty grid, rows by columns
  \"X..|.O.|..#\"       a grid: X Left, O Right, . free, # missing
  \"0 8 1 | 0 0 -8\"    sheep: n Left, -n Right, 0 free, 1 blocked
  path:9  cycle:9  complete:5  star:4  hex:3x4  petersen  g6:Bw";

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct Input {
    #[arg(value_name = "[GAME] POSITION", required = true, help = POSITION)]
    #[arg(value_parser = arguments::path(), help_heading = None)]
    words: Vec<PathBuf>,
    /// Who moves first: left or right
    #[arg(long, value_name = "PLAYER", value_parser = arguments::player)]
    first: Option<Player>,
    /// Make these moves first, in turn; right:b2 names a move's player
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,
    #[arg(long, value_name = "NAME", value_parser = arguments::format)]
    #[arg(help = format!("The file's format: {}", Format::choices()))]
    format: Option<Format>,
    /// Leave self-loops out, rather than refuse them
    #[arg(long)]
    drop_loops: bool,
    /// Take the vertex colours in DOT and GraphML as decoration, not paint
    #[arg(long, alias = "ignore-colors")]
    ignore_colours: bool,
}

/// A case that cannot be answered.
pub struct BadCase {
    pub place: Place,
    pub cause: String,
}

impl From<ReadError> for BadCase {
    fn from(error: ReadError) -> BadCase {
        BadCase { place: error.place, cause: error.cause.to_string() }
    }
}

impl Input {
    /// The file's name, or the inline form.
    pub fn position(&self) -> &Path {
        self.words.last().expect("clap requires a position")
    }

    /// Whether someone is typing the positions.
    pub fn is_typed(&self) -> bool {
        self.is_standard_input() && io::stdin().is_terminal()
    }

    fn is_standard_input(&self) -> bool {
        self.position() == Path::new("-")
    }

    /// The cases, read as they are asked for. Only a mistake in the arguments is an error here.
    pub fn cases(&self) -> Result<impl Iterator<Item = Result<Case, BadCase>> + Send> {
        let reader = self.reader()?;
        let cases = if self.is_standard_input() {
            reader.stream(BufReader::new(io::stdin()), "standard input")
        } else {
            reader.file_or_inline(self.position())
        };
        Ok(cases.map(|case| self.adjust(case?)))
    }

    fn reader(&self) -> Result<Reader> {
        let Input { format, drop_loops, ignore_colours, .. } = *self;
        let reader = Reader { format, drop_loops, ignore_colours, ..Reader::default() };
        match &self.words[..] {
            [game, _] => Ok(reader.playing(&game.to_string_lossy())?),
            [word] => match reader.games.find(&word.to_string_lossy()) {
                Some(game) if !word.is_file() => bail!(
                    "give a position of {}, such as 4x5 or a file, or - for standard input",
                    game.name()
                ),
                _ => Ok(reader),
            },
            words => bail!(
                "expected a game and one position, but found {} arguments; a board with spaces \
                 or | in it goes in quotes",
                words.len()
            ),
        }
    }

    /// Applies `--first` and `--after`.
    fn adjust(&self, mut case: Case) -> Result<Case, BadCase> {
        let place = case.place.clone();
        if case.check.is_some() && (self.first.is_some() || self.after.is_some()) {
            let cause = "a test asks its own question, so --first and --after do not apply".into();
            return Err(BadCase { place, cause });
        }
        case.first = self.first.or(case.first);
        let Some(moves) = &self.after else { return Ok(case) };
        pspace::play(&case, arguments::unshielded(moves))
            .map_err(|error| BadCase { place, cause: format!("--after, {error}") })
    }
}
