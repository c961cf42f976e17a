#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use crate::BINARY;

/// A run that has answered one graph and is waiting for the next. Nothing reads its output now.
fn mid_stream() -> Child {
    let mut command = Command::new(BINARY);
    command.args(["solve", "col", "-", "--json"]);
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(b"@\n").unwrap();
    let mut row = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut row).unwrap();
    assert!(row.contains(r#""outcome":"N""#), "{row}");
    child
}

/// The exit status and standard error, with standard input held open to the end.
fn ending(mut child: Child) -> (Option<i32>, String) {
    let _input = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let child = mid_stream();
    // Another test's child may hold the pipe open between its fork and its exec, so one more
    // graph is not always enough.
    while child.stdin.as_ref().unwrap().write_all(b"@\n").is_ok() {}
    assert_eq!(ending(child), (Some(0), String::new()));
}

#[test]
fn ctrl_c_ends_a_run_that_is_waiting_for_input() {
    let child = mid_stream();
    let kill = Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status();
    assert!(kill.unwrap().success());
    assert_eq!(ending(child), (Some(130), "interrupted\n".to_owned()));
}

#[test]
fn a_run_that_fails_or_is_interrupted_leaves_an_earlier_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let file = crate::path_in(&folder, "rows.jsonl");
    std::fs::write(&file, "precious").unwrap();
    let solve = ["solve", "col", "-", "--overwrite", "-o", &file];
    assert_eq!(crate::piped(&solve, "C\n").status, 2);
    let mut child = Command::new(BINARY)
        .args(solve)
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.as_mut().unwrap().write_all(b"@\n").unwrap();
    let texts = || {
        std::fs::read_dir(&folder)
            .unwrap()
            .map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap())
    };
    while !texts().any(|text| text.contains("outcome")) {
        std::thread::yield_now();
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert!(ending(child).1.contains("the rows so far are in"));
    assert_eq!((std::fs::read_to_string(&file).unwrap(), texts().count()), ("precious".into(), 2));
}
