//! Every example in the manual that starts with `$` is run, and must print the lines below it.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{BINARY, example, piped};

/// Stands in for nauty's generator, which need not be installed.
const PRELUDE: &str = "set -o pipefail; geng() { printf 'Bg\\nBw\\n'; }\n";

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(example("../docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.is_file()).chain([example("../README.md").into()]).collect()
}

/// Runs a page's examples in turn, in a copy of `examples` or of the tutorial's folder.
fn run_page(page: &Path) -> usize {
    let (folder, text) = (tempfile::tempdir().unwrap(), fs::read_to_string(page).unwrap());
    let copied = if page.ends_with("tutorial.md") { example("tutorial/.") } else { example("") };
    let target = if page.ends_with("tutorial.md") {
        folder.path().to_owned()
    } else {
        folder.path().join("examples")
    };
    assert!(Command::new("cp").arg("-RL").arg(copied).arg(target).status().unwrap().success());
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let (lines, mut prelude, mut count) = (Vec::from_iter(text.lines()), PRELUDE.to_owned(), 0);
    for (index, line) in lines.iter().enumerate() {
        let Some((indent, command)) =
            line.split_once("$ ").filter(|(indent, _)| indent.trim().is_empty())
        else {
            continue;
        };
        if command.split(' ').next().is_some_and(|word| word.contains('=')) {
            prelude += &format!("{command}\n");
            continue;
        }
        let run = Command::new("bash")
            .arg("-c")
            .arg(prelude.clone() + command)
            .env("PATH", &path)
            .current_dir(&folder)
            .output()
            .unwrap();
        let printed = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
        assert_eq!(
            run.status.code(),
            Some(printed.contains("FAILS").into()),
            "{command}\n{printed}"
        );
        let is_output = |line: &&&str| {
            !line.trim_start().starts_with(['$', '`'])
                && (line.is_empty() || line.starts_with(indent))
        };
        for expected in lines[index + 1..]
            .iter()
            .take_while(is_output)
            .map(|line| line.trim())
            .filter(|&line| line != "...")
        {
            assert!(printed.contains(expected), "{page:?}: {expected:?} is not in\n{printed}");
        }
        count += 1;
    }
    count
}

#[test]
fn the_examples_run_as_printed() {
    assert!(pages().iter().map(|page| run_page(page)).sum::<usize>() > 40);
}

#[test]
fn the_examples_of_position_json_are_read() {
    let page = fs::read_to_string(example("../docs/input.md")).unwrap();
    let objects = Vec::from_iter(page.lines().filter(|line| line.starts_with("    {\"")));
    assert!(piped(&["show", "-", "--json"], &objects.join("\n")).rows(0).len() > 5);
}
