//! Reading and writing.

use proptest::prelude::*;
use pspace_values::{Expression, MAX_NESTING, MAX_PLAIN_LENGTH};

use crate::trees::*;

proptest! {
    #![proptest_config(config(2000))]

    // The second store meets the forms in another order, so it gives them other handles.
    #[test]
    fn what_is_written_reads_back_and_is_written_alike(a in trees(), b in trees(), c in all_small_trees()) {
        let (first, second) = (&mut calculator(), &mut calculator());
        let terms = [&a, &b, &c].map(|tree| value(first, tree));
        let game = first.total(&terms).unwrap();
        let text = first.store().notation(game);
        prop_assert_eq!(read(first, &text), game);
        value(second, &c);
        let copy = read(second, &text);
        prop_assert_eq!(second.store().notation(copy), text);
        prop_assert_eq!(second.import(first.store(), game), Ok(copy));
    }

    #[test]
    fn any_text_gets_a_value_or_a_message(text in "([-+*^v{}|,()/.;<=±0-9 a]|:=|Tiny|Cool|Pow){0,12}") {
        match Expression::read(&text) {
            Ok(expression) => {
                let calculator = &mut calculator();
                calculator.watch(|| true);
                let parts = expression.evaluate(calculator, &[]);
                prop_assert!(parts.is_err() || !parts.unwrap().terms.is_empty());
            }
            Err(error) => prop_assert!(error.column <= text.chars().count() + 1),
        }
    }
}

#[test]
fn the_notations_of_other_programs_are_read() {
    let calculator = &mut calculator();
    for (text, written) in [
        ("{|}", "0"),
        ("{ 0 | }", "1"),
        ("0.75 - 6 / 4", "-3/4"),
        ("{0|^*}", "^^"),
        ("^^^^+vv*+^19*3+v14", "^7*2"),
        ("v3*", "v3*"),
        ("^(-3) + *(2)", "v3*2"),
        ("73/16v9*8", "73/16+v9*8"),
        ("-1^*", "-1+^*"),
        ("2 -1^", "1+^"),
        ("-(1^)", "-1+v"),
        ("3*2", "3+*2"),
        ("+-1", "{1|-1}"),
        ("2+-1", "{3|1}"),
        ("2 + -1", "1"),
        ("±(1*,1)", "{1,1+*|-1,-1+*}"),
        ("+-{1*,1}", "{1,1+*|-1,-1+*}"),
        ("+-{3|2}", "{{3|2}|{-2|-3}}"),
        ("{3||2|1}", "{3|{2|1}}"),
        ("{3|2||1}", "{{3|2}|1}"),
        ("{5|4|||3||2|1}", "{{5|4}|{3|{2|1}}}"),
        ("Tiny(2)", "{0|{0|-2}}"),
        ("1Miny(2)", "{{3|1}|1}"),
        ("2.tiny", "{0|{0|-2}}"),
        ("^.Pow(2)", "{0|v*}"),
        ("↑∗ − ⇓", "^3*"),
        ("{2|0} + 1/2 - ^*", "{5/2+v*|1/2+v*}"),
        ("a := {2|0}; b := a + a; b - 1", "1"),
        ("*100000 + *1", "*100001"),
    ] {
        let value = read(calculator, text);
        assert_eq!(calculator.store().notation(value), written, "{text}");
    }
}

#[test]
fn mistakes_are_located() {
    let too_deep = "(".repeat(100_000);
    for (text, column, cause) in [
        ("{1|0}x", 6, "found 'x'"),
        ("{1|0", 5, "expected }"),
        ("{1}", 3, "expected |"),
        ("{3|2|1}", 5, "ambiguous"),
        ("1 + 1/3", 5, "power of 2"),
        ("1/0", 1, "power of 2"),
        ("2 * 3", 3, "not multiplied"),
        ("99999999999999999999", 1, "too large"),
        ("*9999999999", 1, "nimbers run"),
        ("Cool(1)", 1, "Cool(G, t)"),
        ("1 + tinny(2)", 5, "not a known name"),
        ("", 1, "expected a value"),
        (&too_deep, MAX_NESTING + 2, "nesting"),
    ] {
        let error = Expression::read(text).unwrap_err();
        assert!(error.column == column && error.message.contains(cause), "{text:.20}: {error:?}");
    }
}

#[test]
fn a_huge_value_is_written_whole_with_names() {
    let calculator = &mut calculator();
    let switches: Vec<_> = (1..=9).map(|n| format!("{{{}||{n}|-1}}", 3 * n)).collect();
    let deep = format!("a := -1; {} a", "a := {0|a};".repeat(3000));
    for text in [switches.join("+"), deep] {
        let value = read(calculator, &text);
        let store = calculator.store().clone();
        assert_eq!(store.plain_notation(value, MAX_PLAIN_LENGTH), None);
        assert_eq!(read(calculator, &store.notation(value)), value);
        let short = store.abbreviation(value, 200);
        assert!(short.len() <= 200 && short.contains("{...}"));
        assert!(calculator.birthday(value).unwrap() > 10);
    }
}
