use serde_json::{Value, json};

use crate::{piped, pspace};

#[test]
fn people_get_the_outcome_and_the_moves_in_words() {
    let run = pspace(&["solve", "domineering", "..|.#", "--quiet"]);
    let expected = "Outcome N: the first player wins.\n\
                    Left wins moving first, with a1-a2.\n\
                    Right wins moving first, with a1-b1.\n";
    assert_eq!((run.status, &*run.out, &*run.err), (0, expected, ""));
    let run = pspace(&["solve", "nogo", "1x4", "--first", "white", "--quiet"]);
    assert_eq!(run.out, "Left wins when Right moves first.\n");
}

#[test]
fn without_a_first_player_the_answer_is_the_outcome_class() {
    for (game, position, class) in [
        ("nogo", "...X.O", "L"),
        ("NoGo", "...O.X", "R"),
        ("snort", "star:4", "N"),
        ("node-kayles", "path:4", "P"),
        ("cram", "1x3", "N"),
        ("battle-sheep", "-3 0 0", "R"),
    ] {
        let row = pspace(&["solve", game, position, "--json"]).row(0);
        assert_eq!((&row["outcome"], row.get("winner")), (&json!(class), None), "{position}");
    }
}

#[test]
fn with_a_first_player_the_answer_is_the_winner_and_the_moves() {
    let row =
        pspace(&["solve", "node-kayles", "path:3", "--first=red", "--moves", "--json"]).row(0);
    let expected = json!({
        "input": "path:3", "vertices": 3, "edges": 2, "degree": 2,
        "first": "right", "winner": "right", "move": "1", "moves": ["1"],
    });
    assert_eq!(row, expected);
    let row = pspace(&["solve", "col", "--json", "path:2", "--first", "left"]).row(0);
    assert!(row["winner"] == "right" && row.get("move") == Some(&json!(null)), "{row}");
}

#[test]
fn the_winning_move_wins_when_it_is_played() {
    for (game, position) in [("nogo", "2x2"), ("sheep", "4 0 0 | 0 0 -2"), ("2-coloring", "path:3")]
    {
        let solve = ["solve", game, position, "--first", "left", "--json"];
        let mv = pspace(&solve).row(0)["move"].as_str().unwrap().to_owned();
        let next = pspace(&[&solve[..], &["--after", &mv]].concat()).row(0);
        assert_eq!([&next["first"], &next["winner"]], ["right", "left"], "{game}");
    }
}

#[test]
fn every_game_answers_on_no_cells_and_on_one() {
    let games = pspace(&["games", "--json"]).rows(0);
    assert!(games.len() >= 9);
    let on_graphs = games
        .iter()
        .filter(|game| game["board"].as_str().unwrap().contains("grid") || game["name"] == "sheep");
    for game in on_graphs.map(|game| game["name"].as_str().unwrap()) {
        let class = |size| pspace(&["solve", game, size, "--json"]).row(0)["outcome"].clone();
        let has_a_move = ["col", "snort", "two-colouring", "node-kayles", "kayles"].contains(&game);
        assert_eq!([class("0x0"), class("1x1")], ["P", if has_a_move { "N" } else { "P" }]);
        assert!(pspace(&["games"]).out.contains(game));
    }
}

#[test]
fn spare_tokens_can_matter_beyond_the_cells_in_reach() {
    for (tokens, winner) in [(7, "right"), (8, "left")] {
        let board = format!("1 0 1|0 0 0|-3 0 1|0 {tokens} 1|1 1 1|-2 0 1");
        let row = pspace(&["solve", "sheep", &board, "--first", "left", "--json"]).row(0);
        assert_eq!(row["winner"], winner);
    }
}

#[test]
fn too_many_moves_to_list_still_give_the_winner_and_a_move() {
    let board = format!("{} 0", pspace::MAX_LISTED_MOVES + 2);
    let row = pspace(&["solve", "sheep", &board, "--moves", "--json"]).row(3);
    assert_eq!([&row["outcome"], &row["stopped"]], ["L", "memory"]);
    assert!(row["left_first"]["move"].as_str().unwrap().starts_with("0,0>1,0:"));
    let lists = json!([row["left_first"]["moves"], row["right_first"]["moves"]]);
    assert_eq!(lists, json!([null, []]));
}

