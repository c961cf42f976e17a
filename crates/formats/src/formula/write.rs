//! Writes formulas: as infix text, and in the formats of other solvers.

use std::fmt::Write;

use pspace_rules::games::FormulaGame;
use pspace_rules::logic::{Clauses, Connective, Formula, Literal, Node, truth};
use pspace_rules::{Cell, Player, Position};

use crate::Format;

/// A subformula that would nest deeper than this is given a name.
const MAX_DEPTH: usize = 50;

/// The formula as infix text. Shared subformulas are named first: `$1 := x0 & x1; $1 | !$1`.
pub fn infix_text(formula: &Formula) -> String {
    written(formula, None).text
}

/// A stretch of a formula's text.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// Its first byte. It ends where the next one starts.
    pub start: usize,
    /// The innermost gate that it belongs to.
    pub gate: Option<usize>,
    /// The literal of a variable, if it is one.
    pub literal: Option<Literal>,
}

/// The same text, and what each stretch of it stands for.
pub fn infix_spans(formula: &Formula) -> (String, Vec<Span>) {
    let Infix { text, spans, .. } = written(formula, Some(Vec::new()));
    (text, spans.unwrap_or_default())
}

fn written(formula: &Formula, spans: Option<Vec<Span>>) -> Infix<'_> {
    let mut needed: Vec<_> =
        formula.gates.below([formula.root], |_| true).iter().map(|gate| gate.index()).collect();
    needed.dedup();
    let mut uses = vec![0; formula.gates.len()];
    let inner = |gate: usize| {
        formula.gates.get(gate).1.iter().filter(|one| matches!(one.node(), Node::Gate(_)))
    };
    needed.iter().flat_map(|&gate| inner(gate)).for_each(|operand| uses[operand.index()] += 1);
    let mut writer = Infix { formula, names: vec![0; uses.len()], text: String::new(), spans };
    let (mut depths, mut count) = (vec![0; uses.len()], 0);
    for gate in needed {
        depths[gate] = 1 + inner(gate).map(|operand| depths[operand.index()]).max().unwrap_or(0);
        if uses[gate] > 1 || depths[gate] > MAX_DEPTH {
            count += 1;
            writer.begin(Some(gate), None);
            writer.put(format_args!("${count} := "));
            writer.literal(Literal::of_gate(gate), None, false);
            writer.begin(None, None);
            writer.text.push_str("; ");
            (writer.names[gate], depths[gate]) = (count, 0);
        }
    }
    writer.literal(formula.root, None, false);
    writer
}

struct Infix<'a> {
    formula: &'a Formula,
    /// Each gate's number from 1, if it has been named.
    names: Vec<usize>,
    text: String,
    spans: Option<Vec<Span>>,
}

impl Infix<'_> {
    fn put(&mut self, text: impl std::fmt::Display) {
        write!(self.text, "{text}").expect("a string takes any text");
    }

    fn begin(&mut self, gate: Option<usize>, literal: Option<Literal>) {
        if let Some(spans) = &mut self.spans {
            spans.push(Span { start: self.text.len(), gate, literal });
        }
    }

    fn literal(&mut self, literal: Literal, outer: Option<usize>, is_operand: bool) {
        let own = Some(literal.index());
        match literal.node() {
            Node::Variable(_) => self.begin(outer, Some(literal)),
            Node::Gate(_) => self.begin(own, None),
        }
        self.text.extend((!literal.is_positive()).then_some('!'));
        let (connective, operands) = match (literal.node(), self.formula.variables.names()) {
            (Node::Variable(variable), Some(names)) => return self.text.push_str(&names[variable]),
            (Node::Variable(variable), None) => return self.put(format_args!("x{variable}")),
            (Node::Gate(gate), _) => match self.names[gate] {
                0 => self.formula.gates.get(gate),
                name => return self.put(format_args!("${name}")),
            },
        };
        let is_bracketed = operands.len() > 1 && (is_operand || !literal.is_positive());
        self.text.extend(is_bracketed.then_some('('));
        if operands.is_empty() {
            self.put(connective == Connective::And);
        }
        for (index, &operand) in operands.iter().enumerate() {
            self.text.push_str(if index == 0 {
                ""
            } else if connective == Connective::And {
                " & "
            } else {
                " | "
            });
            self.literal(operand, own, operands.len() > 1 || is_operand || !literal.is_positive());
            self.begin(own, None);
        }
        self.text.extend(is_bracketed.then_some(')'));
    }
}

