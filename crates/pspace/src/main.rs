//! The `pspace` command.

use std::process::ExitCode;

/// A census makes millions of small allocations, and frees many in another thread.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    pspace::cli::main(std::env::args_os()).into()
}
