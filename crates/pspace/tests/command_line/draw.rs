use std::fs;
use std::process::Command;

use tempfile::{TempDir, tempdir};

use crate::{example, path_in, piped, pspace};

const AWKWARD: &str = r#"{"vertices": ["<b>&%", "in_1", "\\end{x}$^~#\"--|", "</script>é中\u0007"], "edges": [[0,1],[1,2]]}"#;

#[track_caller]
fn drawn(folder: &TempDir, arguments: &[&str], name: &str) -> Vec<u8> {
    let file = path_in(folder, name);
    let run = pspace(&[&["draw", "--overwrite", "-o", &file], arguments].concat());
    assert_eq!(run.status, 0, "{arguments:?}: {run:?}");
    fs::read(file).unwrap()
}

fn svg(arguments: &[&str]) -> String {
    String::from_utf8(drawn(&tempdir().unwrap(), arguments, "figure.svg")).unwrap()
}

/// One of each kind of picture.
fn subjects(folder: &TempDir) -> Vec<Vec<String>> {
    let broken = example("gadgets/broken-sheep-and.toml");
    let given: [&[&str]; 13] = [
        &["col", AWKWARD],
        &["col", "path:0"],
        &["domineering", "3x3", "--line=b1-b2 a3-b3", "--mono"],
        &["sheep", "3 0 0 | 0 0 -3", "--solution"],
        &["tantrix", "0 0 1; 0 1 56", "--solution", "--mono"],
        &["qbf", "x0 & !(x1 | x2)", "--after=x0=T"],
        &["circuit-sat", "x0 & !x1"],
        &["{2|{0|-1}}"],
        &["nogo(2x2) + {1|0}"],
        &["col/or"],
        &["fjords/hub"],
        &["tantrix/box-not"],
        &[&broken],
    ];
    let compiled = ["nogo", "fjords", "b2cl"].map(|game| {
        let file = path_in(folder, &format!("{game}.json"));
        pspace(&["reduce", "qbf", game, "x0 | !x1", "-o", &file]);
        vec![file, "--sources".into()]
    });
    given
        .into_iter()
        .map(|words| words.iter().map(|word| word.to_string()).collect())
        .chain(compiled)
        .collect()
}

#[test]
fn every_picture_is_written_in_every_format() {
    let folder = tempdir().unwrap();
    for subject in subjects(&folder) {
        let formats: [(_, &[u8]); 5] = [
            ("svg", b"<svg"),
            ("png", b"\x89PNG"),
            ("pdf", b"%PDF"),
            ("tex", b"\\documentclass"),
            ("html", b"<!doctype"),
        ];
        for (extension, start) in formats {
            assert!(
                drawn(
                    &folder,
                    &Vec::from_iter(subject.iter().map(String::as_str)),
                    &format!("figure.{extension}")
                )
                .starts_with(start)
            );
        }
    }
}

#[test]
#[ignore = "needs pdflatex"]
fn latex_compiles_every_picture() {
    let (folder, mut inputs) = (tempdir().unwrap(), String::new());
    for (index, subject) in subjects(&folder).iter().enumerate() {
        drawn(
            &folder,
            &Vec::from_iter(subject.iter().map(String::as_str).chain(["--snippet"])),
            &format!("{index}.tex"),
        );
        inputs += &format!("\\input{{{index}}}\\newpage\n");
    }
    fs::write(path_in(&folder, "paper.tex"), format!("\\documentclass{{article}}\\usepackage{{tikz}}\\begin{{document}}\n{inputs}\\end{{document}}\n")).unwrap();
    drawn(&folder, &["col", AWKWARD], "alone.tex");
    for name in ["paper", "alone"] {
        let output = Command::new("pdflatex")
            .args(["-interaction=batchmode", "-halt-on-error", name])
            .current_dir(&folder)
            .output()
            .unwrap();
        let log = fs::read_to_string(path_in(&folder, &format!("{name}.log"))).unwrap();
        assert!(output.status.success() && !log.contains("Missing character"), "{log}");
    }
}

#[test]
fn names_stay_text() {
    assert!(svg(&["col", AWKWARD]).contains(">&lt;b&gt;&amp;%</text>"));
    let page =
        String::from_utf8(drawn(&tempdir().unwrap(), &["col", AWKWARD], "page.html")).unwrap();
    assert_eq!(page.matches("</script>").count(), 2);
}

#[test]
fn monochrome_has_only_greys() {
    let has_hue = |text: &str| {
        text.split("=\"#")
            .skip(1)
            .filter(|rest| !rest.starts_with('s'))
            .any(|rest| rest[..2] != rest[2..4] || rest[..2] != rest[4..6])
    };
    for subject in [
        &["tantrix", "0 0 1; 0 1 56"][..],
        &["col", "XOLR"],
        &["{1|0}"],
        &["qbf", "x0|x1", "--after=x0=F"],
    ] {
        assert!(
            has_hue(&svg(subject)) && !has_hue(&svg(&[subject, &["--mono"]].concat())),
            "{subject:?}"
        );
    }
}

#[test]
fn a_gadget_has_a_panel_for_each_input() {
    let text = svg(&["col/and"]);
    assert!(
        ["a=0, b=0, out=0", "a=1, b=0, out=0", "a=0, b=1, out=0", "a=1, b=1, out=1"]
            .iter()
            .all(|case| text.contains(case))
    );
}

#[test]
fn nothing_is_replaced_by_accident() {
    let folder = tempdir().unwrap();
    let file = path_in(&folder, "paper.tex");
    fs::write(&file, "mine").unwrap();
    pspace(&["draw", "col", "2x2", "-o", &file]).assert_refused("--overwrite");
    pspace(&["draw", "col", "2x2", "--line=z9", "-o", &file, "--overwrite"])
        .assert_refused("move 1");
    piped(&["draw", "col", "-", "-o", &file, "--overwrite"], "").assert_refused("no positions");
    assert_eq!(fs::read_to_string(&file).unwrap(), "mine");
}
