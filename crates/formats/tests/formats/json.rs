use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use pspace_formats::PositionJson;
use pspace_rules::Player::{Left, Right};
use pspace_rules::{Board, Cell, Position, Registry, Setup};

use crate::{assert_reads, assert_refuses, cases, only, reader};

const PATH: &str = r#"{"game": "col", "vertices": 3, "edges": [[0,1],[1,2]], "left": [0]}"#;

#[test]
fn every_kind_of_board_is_read() {
    let any = reader("", "");
    assert_reads(&any, PATH, "X.. 0-1 1-2");
    let named = r#"{"game":"snort","vertices":["a","b"],"edges":[["a",1]],"tinted_right":["b"]}"#;
    assert_reads(&any, named, ".R a-b");
    assert_reads(&any, r#"{"game":"col","grid":["X."],"right":["b1"]}"#, "XO a1-b1");
    assert_reads(&any, r#"{"game":"sheep","cells":[[0,0,3],[1,0,0],[5,5,-2]]}"#, "s.s 0,0-1,0");
    assert_reads(&reader("nogo", ""), r#"{"vertices": 1, "comment": "no game"}"#, ".");
}

#[test]
fn a_term_takes_the_game_of_its_sum_unless_it_names_one() {
    let text = r#"{"game":"col","sum":[{"vertices":1},{"game":"nogo","grid":".."}],"first":"red"}"#;
    let case = only(&reader("", ""), text).unwrap();
    assert_eq!(
        case.positions().iter().map(|term| term.game().name()).collect::<Vec<_>>(),
        ["col", "nogo"]
    );
    assert_eq!(case.first, Some(Right));
}

#[test]
fn lines_arrays_and_indented_objects_all_hold_many_positions() {
    let indented = PATH.replace('{', "{\n  ").replace('}', "\n}");
    for text in
        [format!("{PATH}\n{PATH}"), format!("[\n{PATH},\n{PATH}\n]"), format!("{indented}\n{PATH}")]
    {
        let read = cases(&reader("", ""), &text);
        assert_eq!(read.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, true], "{text}");
    }
}

#[test]
fn a_torn_line_spoils_only_itself() {
    let read = cases(&reader("", ""), &format!("{PATH}\n{}\n{PATH}\n", &PATH[..44]));
    assert_eq!(read.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
    assert_eq!(read[1].as_ref().unwrap_err().place.line, Some(2));
}

#[test]
fn faults_are_named() {
    let huge = r#"{"vertices":600000}"#;
    for (text, expected) in [
        (r#"{"vertices":2,"edges":[[0,2]]}"#, "`edges` lists vertex 2"),
        (r#"{"vertices":2,"edges":[[1,1]]}"#, "vertex 1 has a self-loop"),
        (r#"{"vertices":2,"left":[0],"right":[0]}"#, "painted already"),
        (r#"{"vertices":["a","a"]}"#, "listed twice"),
        (r#"{"vertices":2,"lefts":[0]}"#, "unknown field `lefts`"),
        (r#"{"vertices":2,"first":"me"}"#, "`first` is \"me\""),
        (r#"{"vertices":2,"grid":[".."]}"#, "exactly one board"),
        (r#"{"format":2,"new":1}"#, "format 2"),
        (r#"{"game":"nogo","vertices":1}"#, "of nogo, not of col"),
        (r#"{"sum":[{"vertices":1},{"grid":["..","."]}]}"#, "term 1: row 2"),
        (r#"{"sum":[],"vertices":1}"#, "in the terms"),
        (r#"{"vertices":["1","2"],"left":[1]}"#, "write names in quotes"),
        (r#"{"sum":[{"vertices":1,"first":"left"}]}"#, "beside `sum`"),
        (&format!(r#"{{"sum":[{huge},{huge}]}}"#), "which is the limit"),
        (&"[".repeat(100_000), "deeper than"),
    ] {
        assert_refuses(&reader("col", "json"), text, expected);
    }
}

fn position() -> impl Strategy<Value = Position> {
    let paint =
        vec![Cell::Stone(Left), Cell::Stone(Right), Cell::Tinted(Left), Cell::Tinted(Right)];
    let stacks = vec![Cell::Stack(Left, 1), Cell::Stack(Left, 7), Cell::Stack(Right, u64::MAX)];
    let edges = || vec((0..3usize, 3..6usize), 0..8);
    let names = proptest::collection::hash_set(".{0,4}", 6).prop_map(Vec::from_iter);
    let hex =
        Just(Board::hex(vec![(0, 0), (1, 0), (0, 1), (-1, 1), (9, -9), (i32::MAX, 0)]).unwrap());
    let any_board = prop_oneof![
        Just(Board::square(2, 3).unwrap()),
        hex.clone(),
        edges().prop_map(|edges| Board::graph(6, edges).unwrap()),
        (names, edges()).prop_map(|(names, edges)| Board::named_graph(names, edges).unwrap()),
    ];
    let cells =
        |pieces: Vec<Cell>| vec(select([pieces, vec![Cell::Free, Cell::Blocked]].concat()), 6);
    prop_oneof![(Just("snort"), any_board, cells(paint)), (Just("sheep"), hex, cells(stacks))]
        .prop_map(|(game, board, cells)| {
            Position::new(Registry::built_in().find(game).unwrap(), Setup { board, cells }).unwrap()
        })
}

proptest! {
    #[test]
    fn what_is_written_is_read_back(
        sum in vec(position(), 0..4),
        first in select(vec![None, Some(Left), Some(Right)]),
    ) {
        let text = PositionJson::new(&sum, first).to_string();
        prop_assert!(text.starts_with(r#"{"format":1,"#), "{}", text);
        let case = only(&reader("", ""), &text).unwrap();
        prop_assert_eq!(format!("{:?}", case.positions()), format!("{sum:?}"));
        prop_assert_eq!(case.first, first);
    }
}
