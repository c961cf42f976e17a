//! QBF as a game with the same goal. The prefix is first padded until the turns alternate.

use pspace_rules::games::FormulaGame;
use pspace_rules::logic::{Clauses, Formula, Gates, Literal, Variables, truth};
use pspace_rules::{Board, Cell, Move, Player, Setup};

use super::{formula_of, quantified};
use crate::{Image, Instance, Options, Refusal};

/// The unset variables as turns that alternate from True: even turns are True's.
struct Turns {
    /// The variable of each turn; `None` for padding.
    variables: Vec<Option<usize>>,
    /// The turn of each variable.
    places: Vec<usize>,
    /// How many of the variables are the source's own.
    own: usize,
}

impl Turns {
    /// The variables from the source's last up to `total` are existential.
    fn new(source: &Instance, total: usize) -> Turns {
        let own = source.position.cells().len();
        let mut turns = Turns { variables: Vec::new(), places: vec![0; total], own };
        for (variable, owner) in
            quantified(source).chain((own..total).map(|one| (one, Player::Left)))
        {
            turns.pad_until(owner);
            turns.places[variable] = turns.variables.len();
            turns.variables.push(Some(variable));
        }
        turns
    }

    /// Adds a turn, if that is needed to make the next one `player`'s.
    fn pad_until(&mut self, player: Player) {
        self.variables.extend((self.variables.len() % 2 != player as usize).then_some(None));
    }

    /// The image in which each turn sets the variable of its number, and padding is set true.
    fn image(self, target: Instance, options: Options) -> Image {
        let line = |turn, value| vec![FormulaGame::setting(Literal::new(turn, value))];
        let padding = move |turns: &Turns, from: usize| -> Vec<Move> {
            let is_own_next = |turn: usize| {
                turns
                    .variables
                    .get(turn + 1)
                    .is_some_and(|next| next.is_some_and(|one| one < turns.own))
            };
            let is_padding = turns.variables.get(from) == Some(&None) && is_own_next(from);
            if is_padding { line(from, true) } else { Vec::new() }
        };
        let opening = padding(&self, 0);
        let script = move |player, mv: &Move| {
            let turn = self.places[mv.origin()];
            // With some of Odd's literals gone, a blunder of Odd's may look like the winning move.
            let is_mirrored = player == Player::Left || !options.cnf;
            is_mirrored.then(|| {
                [line(turn, FormulaGame::literal(mv).is_positive()), padding(&self, turn + 1)]
                    .concat()
            })
        };
        Image { opening, script: Box::new(script), ..Image::move_for_move(target) }
    }
}

/// Theorem 3. Even sets the last variable of every clause, so only Even can get stuck; and the
/// number of variables is odd, so otherwise Even moves last.
///
/// The paper keeps the variables that are set. Odd then loses a position in which Odd is to move
/// and a clause is false already. Here they are substituted, so Even always starts.
pub fn to_same_goal(source: &Instance, options: Options) -> Result<Image, Refusal> {
    let (formula, cells) = (formula_of(source), source.position.cells());
    if options.as_printed {
        return as_printed(source, options);
    }
    let (clauses, total) = formula.normalised().encoded(cells);
    let mut turns = Turns::new(source, total);
    turns.pad_until(Player::Right);
    let in_turns = |one: &Literal| Literal::new(turns.places[one.index()], one.is_positive());
    let clauses = clauses.iter().map(|clause| clause.iter().map(in_turns)).collect();
    let board = Board::of_formula(ending_with_even(&clauses, turns.variables.len(), options))?;
    let target = Instance::of("either-local-same", Setup::empty(board), Player::Left)?;
    Ok(turns.image(target, options))
}

fn ending_with_even(clauses: &Clauses, variables: usize, options: Options) -> Formula {
    let mut gates = Gates::default();
    let conjuncts: Vec<_> = (clauses.iter())
        .map(|clause| match clause.last().filter(|last| last.index() % 2 == 1) {
            None => gates.or(clause.iter().copied()),
            // Odd would make the literals after Even's last one false, so they can go.
            Some(_) if options.cnf => {
                let kept =
                    clause.iter().rposition(|one| one.index() % 2 == 0).map_or(0, |last| last + 1);
                gates.or(clause[..kept].iter().copied())
            }
            Some(last) => {
                let delay =
                    gates.and([true, false].map(|value| Literal::new(last.index() + 1, value)));
                gates.or(clause.iter().copied().chain([delay]))
            }
        })
        .collect();
    Formula {
        variables: Variables::numbered(variables),
        root: gates.and(conjuncts),
        gates,
        owners: None,
    }
}

fn as_printed(source: &Instance, options: Options) -> Result<Image, Refusal> {
    let (formula, mut cells) = (formula_of(source), source.position.cells().to_vec());
    let set = cells.iter().take_while(|&&cell| truth(cell).is_some()).count();
    let is_in_turn =
        source.first as usize == set % 2 && cells[set..].iter().all(|&cell| cell == Cell::Free);
    let clauses = formula
        .clauses(&vec![Cell::Free; cells.len()])
        .filter(|_| is_in_turn && formula.owners.is_none());
    let clauses = clauses.ok_or_else(|| {
        Refusal("the paper takes only a CNF with no prefix, played in turn from x0".into())
    })?;
    cells.resize(cells.len() + 1 + cells.len() % 2, Cell::Free);
    let board = Board::of_formula(ending_with_even(&clauses, cells.len(), options))?;
    Ok(Image::move_for_move(Instance::of(
        "either-local-same",
        Setup { board, cells },
        source.first,
    )?))
}
