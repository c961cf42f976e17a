use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::BINARY;

struct Server(Child, String);

impl Server {
    fn start() -> Server {
        let mut child = Command::new(BINARY)
            .args(["serve", "--port=0"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Server(child, address)
    }

    fn post(&self, name: &str, body: &str, (header, value): (&str, &str)) -> (u16, Value) {
        let request = ureq::post(format!("{}api/{name}", self.1)).header(header, value);
        let mut response =
            request.config().proxy(None).http_status_as_error(false).build().send(body).unwrap();
        (
            response.status().as_u16(),
            serde_json::from_reader(response.body_mut().as_reader()).unwrap(),
        )
    }

    #[track_caller]
    fn ask(&self, name: &str, request: &Value) -> Value {
        let (status, answer) =
            self.post(name, &request.to_string(), ("Origin", self.1.trim_end_matches('/')));
        assert_eq!(status, 200, "{answer} for {request}");
        answer
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn bad_requests_are_refused_and_the_server_stays_up() {
    let server = Server::start();
    assert!(server.1.starts_with("http://127.0.0.1:"));
    for header in [
        ("Host", "example.org"),
        ("Host", "localhost.example.org:80"),
        ("Origin", "http://example.org"),
        ("Origin", "null"),
    ] {
        assert_eq!(server.post("catalogue", "{}", header).0, 403, "{header:?}");
    }
    for (name, body) in [
        ("table", "{"),
        ("nothing", "{}"),
        ("table", r#"{"start": {"game": "col", "position": "Cargo.toml"}}"#),
        ("table", r#"{"start": {"game": "col", "position": "2x2"}, "moves": [[5, "a1"]]}"#),
        ("winners", r#"{"start": {"game": "sat", "position": "x0"}}"#),
        ("edit", r#"{"start": {"game": "col", "position": "2x2"}, "edit": [4, "X"]}"#),
    ] {
        let (status, answer) = server.post(name, body, ("Accept", "*/*"));
        assert!(status == 400 && answer["error"].is_string(), "{body}");
    }
    assert_eq!(
        server.ask("winners", &json!({"start": {"game": "domineering", "position": "3x3"}}))["moves"],
        json!(["b1-b2", "b2-b3"])
    );
}

#[test]
fn the_carried_strategy_wins_and_the_source_follows() {
    let server = Server::start();
    for (game, formula, targets) in [
        ("positive-cnf", "(x0 | x1) & (x1 | x2)", &["col", "nogo", "fjords", "sheep"][..]),
        ("qbf", "(x1 | x2) & (!x1 | !x2) & x0", &["col"]),
    ] {
        for target in targets {
            let mut request = json!({"start": {"game": game, "position": formula, "route": [target]}, "moves": []});
            let mut table = server.ask("table", &request);
            let unplayed = table["panes"][0]["scene"].clone();
            while table["is_over"] == false {
                let reply = server.ask("reply", &request);
                request["moves"]
                    .as_array_mut()
                    .unwrap()
                    .push(json!([reply["pane"], reply["move"]]));
                table = server.ask("table", &request);
            }
            assert!(
                table["status"].as_str().unwrap().ends_with("(True) wins.")
                    && table["panes"][0]["scene"] != unplayed,
                "{request}"
            );
        }
    }
}

#[test]
fn each_part_of_the_formula_has_counterparts() {
    let server = Server::start();
    for (game, route) in [
        ("positive-cnf", &["col"][..]),
        ("positive-cnf", &["sheep"]),
        ("qbf", &["fjords"]),
        ("qbf", &["nogo"]),
        ("sat", &["tantrix"]),
        ("sat", &["circuit-sat", "tantrix"]),
    ] {
        let table = server.ask("table", &json!({"start": {"game": game, "position": "(x0 | x1) & (x1 | x2 | x3)", "route": route}}));
        let maps = table["panes"].as_array().unwrap()[1..].iter().map(|pane| {
            serde_json::from_value::<Vec<Option<usize>>>(pane["origins"].clone()).unwrap()
        });
        let origins = maps
            .reduce(|earlier, later| later.into_iter().map(|part| earlier[part?]).collect())
            .unwrap();
        // The four variables, and then the two clauses.
        assert!((0..6).all(|part| origins.contains(&Some(part))), "{game} to {route:?}");
    }
}
