//! The way in: picks the format, and turns what it reads into positions of a game.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::iter::{once, once_with};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pspace_rules::games::Impartial;
use pspace_rules::{BoardKind, Cell, Position, Registry, Ruleset, Setup};

use crate::error::Result;
use crate::expression::{self, Files};
use crate::formula::aiger;
use crate::graph::{colours, dimacs, dot, edge_list, graph6, graphml};
use crate::lines::{Document, Lines, lines};
use crate::subject::Terms;
use crate::{
    Case, Cases, Cause, Format, ReadError, Subject, board, formula, inline, json, mcgs, rules_file,
    tiles,
};

/// Reads positions. The default knows the built-in games and expects inputs to name theirs.
#[derive(Clone)]
pub struct Reader {
    /// The games that an input may name.
    pub games: Registry,
    /// The game to play. An input that names a different one is an error.
    pub game: Option<Arc<dyn Ruleset>>,
    /// The format of files and streams, in place of their extension or first line.
    pub format: Option<Format>,
    /// Whether to leave self-loops out, rather than refuse them.
    pub drop_loops: bool,
    /// Whether the vertex colours in DOT and GraphML are mere decoration.
    pub ignore_colours: bool,
    /// How many variables a formula has, if some are unused.
    pub variables: Option<usize>,
    /// Whether the game was asked for as `qbf`. A nameless stream of clauses with no prefix is then
    /// QDIMACS, and otherwise a formula on which the players alternate.
    pub is_called_qbf: bool,
    /// The folder that the names of rules files start from. Without one, none is opened.
    pub folder: Option<PathBuf>,
}

impl Default for Reader {
    fn default() -> Reader {
        let games = Registry::built_in();
        Reader {
            games,
            game: None,
            format: None,
            drop_loops: false,
            ignore_colours: false,
            variables: None,
            is_called_qbf: false,
            folder: None,
        }
    }
}

impl Reader {
    /// The default, but it also opens rules files.
    pub fn with_files() -> Reader {
        Reader { folder: Some(PathBuf::new()), ..Reader::default() }
    }

