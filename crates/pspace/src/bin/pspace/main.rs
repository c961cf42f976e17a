//! The `pspace` command: a thin shell over the library.

mod arguments;
mod games;
mod input;
mod memory;
mod output;
mod progress;
mod rows;
mod show;
mod solve;
mod status;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::status::Status;

/// Says who wins combinatorial games, and with which move.
#[derive(Parser)]
#[command(name = "pspace", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Say who wins a position, and with which move
    Solve(solve::Solve),
    /// Print a position's board, each side's options, and its components
    Show(show::Show),
    /// List the games
    Games(games::Games),
}

const EXAMPLES: &str = "\
Examples:
  pspace solve nogo 4x5
  pspace solve sheep \"0 8 1 | 0 0 -8\" --first left --moves
  pspace show domineering 3x3 --after \"b1-b2 a3-b3\"
  geng -c 6 | pspace solve snort - --json

Exit status:
  0 all answered, 1 an expected result failed, 2 bad input or usage,
  3 a limit left something unknown, 130 interrupted";

fn main() -> ExitCode {
    let arguments = Arguments::parse_from(std::env::args_os().map(arguments::shield));
    let result = match arguments.command {
        Command::Solve(solve) => solve.run(),
        Command::Show(show) => show.run(),
        Command::Games(games) => games.run(),
    };
    ExitCode::from(result.unwrap_or_else(|error| {
        tell(format_args!("error: {error:#}"));
        Status::BadInput
    }))
}

/// Writes a line to standard error. If that is closed there is nobody left to tell.
fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
