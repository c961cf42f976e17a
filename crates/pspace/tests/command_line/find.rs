use crate::{example, piped, pspace};

fn col_or() -> String {
    std::fs::read_to_string(example("find/col-or.toml")).unwrap()
}

#[test]
fn the_example_searches_find_gadgets_that_pass_the_check() {
    for name in ["col-or", "sheep-and", "tantrix-not", "tantrix-and"] {
        let found = pspace(&["gadget", "find", &example(&format!("find/{name}.toml"))]);
        assert_eq!(found.status, 0, "{found:?}");
        assert_eq!(piped(&["gadget", "check", "-", "--json"], &found.out).row(0)["holds"], true);
    }
}

#[test]
fn a_region_that_is_too_small_has_none() {
    let size = piped(&["gadget", "find", "-", "--json"], &col_or()).row(0)["size"].clone();
    assert_eq!(size, 3);
    let smaller = col_or().replace("vertices = 4", "vertices = 2");
    let run = piped(&["gadget", "find", "-"], &smaller);
    assert!(run.status == 1 && run.out.contains("exhaustive"), "{run:?}");
}

#[test]
fn a_time_limit_gives_unknown() {
    let run = pspace(&["gadget", "find", &example("find/tantrix-cross.toml"), "--time-limit=0.1"]);
    assert!(run.status == 3 && !run.out.contains("exhaustive"), "{run:?}");
}

#[test]
fn some_shard_has_a_smallest_gadget() {
    let size = |shard| {
        let run = piped(&["gadget", "find", "-", "--json", "--shard", shard], &col_or());
        run.row(run.status)["size"].as_u64()
    };
    assert_eq!(["0/3", "1/3", "2/3"].into_iter().filter_map(size).min(), Some(3));
}
