use std::fs;

use serde_json::json;
use tempfile::tempdir;

use crate::{path_in, piped, pspace};

pub const SAMPLE: &str = "(!x0 | x3 | !x1) & (x2 | x1 | !x6) & (x4 | !x6 | x0) & (!x2 | !x4 | x3)";

#[test]
fn the_papers_formula_has_its_winners_in_all_eight_rulesets() {
    let every: Vec<_> = (0..7).flat_map(|one| [format!("x{one}=F"), format!("x{one}=T")]).collect();
    for (game, moves) in [
        ("by-player-local-same", ""),
        ("by-player-local-different", ""),
        ("by-player-anywhere-same", "x3 x5 x6"),
        ("by-player-anywhere-different", "x3"),
        ("either-local-same", "x0=F x0=T"),
        ("either-local-different", "x0=F"),
        ("either-anywhere-same", &every.join(" ")),
        ("either-anywhere-different", "x3=T x5=F x5=T x6=F"),
    ] {
        let row = pspace(&["solve", game, SAMPLE, "--moves", "--json"]).row(0);
        let mut found: Vec<String> = serde_json::from_value(row["moves"].clone()).unwrap();
        found.sort();
        assert_eq!(found.join(" "), moves, "{game}");
        assert_eq!(row["winner"], if moves.is_empty() { "right" } else { "left" });
    }
}

#[test]
fn the_papers_sample_games_end_as_it_says() {
    for (game, line, winner) in [
        ("qbf", "x0=T x1=T x2=F x3=F x4=T x5=F x6=F", "right"),
        ("by-player-local-same", "x0 x1 x2 x3", "right"),
        ("by-player-anywhere-same", "x3 x1 x2 x4 x0 x6 x5", "left"),
        ("by-player-anywhere-different", "x3 x2 x1 x4 x0 x5 x6", "left"),
        ("either-local-same", "x0=F x1=F x2=T x3=F x4=F x5=T x6=F", "left"),
        ("either-anywhere-same", "x6=F x2=T x3=T x0=T x1=T x4=T x5=T", "left"),
        ("either-anywhere-different", "x3=T x6=T x4=T x1=F x2=T x0=T x5=T", "left"),
    ] {
        let end = pspace(&["show", game, SAMPLE, "--after", line, "--json"]).row(0);
        assert_eq!(end["options"][end["first"].as_str().unwrap()], json!([]), "{game}");
        assert_eq!(piped(&["solve", "-", "--json"], &end.to_string()).row(0)["winner"], winner);
    }
}

#[test]
fn a_contradiction_is_not_blatantly_false() {
    let solve = |variables| {
        pspace(&["solve", "either-anywhere-same", "x0 & !x0", "--variables", variables, "--json"])
            .row(0)
    };
    assert_eq!([&solve("1")["winner"], &solve("2")["winner"]], ["right", "left"]);
    assert_eq!(
        pspace(&["value", "by-player-anywhere-same", "a AND b and (c or not c)", "--json"]).row(0)
            ["value"],
        "2+*"
    );
}

#[test]
fn a_prefix_is_followed_or_refused() {
    for (text, winner) in [
        ("p cnf 2 1\ne 1 0\na 2 0\n2 -2 0", "left"),
        ("p cnf 2 2\na 1 0\n1 2 0\n-1 -2 0", "right"),
        ("c a title\r\np  cnf 2 2\r\na 1 0\r\ne 2 0\r\n1 2 0 -1\r\n-2", "left"),
        ("p cnf 2 1\n2 0\n%\n0", "left"),
        ("p cnf 0 1\n0", "right"),
        (
            "#QCIR-G14\nforall(z)\noutput(c)\nc = xor(z, -b)\nb = exists(x; a)\na = and(x, z)",
            "left",
        ),
    ] {
        assert_eq!(
            piped(&["solve", "qbf", "-", "--json"], text).row(0)["winner"],
            winner,
            "{text}"
        );
    }
    let alternating = piped(&["solve", "either-local-different", "-", "--json"], "p cnf 2 1\n2 0");
    assert_eq!(alternating.row(0)["winner"], "right");
    piped(&["solve", "either-local-same", "-"], "p cnf 2 1\ne 1 2 0\n2 0")
        .assert_refused("alternates strictly");
}

