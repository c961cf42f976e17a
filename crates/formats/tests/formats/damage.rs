use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{cases, reader};

const SAMPLES: [(&str, &str, &str); 10] = [
    (
        "",
        "json",
        r#"{"game":"col","sum":[{"vertices":["a","b"],"edges":[[0,"b"]]},{"grid":"X."}]}"#,
    ),
    ("", "json", r#"[{"game":"sheep","cells":[[0,0,3],[1,0,0]],"first":"left"}]"#),
    ("col", "g6", ">>graph6<<DQc\n:Fa@x^\n~??@\n"),
    ("col", "col", "c x\np edge 3 2\ne 1 2\ne 2 3\n"),
    ("col", "edges", "node1,node2\n\"a b\",(0, 1)\n1,2 {'w': 1} # c\n"),
    ("col", "edges", "0 1\n1\t2 0.5\n"),
    ("col", "dot", "graph G { node [color=red] a:n -- {-1.5 \"q\"+\"r\"} [w=1e-5 l=<<b>>] /* */ }"),
    (
        "col",
        "graphml",
        r#"<graphml><key id="k"/><graph><node id="a"><data key="k">&#65;</data></node></graph></graphml>"#,
    ),
    ("nogo", "txt", "# A title\nX . .\n. O #\n"),
    ("", "test", "{version 1.7} /* c */ [sheep] (0, 2 | -2, 0) [nogo] X.|.. {B win, W}"),
];

const SCRAPS: [&str; 24] = [
    "",
    "\n",
    "\r",
    " ",
    "\t",
    "\u{a0}",
    "é",
    "\"",
    "\\",
    ",",
    ";",
    "|",
    "#",
    "-",
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    "<",
    ">",
    "0",
    "99999999999999999999",
];

proptest! {
    #![proptest_config(ProptestConfig::with_cases(20_000))]

    #[test]
    fn a_damaged_input_gives_positions_or_one_line_messages(
        (game, format, sample) in select(&SAMPLES),
        edits in vec((any::<Index>(), 0..6usize, select(&SCRAPS)), 1..5),
    ) {
        let mut characters: Vec<char> = sample.chars().collect();
        for (at, removed, scrap) in edits {
            let start = at.index(characters.len() + 1);
            characters.splice(start..characters.len().min(start + removed), scrap.chars());
        }
        let text = String::from_iter(characters);
        let reader = reader(game, format);
        for error in cases(&reader, &text).into_iter().filter_map(Result::err) {
            let message = error.to_string();
            prop_assert!(message.starts_with("in") && !message.contains('\n'), "{}", message);
        }
        if let Err(error) = reader.inline(&text) {
            prop_assert!(!error.to_string().contains('\n'), "{}", error);
        }
    }
}
