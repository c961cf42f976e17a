//! What every ruleset promises, checked along random lines of play.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use pspace_rules::logic::{Formula, Literal, Variables};
use pspace_rules::{Board, BoardKind, Cell, Move, OpenMoves, Player, Position, Registry, Setup};

fn board(kind: BoardKind) -> BoxedStrategy<Board> {
    let sides = || (1..4usize, 1..6usize);
    let square = sides().prop_map(|(rows, columns)| Board::square(rows, columns).unwrap());
    let hex = sides().prop_map(|(rows, columns)| Board::rhombus(rows, columns).unwrap());
    let graph = vec((0..10usize, 0..10usize), 0..16)
        .prop_map(|edges| Board::graph(10, edges.into_iter().filter(|(a, b)| a != b)).unwrap());
    match kind {
        BoardKind::Square => square.boxed(),
        BoardKind::Grid => prop_oneof![square, hex].boxed(),
        BoardKind::Digraph => graph.prop_map(|board| board.clone().directed(board.edges())).boxed(),
        BoardKind::Hex => hex.boxed(),
        BoardKind::Formula => {
            let literal =
                (0..6usize, any::<bool>()).prop_map(|(one, value)| Literal::new(one, value));
            let formula = |clauses| Formula::of_clauses(Variables::numbered(6), clauses);
            vec(vec(literal, 1..4), 0..6)
                .prop_map(move |clauses| Board::of_formula(formula(clauses)).unwrap())
                .boxed()
        }
        _ => prop_oneof![square, hex, graph].boxed(),
    }
}

fn position() -> impl Strategy<Value = Position> {
    let mut games = Registry::built_in().games().to_vec();
    games.retain(|game| game.is_normal_play());
    (0..games.len()).prop_flat_map(move |index| {
        let game = games[index].clone();
        let pieces = Player::BOTH
            .into_iter()
            .flat_map(|player| [Cell::Stone(player), Cell::Tinted(player), Cell::Stack(player, 4)]);
        let mut contents = vec![Cell::Free; 6];
        contents.extend(pieces.filter(|&piece| game.allows(piece)).chain([Cell::Blocked]));
        let parts = (board(game.board_kind()), vec(select(contents), 15));
        parts.prop_filter_map("illegal", move |(board, mut cells)| {
            cells.truncate(board.cells().len());
            Position::new(game.clone(), Setup { board, cells }).ok()
        })
    })
}

fn all_moves(position: &Position) -> Vec<(Player, Move)> {
    let of = |player| position.moves(player).map(move |mv| (player, mv));
    Player::BOTH.into_iter().flat_map(of).collect()
}

/// A position and those that follow it, with either side free to move twice running.
fn line_of_play() -> impl Strategy<Value = Vec<Position>> {
    (position(), vec(any::<Index>(), 8)).prop_map(|(start, choices)| {
        let mut choices = choices.into_iter();
        let next = |position: &Position| {
            let moves = Some(all_moves(position)).filter(|moves| !moves.is_empty())?;
            Some(position.after(&choices.next()?.get(&moves).1))
        };
        std::iter::successors(Some(start), next).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn every_move_is_printed_and_read_back(position in position()) {
        for (player, mv) in all_moves(&position) {
            prop_assert_eq!(position.read_move(player, &position.move_name(&mv)), Ok(mv));
        }
    }

    #[test]
    fn moves_are_distinct_and_runs_count_them_all(position in position()) {
        for player in Player::BOTH {
            let moves: Vec<_> = position.moves(player).collect();
            prop_assert_eq!(moves.iter().collect::<BTreeSet<_>>().len(), moves.len());
            let in_runs: u64 = position.runs(player).map(|run| run.moves).sum();
            prop_assert_eq!(in_runs, moves.len() as u64);
            if position.game().is_impartial() {
                prop_assert_eq!(position.moves(!player).collect::<Vec<_>>(), moves);
            }
        }
    }

    #[test]
    fn play_leads_only_to_legal_positions(line in line_of_play()) {
        for position in line {
            let setup = Setup { board: position.board().clone(), cells: position.cells().to_vec() };
            prop_assert!(Position::new(position.game().clone(), setup).is_ok());
        }
    }

    #[test]
    fn regions_stay_independent_for_the_rest_of_the_game(line in line_of_play()) {
        let regions = line[0].regions();
        let cells = regions.concat();
        prop_assert_eq!(cells.iter().collect::<BTreeSet<_>>().len(), cells.len());
        for position in &line {
            for (_, mv) in all_moves(position) {
                let home = regions.iter().find(|region| mv.cells().all(|c| region.contains(&c)));
                prop_assert!(home.is_some(), "{:?} is in no one region", mv);
                let elsewhere = |position: &Position| {
                    let mut moves = all_moves(position);
                    moves.retain(|(_, other)| !home.unwrap().contains(&other.origin()));
                    moves
                };
                prop_assert_eq!(elsewhere(&position.after(&mv)), elsewhere(position));
            }
        }
    }

    #[test]
    fn a_move_stays_legal_while_the_cells_it_reads_are_untouched(position in position()) {
        let moves = all_moves(&position);
        for (player, mv) in moves.iter().step_by(3) {
            let (reads, name) = (position.game().reads(&position, mv), position.move_name(mv));
            for (_, other) in &moves {
                if other.cells().all(|cell| !reads.contains(&cell)) {
                    prop_assert!(position.after(other).read_move(*player, &name).is_ok());
                }
            }
        }
    }

    #[test]
    fn a_pairwise_move_removes_exactly_its_conflicts(position in position()) {
        let Some(rule) = position.game().pairwise() else { return Ok(()) };
        let named = |position: &Position, (player, mv): &(Player, Move)| {
            (*player, position.move_name(mv))
        };
        let open = OpenMoves::new(rule, &position);
        for (index, (_, mv)) in open.moves().iter().enumerate() {
            let conflicts: BTreeSet<_> = open.conflicts(index).collect();
            let kept = open.moves().iter().enumerate().filter(|(i, _)| !conflicts.contains(i));
            let next = position.after(mv);
            let found = OpenMoves::new(rule, &next);
            prop_assert_eq!(
                found.moves().iter().map(|mv| named(&next, mv)).collect::<Vec<_>>(),
                kept.map(|(_, mv)| named(&position, mv)).collect::<Vec<_>>()
            );
        }
    }
}
