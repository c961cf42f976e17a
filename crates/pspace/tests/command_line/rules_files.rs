use serde_json::json;

use crate::{example, path_in, piped, pspace};

fn saved(text: &str) -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = path_in(&folder, "own.rules");
    std::fs::write(&path, text).unwrap();
    (folder, path)
}

#[test]
fn a_file_stands_wherever_a_name_does() {
    let file = example("rules/domineering.rules");
    assert_eq!(pspace(&["value", &file, "2x2", "--json"]).row(0)["temperature"], "1");
    let outcomes = |game: &str| {
        let rows = pspace(&["solve", game, "2x1..6", "--json"]).rows(0);
        Vec::from_iter(rows.iter().map(|row| row["outcome"].clone()))
    };
    assert_eq!(outcomes(&file), outcomes("domineering"));
    let folder = tempfile::tempdir().unwrap();
    let figure = path_in(&folder, "board.svg");
    assert_eq!(pspace(&["draw", &file, "2x2", "-o", &figure]).status, 0);
    assert!(std::fs::read_to_string(figure).unwrap().contains("<svg"));
}

#[test]
fn a_saved_position_carries_its_rules() {
    let (folder, file) = saved(&std::fs::read_to_string(example("rules/sheep.rules")).unwrap());
    let position = pspace(&["show", &file, "5 0 0 0 -2", "--json"]).out;
    drop(folder);
    let built_in = pspace(&["value", "sheep", "5 0 0 0 -2", "--json"]).row(0);
    assert_eq!(piped(&["value", "-", "--json"], &position).row(0)["value"], built_in["value"]);
}

#[test]
fn a_saved_position_is_refused_for_other_rules() {
    let (_folder, file) = saved("move for left\npick v in free\nset v to own");
    let position = pspace(&["show", &file, "1x4", "--json"]).out;
    assert_eq!(piped(&["value", &file, "-", "--json"], &position).row(0)["value"], "4");
    std::fs::write(&file, "move\npick v in free\nset v to own").unwrap();
    piped(&["value", &file, "-"], &position).assert_refused("carries other rules");
    let renamed = position.replace("own.rules", "col.rules");
    piped(&["value", "col", "-"], &renamed).assert_refused("col.rules");
}

#[test]
fn a_move_with_too_many_choices_is_refused() {
    let (_folder, file) =
        saved("move\npick v in free\npick m in 1..9999\npick n in 1..9999\nset v to m - n own");
    pspace(&["solve", &file, "2x2"]).assert_refused("past the limit");
}

#[test]
fn mistakes_are_placed_and_named() {
    for (text, message) in [
        ("move\n pick a in fre\n set a to own", "line 2, column 12"),
        ("move\n pick a in fre\n set a to own", "did you mean `free`"),
        ("move\n pik a in free", "did you mean `pick`"),
        ("move\n pick a in free", "no `set`"),
        ("pick a in free", "under a line `move NAME`"),
        ("move\n pick a in free\n require a\n set a to own", "line 3, column 10"),
        ("board graph\nmove\n pick a in step(own, east)\n set a to own", "no directions"),
        ("format 2", "newer"),
        ("", "no `move`"),
        (&format!("move\n pick a in {}", "(".repeat(100_000)), "line 2"),
    ] {
        let (_folder, file) = saved(text);
        pspace(&["solve", &file, "2x2"]).assert_refused(message);
    }
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let (_folder, file) = saved("\u{feff}MOVE Paint\r\n\r\n\tPick V in Free\r\n\tSet v to OWN\r\n");
    assert_eq!(pspace(&["value", &file, "1x3", "--json"]).row(0)["value"], "*");
}

#[test]
fn endless_play_is_refused_with_its_rule_and_cycle() {
    let (_folder, file) = saved(
        "move walk\npick a in own\npick b in neighbours(a) & free\nset a to free\nset b to own",
    );
    pspace(&["solve", &file, "X."]).assert_refused("`walk`: the cycle left:a1-b1 left:b1-a1");
    assert_eq!(pspace(&["solve", &file, "XO", "--json"]).row(0)["outcome"], "P");
}

#[test]
fn geography_follows_the_arcs_in_every_format() {
    let shown =
        piped(&["show", "geography", "-", "--format=edges", "--json"], "a -> b\nb -> c").out;
    for (format, text) in
        [("edges", "a -> b\nb -> c"), ("dot", "digraph { a -> b -> c }"), ("json", &shown)]
    {
        let run = piped(
            &["solve", "geography", "-", "--format", format, "--after=b", "--moves", "--json"],
            text,
        );
        assert_eq!(run.row(0)["moves"], json!(["b-c=travel"]), "{text}");
    }
}
