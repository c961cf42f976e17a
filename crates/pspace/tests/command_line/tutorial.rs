use std::fs;

use assert_cmd::Command;

use crate::{BINARY, example};

/// Runs each line that starts with `$ pspace`, and looks for the lines below it in what it prints.
#[test]
fn the_tutorial_runs_as_printed() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("kit")).unwrap();
    let manual = fs::read_to_string(example("../docs/tutorial.md")).unwrap();
    for name in [
        "hermits.rules",
        "draft.toml",
        "search.toml",
        "kit/and.toml",
        "kit/or.toml",
        "kit/split.toml",
        "kit/goal.toml",
    ] {
        fs::copy(example(&format!("tutorial/{name}")), folder.path().join(name)).unwrap();
    }
    for step in manual.split("\n$ pspace ").skip(1) {
        let mut lines = step.lines().take_while(|line| !line.starts_with("```"));
        let arguments = lines.next().unwrap().split(' ').map(|word| word.trim_matches('"'));
        let output = Command::new(BINARY).args(arguments).current_dir(&folder).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.success(), !step.starts_with("gadget check draft"), "{printed}");
        for line in lines.filter(|&line| line != "...") {
            assert!(printed.contains(line), "{line:?} is not in\n{printed}");
        }
    }
    let figure = fs::read_to_string(folder.path().join("board.tex")).unwrap();
    assert!(figure.contains(r"\begin{tikzpicture}"));
}
