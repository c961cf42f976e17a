//! QCIR-G14: quantified circuits. Quantifiers inside the circuit are moved to the prefix.

use foldhash::{HashMap, HashSet};
use pspace_rules::logic::{Formula, Gates, Literal, Variables};
use pspace_rules::{BoardError, MAX_CELLS, Player};

use super::infix::is_name;
use crate::ReadError;
use crate::error::{Result, excerpt};
use crate::lines::Document;

/// A quantifier under Xor is copied for each sign, which can double the circuit again and again.
const MAX_GATES: usize = 10_000_000;

pub(super) fn could_begin(line: &str) -> bool {
    let keyword = line.split_once('(').map(|(keyword, _)| keyword.trim().to_lowercase());
    keyword.is_some_and(|keyword| ["free", "exists", "forall", "output"].contains(&&*keyword))
}

/// `keyword(bound; operands)`.
#[derive(Clone)]
struct Statement<'a> {
    line: usize,
    keyword: String,
    bound: Vec<&'a str>,
    operands: Vec<&'a str>,
}

impl<'a> Statement<'a> {
    fn read(line: usize, text: &'a str) -> Result<Statement<'a>> {
        let parts = text.trim().strip_suffix(')').and_then(|text| text.split_once('('));
        let (keyword, inside) = parts.ok_or_else(|| {
            ReadError::syntax(format!(
                "expected a statement such as `g = and(a, -b)`, but found {}",
                excerpt(text)
            ))
        })?;
        let list =
            |text: &'a str| text.split([',', ' ', '\t']).filter(|name| !name.is_empty()).collect();
        let (bound, operands) = inside.split_once(';').unwrap_or(("", inside));
        Ok(Statement {
            line,
            keyword: keyword.trim().to_lowercase(),
            bound: list(bound),
            operands: list(operands),
        })
    }
}

#[derive(Default)]
struct Builder<'a> {
    gates: Gates,
    /// The prefix so far.
    names: Vec<&'a str>,
    owners: Vec<Player>,
    /// The variable that each name stands for.
    scope: HashMap<&'a str, Literal>,
    /// What each gate became under a sign, inside the quantifier that added this many variables.
    /// `None` while it is being worked on.
    built: HashMap<(&'a str, bool, usize), Option<Literal>>,
    has_inner_quantifiers: bool,
}

type Definitions<'a> = HashMap<&'a str, Statement<'a>>;

pub(super) fn read(document: &Document) -> Result<Formula> {
    let (mut builder, mut definitions, mut output) =
        (Builder::default(), Definitions::default(), None);
    for (line, text) in document.lines().map(|(line, text)| (line, text.trim())) {
        let mut read_line = || {
            if let Some((name, text)) = text.split_once('=') {
                let (name, gate) = (name.trim(), Statement::read(line, text)?);
                builder.has_inner_quantifiers |= !gate.bound.is_empty();
                let is_new =
                    !builder.scope.contains_key(name) && definitions.insert(name, gate).is_none();
                return if is_new { Ok(()) } else { Err(twice(name)) };
            }
            let statement = Statement::read(line, text)?;
            match (&*statement.keyword, &statement.operands[..]) {
                ("output", &[literal]) if output.is_none() => output = Some((line, literal)),
                ("free", _) if !builder.scope.is_empty() => {
                    return Err(ReadError::syntax(
                        "there is one free(...) line at most, before every quantifier",
                    ));
                }
                (keyword @ ("free" | "exists" | "forall"), names) => {
                    for name in names {
                        if definitions.contains_key(name)
                            || builder.bind(name, keyword != "forall")?.is_some()
                        {
                            return Err(twice(name));
                        }
                    }
                }
                _ => {
                    return Err(ReadError::syntax(
                        "expected free, exists, forall, a gate, or one output with one literal",
                    ));
                }
            }
            Ok(())
        };
        if !text.is_empty() && !text.starts_with('#') {
            read_line().map_err(|error| error.on_line(line))?;
        }
    }
    let (line, output) =
        output.ok_or_else(|| ReadError::syntax("the line `output(...)` is missing"))?;
    let root =
        builder.literal(&definitions, output, true, 0).map_err(|error| error.on_line(line))?;
    let Builder { gates, names, owners, .. } = builder;
    Ok(Formula { variables: variables(&names), gates, root, owners: Some(owners) })
}

fn twice(name: &str) -> ReadError {
    ReadError::syntax(format!("{} is declared twice", excerpt(name)))
}

/// Numbers are called as in DIMACS. Other names are kept, as far as they are distinct and fit.
fn variables(names: &[&str]) -> Variables {
    let mut used = HashSet::default();
    let usable = names.iter().enumerate().map(|(place, name)| {
        let mut name = match name.parse::<usize>() {
            Ok(number @ 1..) => format!("x{}", number - 1),
            _ if is_name(name) => name.to_string(),
            _ => format!("_{}", name.replace(|c: char| !c.is_alphanumeric(), "_")),
        };
        while !used.insert(name.clone()) {
            name = format!("{name}_{place}");
        }
        name
    });
    Variables::named(usable.collect())
}

impl<'a> Builder<'a> {
    /// Adds a variable to the prefix. Returns what its name meant before.
    fn bind(&mut self, name: &'a str, is_existential: bool) -> Result<Option<Literal>> {
        if self.names.len() == MAX_CELLS {
            return Err(BoardError::TooManyCells.into());
        }
        self.names.push(name);
        self.owners.push(Player::of_truth(is_existential));
        Ok(self.scope.insert(name, Literal::new(self.names.len() - 1, true)))
    }

