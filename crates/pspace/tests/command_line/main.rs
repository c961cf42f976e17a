//! The real binary, as people and scripts run it.

mod census;
mod certificate;
mod draw;
mod find;
mod formulas;
mod gadget;
mod limits;
mod manual;
mod play;
mod process;
mod puzzles;
mod reduce;
mod results;
mod rules_files;
mod serve;
mod shared_data;
mod show;
mod solve;
mod value;

use assert_cmd::Command;
use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_pspace");

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

fn pspace(arguments: &[&str]) -> Run {
    piped(arguments, "")
}

fn piped(arguments: &[&str], input: &str) -> Run {
    let output = Command::new(BINARY).args(arguments).write_stdin(input).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), out, err }
}

fn path_in(folder: &tempfile::TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().to_owned()
}

fn example(name: &str) -> String {
    format!("{}/../../examples/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

impl Run {
    /// The JSON rows of a run that must have ended with `status`.
    #[track_caller]
    fn rows(&self, status: i32) -> Vec<Value> {
        assert_eq!(self.status, status, "{self:?}");
        json_lines(&self.out)
    }

    #[track_caller]
    fn row(&self, status: i32) -> Value {
        let [row] = self.rows(status).try_into().expect("one row");
        row
    }

    #[track_caller]
    fn assert_refused(&self, cause: &str) {
        assert!(self.status == 2 && self.out.is_empty() && self.err.contains(cause), "{self:?}");
    }
}
