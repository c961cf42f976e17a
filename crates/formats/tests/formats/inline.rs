use pspace_formats::{Cause, Reader};
use pspace_rules::{BoardError, Cell, Layout, Player};

use crate::{reader, sketch};

#[test]
fn named_graphs_have_their_shapes() {
    for (form, expected) in [
        ("path:3", "... 0-1 1-2"),
        ("Cycle:3", "... 0-1 0-2 1-2"),
        ("star:2", "... 0-1 0-2"),
        ("complete:1", "."),
        ("path:0", ""),
        ("g6:Bw", "... 0-1 0-2 1-2"),
        ("1X2", ".. a1-b1"),
        ("hex:2x2", ".... 0,0-1,0 0,0-0,1 1,0-0,1 1,0-1,1 0,1-1,1"),
        ("x|#", "X# a1-a2"),
    ] {
        assert_eq!(
            sketch(&reader("col", "").inline(form).unwrap().positions()[0]),
            expected,
            "{form}"
        );
    }
}

#[test]
fn the_petersen_graph_is_cubic_with_no_short_cycle() {
    let case = reader("col", "").inline("petersen").unwrap();
    let board = case.positions()[0].board();
    assert_eq!(board.cells().len(), 10);
    for vertex in board.cells() {
        let near = board.neighbours(vertex);
        let within_two = near.iter().flat_map(|&n| board.neighbours(n)).chain(near);
        let within_two: std::collections::HashSet<_> = within_two.collect();
        assert_eq!((near.len(), within_two.len()), (3, 10));
    }
}

#[test]
fn a_size_is_rows_by_columns() {
    let case = reader("domineering", "").inline("2x3").unwrap();
    assert_eq!(*case.positions()[0].board().layout(), Layout::Square { rows: 2, columns: 3 });
}

#[test]
fn a_sheep_board_has_q_across_and_r_down() {
    let case = reader("sheep", "").inline("-8 1 | +1 1000000000000").unwrap();
    let places = vec![(0, 0), (0, 1), (1, 1)];
    assert_eq!(*case.positions()[0].board().layout(), Layout::Hex { places });
    let stacks = [(Player::Right, 8), (Player::Left, 1), (Player::Left, 1_000_000_000_000)];
    assert_eq!(
        case.positions()[0].cells(),
        stacks.map(|(owner, height)| Cell::Stack(owner, height))
    );
}

#[test]
fn mistakes_are_named() {
    for (game, form, expected) in [
        ("nogo", "...|..", "row 2 has length 2"),
        ("nogo", "..|.Z", "row 2, column 2"),
        ("nogo", "XO.", "a1 has no free neighbour"),
        ("nogo", "wheel:5", "no family of graphs"),
        ("nogo", "path:x", "not a size"),
        ("nogo", "cycle:1", "self-loop"),
        ("domineering", "path:3", "square grid"),
        ("sheep", "0 99999999999999999999", "which is the limit"),
        ("", "4x5", "no game is named"),
    ] {
        let message = reader(game, "").inline(form).unwrap_err().to_string();
        assert!(message.contains(expected), "{form}: {message}");
    }
    let message = Reader::default().playing("snrot").err().unwrap().to_string();
    assert!(message.contains("did you mean snort?"), "{message}");
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let cause = |form| reader("col", "").inline(form).unwrap_err().cause;
    for form in ["1001x1000", "99999999999999999999x2", "star:1000000", "hex:2000x2000"] {
        assert_eq!(cause(form), Cause::Board(BoardError::TooManyCells), "{form}");
    }
    assert_eq!(cause("complete:100000"), Cause::Board(BoardError::TooManyEdges));
}
