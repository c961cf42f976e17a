//! A puzzle as a network of tables, and the values of its variables as solutions.

use pspace_rules::Position;
use pspace_rules::logic::{Connective, Formula, Literal, Node};
use pspace_rules::puzzles::{Solution, Tiles};
use smallvec::SmallVec;

use super::network::Network;
use super::table::Table;
use crate::Stopped;

/// About how many bytes a tile or a literal takes while it is eliminated.
const ITEM_BYTES: usize = 600;
/// A longer Or is cut into pieces, each with a variable for its value.
const WIDEST_OR: usize = 5;

pub fn network(puzzle: &Position, memory: usize) -> Result<Network, Stopped> {
    let board = puzzle.board();
    let items = board.cells().len()
        + board.formula().map_or(0, |formula| formula.gates.operand_count() / 2);
    match (board.tiles(), board.formula().filter(|_| puzzle.game().puzzle().is_some())) {
        _ if items * ITEM_BYTES > memory => Err(Stopped::Memory),
        (Some(tiles), _) => Ok(of_tiles(tiles)),
        (_, Some(formula)) => Ok(of_formula(formula)),
        _ => panic!("{} is not a puzzle", puzzle.game().name()),
    }
}

/// The variable for the colour at each edge that two tiles share.
fn edge_variables(tiles: &Tiles) -> (Vec<[Option<u32>; 6]>, usize) {
    let (mut variables, mut count) = (vec![[None; 6]; tiles.all().len()], 0);
    for (a, edge, b) in tiles.joints() {
        (variables[a][edge], variables[b][edge + 3]) = (Some(count), Some(count));
        count += 1;
    }
    (variables, count as usize)
}

fn of_tiles(tiles: &Tiles) -> Network {
    let (variables, count) = edge_variables(tiles);
    let tables = tiles.all().iter().zip(variables).map(|(&(_, tile), variables)| {
        let mut rows = [0; 6];
        for (column, edge) in (0..6).filter(|&edge| variables[edge].is_some()).enumerate() {
            (0..6).for_each(|turn| rows[turn] |= (tile.colour(edge + turn) as u64) << (2 * column));
        }
        Table::of(variables.into_iter().flatten().collect(), rows)
    });
    Network::new(vec![0b1111; count], tables.collect())
}

/// Further variables stand for subformulas. The others fix their values, so counts are kept.
struct Clauses {
    variables: usize,
    tables: Vec<Table>,
}

impl Clauses {
    fn fresh(&mut self) -> Literal {
        self.variables += 1;
        Literal::new(self.variables - 1, true)
    }

    /// Says that the Or of the literals is true, or has the value of `result`.
    fn add(&mut self, mut literals: Vec<Literal>, result: Option<Literal>) {
        while literals.len() > WIDEST_OR {
            let (part, piece) = (self.fresh(), literals.split_off(literals.len() - 3));
            self.add(piece, Some(part));
            literals.push(part);
        }
        let mut columns: SmallVec<[u32; 8]> =
            literals.iter().chain(&result).map(|one| one.index() as u32).collect();
        columns.sort_unstable();
        columns.dedup();
        if columns.is_empty() {
            columns.push(self.fresh().index() as u32);
        }
        let rows = (0..1u64 << columns.len()).map(|bits| {
            (0..columns.len()).fold(0, |row, column| row | (bits >> column & 1) << (2 * column))
        });
        let is_kept = |row: &u64| {
            let holds = |one: &Literal| {
                (row >> (2 * columns.partition_point(|&column| (column as usize) < one.index()))
                    & 1
                    == 1)
                    == one.is_positive()
            };
            literals.iter().any(holds) == result.as_ref().is_none_or(holds)
        };
        self.tables.push(Table::of(columns.clone(), rows.filter(is_kept)));
    }
}

fn of_formula(formula: &Formula) -> Network {
    let (count, gates) = (formula.variables.count(), &formula.gates);
    let free = (0..count as u32).map(|variable| Table::of([variable][..].into(), [0, 1]));
    let mut clauses = Clauses { variables: count, tables: free.collect() };
    let disjuncts = |conjunct: Literal| match conjunct.node() {
        Node::Variable(_) => vec![conjunct],
        Node::Gate(_) => gates.open(conjunct).1.collect(),
    };
    let conjuncts = formula.conjuncts();
    let mut names = vec![None; gates.len()];
    let named = |one: Literal, names: &[Option<Literal>]| match one.node() {
        Node::Variable(_) => one,
        Node::Gate(gate) => {
            names[gate].expect("a gate comes after its operands").kept_if(one.is_positive())
        }
    };
    for gate in gates
        .below(conjuncts.iter().copied().flat_map(disjuncts), |_| true)
        .into_iter()
        .map(Literal::index)
    {
        if names[gate].is_none() {
            let ((connective, operands), name) = (gates.get(gate), clauses.fresh());
            let is_or = connective == Connective::Or;
            clauses.add(
                operands.iter().map(|&one| named(one, &names).kept_if(is_or)).collect(),
                Some(name.kept_if(is_or)),
            );
            names[gate] = Some(name);
        }
    }
    for conjunct in conjuncts {
        clauses.add(disjuncts(conjunct).into_iter().map(|one| named(one, &names)).collect(), None);
    }
    Network::new(vec![0b11; clauses.variables], clauses.tables)
}

/// The solutions in which the network's variables have these values.
pub fn solutions(puzzle: &Position, mut values: Vec<u8>) -> Box<dyn Iterator<Item = Solution>> {
    let Some(tiles) = puzzle.board().tiles() else {
        values.truncate(puzzle.cells().len());
        return Box::new([values].into_iter());
    };
    let fitting = tiles.all().iter().zip(edge_variables(tiles).0).map(|(&(_, tile), variables)| {
        let shows = |turn: u8, edge: usize| {
            variables[edge]
                .is_none_or(|one| tile.turned(turn).colour(edge) as u8 == values[one as usize])
        };
        (0..6)
            .filter(|&turn| (0..6).all(|edge| shows(turn, edge)))
            .fold(0u8, |set, turn| set | 1 << turn)
    });
    let fitting: Vec<_> = fitting.collect();
    let first: Solution = fitting.iter().map(|set| set.trailing_zeros() as u8).collect();
    Box::new(std::iter::successors(Some(first.clone()), move |last| {
        let later = |cell: usize| fitting[cell] & !1 << last[cell];
        let cell = (0..last.len()).find(|&cell| later(cell) != 0)?;
        Some([&first[..cell], &[later(cell).trailing_zeros() as u8], &last[cell + 1..]].concat())
    }))
}
