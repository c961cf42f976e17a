//! Turns the keys of a gadget file into a gadget.

use pspace_rules::logic::Variables;
use pspace_rules::puzzles::Colour;
use pspace_rules::{Board, Player};
use pspace_values::Expression;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::board::{self, find};
use super::keys::{Count, GadgetKeys, Head, PortKeys, TempoKeys, text_of};
use super::{COMPASS, Claim, Contract, CountRow, Gadget, Parameter, Port, Tempo, ValueCase};
use crate::board::grid::letter_cell;
use crate::error::{Result, excerpt, one_line};
use crate::formula::infix;
use crate::{Cause, JSON_FORMAT, ReadError, Reader};

const MAX_PORTS: usize = 12;
const MAX_WIRE_LENGTH: usize = 100;
const WIRE_LENGTHS: [usize; 5] = [1, 2, 3, 4, 6];

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let line = error.span().map_or(1, |span| line_at(text, span.start));
        ReadError::syntax(one_line(error.message())).on_line(line)
    })
}

/// Reads one key, and gives its line to any error.
pub(super) fn located<K, T>(
    text: &str,
    key: Spanned<K>,
    read: impl FnOnce(K) -> Result<T>,
) -> Result<T> {
    let line = line_at(text, key.span().start);
    read(key.into_inner()).map_err(|error| error.on_line(line))
}

pub fn parameter(text: &str) -> Result<Option<Parameter>> {
    let Head { format, parameter } = parse(text)?;
    if let Some(format) = format.filter(|&format| format > JSON_FORMAT) {
        return Err(Cause::NewerFormat(format).into());
    }
    let checked = |one: Parameter| {
        if one.from <= one.to {
            Ok(one)
        } else {
            Err(ReadError::syntax("the parameter's `from` is above its `to`"))
        }
    };
    parameter.map(|key| located(text, key, checked)).transpose()
}

/// Replaces `${name}`, `${name+1}`, `${name-1}` and the like.
pub fn filled_in(text: &str, name: &str, value: usize) -> String {
    let mut parts = text.split("${");
    let head = parts.next().unwrap_or_default().to_owned();
    let fill = |part: &str| {
        let (inside, rest) = part.split_once('}')?;
        let offset = inside.replace(' ', "").strip_prefix(name)?.to_owned();
        let offset: i32 = if offset.starts_with(['+', '-']) {
            offset.parse().ok()?
        } else {
            offset.is_empty().then_some(0)?
        };
        Some(format!("{}{rest}", value as i64 + i64::from(offset)))
    };
    parts.fold(head, |text, part| text + &fill(part).unwrap_or_else(|| format!("${{{part}")))
}

pub fn gadget(reader: &Reader, text: &str) -> Result<Gadget> {
    let mut keys: GadgetKeys = parse(text)?;
    match keys.find.take() {
        Some(find) => located(text, find, |_| {
            Err(ReadError::syntax(
                "this gadget has unknown cells; `pspace gadget find` fills them in",
            ))
        }),
        None => of_keys(reader, text, keys),
    }
}

pub fn of_keys(reader: &Reader, text: &str, keys: GadgetKeys) -> Result<Gadget> {
    let reader = located(text, keys.game, |game| reader.clone().playing(&game))?;
    let position = located(text, keys.board, |keys| board::read(&reader, keys))?;
    let (inputs, mut ports) = (keys.inputs.len(), Vec::new());
    for key in keys.inputs.into_iter().chain(keys.outputs) {
        ports.push(located(text, key, |keys| {
            port(keys, position.board(), &ports, ports.len() < inputs)
        })?);
    }
    let contract = match (keys.tempo, keys.value, keys.count) {
        (None, None, Some(keys)) if position.board().tiles().is_some() => {
            let rows = keys
                .solutions
                .into_iter()
                .map(|row| located(text, row, |row| count_row(&row, inputs, ports.len())));
            Contract::Count(rows.collect::<Result<_>>()?)
        }
        (Some(key), None, None) => {
            Contract::Tempo(located(text, key, |keys| tempo(text, keys, position.board(), &ports))?)
        }
        (None, Some(cases), None) if !cases.get_ref().is_empty() => {
            let cases = cases.into_inner().into_iter();
            let cases = cases.map(|(word, value)| {
                located(text, value, |value| value_case(word, text_of(&value), ports.len()))
            });
            Contract::Value(cases.collect::<Result<_>>()?)
        }
        _ => {
            return Err(ReadError::syntax(
                "a gadget has one contract: [tempo], [value] with its cases, or for Tantrix [count]",
            ));
        }
    };
    Ok(Gadget {
        role: keys.role.map(|role| role.to_lowercase()),
        position,
        ports,
        inputs,
        contract,
    })
}