#[test]
fn a_winning_move_in_a_sum_names_its_term() {
    // -1 + 1 + *: Left wins only by taking the star.
    let terms = r#"{"grid": ".."}, {"grid": ".|."}, {"game": "col", "vertices": 1}"#;
    let sum = format!(r#"{{"game": "domineering", "sum": [{terms}], "first": "left"}}"#);
    assert_eq!(pspace(&["solve", &sum, "--moves", "--json"]).row(0)["moves"], json!(["2:0"]));
    let file = "{version 1.7} [domineering] .. .|. {B loss, W loss} {B loss}";
    let rows = piped(&["solve", "-", "--json"], file).rows(0);
    assert_eq!(rows.iter().map(|row| &row["agrees"]).collect::<Vec<_>>(), [true; 3]);
}

#[test]
fn the_option_overrides_the_first_player_of_a_file() {
    let file = r#"{"game": "col", "vertices": 1, "first": "right"}"#;
    assert_eq!(piped(&["solve", "-", "--json"], file).row(0)["winner"], "right");
    assert_eq!(piped(&["solve", "-", "--json", "--first", "left"], file).row(0)["winner"], "left");
}

#[test]
fn a_stream_goes_on_past_a_bad_line() {
    let run = piped(&["solve", "col", "-", "--json"], "@\n?\nC\nA_\n");
    let rows = run.rows(2);
    let outcomes: Vec<_> = rows.iter().map(|row| row["outcome"].as_str()).collect();
    assert_eq!(outcomes, [Some("N"), Some("P"), None, Some("P")]);
    assert!(rows[2]["error"].as_str().unwrap().contains("line 3: the graph6 code is truncated"));
    assert_eq!((&rows[3]["line"], &rows[3]["input"]), (&json!(4), &json!("A_")));
    assert!(run.err.contains("line 3"));
}

#[test]
fn a_stream_has_a_line_for_each_position_and_a_summary() {
    let run = piped(&["solve", "col", "-"], "?\nA_\n");
    let second = "Outcome P: the second player wins.";
    assert_eq!(run.out, format!("line 1, ?: {second}\nline 2, A_: {second}\n"));
    assert_eq!(run.err, "2 answered\n");
    assert_eq!(piped(&["solve", "col", "-", "--quiet"], "?\nA_\n").err, "");
    assert_eq!(piped(&["solve", "col", "-"], "").err, "the input holds no positions\n");
}

#[test]
fn a_test_file_is_compared_with_its_expected_results() {
    let file = "{version 1.7}\n[domineering] .|. {B win, W win, W}";
    let rows = piped(&["solve", "-", "--json"], file).rows(1);
    let keys = |row: &Value| json!([row["winner"], row["expected"], row["agrees"]]);
    let expected = json!([["left", "left", true], ["left", "right", false], ["left", null, null]]);
    assert_eq!(rows.iter().map(keys).collect::<Value>(), expected);
    assert!(piped(&["solve", "-"], file).out.contains("FAILED"));
    assert_eq!(piped(&["solve", "-"], &file.replace("W win", "W loss")).status, 0);
    piped(&["solve", "-", "--first", "left"], file).assert_refused("do not apply");
}

#[test]
fn a_time_limit_leaves_the_answer_unknown() {
    let solve = ["solve", "nogo", "8x9", "--time-limit", "1e-9", "--json"];
    let row = pspace(&solve).row(3);
    assert_eq!(json!([row.get("outcome").unwrap(), row["stopped"]]), json!([null, "time"]));
    let row = pspace(&[&solve[..], &["--first", "left"]].concat()).row(3);
    assert_eq!(json!([row.get("winner").unwrap(), row["stopped"]]), json!([null, "time"]));
    assert!(pspace(&solve[..5]).out.contains("the time limit was reached"));
}

#[test]
fn resources_and_prunings_do_not_change_the_answer() {
    let solve = ["solve", "domineering", "3x3", "--first", "left", "--moves", "--json"];
    let options = "--threads 2 --memory 64M --time-limit 1e30 --without Table,mirror";
    let with_options: Vec<_> = solve.into_iter().chain(options.split(' ')).collect();
    for arguments in [&solve[..], &with_options] {
        assert_eq!(pspace(arguments).row(0)["moves"], json!(["b1-b2", "b2-b3"]));
    }
}

#[test]
fn bad_input_and_usage_are_named() {
    for (arguments, cause) in [
        ("nogoo 2x2", "did you mean nogo?"),
        ("nogo", "give a position"),
        ("2x2", "no game is named"),
        ("nogo ...|..", "row 2"),
        ("nogo XO.", "no free neighbour"),
        ("col missing.g6", "missing.g6: cannot be read"),
        ("sheep -8 0 8", "goes in quotes"),
        ("nogo 2x2 --frist left", "--first"),
        ("nogo 2x2 --first up", "give left"),
        ("nogo 2x2 --threads 0", "from 1"),
        ("nogo 2x2 --time-limit -1", "above 0"),
        ("nogo 2x2 --memory 512", "with its unit"),
        ("nogo 2x2 --format png", "the formats are"),
        ("nogo 2x2 --without luck", "the prunings are"),
    ] {
        let arguments: Vec<_> = ["solve"].into_iter().chain(arguments.split(' ')).collect();
        pspace(&arguments).assert_refused(cause);
    }
}

#[test]
fn loops_are_dropped_on_request() {
    let solve = ["solve", "snort", "-", "--format", "edges"];
    piped(&solve, "a b\nb b\n").assert_refused("line 2: vertex b has a self-loop");
    let dropping = [&solve[..], &["--drop-loops", "--json"]].concat();
    assert_eq!(piped(&dropping, "a b\nb b\n").row(0)["outcome"], "N");
}

#[test]
fn help_has_examples() {
    for arguments in [&["--help"][..], &["solve", "--help"], &["show", "-h"]] {
        let run = pspace(arguments);
        assert!(run.status == 0 && run.out.contains("Examples:\n  pspace "), "{run:?}");
    }
}

#[test]
fn a_full_grid_on_standard_input_is_not_taken_for_graph6() {
    let row = piped(&["solve", "col", "-", "--json"], "OXOXOXOXOX|XOXOXOXOXO\n").row(0);
    assert_eq!(row["vertices"], 20);
}
