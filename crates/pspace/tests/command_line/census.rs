use std::fs;

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::{Run, path_in, piped, pspace};

/// The 64 labelled graphs on four vertices.
fn graphs() -> String {
    ('?'..='~').map(|edges| format!("C{edges}\n")).collect()
}

fn census(input: &str, options: &[&str]) -> Run {
    piped(&[&["value", "snort", "-"], options].concat(), input)
}

fn column<'a>(rows: &'a [Value], key: &str) -> Vec<&'a str> {
    rows.iter().map(|row| row[key].as_str().unwrap()).collect()
}

#[test]
fn rows_keep_their_order_on_any_number_of_threads() {
    let input = graphs().repeat(80);
    let [one, many] = ["1", "5"].map(|threads| census(&input, &["--json", "--threads", threads]));
    assert_eq!(one.out, many.out);
    assert_eq!(column(&one.rows(0), "input"), Vec::from_iter(input.lines()));
}

#[test]
fn shards_make_up_the_whole() {
    let shards =
        ["0/3", "1/3", "2/3"].map(|shard| census(&graphs(), &["--json", "--shard", shard]));
    let mut rows: Vec<_> = shards.iter().flat_map(|run| run.rows(0)).collect();
    rows.sort_by_key(|row| row["line"].as_u64());
    assert_eq!(rows, census(&graphs(), &["--json"]).rows(0));
    census("", &["--shard", "3/3"]).assert_refused("0/N");
}

#[test]
fn a_family_gives_a_row_for_each_size() {
    let rows = pspace(&["value", "domineering", "1..2x2..3", "--json"]).rows(0);
    assert_eq!(column(&rows, "input"), ["1x2", "1x3", "2x2", "2x3"]);
    assert_eq!(column(&rows, "value"), ["-1", "-1", "{1|-1}", "{2|-1/2}"]);
    let run = pspace(&["solve", "col", "cycle:1..3"]);
    assert!(run.err.contains("cycle:1: ") && run.out.contains("cycle:3: Outcome P"), "{run:?}");
    pspace(&["value", "col", "path:3..1"]).assert_refused("upwards");
}

#[test]
fn a_filter_compares_values_and_never_hides_an_error() {
    let kept = |condition| {
        let rows = pspace(&["value", "snort", "path:1..6", "--json", "--where", condition]).rows(0);
        column(&rows, "input").join(" ").replace("path:", "")
    };
    assert_eq!(kept("value = +-2"), "3");
    assert_eq!(kept("value <> 1 and outcome=n"), "2 3 5");
    assert_eq!(kept("temperature >= degree - 1/2"), "1 2 3 4");
    assert_eq!(kept("atomic_weight == 0"), "1 6");
    assert_eq!(kept("outcome != N"), "");
    assert!(census("A_\nC\n", &["--json", "--where=value=0"]).row(2)["error"].is_string());
    census("", &["--where=temprature>1"]).assert_refused("The columns are");
    piped(&["solve", "col", "-", "--where=winner=left"], "@\n").assert_refused("no column winner");
    census("", &["--where=outcome=Q"]).assert_refused("one of L, R");
}

#[test]
fn a_summary_counts_each_value() {
    let rows = census("A?\nA_\nA_\n", &["--summary", "--json"]).rows(0);
    let row = |value, count, example| json!({"value": value, "count": count, "example": example});
    assert_eq!(rows, [row("{1|-1}", 2, "A_"), row("0", 1, "A?")]);
    let table = census(&graphs(), &["--summary=edges", "--csv"]).out;
    assert!(table.starts_with("edges,count,example\n3,20,"), "{table}");
}

#[test]
fn csv_keeps_the_users_text_as_text() {
    let table = piped(&["value", "col", "-", "--csv"], "@\nC\n").out;
    let lines: Vec<_> = table.lines().collect();
    assert!(lines[0].starts_with("line,input,vertices,edges,degree,value,outcome,"));
    assert!(lines[1].starts_with("1,'@,1,0,0,*,N,") && lines[2].contains("truncated"), "{table}");
}

#[test]
fn a_file_cut_anywhere_is_resumed_to_the_same_bytes() {
    let (folder, input) = (tempdir().unwrap(), format!("A?\nC\n{}", graphs()));
    for (name, option) in
        [("a.jsonl", "--shard=1/2"), ("b.csv", "--cool=1"), ("c.csv", "--where=edges=4")]
    {
        let file = path_in(&folder, name);
        let run = || census(&input, &["-o", &file, "--resume", "--summary", option]);
        let (first, whole) = (run(), fs::read(&file).unwrap());
        let line_ends = (1..=whole.len()).filter(|&end| whole[end - 1] == b'\n').take(3);
        for cut in
            (0..whole.len()).step_by(whole.len() / 23).chain(line_ends).chain([5, whole.len()])
        {
            fs::write(&file, &whole[..cut]).unwrap();
            let again = run();
            assert_eq!((again.status, &again.out), (2, &first.out), "{again:?}");
            assert_eq!(fs::read(&file).unwrap(), whole, "{name} cut at {cut}");
        }
    }
}

#[test]
fn resuming_refuses_another_runs_file_and_leaves_it_alone() {
    let folder = tempdir().unwrap();
    let file = path_in(&folder, "out.jsonl");
    let resume = ["-o", &file, "--resume"];
    census("A?\nA_\nBw\n", &resume).rows(0);
    let whole = fs::read_to_string(&file).unwrap();
    census("A?\nBw\nA_\n", &resume).assert_refused("other input");
    census("A?\n", &resume).assert_refused("input ends");
    census("A?\n", &[&resume[..], &["--impartial"]].concat()).assert_refused("other options");
    piped(&["value", "col", "-", "-o", &file, "--resume"], "A?\n").assert_refused("another game");
    assert_eq!(fs::read_to_string(&file).unwrap(), whole);
    let without_middle = whole.split_inclusive('\n').step_by(2).collect::<String>();
    for (text, cause) in [("my notes", "not a result file"), (&without_middle, "missing")] {
        fs::write(&file, text).unwrap();
        census("A?\nA_\nBw\n", &resume).assert_refused(cause);
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}
