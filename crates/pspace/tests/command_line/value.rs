use serde_json::{Value, json};

use crate::{piped, pspace};

fn value(arguments: &[&str]) -> Value {
    pspace(&[&["value", "--json"], arguments].concat()).row(0)
}

#[test]
fn a_nogo_liberty_that_one_side_could_fill_outlasts_that() {
    assert_eq!(
        pspace(&["value", "nogo", "OOX.|#...|X..O|XOXO", "--json"]).row(0)["value"],
        "{*|-1}"
    );
}

#[test]
fn a_region_with_no_moves_is_zero_after_other_rows() {
    let game = ["value", "by-player-anywhere-same", "-", "--without=solo", "--threads=1", "--json"];
    assert_eq!(crate::piped(&game, "x0\n!x0 & x0\n").rows(0)[1]["value"], "0");
}

#[test]
fn a_position_gets_all_its_measures() {
    let expected = json!({
        "input": "2x3", "vertices": 6, "edges": 7, "degree": 3,
        "value": "{2|-1/2}", "outcome": "N", "temperature": "5/4", "mean": "3/4",
        "left_stop": "2", "right_stop": "-1/2", "birthday": 3, "nimber": null,
        "reduced": "{2|-1/2}", "atomic_weight": null,
        "thermograph": {
            "left": [["3", "-1"], ["3/4", "5/4"]],
            "right": [["-1", "-1"], ["-1", "-1/2"], ["3/4", "5/4"]],
        },
    });
    assert_eq!(value(&["domineering", "2x3"]), expected);
    assert_eq!(value(&["domineering", "3x2"])["value"], "{1/2|-2}");
    assert!(pspace(&["value", "^^*"]).out.contains("Atomic weight  2"));
}