/// A position of a formula game as a DIMACS, QDIMACS or QCIR file, or why the file would mean
/// something else. Variables are numbered from 1 in the order of play.
pub fn export(position: &Position, first: Player, format: Format) -> Result<String, String> {
    let name = position.game().name();
    if let (Some(tiles), Format::Text) = (position.board().tiles(), format) {
        return Ok(crate::tile_lines(tiles));
    }
    let formula = position.board().formula().ok_or_else(|| {
        format!(
            "a position of {name} cannot be written as .{}; write it as .json",
            format.names()[0]
        )
    })?;
    let (cells, is_qbf) =
        (position.cells(), FormulaGame::of(position).is_some_and(|(game, _)| game.is_qbf()));
    if matches!(format, Format::Cnf | Format::Text) {
        if first != Player::Left
            || cells.iter().any(|&cell| cell != Cell::Free)
            || is_qbf && formula.owners.is_some()
        {
            return Err("this format cannot say who moves first, what is set, or who owns a variable; write .json".into());
        } else if format == Format::Text {
            // Infix text has only the variables that it mentions, so it must mention them all.
            let text = infix_text(formula);
            let is_whole = super::infix::read(&text, 1, None)
                .is_ok_and(|read| read.variables == formula.variables);
            return if is_whole {
                Ok(text + "\n")
            } else {
                Err("infix text would lose variables or their order; write .json".into())
            };
        }
        let clauses =
            formula.clauses(cells).ok_or("the formula is too large as a CNF; write .json")?;
        return Ok(dimacs(&clauses, cells.len(), ""));
    } else if !is_qbf {
        return Err(format!(
            "a solver would read the file as qbf and not as {name}; write .cnf or .json"
        ));
    }
    let unset = (0..cells.len()).filter(|&variable| cells[variable] == Cell::Free);
    let in_turn = [first, !first].into_iter().cycle();
    let mut prefix: Vec<_> = unset
        .zip(in_turn)
        .map(|(one, turn)| (one, formula.owners.as_ref().map_or(turn, |owners| owners[one])))
        .collect();
    if format == Format::Qcir {
        return Ok(qcir(formula, cells, &prefix));
    }
    let (clauses, variables) = formula.encoded(cells);
    prefix.extend((cells.len()..variables).map(|variable| (variable, Player::Left)));
    Ok(dimacs(
        &clauses,
        variables,
        &blocks(&prefix, " ", |owner, names| format!("{} {names} 0\n", ["e", "a"][owner])),
    ))
}

fn blocks(
    prefix: &[(usize, Player)],
    separator: &str,
    line: impl Fn(Player, String) -> String,
) -> String {
    let lines = prefix.chunk_by(|a, b| a.1 == b.1).map(|block| {
        let numbers: Vec<_> =
            block.iter().map(|(variable, _)| (variable + 1).to_string()).collect();
        line(block[0].1, numbers.join(separator))
    });
    lines.collect()
}

fn signed(literal: Literal, offset: usize) -> i64 {
    (offset + literal.index() + 1) as i64 * if literal.is_positive() { 1 } else { -1 }
}

fn dimacs(clauses: &Clauses, variables: usize, prefix: &str) -> String {
    let mut text = format!("p cnf {variables} {}\n{prefix}", clauses.len());
    for clause in clauses.iter() {
        clause
            .iter()
            .for_each(|&one| write!(text, "{} ", signed(one, 0)).expect("a string takes any text"));
        text.push_str("0\n");
    }
    text
}

/// Only numbers, And and Or, which every solver reads. A set variable becomes an empty gate.
fn qcir(formula: &Formula, cells: &[Cell], prefix: &[(usize, Player)]) -> String {
    let number = |literal: Literal| {
        signed(literal, if let Node::Gate(_) = literal.node() { cells.len() } else { 0 })
    };
    let output = cells.len() + formula.gates.len() + 1;
    let mut text = format!("#QCIR-G14 {output}\n");
    text +=
        &blocks(prefix, ", ", |owner, names| format!("{}({names})\n", ["exists", "forall"][owner]));
    text += &format!("output({output})\n");
    let constants = cells
        .iter()
        .enumerate()
        .filter_map(|(variable, &cell)| Some((variable + 1, truth(cell)?, &[][..])));
    let gates = formula
        .gates
        .iter()
        .zip(cells.len() + 1..)
        .map(|((kind, operands), name)| (name, kind == Connective::And, operands));
    for (name, is_and, operands) in
        constants.chain(gates).chain([(output, true, &[formula.root][..])])
    {
        let operands: Vec<_> =
            operands.iter().map(|&operand| number(operand).to_string()).collect();
        text +=
            &format!("{name} = {}({})\n", if is_and { "and" } else { "or" }, operands.join(", "));
    }
    text
}
