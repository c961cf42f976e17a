//! Reads a rules file, once for each player.

use super::expressions::{Scope, Term};
use super::syntax::{Compass, Number, Relation, Rule, Set, Statement, Ways};
use super::words::{Result, RulesError, Words};
use crate::{BoardKind, Cell, Player};

const MOST_LINES: usize = 1000;
const MOST_MOVES: usize = 16;
const MOST_PICKS: usize = 8;
const KEYWORDS: [&str; 9] =
    ["about", "format", "board", "always", "move", "pick", "let", "require", "set"];
const BOARDS: [(&str, BoardKind); 5] = [
    ("graph", BoardKind::Graph),
    ("digraph", BoardKind::Digraph),
    ("grid", BoardKind::Grid),
    ("square", BoardKind::Square),
    ("hex", BoardKind::Hex),
];

/// What a file says, for one player.
#[derive(Default)]
pub struct Reading {
    pub summary: Option<String>,
    pub board: Option<BoardKind>,
    /// Every direction that is named.
    pub compass: Compass,
    pub has_tokens: bool,
    /// The tests of a legal position, each with its line. Every rule ends with them too.
    pub invariants: Vec<(usize, Statement)>,
    pub rules: Vec<Rule>,
}

/// A move that is being read.
struct Draft {
    rule: Rule,
    scope: Scope,
    is_own: bool,
    line: usize,
}

pub fn read(text: &str, player: Player) -> Result<Reading> {
    let (mut reading, mut drafts, mut outer, mut board_line) =
        (Reading::default(), Vec::<Draft>::new(), Scope::new(Player::Left), 1);
    let at = |line, message: &str| Err(RulesError { line, column: 1, message: message.into() });
    for (line, text) in (1..).zip(text.lines()) {
        let mut words = Words::new(line, text)?;
        if words.peek().is_empty() {
            continue;
        } else if line > MOST_LINES {
            return words.fail(format!("a rules file may have {MOST_LINES} lines"));
        }
        match KEYWORDS[words.one_of(&KEYWORDS)?] {
            "about" => {
                reading.summary = text
                    .trim()
                    .split_once(char::is_whitespace)
                    .map(|(_, rest)| rest.trim().trim_end_matches('.').to_owned());
                continue;
            }
            "format" => {
                _ = words.one_of(&["1"]).or_else(|_| {
                    words.fail("this pspace reads format 1; the file needs a newer one")
                })?
            }
            "board" => {
                (reading.board, board_line) =
                    (Some(BOARDS[words.one_of(&BOARDS.map(|board| board.0))?].1), line)
            }
            "always" => {
                let (test, mut other) = (test(&mut outer, &mut words)?, Words::new(line, text)?);
                other.take();
                if self::test(&mut Scope::new(Player::Right), &mut other)? != test {
                    return words.fail_at(0, "a position has no mover, so `always` takes left and right, and not own, enemy or forward");
                }
                reading.invariants.push((line, test));
            }
            "move" if drafts.len() == MOST_MOVES => {
                return words.fail_at(0, format!("a game may have {MOST_MOVES} kinds of move"));
            }
            "move" => {
                let name = if matches!(words.peek(), "" | "for") {
                    format!("move{}", drafts.len() + 1)
                } else {
                    words.take()
                };
                let is_own = words.one_of(&["for", ""])? == 1
                    || Player::BOTH[words.one_of(&["left", "right"])?] == player;
                if is_own && drafts.iter().any(|draft| draft.is_own && draft.rule.name == name) {
                    return words.fail_at(1, "another move of the same player has this name");
                }
                drafts.push(Draft {
                    rule: Rule { name, statements: Vec::new() },
                    scope: Scope::new(player),
                    is_own,
                    line,
                });
            }
            keyword => {
                let Some(Draft { rule: Rule { statements, .. }, scope, .. }) = drafts.last_mut()
                else {
                    return words.fail_at(0, "this belongs under a line `move NAME`");
                };
                statements.push(statement(keyword, statements.len(), player, scope, &mut words)?);
                if !matches!(statements[0], Statement::PickCell(_)) {
                    return words
                        .fail_at(0, "a move starts by picking a cell, as in `pick v in free`");
                } else if statements.iter().filter(|one| one.is_pick()).count() > MOST_PICKS {
                    return words.fail_at(0, format!("a move may have {MOST_PICKS} picks"));
                }
            }
        }
        words.one_of(&[""])?;
    }
    if drafts.is_empty() {
        return at(1, "there is no `move` in it");
    } else if let Some(draft) =
        drafts.iter().find(|draft| draft.rule.statements.iter().all(|one| one.write().is_none()))
    {
        return at(draft.line, "this move has no `set`, so it would change nothing");
    }
    for scope in drafts.iter().map(|draft| &draft.scope).chain([&outer]) {
        reading.compass.0 |= scope.compass.0;
        reading.has_tokens |= scope.has_tokens;
    }
    if matches!(reading.board, Some(BoardKind::Graph | BoardKind::Digraph))
        && reading.compass.0 != 0
    {
        return at(board_line, "a graph has no directions, and the moves use some");
    }
    reading.rules =
        drafts.into_iter().filter(|draft| draft.is_own).map(|draft| draft.rule).collect();
    reading.rules.iter_mut().for_each(|rule| {
        rule.statements.extend(reading.invariants.iter().map(|(_, test)| test.clone()))
    });
    Ok(reading)
}

