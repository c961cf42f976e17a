//! Input that is far too large, and runs that meet their memory limit.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::{Command, Stdio};

use serde_json::json;
use tempfile::tempdir;

use crate::{BINARY, json_lines, path_in};

/// The exit status and all that is printed, with a gigabyte of address space.
fn capped(arguments: &[&str]) -> (Option<i32>, String) {
    let run = Command::new("sh")
        .args(["-c", r#"ulimit -v 1048576; exec "$@""#, "sh", BINARY])
        .args(arguments)
        .output()
        .unwrap();
    (run.status.code(), String::from_utf8([run.stdout, run.stderr].concat()).unwrap())
}

#[test]
fn absurd_sizes_and_depths_are_refused_under_a_memory_cap() {
    let folder = tempdir().unwrap();
    let nested = |opening: &str, core: &str, closing: &str| {
        [&opening.repeat(100_000), core, &closing.repeat(100_000)].concat()
    };
    for (game, name, text) in [
        ("sat", "a.cnf", "p cnf 1000000000000 1\n1 0\n".into()),
        ("sat", "a.aag", "aag 1000000000000 1000000000000 0 1 0\n2\n2\n".into()),
        ("col", "a.json", r#"{"vertices": 1000000000000}"#.into()),
        ("col", "a.s6", ":~~~~~~~~".into()),
        ("qbf", "a.txt", nested("(", "x", ")")),
        ("col", "b.json", nested("[", "", "]")),
        ("col", "a.dot", "graph ".to_owned() + &nested("{", "", "}")),
        ("col", "a.graphml", nested("<graphml>", "", "</graphml>")),
        ("col", "a.values", nested("{", "0", "|}")),
    ] {
        fs::write(path_in(&folder, name), text).unwrap();
        let (status, printed) = capped(&["solve", game, &path_in(&folder, name)]);
        assert!(status == Some(2) && printed.contains("which is the limit"), "{name}: {printed}");
    }
    let (status, printed) = capped(&["solve", "nogo", "99999x99999"]);
    assert!(status == Some(2) && printed.contains("which is the limit"), "{printed}");
}

#[test]
fn a_stack_of_any_height_is_answered_in_every_kind_of_play() {
    for (play, outcome) in [("--quiet", "L"), ("--misere", "R"), ("--impartial", "P")] {
        let (status, printed) =
            capped(&["solve", "sheep", "1000000000000000000 0 0", "--json", play]);
        assert_eq!(
            (status, &json_lines(&printed)[0]["outcome"]),
            (Some(0), &json!(outcome)),
            "{play}"
        );
    }
}

/// The exit status, the rows, and the most anonymous memory that the run was seen to hold, in MiB.
fn watched(arguments: &[&str]) -> (Option<i32>, String, u64) {
    let mut child = Command::new(BINARY)
        .args(arguments)
        .arg("--memory=64M")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let held = status.lines().find_map(|line| {
            line.strip_prefix("RssAnon:")?.split_whitespace().next()?.parse().ok()
        });
        peak = peak.max(held.unwrap_or(0) >> 10);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    let run = child.wait_with_output().unwrap();
    (run.status.code(), String::from_utf8(run.stdout).unwrap(), peak)
}

#[test]
fn the_memory_limit_holds_in_a_search_and_outside_one() {
    let (status, rows, peak) =
        watched(&["value", "domineering", "8x8", "--time-limit=2", "--json"]);
    assert!(
        status == Some(3) && json_lines(&rows)[0]["value"].is_null() && (1..=76).contains(&peak),
        "{peak}"
    );
    let (status, rows, _) = watched(&["show", "col", "1000x1000", "--json"]);
    assert_eq!((status, json_lines(&rows)), (Some(3), vec![json!({"stopped": "memory"})]));
}
