use crate::{piped, pspace};

#[test]
fn a_game_has_hints_and_undo_and_an_end() {
    let run = piped(
        &["play", "domineering", "3x3"],
        "nonsense\na1-a2\nundo\nundo\nhint\nb1-b2\nmoves\na1-a2\n",
    );
    for text in [
        "not a legal move",
        "Right plays",
        "nothing to undo",
        "It wins for Left.",
        "No move wins for Right.",
    ] {
        assert!(run.out.contains(text), "{text}: {run:?}");
    }
    assert!(run.status == 0 && run.out.ends_with("Left wins.\n> "), "{run:?}");
}

#[test]
fn the_solver_can_start_and_tiles_can_be_turned() {
    assert!(
        piped(&["play", "node-kayles", "path:3", "--as=right"], "").out.ends_with("Left wins.\n> ")
    );
    assert!(
        piped(&["play", "tantrix", "0 0 rrbbyy; 0 1 rrbbyy"], "0,1\n0,1\n0,1\n")
            .out
            .ends_with("Solved.\n> ")
    );
}

#[test]
fn small_boards_are_shown() {
    assert!(pspace(&["solve", "col", "X.|.O"]).out.contains("1 X .\n"));
    assert!(!pspace(&["solve", "col", "X.|.O", "--quiet"]).out.contains("1 X .\n"));
    assert!(pspace(&["solve", "tantrix", "0 0 rrbbyy"]).out.contains(" 0,0 "));
    assert!(pspace(&["gadget", "check", "sheep/and"]).out.contains("+2"));
    assert!(pspace(&["reduce", "positive-cnf", "col", "x0"]).err.contains("col on a graph"));
}
