use serde_json::json;
use tempfile::tempdir;

use crate::{example, path_in, piped, pspace};

#[test]
fn awkward_cnfs_are_counted_before_and_after_a_reduction() {
    for (file, count) in [
        ("p cnf 4 1\n1 2 0\n", "12"),
        ("p cnf 2 2\n2 0\n-2 0\n", "0"),
        ("p cnf 2 2\n1 2 0\n0\n", "0"),
        ("p cnf 0 0\n", "1"),
        ("p cnf 2 1\n1 2 0\n%\n0\n", "3"),
        ("p cnf 2 1\n1 0\n", "2"),
    ] {
        assert_eq!(piped(&["count", "sat", "-", "--json"], file).row(0)["count"], count);
        for to in [&["tantrix"][..], &["circuit-sat"], &["tantrix", "--via=circuit-sat"]] {
            let target = piped(&[&["reduce", "sat", to[0], "-"], &to[1..]].concat(), file).out;
            assert_eq!(piped(&["count", "-", "--json"], &target).row(0)["count"], count);
        }
    }
    piped(&["count", "sat", "-"], "p cnf 2 1\n1 2 0\n0\n").assert_refused("clause count");
    piped(&["count", "sat", "-"], "p cnf 2 1\nc p show 1 0\n1 2 0\n").assert_refused("projected");
}

#[test]
fn a_solution_is_mapped_back_and_checked() {
    let folder = tempdir().unwrap();
    let [puzzle, solution, cnf] =
        ["puzzle.json", "solution.json", "puzzle.cnf"].map(|name| path_in(&folder, name));
    pspace(&["reduce", "sat", "tantrix", "(x | y) & !x", "-o", &puzzle]);
    let run = pspace(&["solve", &puzzle, "--json"]);
    assert_eq!(run.row(0)["source"]["solution"], json!({"x": false, "y": true}));
    std::fs::write(&solution, run.out).unwrap();
    assert_eq!(pspace(&["solve", &puzzle, "--check", &solution, "--json"]).row(0)["holds"], true);
    assert_eq!(pspace(&["solve", &puzzle, "--check", &puzzle, "--json"]).row(1)["holds"], false);
    std::fs::write(&solution, "SAT\n-1 2 0\n").unwrap();
    let carried =
        pspace(&["solve", &puzzle, "--check", &solution, "--json"]).row(0)["carried"].clone();
    assert_eq!(carried["solution"], pspace(&["solve", &puzzle, "--json"]).row(0)["solution"]);
    pspace(&["reduce", "tantrix", "sat", &puzzle, "-o", &cnf]);
    assert_eq!(pspace(&["count", "sat", &cnf, "--json"]).row(0)["unique"], true);
}

#[test]
fn a_list_stops_at_its_length() {
    let row = pspace(&["count", "tantrix", "0 0 rrbbyy; 0 1 brybyr", "--list=3", "--json"]).row(0);
    assert_eq!((&row["count"], row["solutions"].as_array().unwrap().len()), (&json!("12"), 3));
}

#[test]
fn generated_puzzles_have_one_solution() {
    for tiles in [3, 4, 10, 56, 200] {
        let puzzle = pspace(&["generate", "tantrix", &format!("--tiles={tiles}")]).out;
        assert_eq!(puzzle.lines().count(), tiles);
        assert_eq!(piped(&["count", "tantrix", "-", "--json"], &puzzle).row(0)["unique"], true);
    }
}

#[test]
fn the_two_tile_wire_is_refuted_by_two_solutions() {
    let file = example("gadgets/broken-tantrix-wire.toml");
    let solutions =
        &pspace(&["gadget", "check", &file, "--json"]).row(1)["counterexample"]["solutions"];
    assert!(solutions[0] != solutions[1] && solutions[1].is_object());
    let wrong_table =
        pspace(&["gadget", "show", "tantrix/box-not"]).out.replace("r -> b", "r -> r");
    assert_eq!(piped(&["gadget", "check", "-", "--json"], &wrong_table).row(1)["holds"], false);
}
