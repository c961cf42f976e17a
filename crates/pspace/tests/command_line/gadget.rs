use serde_json::json;

use crate::{example, piped, pspace};

#[test]
fn the_library_is_checked_and_shown() {
    let rows = pspace(&["gadget", "check", "--json"]).rows(0);
    assert_eq!(rows.len(), pspace(&["gadget", "show"]).out.lines().count());
    assert!(rows.iter().all(|row| row["holds"] == true));
    let row =
        piped(&["gadget", "check", "-", "--json"], &pspace(&["gadget", "show", "col/goal"]).out)
            .row(0);
    assert_eq!(row["table"]["rows"], json!([["0", "0", "0"], ["1", "0", "1"]]));
    pspace(&["gadget", "check", "missing.toml"]).assert_refused("missing.toml");
}

#[test]
fn the_broken_examples_are_refuted_with_a_line_that_can_be_replayed() {
    for (name, moves) in [("col", 1), ("sheep", 2)] {
        let file = example(&format!("gadgets/broken-{name}-and.toml"));
        let found = &pspace(&["gadget", "check", &file, "--json"]).row(1)["counterexample"];
        assert_eq!(found["line"].as_array().unwrap().len(), moves);
        let first =
            ["show", "-", "--after", found["line"][0]["move"].as_str().unwrap(), "--first=left"];
        assert_eq!(piped(&first, &found["position"].to_string()).status, 0);
    }
}
