//! The `pspace` command: a thin shell over the library.

mod arguments;

mod check;
mod count;
mod draw;
mod find;
mod gadget;
mod games;
mod generate;
mod input;
mod job;
mod memory;
mod origin;
mod output;
mod play;
mod progress;
mod reduce;

mod search;
mod serve;
mod show;
mod solve;

mod value;
mod verify;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::rows::Status;

/// Says who wins combinatorial games, and what their positions are worth.
#[derive(Parser)]
#[command(name = "pspace", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Say who wins a position, and with which move; or solve a puzzle
    Solve(solve::Solve),
    /// Find the exact value of a position or an expression, or compare two
    Value(value::Value),
    /// Count a puzzle's solutions, and say whether there is just one
    Count(count::Count),
    /// Print a position's board, each side's options, and its components
    Show(show::Show),
    /// Compile a position into one of another game, with the same winner
    Reduce(reduce::Reduce),
    /// Test a reduction, by solving both of its ends
    Check(check::Check),
    /// Prove or refute what a gadget promises, or find one
    #[command(subcommand)]
    Gadget(gadget::Gadget),
    /// Draw a position, a line of play, a gadget or a thermograph
    Draw(draw::Draw),
    /// Play against the solver in the terminal
    Play(play::Play),
    /// Open the workbench, to use in a browser
    Serve(serve::Serve),
    /// Make a puzzle that has exactly one solution
    Generate(generate::Generate),
    /// Check a certificate by the plain rules, and say what it proves
    Verify(verify::Verify),
    /// List the games
    Games(games::Games),
    /// Print a script that completes commands and options in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

const EXAMPLES: &str = "\
Examples:
  pspace solve nogo 4x5
  pspace solve sheep \"0 8 1 | 0 0 -8\" --first left --moves
  pspace show domineering 3x3 --after \"b1-b2 a3-b3\"
  pspace value domineering 3x4
  pspace value \"{2|0} + 1/2 - ^*\"
  pspace reduce qbf sheep formula.qdimacs -o board.json
  pspace gadget check sheep/and
  pspace draw col petersen -o figure.tex
  pspace serve
  geng -c 6 | pspace value snort - --csv

Exit status:
  0 all answered, 1 an expected result failed, 2 bad input or usage,
  3 a limit left something unknown, 130 interrupted";

/// Runs the command with these arguments, its own name first, and returns its exit status.
///
/// It takes over the process: it handles Ctrl-C, and exits on a usage error or a panic.
pub fn main(arguments: impl Iterator<Item = OsString>) -> u8 {
    // A panic in any thread must fail the run, or its output could pass for complete.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        std::process::exit(101)
    }));
    let matches = Arguments::command().get_matches_from(arguments.map(arguments::shield));
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let origin = origin::of(&Arguments::command(), &matches);
    let result = match arguments.command {
        Command::Solve(solve) => solve.run(origin),
        Command::Value(value) => value.run(origin),
        Command::Show(show) => show.run(origin),
        Command::Reduce(reduce) => reduce.run(origin),
        Command::Check(check) => check.run(origin),
        Command::Gadget(gadget) => gadget.run(),
        Command::Count(count) => count.run(origin),
        Command::Generate(generate) => generate.run(origin),
        Command::Draw(draw) => draw.run(),
        Command::Play(play) => play.run(),
        Command::Serve(serve) => serve.run(),
        Command::Verify(verify) => verify.run(),
        Command::Games(games) => games.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "pspace", &mut script);
            crate::files::deliver(&mut io::stdout(), &String::from_utf8_lossy(&script))
                .map(|_| Status::Answered)
        }
    };
    result
        .inspect_err(|error| tell(format_args!("error: {error:#}")))
        .unwrap_or(Status::BadInput)
        .code()
}

/// Writes a line to standard error. If that is closed there is nobody left to tell.
fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