#[test]
fn mistakes_are_named() {
    for (game, text, cause) in [
        ("qbf", "p cnf 2 1\n1 2 0\n0", "line 1: the header's clause count"),
        ("qbf", "p cnf 2 1\n1 3 0", "line 2: there is no variable 3"),
        ("qbf", "p cnf 1000000000000 0", "limit"),
        ("qbf", "p cnf 1 0\ne 1 0\na 1 0", "line 3: 1 is negative, or quantified twice"),
        ("qbf", "exists(x)\noutput(g)\ng = and(g, x)", "line 3: the gate \"g\" depends on itself"),
        ("qbf", "exists(x)\noutput(g)\ng = and(y)", "line 3: \"y\" is neither"),
        ("qbf", "x0 & (x1 |\n )", "line 2, column 2: expected a variable"),
        ("qbf", &"(".repeat(100_000), "nesting"),
        ("positive-cnf", "x0 | !x1", "no negation"),
        ("circuit", "!x0", "no Not gate"),
        (
            "circuit",
            r#"{"variables":1,"gates":[{"gate":"and","in":[0,0],"out":[1]}],"goal":1}"#,
            "gate 0 reads the wire 0",
        ),
        (
            "b2cl",
            r#"{"vertices":2,"arcs":[{"from":0,"to":1,"weight":2,"owner":"left"}],"goal":0}"#,
            "vertex 0 has an inflow",
        ),
    ] {
        piped(&["solve", game, "-"], text).assert_refused(cause);
    }
    pspace(&["value", "qbf", "x0"]).assert_refused("no values");
    pspace(&["solve", "qbf(x0) + *"]).assert_refused("no values, sums");
}

#[test]
fn every_file_that_is_written_has_the_same_winner() {
    let folder = tempdir().unwrap();
    for (formula, after) in [
        (SAMPLE, ""),
        (SAMPLE, "x0=T"),
        ("s := a & !b | c; (s | d) & !(s & b)", "a=T"),
        ("b | false", ""),
    ] {
        let given = ["qbf", formula, "--after", after];
        let winner = pspace(&[&["solve", "--json"], &given[..]].concat()).row(0)["winner"].clone();
        for name in ["f.json", "f.qdimacs", "f.qcir", "f.cnf"] {
            let file = path_in(&folder, name);
            let written = pspace(&[&["show", "--overwrite", "-o", &file], &given[..]].concat());
            if name == "f.cnf" && !after.is_empty() {
                written.assert_refused("cannot say");
            } else {
                assert_eq!(
                    pspace(&["solve", "qbf", &file, "--json"]).row(0)["winner"],
                    winner,
                    "{:?}",
                    fs::read_to_string(&file)
                );
            }
        }
    }
}

#[test]
fn formulas_are_read_as_people_type_them() {
    for (text, winner) in [
        ("c--- a banner\np cnf 1 1\n1 0\n", "left"),
        ("c | a banner |\np cnf 1 2\n1 0\n-1 0\n", "right"),
        ("(x0 | x1) AND\n(x1 | !x0)\n", "right"),
        ("a & (B | a) /\\ (B -> a)\n", "left"),
        ("x0 -> x1 -> false\n", "left"),
    ] {
        let run = crate::piped(&["solve", "qbf", "-", "--json"], text);
        assert!(run.row(0)["winner"] == winner, "{text}: {run:?}");
    }
    let late = "#QCIR-G14\nforall(a)\nfree(b)\noutput(g)\ng=xor(a,b)\n";
    crate::piped(&["solve", "qbf", "-"], late).assert_refused("line 3");
    crate::piped(&["solve", "-"], "p cnf 1 1\n1 0\n").assert_refused("no game is named");
}

#[test]
fn a_formula_with_one_variable_or_none_has_an_answer_in_every_game() {
    let games = pspace(&["games", "--json"]).rows(0);
    let logical = games
        .iter()
        .filter(|game| ["a formula", "a circuit"].contains(&game["board"].as_str().unwrap()));
    for (game, formula) in logical.flat_map(|game| [(game, "x0"), (game, "true")]) {
        let row = pspace(&["solve", game["name"].as_str().unwrap(), formula, "--json"]).row(0);
        assert!(row["winner"].is_string() || row["solvable"] == true, "{game}: {row}");
    }
}