#[test]
fn expressions_are_evaluated() {
    for (arguments, expected) in [
        (&["-1/2"][..], "-1/2"),
        (&["-v3*"], "^3*"),
        (&["-{2|0}"], "{0|-2}"),
        (&["-Tiny(2)"], "{{2|0}|0}"),
        (&["+-2", "--cool", "3/2"], "{1/2|-1/2}"),
        (&["*", "--heat", "1"], "{1|-1}"),
        (&["snort(path:2) - domineering(\"..|..\")"], "0"),
        (&["{node-kayles(path:3)|}"], "0"),
        (&["col", "1x1", "--plus", "-1 + col(1x1)"], "-1"),
        (&["domineering", "1x4", "--impartial"], "*2"),
        (&["impartial-domineering", "1x4"], "*2"),
        (&[r#"{"sum":[{"value":"1+1"},{"game":"col","grid":["."]}]}"#], "2+*"),
    ] {
        assert_eq!(value(arguments)["value"], expected, "{arguments:?}");
    }
}

#[test]
fn games_are_compared() {
    for (text, comparison, holds) in [
        ("^ > 0", "greater", json!(true)),
        ("^ >= *", "confused", json!(false)),
        ("snort(path:2) == +-1", "equal", json!(true)),
        ("Tiny(2) <=> Tiny(1)", "less", json!(null)),
    ] {
        let row = value(&[text]);
        assert!(row["comparison"] == comparison && row["holds"] == holds, "{row}");
    }
}

#[test]
fn mistakes_are_named() {
    for (arguments, cause) in [
        (&["value", "{1|0}x"][..], "column 6"),
        (&["value", "4x5"], "no game is named"),
        (&["value", "1/3"], "power of 2"),
        (&["value", "1152921504606846976 + 1"], "too large"),
        (&["value", "nogo(..|.)"], "row 2"),
        (&["value", "*", "--cool", "-1"], "above -1"),
        (&["value", "1", "--impartial"], "a value has none"),
        (&["solve", "1 < 2"], "cannot be played"),
        (&["solve", "1", "--misere"], "no values"),
    ] {
        pspace(arguments).assert_refused(cause);
    }
    piped(&["value", "-"], "Bw\nBg\n").assert_refused("no game is named");
}

#[test]
fn a_huge_value_is_whole_in_json_and_short_for_people() {
    let text = value(&["snort", "path:18"])["value"].as_str().unwrap().to_owned();
    assert!(text.starts_with("g1:="));
    let check = piped(&["value", "-", "--json"], &format!("{text} == snort(path:18)"));
    assert_eq!(check.row(0)["holds"], true);
    let shown = pspace(&["value", "snort", "path:18"]).out;
    assert!(shown.len() < 3000 && shown.contains("abbreviated"), "{shown}");
}

#[test]
fn a_limit_leaves_the_value_unknown() {
    let switches: Vec<_> = (1..99).map(|n| format!("{{{}||{n}|-{}}}", n * n, 3 * n)).collect();
    for arguments in [&["domineering", "8x8"][..], &["snort", "6x6"], &[&switches.join("+")]] {
        let limits = ["value", "--json", "--memory=16M", "--time-limit=0.3"];
        let row = pspace(&[&limits, arguments].concat()).row(3);
        assert!(row["value"].is_null() && row["stopped"].is_string(), "{row}");
    }
}

#[test]
fn a_move_in_a_sum_names_its_term() {
    let sum = "domineering(1x2) + {3|0,*} + 1/2";
    let row = pspace(&["solve", sum, "--first=right", "--moves", "--json"]).row(0);
    assert_eq!(row["moves"], json!(["1:0", "1:*"]));
    let saved = pspace(&["show", sum, "--after=right:1:*", "--json"]).out;
    assert_eq!(piped(&["value", "-", "--json"], &saved).row(0)["value"], "-1/2+*");
}

#[test]
fn misere_play_has_its_own_winners() {
    let rows = pspace(&["solve", "kayles", "path:0..12", "--misere", "--json"]).rows(0);
    let outcomes: String = rows.iter().map(|row| row["outcome"].as_str().unwrap()).collect();
    assert_eq!(outcomes, "NPNNPNNNNPNNP");
}

#[test]
fn every_command_of_a_test_file_is_checked() {
    let good = "[kayles] 6 {N 3, winning moves N 2-2-2 1-1-4}
        [nimber] 3 5 {winning moves B 1:*3}
        [impartial nogo_1xn] .... {winning moves W 1_O 1_X 4_O 4_X}
        [switch_game] (2, 1) [dyadic_rational] -3/2 [up_star] (1 *) {B win, W win}
        [integer_game] 2 {thermograph L: (2, -1) R: (2, -1)}";
    let run = |text: &str| piped(&["solve", "-", "--format=test", "--json"], text);
    assert_eq!(run(good).rows(0).iter().filter(|row| row["agrees"] == true).count(), 7);
    let bad = "[kayles] 6 {N 2, winning moves N 2-2-2, thermograph L: (0, -1) R: (0, -1)}";
    assert_eq!(run(bad).rows(1).iter().filter(|row| row["agrees"] == false).count(), 3);
}

#[test]
fn graphs_with_a_header_or_no_vertices_have_their_values() {
    let values = |game, input, status| {
        Vec::from_iter(
            piped(&["value", game, "-", "--json"], input)
                .rows(status)
                .iter()
                .map(|row| row["value"].clone()),
        )
    };
    assert_eq!(values("snort", ">>graph6<<A?\nA_\n", 0), ["0", "{1|-1}"]);
    assert_eq!(values("col", "@\n?\nC\n", 2), [json!("*"), json!("0"), json!(null)]);
}

#[test]
fn the_saved_parts_of_a_nogo_position_add_up_to_it() {
    for board in ["...XO...", "..X.OX..|##X#####|##.O####|###.####"] {
        let sum = pspace(&["show", "nogo", board, "--split", "--json"]).row(0);
        let value = |arguments: &[&str]| {
            pspace(&[&["value", "--json"], arguments].concat()).row(0)["value"]
                .as_str()
                .unwrap()
                .to_owned()
        };
        let parts = Vec::from_iter(
            sum["sum"]
                .as_array()
                .expect(board)
                .iter()
                .map(|part| format!("({})", value(&[&part.to_string()]))),
        );
        assert_eq!(value(&[&parts.join("+")]), value(&["nogo", board]));
    }
}
