use std::fs;

use serde_json::json;
use tempfile::tempdir;

use crate::{json_lines, path_in, piped, pspace};

#[test]
fn a_result_file_records_what_made_it() {
    let folder = tempdir().unwrap();
    let file = path_in(&folder, "out.jsonl");
    let arguments = ["solve", "col", "-", "--moves", "-o", &file];
    assert_eq!(piped(&arguments, "@\n?\n").rows(0).len(), 0);
    let rows = json_lines(&fs::read_to_string(&file).unwrap());
    assert_eq!(rows.iter().map(|row| &row["outcome"]).collect::<Vec<_>>(), ["N", "P"]);
    let origin = json!({"version": env!("CARGO_PKG_VERSION"), "command": "solve", "input": ["col", "-"], "options": ["--moves"]});
    assert_eq!(rows[0]["made_by"], origin);
}

#[test]
fn a_file_is_replaced_only_on_request() {
    let folder = tempdir().unwrap();
    let file = path_in(&folder, "out.txt");
    fs::write(&file, "precious").unwrap();
    pspace(&["solve", "col", "1x1", "-o", &file]).assert_refused("--overwrite");
    pspace(&["solve", "col", "typo.g6", "-o", &file, "--overwrite"]).assert_refused("typo.g6");
    assert_eq!(fs::read_to_string(&file).unwrap(), "precious");
    assert_eq!(pspace(&["solve", "col", "1x1", "-o", &file, "--overwrite"]).status, 0);
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.starts_with("# made by pspace") && text.contains("Outcome N"), "{text}");
}

#[test]
fn a_saved_position_can_be_solved_but_not_written_over_by_its_own_result() {
    let folder = tempdir().unwrap();
    let file = path_in(&folder, "position.JSON");
    assert_eq!(pspace(&["show", "nogo", "...X.O", "-o", &file]).status, 0);
    pspace(&["solve", &file, "-o", &file, "--overwrite"]).assert_refused("is the input");
    assert_eq!(pspace(&["solve", &file, "--json"]).row(0)["outcome"], "L");
}

#[test]
fn a_mistake_leaves_no_empty_file_in_the_way() {
    let folder = tempdir().unwrap();
    pspace(&["solve", "nogo", "..|.", "-o", &path_in(&folder, "out.txt")]).assert_refused("row 2");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    pspace(&["solve", "nogo", "2x2", "-o", &path_in(&folder, "no/out.txt")])
        .assert_refused("cannot write");
}

#[test]
fn a_file_is_read_by_its_extension_or_the_given_format() {
    let folder = tempdir().unwrap();
    let [known, unknown] = ["graph.dot", "graph.dat"].map(|name| path_in(&folder, name));
    for file in [&known, &unknown] {
        fs::write(file, "graph { a -- b -- c }").unwrap();
    }
    let solve = ["solve", "node-kayles", "--first", "left"];
    let run = |more: &[&str]| pspace(&[&solve, more].concat());
    assert_eq!(run(&[&known, "--json"]).row(0)["move"], "b");
    run(&[&unknown]).assert_refused("give --format");
    assert_eq!(run(&[&unknown, "--format", "dot", "--json"]).row(0)["move"], "b");
}
