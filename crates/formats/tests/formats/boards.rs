use crate::{assert_reads, assert_refuses, cases, only, reader};

#[test]
fn a_grid_reads_the_same_however_it_was_saved() {
    for text in [
        "X.\n.O\n",
        "x.\r\n.o",
        "X.\r.O\r",
        "\u{feff}\n  X.  \n  .O\n\n\n",
        "X .\n. O",
        "X,.\n.,O",
        "X;.;\n.;O;",
        "X\t.\n.\tO",
        "# My board\nX.\n// second row\n.O",
        "X.|.O",
    ] {
        assert_reads(&reader("col", "txt"), text, "X..O a1-b1 a1-a2 b1-b2 a2-b2");
    }
}

#[test]
fn a_sheep_board_reads_the_same_however_it_was_saved() {
    let cells = |text| only(&reader("sheep", ""), text).unwrap().positions()[0].cells().to_vec();
    for text in ["0 8\r\n1 -8\r\n", "0,+8\n1,\u{2212}8", "(0, 8 | 1, -8)", "0;8\n1;-8"] {
        assert_eq!(cells(text), cells("0 8 | 1 -8"), "{text}");
    }
}

#[test]
fn a_doubtful_board_is_refused_at_its_line() {
    let grids = reader("col", "txt");
    assert_refuses(&grids, "...\n..\n", "in, line 2: row 2 has length 2");
    assert_refuses(&grids, "..\n\n..\n", "line 2: a blank line splits the board");
    assert_refuses(&grids, "My board\n\n..\n", "line 1: row 1, column 1: \"My\" is not a cell");
    assert_refuses(&grids, "0 1\n1 2\n", "--format edges");
    assert_refuses(&grids, "", "no position");
    assert_refuses(&reader("sheep", "txt"), "0,,8\n0,0,0", "row 1, column 2");
}

#[test]
fn boards_one_to_a_line_survive_a_bad_one() {
    let read = cases(&reader("nogo", "txt"), "..|..\n..|.\nX.|..\n");
    assert_eq!(read.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
    assert_eq!(read[2].as_ref().unwrap().place.line, Some(3));
}

#[test]
fn other_encodings_are_named_as_the_cause() {
    let utf16: &[u8] = b"\xff\xfeX\0.\0\n\0";
    let errors: Vec<_> = reader("col", "txt").stream(utf16, "in").map(Result::unwrap_err).collect();
    assert_eq!(errors.len(), 1);
    assert_eq!(errors[0].cause, pspace_formats::Cause::Encoding);
}
