//! Known answers and other programs' files, from a folder `shared` beside the checkout.

use std::fs;
use std::path::{Path, PathBuf};

use pspace::formats::{Cause, Reader};
use pspace::rules::{Position, Setup};

use crate::{json_lines, piped, pspace};

/// Far more than any case needs: it only turns a hang into a failure.
const TIME_LIMIT: &str = "--time-limit=240";

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name)
}

fn files(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(data(folder)).expect("the shared folder is there");
    entries.map(|entry| entry.unwrap().path()).collect()
}

/// The rows below the header.
fn table(file: &Path) -> Vec<Vec<String>> {
    let text = fs::read_to_string(file).expect("the shared folder is there");
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

#[test]
#[ignore = "reads ../shared"]
fn boards_have_their_known_winners() {
    let rows = files("boards").into_iter().flat_map(|file| table(&file));
    let answered: Vec<_> = rows.filter(|row| row[2] != "unknown").collect();
    assert!(answered.len() >= 40);
    for row in answered {
        let run = pspace(&["solve", &row[0], &row[1], "--first=left", "--json", TIME_LIMIT]);
        assert_eq!(run.row(0)["winner"], row[2], "{row:?}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn mcgs_tests_agree() {
    let mut agreed = 0;
    for file in files("mcgs")
        .iter()
        .filter(|entry| entry.is_dir())
        .flat_map(|folder| files(folder.to_str().unwrap()))
    {
        // These have a few cases that take minutes.
        let is_long = ["1xn_empty", "elephants_bwn", "sheep2"]
            .iter()
            .any(|name| file.to_str().unwrap().contains(name));
        let limit = if is_long { "--time-limit=0.3" } else { TIME_LIMIT };
        let run = pspace(&["solve", file.to_str().unwrap(), "--json", limit]);
        for row in json_lines(&run.out) {
            let is_out_of_reach = row["error"].as_str().is_some_and(|error| {
                error.contains("lacks that game") || error.contains("how MCGS writes")
            });
            let is_excused = is_out_of_reach || limit != TIME_LIMIT && row["stopped"] == "time";
            let is_unchecked = row.get("expected").is_some_and(|expected| expected.is_null());
            assert!(
                row["agrees"] == true
                    || is_excused
                    || is_unchecked
                    || file.ends_with("wrong_value.test"),
                "{file:?}: {row}"
            );
            agreed += usize::from(row["agrees"] == true);
        }
    }
    assert!(agreed > 1000, "only {agreed} cases");
}

#[test]
#[ignore = "reads ../shared"]
fn positions_have_their_known_values() {
    for file in files("values") {
        for known in json_lines(&fs::read_to_string(file).unwrap()) {
            let position =
                known["position"].as_str().map_or(known["position"].to_string(), Into::into);
            let found =
                pspace(&["value", known["game"].as_str().unwrap(), &position, "--json"]).row(0);
            let [ours, theirs] = [&found, &known].map(|row| row["value"].as_str().unwrap());
            let comparison =
                piped(&["value", "-", "--json"], &format!("{ours} == {theirs}")).row(0);
            assert!(
                comparison["holds"] == true && found["temperature"] == known["temperature"],
                "{known}"
            );
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn formulas_have_their_known_winners() {
    let solve = |game: &str, file: PathBuf, first: &str| {
        pspace(&["solve", game, file.to_str().unwrap(), "--first", first, "--json", TIME_LIMIT])
            .row(0)["winner"]
            .clone()
    };
    let random = table(&data("qbf/expected.tsv"))
        .into_iter()
        .map(|row| (data("qbf").join(&row[0]), row[1].clone()));
    let real =
        table(&data("formats/expected.tsv")).into_iter().filter(|row| row[1] == "is the QBF true");
    for (file, answer) in
        random.chain(real.map(|row| (data("formats").join(&row[0]), row[2].clone())))
    {
        assert_eq!(solve("qbf", file.clone(), "left") == "left", answer == "true", "{file:?}");
    }
    for row in
        table(&data("positive-cnf/expected.tsv")).into_iter().filter(|row| row[2] != "unknown")
    {
        assert_eq!(
            solve("positive-cnf", data("positive-cnf").join(&row[0]), &row[1]),
            row[2],
            "{row:?}"
        );
    }
}

#[test]
#[ignore = "reads ../shared"]
fn graph_files_have_their_known_sizes() {
    // On a board with no paint, the components of Node Kayles are those of the graph.
    let strict = Reader::default().playing("col").unwrap();
    let kayles = strict.games.find("node-kayles").unwrap();
    let lenient = Reader { drop_loops: true, ..strict.clone() };
    let mut checked = 0;
    for row in table(&data("formats/expected.tsv")) {
        let (file, question, answer) = (data("formats").join(&row[0]), &*row[1], &*row[2]);
        let read = |reader: &Reader| reader.file(&file).collect::<Result<Vec<_>, _>>();
        if question.starts_with("digraphs") || answer.contains("directed=True") {
            assert_eq!(read(&lenient).unwrap_err().cause, Cause::Directed, "{row:?}");
            assert!(read(&lenient.clone().playing("geography").unwrap()).is_ok(), "{row:?}");
        } else if question.starts_with("graphs,") {
            let cases = read(&strict).unwrap();
            let edges: usize =
                cases.iter().map(|case| case.positions()[0].board().edges().count()).sum();
            assert!(answer.starts_with(&format!("{},{edges},", cases.len())), "{row:?}");
        } else if question == "graph facts" {
            let board = read(&lenient).unwrap()[0].positions()[0].board().clone();
            let (nodes, edges) = (board.cells().len(), board.edges().count());
            let parts = Position::new(kayles.clone(), Setup::empty(board)).unwrap().regions().len();
            assert!(answer.starts_with(&format!("nodes={nodes} simple_edges={edges} ")), "{row:?}");
            assert!(answer.contains(&format!(" components={parts} ")), "{row:?}");
            let has_loop = read(&strict).is_err_and(|e| matches!(e.cause, Cause::SelfLoop(_)));
            assert_eq!(has_loop, !answer.contains("loop_nodes=0"), "{row:?}");
        } else {
            continue;
        }
        checked += 1;
    }
    assert!(checked >= 37, "only {checked} files");
}

#[test]
#[ignore = "reads ../shared"]
fn puzzles_have_their_known_counts() {
    let count = |game: &str, file: PathBuf| {
        pspace(&["count", game, file.to_str().unwrap(), "--json", TIME_LIMIT])
    };
    for row in table(&data("tantrix/expected.tsv")) {
        assert_eq!(
            count("tantrix", data("tantrix").join(&row[0])).row(0)["count"],
            row[2],
            "{row:?}"
        );
    }
    for row in table(&data("formats/expected.tsv")) {
        let file = data("formats").join(&row[0]);
        if row[0].contains("/uf20") {
            let puzzle = pspace(&["reduce", "sat", "tantrix", file.to_str().unwrap()]).out;
            assert_eq!(
                piped(&["count", "-", "--json"], &puzzle).row(0)["count"],
                row[2],
                "{row:?}"
            );
        }
        if row[1].starts_with("model count") || row[1].starts_with("input vectors") {
            let rows = count("sat", file).rows(0);
            let counts = Vec::from_iter(rows.iter().map(|row| row["count"].as_str().unwrap()));
            assert_eq!(counts.join(","), row[2], "{row:?}");
        }
    }
}
