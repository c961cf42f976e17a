//! Colouring games as formulas: vertex i is xi, and blue is true.
//!
//! An edge with both ends painted is left out. The paper keeps it, and if the ends clash, the
//! formula is then blatantly false and nobody can move.

use pspace_rules::logic::{Formula, Gates, Literal, Variables};
use pspace_rules::{Board, Cell, Player, Setup};

use crate::{Image, Instance, Options, Refusal};

pub fn snort(source: &Instance, options: Options) -> Result<Image, Refusal> {
    by_edges(source, "by-player-anywhere-same", options, |gates, [a, b], conjuncts| {
        conjuncts.extend([gates.or([a, !b]), gates.or([!a, b])]);
    })
}

pub fn two_colouring(source: &Instance, options: Options) -> Result<Image, Refusal> {
    by_edges(source, "either-anywhere-same", options, |gates, [a, b], conjuncts| {
        if options.cnf {
            conjuncts.extend([gates.or([a, b]), gates.or([!a, !b])]);
        } else {
            let cases = [gates.and([a, !b]), gates.and([!a, b])];
            conjuncts.push(gates.or(cases));
        }
    })
}

fn by_edges(
    source: &Instance,
    game: &str,
    options: Options,
    add_edge: impl Fn(&mut Gates, [Literal; 2], &mut Vec<Literal>),
) -> Result<Image, Refusal> {
    let (board, cells) = (source.position.board(), source.position.cells());
    let (mut gates, mut conjuncts) = (Gates::default(), Vec::new());
    for ends in board.edges().map(<[_; 2]>::from) {
        let is_settled = ends.iter().all(|&end| matches!(cells[end], Cell::Stone(_)));
        if ends.iter().all(|&end| cells[end] != Cell::Blocked)
            && (options.as_printed || !is_settled)
        {
            add_edge(&mut gates, ends.map(|end| Literal::new(end, true)), &mut conjuncts);
        }
    }
    let mut assigned = cells.to_vec();
    for (vertex, cell) in assigned.iter_mut().enumerate() {
        match *cell {
            Cell::Tinted(player) => {
                conjuncts.push(Literal::new(vertex, player == Player::Left));
                *cell = Cell::Free;
            }
            Cell::Blocked => *cell = Cell::Stone(Player::Left),
            _ => {}
        }
    }
    let formula = Formula {
        variables: Variables::numbered(cells.len()),
        root: gates.and(conjuncts),
        gates,
        owners: None,
    };
    let setup = Setup { board: Board::of_formula(formula)?, cells: assigned };
    Ok(Image::move_for_move(Instance::of(game, setup, source.first)?))
}
