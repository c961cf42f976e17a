//! Inputs that are made on the spot, from a case's position such as `geng -c 8` or `cnf 18 36 1`.

use std::env;
use std::fmt::Write;
use std::process::Command;

use anyhow::{Context, Result};
use fastrand::Rng;
use serde_json::json;

use crate::sets::Case;

/// The text for standard input, or nothing if the position stands for itself.
pub fn input(case: &Case) -> Result<String> {
    let (kind, arguments) = case.position.split_once(' ').unwrap_or_default();
    let numbers: Vec<usize> = arguments.split(' ').filter_map(|word| word.parse().ok()).collect();
    Ok(match (kind, &numbers[..]) {
        ("geng", _) => {
            let geng = env::var_os("BENCH_GENG").unwrap_or("geng".into());
            let output = Command::new(geng).args(arguments.split(' ')).output();
            String::from_utf8(output.context("cannot start geng; set BENCH_GENG")?.stdout)?
        }
        ("cnf", &[variables, clauses, seed]) => {
            let (mut rng, mut text) =
                (Rng::with_seed(seed as u64), format!("p cnf {variables} {clauses}\n"));
            if case.game == "qbf" {
                (1..=variables)
                    .try_for_each(|one| writeln!(text, "{} {one} 0", ["a", "e"][one % 2]))?;
            }
            for _ in 0..clauses {
                for variable in distinct::<3>(&mut rng, variables) {
                    let is_positive = rng.bool() || case.game.contains("positive");
                    write!(text, "{}{} ", if is_positive { "" } else { "-" }, variable + 1)?;
                }
                text.push_str("0\n");
            }
            text
        }
        ("graph", &[vertices, edges, seed]) => {
            let mut rng = Rng::with_seed(seed as u64);
            let edges: Vec<_> = (0..edges).map(|_| distinct::<2>(&mut rng, vertices)).collect();
            json!({"vertices": vertices, "edges": edges}).to_string()
        }
        _ => String::new(),
    })
}

fn distinct<const N: usize>(rng: &mut Rng, below: usize) -> [usize; N] {
    let mut draws = std::iter::repeat_with(|| std::array::from_fn(|_| rng.usize(..below)));
    draws
        .find(|drawn: &[usize; N]| (1..N).all(|n| !drawn[..n].contains(&drawn[n])))
        .expect("the draws go on")
}
