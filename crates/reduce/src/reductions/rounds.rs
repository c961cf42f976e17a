//! QBF as a circuit game, in which threats make the players follow the prefix.
//!
//! Each variable has a round, which True starts. With G for the later rounds:
//!
//! - "Exists x" is `(x & x') | ((x | x') & G)`. True takes a literal, and False must take the other.
//! - "For all y" is `u & (y | y') & ((y & y') | w | G)`. True must take u. False takes a literal,
//!   and True must take the other. False must take w.
//!
//! The literal that True holds is the true one.

use pspace_rules::Player::{self, Left, Right};
use pspace_rules::games::FormulaGame;
use pspace_rules::logic::{Formula, Gates, Literal, Node, Variables, truth};
use pspace_rules::{Cell, Move, Position};

use super::{circuit_setup, formula_of, quantified, spare_claim};
use crate::reduction::Carry;
use crate::{Image, Instance, Options, Refusal};

#[derive(Clone, Copy)]
struct Round {
    /// The QBF's variable.
    variable: usize,
    /// The circuit's variables for "it is true" and "it is false".
    literals: [usize; 2],
    /// For a universal variable: u and w.
    tempi: Option<[usize; 2]>,
}

fn claim(variable: usize, player: Player) -> Move {
    Move::new([(variable, Cell::Stone(player))])
}

impl Round {
    fn literal(&self, value: bool) -> usize {
        self.literals[usize::from(!value)]
    }

    /// The round's formula, around that of the later ones.
    fn around(&self, later: Literal, gates: &mut Gates) -> Literal {
        let literals = self.literals.map(|one| Literal::new(one, true));
        let (both, either) = (gates.and(literals), gates.or(literals));
        if let Some([u, w]) = self.tempi.map(|tempi| tempi.map(|one| Literal::new(one, true))) {
            let rest = gates.or([both, w, later]);
            gates.and([u, either, rest])
        } else {
            let rest = gates.and([either, later]);
            gates.or([both, rest])
        }
    }

    /// The move that comes before the variable is set.
    fn opening(&self) -> Option<Move> {
        self.tempi.map(|[u, _]| claim(u, Left))
    }

    /// The moves that set it.
    fn line(&self, value: bool) -> Vec<Move> {
        let [held, denied] = [claim(self.literal(value), Left), claim(self.literal(!value), Right)];
        match self.tempi {
            None => vec![held, denied],
            Some([_, w]) => vec![denied, held, claim(w, Right)],
        }
    }
}

pub fn to_circuit(source: &Instance, options: Options) -> Result<Image, Refusal> {
    let (formula, cells) = (formula_of(source), source.position.cells());
    let (mut rounds, mut names) = (Vec::new(), Vec::new());
    let mut round_of = vec![0; cells.len()];
    for (variable, owner) in quantified(source) {
        let mut add = |kind| {
            names.push(format!("{kind}_{}", formula.variables.name(variable)));
            names.len() - 1
        };
        let literals = ["is", "not"].map(&mut add);
        round_of[variable] = rounds.len();
        let tempi = (owner == Right).then(|| ["before", "after"].map(add));
        rounds.push(Round { variable, literals, tempi });
    }
    let mut gates = Gates::default();
    let constants = [gates.or([]), gates.and([])];
    let matrix =
        without_negations(formula, &mut gates, |literal| match truth(cells[literal.index()]) {
            Some(value) => constants[usize::from(value == literal.is_positive())],
            None => {
                Literal::new(rounds[round_of[literal.index()]].literal(literal.is_positive()), true)
            }
        });
    let root = rounds.iter().rfold(matrix, |later, round| round.around(later, &mut gates));
    let whole = Formula { variables: Variables::named(names), gates, root, owners: None };
    let setup = circuit_setup(&whole, &vec![Cell::Free; whole.variables.count()], options)?;
    let opening = Vec::from_iter(rounds.first().and_then(Round::opening));
    let carry = carry(source.position.clone(), rounds.clone());
    let script = move |_, mv: &Move| {
        let round = round_of[mv.origin()];
        let mut line = rounds[round].line(FormulaGame::literal(mv).is_positive());
        line.extend(rounds.get(round + 1).and_then(Round::opening));
        Some(line)
    };
    let target = Instance::of("circuit", setup, Left)?;
    Ok(Image {
        opening,
        script: Box::new(script),
        carry: Some(carry),
        ..Image::move_for_move(target)
    })
}

/// Plays in the first round that is not settled. The QBF is asked only when it is this player's
/// turn there; when the opponent has left the order of the prefix, any value will do.
fn carry(source: Position, rounds: Vec<Round>) -> Carry {
    let own = rounds.iter().map(|round| 2 + 2 * round.tempi.iter().len()).sum();
    Box::new(move |position, player, strategy| {
        let (cells, mut qbf) = (position.cells(), source.clone());
        let free =
            |variable: usize| (cells[variable] == Cell::Free).then(|| claim(variable, player));
        if cells.len() > own {
            return Ok(spare_claim(position, player, own));
        }
        for round in &rounds {
            let [before, after] = round.tempi.map_or([None, None], |tempi| tempi.map(free));
            let [first, second] = round.literals.map(free);
            if before.is_none()
                && first.is_some()
                && second.is_some()
                && round.tempi.is_some() == (player == Right)
            {
                let value = strategy
                    .advice(&qbf, player)?
                    .is_none_or(|mv| FormulaGame::literal(&mv).is_positive());
                return Ok(free(round.literal(value == (player == Left))));
            } else if let Some(mv) = before.or(first).or(second).or(after) {
                return Ok(Some(mv));
            }
            qbf.play(&FormulaGame::setting(Literal::new(
                round.variable,
                cells[round.literals[0]] == Cell::Stone(Left),
            )));
        }
        Ok(None)
    })
}

/// Copies the formula with its negations pushed down to the variables, where `leaf` replaces them.
fn without_negations(
    formula: &Formula,
    gates: &mut Gates,
    leaf: impl Fn(Literal) -> Literal,
) -> Literal {
    let mut copies = vec![formula.root; 2 * formula.gates.len()];
    let copy = |literal: Literal, copies: &[Literal]| match literal.node() {
        Node::Gate(_) => copies[literal.code()],
        Node::Variable(_) => leaf(literal),
    };
    for gate in formula.gates.below([formula.root], |_| true) {
        let (connective, operands) = formula.gates.open(gate);
        copies[gate.code()] = gates.add(connective, operands.map(|operand| copy(operand, &copies)));
    }
    copy(formula.root, &copies)
}