fn test(scope: &mut Scope, words: &mut Words) -> Result<Statement> {
    for (word, relation) in [("some", Relation::GREATER), ("no", Relation::EQUAL)] {
        if words.accept(word) {
            return Ok(Statement::Require(
                Number::Count(scope.set(words)?),
                relation,
                Number::Constant(0),
            ));
        }
    }
    let start = words.next;
    let Term::Number(first) = scope.term(words)? else {
        return words.fail_at(start, "a test is `some SET`, `no SET`, or a comparison of numbers");
    };
    let sign = ["<", "=", "<=", ">", "!=", ">=", "=="];
    let bits = [1, 2, 3, 4, 5, 6, 2][words.one_of(&sign)?];
    Ok(Statement::Require(
        first,
        Relation([1, 2, 4].map(|bit| bits & bit != 0)),
        scope.number(words)?,
    ))
}

fn statement(
    keyword: &str,
    index: usize,
    player: Player,
    scope: &mut Scope,
    words: &mut Words,
) -> Result<Statement> {
    if keyword == "require" {
        return test(scope, words);
    } else if keyword == "set" {
        let set = scope.set(words)?;
        words.one_of(&["to"])?;
        let (names, players) = (
            ["own", "enemy", "left", "right", "free", "blocked"],
            [player, !player, Player::Left, Player::Right],
        );
        let start = words.next;
        let why = match words.one_of(&names) {
            Ok(choice) => {
                return Ok(Statement::Put(
                    set,
                    players.get(choice).map_or_else(
                        || [Cell::Free, Cell::Blocked][choice - 4],
                        |&side| Cell::Stone(side),
                    ),
                ));
            }
            Err(why) => why,
        };
        let height =
            scope.number(words).map_err(|other| if words.next == start { why } else { other })?;
        scope.has_tokens = true;
        return Ok(Statement::PutStack(set, players[words.one_of(&names[..4])?], height));
    }
    let name = scope.fresh_name(words)?;
    words.one_of(&[if keyword == "let" { "=" } else { "in" }])?;
    let start = words.next;
    let (statement, meaning) = match (keyword, scope.term(words)?) {
        ("let", Term::Set(set)) => (Statement::Let(set), Term::Set(Set::Named(index))),
        ("let", _) => return words.fail_at(start, "`let` names a set of cells"),
        (_, Term::Set(set)) => (Statement::PickCell(set), Term::Set(Set::Named(index))),
        (_, Term::Ways(Ways::Fixed(compass))) => {
            (Statement::PickWay(compass), Term::Ways(Ways::Picked(index, false)))
        }
        (_, Term::Ways(_)) => return words.fail_at(start, "that direction is picked already"),
        (_, Term::Number(least)) => (
            Statement::PickNumber(least, words.one_of(&[".."]).and_then(|_| scope.number(words))?),
            Term::Number(Number::Picked(index)),
        ),
    };
    scope.define(name, meaning);
    Ok(statement)
}
