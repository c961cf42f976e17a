//! Contracts hold for the library, and fail for what is broken.

use pspace_formats::{GadgetFile, Reader};
use pspace_reduce::gadget::{self, LIBRARY, Refutation, Verdict};
use pspace_solve::{Limits, Settings, Solver};

fn check(text: &str) -> Result<Verdict, String> {
    let file = GadgetFile::read(&Reader::default(), text.as_bytes(), "test")
        .map_err(|error| error.to_string())?;
    gadget::check(&file, &Solver::new(Settings::default()), &Limits::default())
        .map_err(|error| error.to_string())
}

fn text(name: &str) -> &'static str {
    LIBRARY.iter().find(|(known, _)| *known == name).unwrap().1
}

#[track_caller]
fn refuted(name: &str, old: &str, new: &str) -> Refutation {
    assert!(text(name).contains(old));
    check(&text(name).replace(old, new)).unwrap().refutation.expect("it is refuted")
}

#[test]
fn the_library_is_sound_and_complete() {
    for (name, text) in LIBRARY {
        let verdict = check(text).unwrap();
        assert!(verdict.refutation.is_none() && !verdict.rows.is_empty(), "{name}: {verdict:?}");
    }
    let folders = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/gadgets")).unwrap();
    assert_eq!(
        folders.map(|folder| folder.unwrap().path().read_dir().unwrap().count()).sum::<usize>(),
        LIBRARY.len()
    );
}

#[test]
fn the_known_traps_are_refuted_by_shortest_lines() {
    for (name, old, new, reason, moves) in [
        // The paper charges its And four moves.
        ("sheep/paper-and", "left = 5", "left = 4", "Left exceeds a budget of 4", 5),
        // Red has no spare cell.
        ("sheep/variable", "0 -2 0 2", "1 -2 0 2", "Right is left short", 1),
        ("sheep/turn", "picture = \"2\"", "picture = \"3\"", "Left exceeds", 2),
        ("sheep/or", "a | b", "a & b", "which the relation forbids", 3),
        ("sheep/and", "a & b", "a | b", "cannot use the full budget", 0),
        ("sheep/and", "[\"sw\", \"w\"]", "[\"se\"]", "would touch", 0),
        // The wire has no guard.
        (
            "col/and",
            "active-out-guard-active",
            "guard-active-out",
            "Left plays in the wire of out",
            1,
        ),
        ("col/choice", " active1-active2", "", "which the relation forbids", 4),
        ("col/variable", "claim_cost = 1", "", "Left is left short", 1),
        ("fjords/hub", "{${n}|-${n}}", "{${n}|0}", "with n = 1", 0),
        ("nogo/edge", "u-black-v-white-u", "u-black-v white-u", "in the case", 0),
    ] {
        let found = refuted(name, old, new);
        assert!(found.reason.contains(reason), "{name}: {}", found.reason);
        assert_eq!(found.line.len(), moves, "{name}: {}", found.reason);
        let mut position = found.start;
        for (player, mv) in found.line {
            assert!(position.moves(player).any(|legal| legal == mv));
            position.play(&mv);
        }
    }
}

#[test]
fn a_crossing_on_a_wires_first_cell_is_refuted() {
    let crossing = "game = 'sheep'
        inputs = [{ name = 'a', cell = '0,2', directions = ['w'] }, { name = 'b', cell = '1,0', directions = ['nw'] }]
        outputs = [{ name = 'c', cell = '3,2', directions = ['e'] }, { name = 'd', cell = '1,4', directions = ['se'] }]
        board.picture = '1 2 1 1 | 1 0 1 1 | 2 0 0 2 | 1 0 1 1 | 1 2 1 1'
        tempo = { player = 'blue', budget = { blue = 4 }, relation = '(c -> a) & (d -> b)' }";
    assert!(check(crossing).unwrap().refutation.is_some());
}

#[test]
fn a_fault_cannot_hide_in_the_harness() {
    let long_wires_meet = "game = 'sheep'
        inputs = [{ name = 'a', cell = '0,0', directions = ['e'] }, { name = 'b', cell = '5,-2', directions = ['sw'] }]
        board.cells = [[0,0,3], [5,-2,2]]
        tempo = { player = 'left', budget = { left = 2 }, relation = 'a & b' }";
    let probe_does_the_work = "game = 'col'
        inputs = [{ name = 'a' }, { name = 'b' }]
        outputs = [{ name = 'out', probe = ['p'] }]
        board = { edges = 'active-b active-out-guard-active out-p a-p', left = ['guard'] }
        tempo = { player = 'right', budget = { right = 1 }, relation = 'out -> a & b' }";
    assert!(check(long_wires_meet).unwrap_err().contains("without meeting another"));
    assert!(check(probe_does_the_work).unwrap().refutation.is_some());
}

#[test]
fn most_changes_to_one_cell_are_rejected() {
    let (mut rejected, mut tried) = (0, 0);
    for name in ["sheep/and", "sheep/split", "sheep/choice", "sheep/variable"] {
        let (text, start) = (text(name), text(name).find("picture").unwrap());
        let cells = text[start..text.find("[tempo]").unwrap()].match_indices(['0', '1', '2']);
        for (place, old) in cells.map(|(place, old)| (start + place, old)) {
            // A stack that is added where it touches no free cell changes nothing.
            for new in ["0", "1", "2", "3"]
                .into_iter()
                .filter(|&new| new != old && (old != "1" || new == "0"))
            {
                let changed = [&text[..place], new, &text[place + 1..]].concat();
                rejected +=
                    usize::from(!check(&changed).is_ok_and(|verdict| verdict.refutation.is_none()));
                tried += 1;
            }
        }
    }
    assert!(rejected * 10 >= tried * 9, "{rejected} of {tried}");
}

#[test]
fn any_ruleset_can_have_gadgets() {
    // A vertical domino on either side takes the middle square.
    let wire = "game = 'domineering'
        inputs = [{ name = 'a', cell = 'a2', probe = ['a1'] }]
        outputs = [{ name = 'out', cell = 'a4', probe = ['a5'] }]
        board.picture = '.|.|.|.|.'
        tempo = { player = 'vertical', budget = { vertical = 1 }, relation = 'out -> a' }";
    assert!(check(wire).unwrap().refutation.is_none());
    assert!(check(&wire.replace("out -> a", "out")).unwrap().refutation.is_some());
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (old, new, message) in [
        ("game = \"sheep\"", "game = \"shep\"", "line 4: there is no game"),
        ("cell = \"0,1\"", "cell = \"9,9\"", "line 7: the board has no cell"),
        ("\"sw\"", "\"up\"", "line 7: \"up\" is not one of the directions"),
        ("a & b", "a & c", "line 25: \"c\" is not among the variables"),
        ("budget", "budgit", "line 24: unknown field `budgit`"),
        ("format = 1", "format = 2", "format 2"),
    ] {
        let error = check(&text("sheep/and").replace(old, new)).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
    let saved_on_windows = format!("\u{feff}\r\n{}", text("sheep/and").replace('\n', "\r\n"));
    assert!(check(&saved_on_windows).unwrap().refutation.is_none());
}
