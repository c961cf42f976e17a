//! TEMP
use pspace_rules::*;
use pspace_solve::*;
fn parse(game: &str, text: &str) -> Position {
    let g = Registry::built_in().find(game).unwrap();
    let setup = if game == "sheep" {
        let (mut places, mut cells) = (vec![], vec![]);
        for (r, row) in text.split('|').enumerate() {
            for (q, w) in row.split_whitespace().enumerate() {
                let n: i64 = w.parse().unwrap();
                places.push((q as i32, r as i32));
                cells.push(match n {
                    0 => Cell::Free,
                    1 | -1 => Cell::Blocked,
                    n if n > 0 => Cell::Stack(Player::Left, n as u64),
                    n => Cell::Stack(Player::Right, -n as u64),
                });
            }
        }
        Setup { board: Board::hex(places).unwrap(), cells }
    } else if let Some((r, c)) = text.split_once('x') {
        Setup::empty(Board::square(r.parse().unwrap(), c.parse().unwrap()).unwrap())
    } else {
        let rows: Vec<_> = text.split('|').collect();
        Setup {
            board: Board::square(rows.len(), rows[0].len()).unwrap(),
            cells: rows
                .concat()
                .chars()
                .map(|c| match c {
                    '.' => Cell::Free,
                    'X' => Cell::Stone(Player::Left),
                    'O' => Cell::Stone(Player::Right),
                    _ => Cell::Blocked,
                })
                .collect(),
        }
    };
    Position::new(g, setup).unwrap()
}
fn cpu() -> f64 {
    std::fs::read_to_string("/proc/thread-self/schedstat")
        .unwrap()
        .split(' ')
        .next()
        .unwrap()
        .parse::<f64>()
        .unwrap()
        / 1e9
}
fn main() {
    let args: Vec<String> = std::env::args().collect();
    let cases: Vec<(String, String)> = if let Some((g, p)) = args[1].split_once(':') {
        p.split(',').map(|p| (g.to_string(), p.to_string())).collect()
    } else {
        std::fs::read_to_string(format!("/work/tune/{}", args[1]))
            .unwrap()
            .lines()
            .map(|l| {
                let mut f = l.split('\t');
                (f.next().unwrap().into(), f.next().unwrap().into())
            })
            .collect()
    };
    let verbose = std::env::var("V").is_ok();
    let limit: f64 = std::env::var("L").map_or(30.0, |l| l.parse().unwrap());
    let threads: usize = std::env::var("TH").map_or(1, |l| l.parse().unwrap());
    for config in &args[2..] {
        unsafe { KNOBS = [i64::MIN; 26] };
        let mut prunings = Prunings::default();
        for k in config.split(',') {
            if let Some((a, b)) = k.split_once('=') {
                unsafe { KNOBS[(a.as_bytes()[0] - b'A') as usize] = b.parse().unwrap() }
            } else if let Some(p) = Pruning::ALL.into_iter().find(|p| p.name() == k) {
                prunings = prunings.without(p)
            }
        }
        let (mut lt, mut ln, mut total, mut answers) = (0.0, 0.0, 0.0, String::new());
        for (g, p) in &cases {
            let pos = parse(g, p);
            let (t, w) = (cpu(), std::time::Instant::now());
            let solver = Solver::new(Settings { threads, memory: 8 << 30, prunings });
            let limits = Limits {
                deadline: Some(w + std::time::Duration::from_secs_f64(limit)),
                ..Limits::default()
            };
            let r = solver.winning_move(std::slice::from_ref(&pos), Player::Left, &limits);
            drop(solver);
            std::thread::yield_now();
            let t = if threads > 1 { w.elapsed().as_secs_f64() } else { (cpu() - t).max(1e-4) };
            let n = limits.monitor.nodes();
            answers.push(match &r {
                Ok(Some(_)) => 'L',
                Ok(None) => 'R',
                _ => '?',
            });
            if verbose {
                println!(
                    "  {:30.30} {:?} {t:.4}s {n} nodes {:.0} ns/node",
                    p,
                    r.map(|m| m.map(|m| pos.move_name(&m.mv))),
                    t * 1e9 / n as f64
                );
            }
            lt += t.ln();
            ln += (n as f64 + 1.0).ln();
            total += t;
        }
        let k = cases.len() as f64;
        println!(
            "{config:30} geo {:.2} ms  nodes {:.0}  total {total:.2} s {answers}",
            (lt / k).exp() * 1e3,
            (ln / k).exp()
        );
    }
}
