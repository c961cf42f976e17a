use serde_json::json;
use tempfile::tempdir;

use crate::formulas::SAMPLE;
use crate::{path_in, piped, pspace};

#[test]
fn a_target_is_saved_solved_and_mapped_back() {
    let folder = tempdir().unwrap();
    for (from, to, position, winner, mv) in [
        ("snort", "by-player-anywhere-same", "path:3", "left", json!("1")),
        ("two-colouring", "either-anywhere-same", "path:2", "right", json!(null)),
        ("qbf", "either-local-same", SAMPLE, "left", json!("x0=F")),
        ("qbf", "circuit", SAMPLE, "left", json!("x0=F")),
        ("positive-cnf", "b2cl", "(x0 | x1) & x2", "left", json!("x2")),
        ("positive-cnf", "b2cl", "x0 & x1", "right", json!(null)),
        ("positive-cnf", "fjords", "(x0 | x1) & x2", "left", json!("x2")),
        ("qbf", "sheep", "x0 & (x1 | x2)", "left", json!("x0=T")),
    ] {
        let file = path_in(&folder, "target.json");
        let run = pspace(&["reduce", from, to, position, "-o", &file, "--overwrite"]);
        assert!(run.status == 0 && run.err.contains(&format!("> {to}")), "{run:?}");
        let row = pspace(&["solve", &file, "--json"]).row(0);
        assert_eq!(row["winner"], winner, "{from}");
        assert_eq!(row["source"], json!({"game": from, "winner": winner, "move": mv}));
    }
}

#[test]
fn a_board_is_solved_without_its_source() {
    for form in
        [&["col"][..], &["nogo"], &["fjords", "--hex"], &["sheep"], &["sheep", "--paper-gadgets"]]
    {
        for (prefix, true_wins) in [("a 1 0\ne 2 0", true), ("e 2 0\na 1 0", false)] {
            let file = format!("p cnf 2 2\n{prefix}\n1 2 0\n-1 -2 0\n");
            let mut board =
                piped(&[&["reduce", "qbf", form[0], "-"], &form[1..]].concat(), &file).row(0);
            board.as_object_mut().unwrap().remove("source");
            let winner = if true_wins != (board["swapped"] == true) { "left" } else { "right" };
            assert_eq!(
                piped(&["solve", "-", "--json"], &board.to_string()).row(0)["winner"],
                winner,
                "{form:?}"
            );
        }
    }
}

#[test]
fn a_stored_source_gives_its_winning_move() {
    for (to, file, mv) in [
        (&["circuit"][..], "p cnf 2 2\ne 1 2 0\n1 0\n1 2 0\n", "x0=T"),
        (&["either-local-same", "--cnf"], "p cnf 1 1\na 1 0\n1 0\n", "x0=F"),
    ] {
        let target = piped(&[&["reduce", "qbf", to[0], "-"], &to[1..]].concat(), file).out;
        assert_eq!(piped(&["solve", "-", "--json"], &target).row(0)["source"]["move"], mv);
    }
}

#[test]
fn a_check_names_its_evidence() {
    let row =
        pspace(&["check", "positive-cnf", "sheep", "(x0|x1)&(x1|x2)", "--games=30", "--json"])
            .row(0);
    assert_eq!(
        (&row["evidence"], &row["games"]),
        (&json!(["gadgets", "solver", "strategy"]), &json!(30))
    );
}

#[test]
fn a_changed_target_says_nothing_of_its_source() {
    let target = pspace(&["reduce", "positive-cnf", "circuit", "x0"]).out;
    assert!(piped(&["solve", "-", "--json"], &target).row(0).get("source").is_some());
    assert!(
        piped(&["solve", "-", "--first=right", "--json"], &target).row(0).get("source").is_none()
    );
}

#[test]
fn a_route_is_found_or_explained() {
    let row = pspace(&["reduce", "qbf", "b2cl", "x0", "--via", "circuit", "--json"]).row(0);
    assert_eq!(row["source"]["route"], json!(["qbf", "circuit", "b2cl"]));
    assert_eq!(row["steps"][0], json!({"game": "qbf", "variables": 1, "literals": 1}));
    pspace(&["reduce", "snort", "b2cl", "2x2"])
        .assert_refused("snort reaches by-player-anywhere-same");
    pspace(&["reduce", "qbf", "circuit", "x0", "--cnf"]).assert_refused("no step");
}

#[test]
fn the_cnf_forms_keep_their_width() {
    let folder = tempdir().unwrap();
    for (from, to, position, width) in [
        ("two-colouring", "either-anywhere-same", "petersen", 2),
        ("qbf", "either-local-same", SAMPLE, 3),
    ] {
        let file = path_in(&folder, &format!("{to}.cnf"));
        assert_eq!(pspace(&["reduce", from, to, position, "--cnf", "-o", &file]).status, 0);
        let text = std::fs::read_to_string(&file).unwrap();
        assert_eq!(text.lines().skip(1).map(|line| line.split(' ').count() - 1).max(), Some(width));
    }
}

#[test]
fn a_check_says_what_it_covered_or_where_it_fails() {
    let row =
        pspace(&["check", "snort", "by-player-anywhere-same", "--size=2", "--random=20", "--json"])
            .row(0);
    let total =
        |key: &str| row[key]["left"].as_u64().unwrap() + row[key]["right"].as_u64().unwrap();
    assert_eq!((&row["holds"], total("exhaustive"), total("random")), (&json!(true), 476, 20));
    assert_eq!(pspace(&["check", "qbf", "circuit", SAMPLE, "--json"]).row(0)["holds"], true);
    let failed =
        pspace(&["check", "snort", "by-player-anywhere-same", "XO..", "--as-printed", "--json"])
            .row(1);
    assert_eq!(failed["counterexample"]["vertices"], 3);
}
