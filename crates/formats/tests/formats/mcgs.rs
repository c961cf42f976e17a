use pspace_formats::Check;
use pspace_rules::Player::{Left, Right};

use crate::{assert_refuses, cases, reader};

#[test]
fn each_command_is_a_case_about_the_sum_before_it() {
    let text = "{version 1.7}\n/* a {B} \n comment */ [nogo_1xn] X. (..)\n[sheep] (0, 2 |\n -2, 0)\n\
                {B win, w LOSS, W}\n{B loss}";
    let read: Vec<_> = cases(&reader("", ""), text).into_iter().map(Result::unwrap).collect();
    let asked = read.iter().map(|case| {
        let Some(Check::Winner(expected)) = case.check else { panic!("{case:?}") };
        (case.place.line.unwrap(), case.positions().len(), case.first, expected)
    });
    assert_eq!(
        asked.collect::<Vec<_>>(),
        [
            (6, 3, Some(Left), Some(Left)),
            (6, 3, Some(Right), Some(Left)),
            (6, 3, Some(Right), None),
            (7, 0, Some(Left), Some(Right)),
        ]
    );
    assert_eq!(read[0].positions()[2].game().name(), "sheep");
}

#[test]
fn what_is_not_supported_spoils_only_its_own_cases() {
    let text = "[gen_toads] X. {B}\n[domineering] .|. {N, B win}";
    let read = cases(&reader("", "test"), text);
    assert_eq!(read.iter().map(Result::is_ok).collect::<Vec<_>>(), [false, false, true]);
    assert!(
        read[0].as_ref().unwrap_err().to_string().contains("line 1: the section \"gen_toads\"")
    );
}

#[test]
fn faults_are_named() {
    let tests = reader("", "test");
    assert_refuses(&tests, ".. {B}", "before any section");
    assert_refuses(&tests, "[nogo]\n..|.\n{B}", "line 2: row 2");
    assert_refuses(&tests, "[nogo] ..\n{B win", "line 2: the { on this line has no }");
    assert_refuses(&tests, "[nogo]\n..", "line 2: no command");
    assert_refuses(&tests, "[nogo] .. {B wins}", "\"B wins\" is none of");
    assert_refuses(&tests, "[nogo] .. {N}", "needs a sum of impartial games");
    assert_refuses(&tests, "[impartial up_star] 2 {N}", "how MCGS writes the value");
    assert_refuses(&tests, "[integer_game] 2 {winning moves B INT}", "how MCGS writes");
    assert_refuses(&tests, "[switch_game] (1/3, 2) {B}", "is no switch_game");
    assert_refuses(&tests, "[kayles] -1 {B}", "no number of pins");
}
