use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{example, path_in, piped, pspace};

/// The certificate of a position, and the claim that `verify` finds it to prove.
fn proved(arguments: &[&str], input: &str) -> (String, Value) {
    let folder = tempdir().unwrap();
    let file = path_in(&folder, "own.proof");
    let answer =
        piped(&[&["solve", "--json", "--certificate", &file], arguments].concat(), input).row(0);
    let verified = pspace(&["verify", &file, "--json"]).row(0);
    assert_eq!(json!([answer["certificate"], verified["holds"]]), json!([file, true]));
    (fs::read_to_string(file).unwrap(), verified["claim"].clone())
}

#[test]
fn each_kind_of_question_is_certified() {
    assert_eq!(proved(&["nogo", "3x4"], "").1, json!({"outcome": "P"}));
    assert_eq!(
        proved(&["kayles", "path:4", "--misere", "--first=left"], "").1,
        json!({"first": "left", "winner": "right", "misere": true})
    );
    assert_eq!(proved(&["col(1x1) + nogo(1x2)"], "").1, json!({"outcome": "P"}));
    assert_eq!(proved(&["sat", "a & !b"], "").1, json!({"solvable": true}));
    for formula in ["(a | b) & (!a | b) & !b", "false"] {
        let puzzle = pspace(&["reduce", "sat", "tantrix", formula]).out;
        assert_eq!(proved(&["-"], &puzzle).1, json!({"solvable": false}));
        assert_eq!(proved(&["sat", formula], "").1, json!({"solvable": false}));
    }
}

#[test]
fn compiled_boards_are_certified_whoever_wins() {
    for game in ["circuit", "b2cl", "col", "nogo", "sheep", "fjords"] {
        let [one, other] = ["x0 | x1", "x0 & x1"].map(|formula| {
            proved(&["-"], &pspace(&["reduce", "positive-cnf", game, formula]).out).1
        });
        assert_ne!(one["winner"], other["winner"]);
    }
}

#[test]
fn a_certificate_shows_its_own_rules_and_survives_windows() {
    let (text, _) = proved(&[&example("tutorial/hermits.rules"), "2x3"], "");
    let run = piped(&["verify", "-"], &format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert!(run.status == 0 && run.out.contains("under these rules"), "{run:?}");
}

#[test]
fn a_false_claim_fails_and_another_file_is_refused() {
    let (text, _) = proved(&["domineering", "3x3", "--first=left"], "");
    let forged = text.replace(r#""winner":"left""#, r#""winner":"right""#);
    let row = piped(&["verify", "-", "--json"], &forged).row(1);
    assert!(
        row["holds"] == false && row["counterexample"].as_str().unwrap().contains("ends before")
    );
    piped(&["verify", "-"], &text.replace(r#""certificate":1"#, r#""certificate":2"#))
        .assert_refused("format 2");
    piped(&["verify", "-"], "3x3").assert_refused("not the start of a certificate");
}

#[test]
fn an_earlier_file_outlasts_a_proof_that_is_not_finished() {
    let folder = tempdir().unwrap();
    let file = path_in(&folder, "own.proof");
    fs::write(&file, "precious").unwrap();
    let solve = |more: &[&str]| pspace(&[&["solve", "--certificate", &file], more].concat());
    solve(&["nogo", "2x2"]).assert_refused("--overwrite");
    solve(&["--overwrite", "nogo", "1x2..3"]).assert_refused("one position");
    solve(&["--overwrite", "col(1x1) + 1/2"]).assert_refused("no values");
    // A mirror strategy solves this at once, and has no step of its own.
    let row = solve(&["--overwrite", "--json", "--time-limit=0.5", "col", "8x8"]).row(3);
    assert_eq!(json!([row["certificate"], row["stopped"]]), json!([null, "time"]));
    assert_eq!(fs::read_to_string(&file).unwrap(), "precious");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

/// It was written by the first version of the format, and must always be read.
#[test]
fn a_stored_certificate_still_holds() {
    assert_eq!(pspace(&["verify", &example("inputs/col.proof"), "--json"]).row(0)["holds"], true);
}

#[test]
fn a_statement_that_would_mislead_is_refused() {
    for (position, cause) in [
        (
            json!({"game": "col\u{1b}[8m", "rules": "move m\npick v in free\nset v to own", "grid": ["."]}),
            "control characters",
        ),
        (json!({"game": "qbf", "variables": 1, "prefix": "a", "formula": "true"}), "first move"),
    ] {
        let first_line = json!({"certificate": 1, "position": position, "wins": [{"first": "left", "winner": "left"}]});
        piped(&["verify", "-"], &first_line.to_string()).assert_refused(cause);
    }
}

#[test]
fn a_tall_stack_is_certified_alone_and_refused_in_a_sum() {
    let (board, folder) = ("1000000000000000000 0 0 0|0 0 0 -3", tempdir().unwrap());
    let (text, claim) = proved(&["sheep", board, "--first=left"], "");
    assert_eq!(claim["winner"], "left");
    let illegal = text.lines().next().unwrap().to_owned() + "\nL L 0 play 0=7 1=7";
    assert_eq!(piped(&["verify", "-", "--time-limit=0.1"], &illegal).status, 3);
    pspace(&[
        "solve",
        "sheep",
        board,
        "--plus=col(1x1)",
        "--certificate",
        &path_in(&folder, "sum"),
    ])
    .assert_refused("10,000 tokens");
}