fn port(
    PortKeys { name, cell, directions, probe, edge }: PortKeys,
    board: &Board,
    earlier: &[Port],
    is_input: bool,
) -> Result<Port> {
    let fault = |why: &str| Err(ReadError::syntax(format!("port {} {why}", excerpt(&name))));
    let cell = find(board, cell.as_ref().unwrap_or(&name))?;
    if !infix::is_name(&name) || name == "claim" || earlier.iter().any(|other| other.name == name) {
        return fault("needs a name of its own, of letters, digits and _, and not `claim`");
    } else if earlier.len() == MAX_PORTS {
        return fault(&format!("is past the limit of {MAX_PORTS} ports"));
    } else if !directions.is_empty() && (board.places().is_none() || !probe.is_empty()) {
        return fault("has `directions`, which need a hex board and no `probe`");
    } else if let Some(tiles) = board.tiles() {
        let edge = edge.unwrap_or(if is_input { 3 } else { 0 });
        if edge > 5
            || tiles.beside(cell, edge).is_some()
            || earlier.iter().any(|other| (other.cell, other.edge) == (cell, edge))
        {
            return fault("needs an `edge` from 0 to 5 that faces no tile and has no other port");
        }
        return Ok(Port { name, cell, directions: Vec::new(), probe: Vec::new(), edge });
    } else if edge.is_some() {
        return fault("has an `edge`, which only a tile has");
    } else if earlier
        .iter()
        .any(|other| other.cell == cell && (directions.is_empty() || other.directions.is_empty()))
    {
        return fault("is on the cell of another");
    }
    let direction = |word: &String| {
        let found = COMPASS.iter().position(|known| known.eq_ignore_ascii_case(word));
        found.ok_or_else(|| {
            ReadError::syntax(format!(
                "{} is not one of the directions {}",
                excerpt(word),
                COMPASS.join(", ")
            ))
        })
    };
    let directions = directions.iter().map(direction).collect::<Result<_>>()?;
    let probe = probe.iter().map(|cell| find(board, cell)).collect::<Result<_>>()?;
    Ok(Port { name, cell, directions, probe, edge: 0 })
}

fn tempo(text: &str, keys: TempoKeys, board: &Board, ports: &[Port]) -> Result<Tempo> {
    let player = |word: &str| {
        Player::from_word(word)
            .ok_or_else(|| ReadError::syntax(format!("{} is not left or right", excerpt(word))))
    };
    let mut budget = [0; 2];
    for (word, &Count(moves)) in &keys.budget {
        budget[player(word)?] = moves;
    }
    let claim = keys.claim.map(|name| find(board, &name)).transpose()?;
    let names = ports.iter().map(|port| port.name.clone()).chain(claim.map(|_| "claim".to_owned()));
    let variables = Some(Variables::named(names.collect()));
    let relation = match keys.relation {
        Some(key) => {
            located(text, key, |relation| infix::read(&relation.replace('\n', " "), 1, variables))?
        }
        None if ports.is_empty() => infix::read("true", 1, variables)?,
        None => {
            return Err(ReadError::syntax(
                "the contract needs a `relation` between the ports, such as \"out -> a & b\"",
            ));
        }
    };
    let wire_lengths = keys.wire_lengths.unwrap_or(WIRE_LENGTHS.into());
    if wire_lengths.is_empty()
        || wire_lengths.iter().any(|length| !(1..=MAX_WIRE_LENGTH).contains(length))
    {
        return Err(ReadError::syntax(format!(
            "`wire_lengths` must list numbers from 1 to {MAX_WIRE_LENGTH}"
        )));
    }
    let player = player(&keys.player)?;
    if keys.claim_cost > claim.map_or(0, |_| budget[!player]) {
        return Err(ReadError::syntax(
            "`claim_cost` needs a `claim`, and is at most the opponent's budget",
        ));
    }
    Ok(Tempo {
        player,
        budget,
        relation,
        claim: claim.map(|cell| Claim { cell, cost: keys.claim_cost }),
        wire_lengths,
    })
}

fn count_row(text: &str, inputs: usize, ports: usize) -> Result<CountRow> {
    let colours = |side: &str| {
        side.chars()
            .filter(|c| !c.is_whitespace())
            .map(Colour::from_letter)
            .collect::<Option<Vec<_>>>()
    };
    let row = text.split_once("->").and_then(|(given, found)| colours(given).zip(colours(found)));
    let fits = |(given, found): &(CountRow, CountRow)| {
        given.len() == inputs
            && inputs + found.len() == ports
            && given.iter().all(|&colour| colour <= Colour::Red)
    };
    let wrong = || {
        ReadError::syntax(format!(
            "{} must be b or r for each input, then -> and a colour for each output",
            excerpt(text)
        ))
    };
    row.filter(fits).map(|(given, found)| [given, found].concat()).ok_or_else(wrong)
}

fn value_case(word: String, value: String, ports: usize) -> Result<ValueCase> {
    let cells = word
        .chars()
        .map(letter_cell)
        .collect::<Option<Vec<_>>>()
        .filter(|cells| cells.len() == ports);
    let ports = cells.ok_or_else(|| {
        ReadError::syntax(format!(
            "the case {} must have one of . X O # L R for each of the {ports} ports",
            excerpt(&word)
        ))
    })?;
    if value.eq_ignore_ascii_case("illegal") {
        return Ok(ValueCase { word, ports, value: None });
    }
    let mut expression = Expression::default();
    expression.add_term(&value).map_err(|error| {
        ReadError::syntax(format!("in the value {}: {}", excerpt(&value), error.message))
    })?;
    Ok(ValueCase { word, ports, value: Some((value, expression)) })
}
