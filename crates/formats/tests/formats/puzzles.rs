use pspace_formats::tile_lines;

use crate::{assert_refuses, cases, only, reader};

#[test]
fn tiles_are_read_as_people_type_them() {
    for text in [
        "0 0 yybrbr\n0 -1 rrbyyb\n",
        "x,y,tile\r\n0,0,YYBRBR\r\n\r\n0,-1,2",
        "My puzzle\n(0, 0) 1 # the first\n0\t-1\t2\n",
    ] {
        let case = only(&reader("tantrix", ""), text).unwrap();
        assert_eq!(
            tile_lines(case.positions()[0].board().tiles().unwrap()),
            "0 0 yybrbr\n0 -1 rrbyyb\n"
        );
    }
}

#[test]
fn a_wrong_tile_is_named_with_its_line() {
    for (text, cause) in [
        ("0 1 rbyrby", "straight"),
        ("0 1 rrrbyy", "two edges"),
        ("0 1 57", "1 to 56"),
        ("0 0 2", "on line 1"),
        ("0 rrbbyy", "x y colours"),
    ] {
        for expected in [cause, "line 2"] {
            assert_refuses(&reader("tantrix", ""), &format!("0 0 1\n{text}\n"), expected);
        }
    }
}

#[test]
fn aiger_has_a_case_for_each_output_and_no_latches() {
    let half_adder = "aag 7 2 0 2 3\n2\n4\n6\n12\n6 13 15\n12 2 4\n14 3 5\n";
    assert_eq!(cases(&reader("sat", ""), half_adder).iter().flatten().count(), 2);
    assert_refuses(&reader("sat", ""), "aag 1 0 1 1 0\n2 3\n2\n", "latch");
}

#[test]
fn no_tile_is_taken_for_a_title() {
    assert_refuses(&reader("tantrix", ""), "O 0 7\n0 1 8\n", "line 1");
    assert_refuses(&reader("tantrix", ""), "tile,x,y\n7,1,1\n", "in that order");
}
