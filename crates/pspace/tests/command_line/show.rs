use serde_json::json;

use crate::{piped, pspace};

#[test]
fn a_grid_is_drawn_with_its_options_and_components() {
    let expected = "\
domineering on a 2x4 grid
    a b c d
  1 . # . .
  2 . # # #

Right is to move.
Left has 1 option: a1-a2
Right has 1 option: c1-d1
2 components:
  a1 a2
  c1 d1
";
    assert_eq!(pspace(&["show", "domineering", "....|..##", "--after", "B2-B1"]).out, expected);
}

#[test]
fn hexagons_are_drawn_touching_their_neighbours() {
    let out = pspace(&["show", "sheep", "-8 0 0 | 1 0 8"]).out;
    let rows = "  r=0, q from 0   -8   .   .\n  r=1, q from 1          .  +8\n";
    assert!(out.contains(rows), "{out}");
}

#[test]
fn a_large_or_scattered_board_is_cut_short() {
    let far = r#"{"game":"sheep","cells":[[-2000000000,0,2],[2000000000,2000000000,0]]}"#;
    for arguments in [&["show", "col", "200x200"][..], &["show", "col", "star:999"], &["show", far]]
    {
        let run = pspace(arguments);
        assert!(run.status == 0 && (1..10_000).contains(&run.out.len()), "{run:?}");
    }
}

#[test]
fn players_alternate_unless_a_move_names_its_own() {
    let after = |moves| pspace(&["show", "snort", "1x5", "--json", "--after", moves]).row(0);
    for moves in ["a1 e1 b1", "a1,e1, b1", "right:e1; a1 left:b1"] {
        let row = after(moves);
        assert_eq!(json!([row["grid"], row["first"]]), json!([["XX..O"], "right"]), "{moves}");
    }
    pspace(&["show", "snort", "1x5", "--after", "a1 b1"])
        .assert_refused("move 2: \"b1\" is not a legal move for Right");
}

#[test]
fn odd_names_and_negative_coordinates_can_be_played() {
    let named = r#"{"game":"col","vertices":["a, \"b\"","<b>&%","left"]}"#;
    let row = pspace(&["show", named, "--json", "--after", r#""a, \"b\"" "<b>&%" left"#]).row(0);
    assert_eq!(json!([row["left"], row["right"]]), json!([["a, \"b\"", "left"], ["<b>&%"]]));
    let sheep = r#"{"game":"sheep","cells":[[-1,0,3],[0,0,0]]}"#;
    let row = pspace(&["show", sheep, "--json", "--after", "-1,0>0,0:2"]).row(0);
    assert_eq!(row["cells"], json!([[-1, 0, 1], [0, 0, 2]]));
}

#[test]
fn moves_in_a_sum_name_their_term() {
    let sum = r#"{"sum":[{"game":"col","vertices":1},{"game":"sheep","cells":[[0,0,2],[1,0,0]]}]}"#;
    let row = pspace(&["show", sum, "--json"]).row(0);
    assert_eq!(row["options"], json!({"left": ["0:0", "1:0,0>1,0:1"], "right": ["0:0"]}));
    assert_eq!(row["components"], json!([["0:0"], ["1:0,0", "1:1,0"]]));
    let row = pspace(&["show", sum, "--json", "--after", "1:0,0>1,0:1"]).row(0);
    assert_eq!(row["components"], json!([["0:0"]]));
}

#[test]
fn its_json_is_a_position_that_is_read_back() {
    for (game, position) in [("nogo", "X..|.O#"), ("col", "petersen"), ("sheep", "0 8 1|0 0 -8")] {
        let run = pspace(&["show", game, position, "--first", "right", "--json"]);
        let (mut written, mut read) =
            (run.row(0), piped(&["show", "-", "--json"], &run.out).row(0));
        written.as_object_mut().unwrap().remove("input");
        read.as_object_mut().unwrap().remove("line");
        assert_eq!(read, written);
    }
}

#[test]
fn the_moves_of_a_tall_stack_come_as_ranges() {
    let show = ["show", "sheep", "1000000000000 0 -3", "--json"];
    let row = pspace(&show).row(0);
    let options = json!({"left": ["0,0>1,0:1..999999999999"], "right": ["2,0>1,0:1", "2,0>1,0:2"]});
    assert_eq!(row["options"], options);
    assert_eq!(row["option_counts"], json!({"left": "999999999999", "right": "2"}));
    assert!(pspace(&show[..3]).out.contains("Left has 999999999999 options"));
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish"] {
        let script = pspace(&["completions", shell]).out;
        assert!(script.contains("gadget") && script.contains("time-limit"), "{shell}");
    }
}
