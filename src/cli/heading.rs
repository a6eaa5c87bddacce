//! The headings that group the flags in the help. All subcommands share them.

pub const GAME: &str = "Game";
pub const READING: &str = "Reading";
pub const OUTPUT: &str = "Output";
pub const PROBLEM: &str = "Problem";
pub const CASES: &str = "Cases";
pub const COMPUTER: &str = "Computer";
pub const BUDGETS: &str = "Budgets";
pub const TESTLIB: &str = "Under --protocol testlib";