    /// Whether the game is played on directed graphs.
    pub(crate) fn takes_arcs(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.board_kind() == BoardKind::Digraph)
    }

    /// The same reader, for the game with this name.
    pub fn playing(self, game: &str) -> Result<Reader> {
        Ok(Reader {
            game: Some(self.find_game(game)?),
            is_called_qbf: game.eq_ignore_ascii_case("qbf"),
            ..self
        })
    }

    /// Reads the file of this name if there is one, and otherwise an inline form or a family.
    pub fn file_or_inline(&self, argument: &Path) -> Cases<'static> {
        // The grids `.` and `..` are also the names of folders.
        let is_file = argument.metadata().is_ok_and(|found| !found.is_dir());
        match argument.to_str() {
            Some(text) if !is_file && !inline::is_meant_as_path(self, text) => {
                inline::cases(self.clone(), text.trim())
            }
            _ => self.file(argument),
        }
    }

    /// Reads the one position that someone has typed or pasted, or that a file of this name holds.
    pub fn single(&self, argument: &Path) -> Result<Case> {
        let may_be_file =
            |text: &str| self.folder.is_some() && !text.starts_with("{\"") && !text.contains('\n');
        let has_format = self.format.is_some_and(|format| format != Format::Text);
        let mut cases = match argument.to_str() {
            Some(text) if !may_be_file(text) || has_format && !argument.exists() => {
                if !has_format && !text.trim().contains('\n') {
                    return self.inline(text);
                }
                self.stream(text.as_bytes(), "the position")
            }
            _ => self.file_or_inline(argument),
        };
        let case =
            cases.next().ok_or_else(|| ReadError::syntax("there is no position in it"))??;
        match cases.next() {
            None => Ok(case),
            Some(_) => Err(ReadError::syntax("it holds several positions, and this takes one")),
        }
    }

    /// Reads an item of a list: a line of graph6 or sparse6, or else as [`single`](Self::single) does.
    pub fn item(&self, text: &str) -> Result<Case> {
        let takes_graphs = self.format.is_none()
            && !board::grid::is_full(text)
            && self
                .board_kind()
                .is_ok_and(|kind| matches!(kind, BoardKind::Graph | BoardKind::Digraph));
        let code = text.trim_start_matches(">>graph6<<").trim_start_matches(">>sparse6<<");
        match takes_graphs.then(|| graph6::decode(self, code)) {
            Some(Ok(board)) => Ok(self.case(Setup::empty(board))?.written(code)),
            _ => self.single(Path::new(text)),
        }
    }

    /// What the vertices of a drawn graph hold, by their attributes such as `color`.
    pub fn paint(
        &self,
        vertices: &[Vec<(String, String)>],
    ) -> std::result::Result<Vec<Cell>, Cause> {
        let colouring = |attributes: &Vec<(String, String)>| {
            let mut colouring = colours::Colouring::default();
            attributes.iter().for_each(|(name, value)| colouring.set(name, value, 0));
            colouring
        };
        colours::paint(self, &Vec::from_iter(vertices.iter().map(colouring)))
            .map_err(|error| error.cause)
    }

    /// Reads an inline form, such as `4x5`, `path:9` or `X..|.O.`; or with no game, an expression.
    pub fn inline(&self, text: &str) -> Result<Case> {
        inline::read(self, text.trim(), Files::Forbidden)
    }

    /// The subject, plus the terms of an expression that the user typed.
    pub fn plus(&self, subject: &Subject, text: &str) -> Result<Subject> {
        let mut terms = Terms::of(subject)?;
        expression::add(self, &mut terms, text, Files::Allowed)?;
        Ok(terms.into())
    }

    /// Reads a file. One with no extension, such as a named pipe, is read as a stream.
    pub fn file(&self, path: &Path) -> Cases<'static> {
        let name = path.to_string_lossy();
        let format = self.format.or_else(|| Format::of_path(path));
        let error = match File::open(path) {
            Ok(file) if format.is_some() || path.extension().is_none() => {
                return Reader { format, ..self.clone() }.stream(BufReader::new(file), &name);
            }
            Ok(_) => Cause::Unsupported(format!(
                "the extension names no format; give --format with one of {}",
                Format::choices()
            )),
            Err(error) => error.into(),
        };
        from_file(&name, once(Err(error.into())))
    }

    /// Reads a stream, which messages will call `name`. Unless [`format`](Self::format) is set, it
    /// holds graph6 and sparse6 lines, position JSON, boards as text, or with no game, expressions.
    pub fn stream<'a>(&self, mut input: impl BufRead + Send + 'a, name: &str) -> Cases<'a> {
        let reader = self.clone();
        let cases = once_with(move || {
            let is_aiger = reader.format.map_or_else(
                || input.fill_buf().is_ok_and(aiger::could_begin),
                |format| format == Format::Aiger,
            );
            if is_aiger { aiger::cases(reader, input) } else { reader.cases(lines(input)) }
        });
        from_file(name, cases.flat_map(|read| read.unwrap_or_else(|e| Box::new(once(Err(e))))))
    }

    fn cases(self, mut lines: Lines<'_>) -> Result<Cases<'_>> {
        let board = self.game.as_ref().map(|game| game.board_kind());
        let format = match (self.format, lines.peek()) {
            // Most likely no line will decode, and one message is enough.
            (_, Some(Err(error))) => return Err(error.clone()),
            (Some(format), _) => format,
            (None, Some(Ok(line))) => Format::of_stream(&line.text, board),
            (None, None) => return Ok(Box::new(std::iter::empty())),
        };
        let takes_formulas = matches!(board, Some(BoardKind::Formula | BoardKind::Circuit));
        let read_graph = match format {
            Format::Cnf | Format::Qdimacs | Format::Qcir => {
                return formula::cases(self, format, lines);
            }
            Format::Text | Format::Dimacs if takes_formulas => {
                return formula::cases(self, format, lines);
            }
            Format::Text | Format::EdgeList if board == Some(BoardKind::Tiles) => {
                return Ok(Box::new(once(self.case(tiles::read(lines)?))));
            }
            Format::Digraph6 if !self.takes_arcs() => return Err(Cause::Directed.into()),
            Format::Aiger => unreachable!("it is not read as lines"),
            Format::Text if board == Some(BoardKind::Constraints) => {
                return Err(inline::needs_json());
            }
            Format::Json => return json::cases(self, lines),
            Format::Mcgs => return Ok(mcgs::cases(self, Document::read(lines)?)),
            Format::Graph6 | Format::Digraph6 => return graph6::cases(self, lines),
            Format::Text if self.game.is_some() => return board::cases(self, lines),
            Format::Text | Format::Values => return expression::cases(self, lines),

            Format::Dimacs => dimacs::read,
            Format::EdgeList => edge_list::read,
            Format::Dot => dot::read,
            Format::GraphMl => graphml::read,
        };
        let setup = read_graph(&self, &Document::read(lines)?)?;
        Ok(Box::new(once(self.case(setup))))
    }

    /// The game of an input that cannot name one.
    pub(crate) fn given_game(&self) -> Result<&Arc<dyn Ruleset>> {
        Ok(self.game.as_ref().ok_or(Cause::NoGame)?)
    }

    pub(crate) fn board_kind(&self) -> Result<BoardKind> {
        Ok(self.given_game()?.board_kind())
    }

    /// The game that an input names, which must be the caller's too.
    pub(crate) fn named_game(&self, name: &str) -> Result<Arc<dyn Ruleset>> {
        // A position of `col` may be played by the rules in `col.rules`.
        let is_stem = |asked: &&Arc<dyn Ruleset>| {
            asked.name().eq_ignore_ascii_case(name)
                || rules_file::stem(asked.name()).eq_ignore_ascii_case(&name.replace('_', "-"))
        };
        match self.game.as_ref().filter(is_stem) {
            Some(asked) => Ok(asked.clone()),
            None => self.agreed_game(self.find_game(name)?),
        }
    }

    pub(crate) fn agreed_game(&self, found: Arc<dyn Ruleset>) -> Result<Arc<dyn Ruleset>> {
        match &self.game {
            Some(asked) if asked.name() == Impartial::of(found.clone()).name() => Ok(asked.clone()),
            Some(asked) if asked.name() != found.name() => {
                let (asked, found) = (asked.name().to_owned(), found.name().to_owned());
                Err(Cause::OtherGame { asked, found }.into())
            }
            _ => Ok(found),
        }
    }

    pub(crate) fn case(&self, setup: Setup) -> Result<Case> {
        Ok(Position::new(self.given_game()?.clone(), setup)?.into())
    }

    /// The game with this name or in this rules file, or an error that suggests another.
    pub fn find_game(&self, name: &str) -> Result<Arc<dyn Ruleset>> {
        let is_file = rules_file::is_file_name(name);
        if let Some(folder) = self.folder.as_ref().filter(|_| is_file) {
            return rules_file::open(&folder.join(name));
        }
        self.games
            .find(&if is_file { rules_file::game_name(name) } else { name.to_owned() })
            .ok_or_else(|| {
                let games = self.games.games();
                let typed: String = name.to_lowercase().chars().take(64).collect();
                let spellings = games.iter().flat_map(|game| {
                    let known = once(game.name()).chain(game.aliases().iter().copied());
                    known.map(|known| (strsim::jaro_winkler(&typed, known), game.name()))
                });
                let advice = match spellings.max_by(|a, b| a.0.total_cmp(&b.0)) {
                    Some((likeness, nearest)) if likeness > 0.75 => {
                        format!("did you mean {nearest}?")
                    }
                    _ => {
                        let names: Vec<_> = games.iter().map(|game| game.name()).collect();
                        format!("the games are {}", names.join(", "))
                    }
                };
                ReadError::from(Cause::UnknownGame { name: name.to_owned(), advice })
            })
    }
}

fn from_file<'a>(name: &str, cases: impl Iterator<Item = Result<Case>> + Send + 'a) -> Cases<'a> {
    let name: Arc<str> = name.into();
    Box::new(cases.map(move |mut read| {
        match &mut read {
            Ok(Case { place, .. }) | Err(ReadError { place, .. }) => {
                place.file = Some(name.clone());
            }
        }
        read
    }))
}
