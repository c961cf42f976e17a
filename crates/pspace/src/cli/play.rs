//! `pspace play`.

use std::io;

use anyhow::{Error, Result, ensure};
use clap::Args;

use crate::cli::input::Input;
use crate::cli::memory::MONITOR;
use crate::cli::search::Search;
use crate::files::{Pipe, deliver};
use crate::rows::Status;
use crate::rules::Player;
use crate::solve::Solver;
use crate::{Reply, Table, words};

const COMMANDS: &str = "Type a move, or: moves, hint, undo, help, quit.";
const MOST_LISTED: usize = 200;

#[derive(Args)]
#[command(
    override_usage = "pspace play [OPTIONS] [GAME] POSITION",
    after_help = "The solver thinks for up to 10 s a move, or --time-limit.\n\nExample:\n  pspace play domineering 4x4 --as right"
)]
pub struct Play {
    /// Your side [default: the one that moves first]
    #[arg(long = "as", value_name = "PLAYER", value_parser = words::player)]
    side: Option<Player>,
    /// Play both sides, against a friend
    #[arg(long, conflicts_with = "side")]
    friend: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    search: Search,
}

impl Play {
    pub fn run(self) -> Result<Status> {
        ensure!(
            !self.input.is_standard_input(),
            "the moves come from standard input, so the position cannot"
        );
        let (solver, search) = (Solver::new(self.search.settings()), self.search.interactive());
        let limits = || search.limits(&MONITOR);
        let case = self.input.few(1, &solver, &limits())?.remove(0);
        let mut table = Table::of_case(&case, &solver, &limits()).map_err(Error::msg)?;
        let (side, mut history, mut lines) =
            (self.side.unwrap_or(table.mover()), Vec::new(), io::stdin().lines());
        table.begin();
        let (mut text, mut is_changed) = (format!("{COMMANDS}\n"), true);
        loop {
            let is_over =
                table.winner().is_some() || table.puzzle().is_some() && table.flaw().is_none();
            if !is_over && !self.friend && table.mover() != side && table.puzzle().is_none() {
                let (Reply { pane, mv, remark }, mover) =
                    (table.reply(&solver, &limits()), table.side_name(table.mover()));
                let mv = mv.expect("the game is not over");
                text += &format!("{mover} plays {mv}. {remark}\n");
                table.play(pane, &mv).map_err(Error::msg)?;
                continue;
            }
            if std::mem::take(&mut is_changed) {
                text += &format!("\n{}{}\n", table.diagram(), table.status());
            }
            if deliver(&mut io::stdout(), &(text + "> "))? == Pipe::Closed {
                return Ok(Status::Answered);
            }
            let Some(line) = lines.next().transpose()? else { return Ok(Status::Answered) };
            text = match line.trim().to_lowercase().as_str() {
                "quit" | "exit" => return Ok(Status::Answered),
                "" | "help" | "?" => format!("{COMMANDS}\n"),
                "moves" => {
                    let names = Vec::from_iter(
                        table.choices(table.board_pane()).into_iter().map(|choice| choice.0),
                    );
                    format!(
                        "{}{}\n",
                        names[..names.len().min(MOST_LISTED)].join(" "),
                        if names.len() > MOST_LISTED { " ..." } else { "" }
                    )
                }
                "hint" => match table.reply(&solver, &limits()) {
                    Reply { pane, mv: Some(mv), remark } if pane < table.board_pane() => {
                        format!("Try source {mv}. {remark}\n")
                    }
                    Reply { mv: Some(mv), remark, .. } => format!("Try {mv}. {remark}\n"),
                    Reply { remark, .. } => remark + "\n",
                },
                "undo" => {
                    is_changed = history.pop().map(|earlier| table = earlier).is_some();
                    if is_changed { "" } else { "There is nothing to undo.\n" }.into()
                }
                _ => {
                    let (pane, moves) = line
                        .trim()
                        .strip_prefix("source ")
                        .map_or((table.board_pane(), line.trim()), |moves| (0, moves));
                    let mut next = table.clone();
                    let is_one = table.puzzle().is_some()
                        || table.split(moves).len() == 1
                            && !["left:", "right:"]
                                .iter()
                                .any(|side| table.split(moves)[0].starts_with(side));
                    match if is_one {
                        next.play(pane, moves)
                    } else {
                        Err("make one move of your own".into())
                    } {
                        Ok(()) => {
                            history.push(std::mem::replace(&mut table, next));
                            is_changed = true;
                            String::new()
                        }
                        Err(why) => format!("{why}. {COMMANDS}\n"),
                    }
                }
            };
        }
    }
}
