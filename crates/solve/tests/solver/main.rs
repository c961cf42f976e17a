//! The solver, through its public interface.

mod against_plain_rules;
mod beyond_minimax;
mod counting;
mod logic;
mod random;
mod rules_files;
mod sums;