    /// `is_wanted` says whether True wants the literal true, which decides who owns the variables
    /// of the quantifiers in it.
    fn literal(
        &mut self,
        definitions: &Definitions<'a>,
        text: &'a str,
        is_wanted: bool,
        scope: usize,
    ) -> Result<Literal> {
        let name = text.strip_prefix('-').unwrap_or(text);
        let is_positive = name == text;
        if let Some(variable) = self.scope.get(name) {
            return Ok(variable.kept_if(is_positive));
        }
        let unknown = || {
            ReadError::syntax(format!(
                "{} is neither a gate nor a quantified variable",
                excerpt(name)
            ))
        };
        let (gate, is_wanted) =
            (definitions.get(name).ok_or_else(unknown)?, is_wanted == is_positive);
        let key = (name, is_wanted && self.has_inner_quantifiers, scope);
        let built = match self.built.get(&key) {
            Some(&built) => built.ok_or_else(|| {
                ReadError::syntax(format!("the gate {} depends on itself", excerpt(name)))
            }),
            None if self.built.len() >= MAX_GATES => Err(ReadError::syntax(format!(
                "there are over {MAX_GATES} gates, which is the limit"
            ))),
            None => {
                self.built.insert(key, None);
                stacker::maybe_grow(64 << 10, 1 << 20, || {
                    self.gate(definitions, gate, is_wanted, scope)
                })
            }
        };
        let built = built.map_err(|error| error.on_line(gate.line))?;
        self.built.insert(key, Some(built));
        Ok(built.kept_if(is_positive))
    }

    fn gate(
        &mut self,
        definitions: &Definitions<'a>,
        gate: &Statement<'a>,
        is_wanted: bool,
        scope: usize,
    ) -> Result<Literal> {
        let mut operand = |text: &'a str, is_kept: bool| {
            Ok::<_, ReadError>(
                self.literal(definitions, text, is_wanted == is_kept, scope)?.kept_if(is_kept),
            )
        };
        let cases = match (&*gate.keyword, &gate.operands[..], gate.bound.is_empty()) {
            (keyword @ ("and" | "or"), operands, true) => {
                let operands =
                    operands.iter().map(|text| operand(text, true)).collect::<Result<Vec<_>>>()?;
                return Ok(if keyword == "and" {
                    self.gates.and(operands)
                } else {
                    self.gates.or(operands)
                });
            }
            ("xor", &[a, b], true) => {
                [[operand(a, true)?, operand(b, false)?], [operand(a, false)?, operand(b, true)?]]
            }
            ("ite", &[test, a, b], true) => [
                [operand(test, true)?, operand(a, true)?],
                [operand(test, false)?, operand(b, true)?],
            ],
            (keyword @ ("exists" | "forall"), &[body], false) => {
                let bind = |name: &&'a str| {
                    Ok((*name, self.bind(name, (keyword == "exists") == is_wanted)?))
                };
                let hidden = gate.bound.iter().map(bind).collect::<Result<Vec<_>>>()?;
                let body = self.literal(definitions, body, is_wanted, self.names.len());
                for (name, meaning) in hidden.into_iter().rev() {
                    self.scope.remove(name);
                    self.scope.extend(meaning.map(|meaning| (name, meaning)));
                }
                return body;
            }
            _ => {
                return Err(ReadError::syntax(
                    "a gate is and(...), or(...), xor(a, b), ite(a, b, c), exists(x; g) or forall(x; g)",
                ));
            }
        };
        let cases = cases.map(|case| self.gates.and(case));
        Ok(self.gates.or(cases))
    }
}
