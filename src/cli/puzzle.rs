//! The flags for puzzles, which are boards that need not be reachable in a game.

use inarow::Player;

use super::flags::player_parser;
use super::heading;

// The flags `--as-is` and `--to-move`. This is not a doc comment, because clap would show a doc
// comment in place of each subcommand's summary.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct PuzzleFlags {
    /// Take the stones as they stand, as in a puzzle
    ///
    /// The side that has a winning line has won, whatever the numbers of stones. A board is then an
    /// ERROR only for the reasons both-win and floating-stone.
    #[arg(long, help_heading = heading::GAME)]
    pub as_is: bool,

    /// The side to move, if the board does not tell: x or o
    ///
    /// With --as-is, this flag always applies. Without --as-is, it is ignored with a warning if it
    /// contradicts the numbers of stones.
    #[arg(long, value_name = "WHO", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = player_parser(), help_heading = heading::GAME)]
    pub to_move: Option<Player>,
}
