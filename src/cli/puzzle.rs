//! The flags for boards that need not come from a game.

use inarow::Player;

use super::flags::player;
use super::heading;

// `--as-is` and `--to-move`. A doc comment here would replace each subcommand's summary.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct PuzzleFlags {
    /// Take the stones as they stand, as in a puzzle
    ///
    /// The side that holds a winning line has won, whatever the counts. The only errors are both-win
    /// and floating-stone.
    #[arg(long, help_heading = heading::GAME)]
    pub as_is: bool,

    /// Who moves, where the stones leave that open: x or o
    ///
    /// Under --as-is it always holds. Otherwise it is ignored, with a warning, where it contradicts the
    /// counts.
    #[arg(long, value_name = "WHO", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = player(), help_heading = heading::GAME)]
    pub to_move: Option<Player>,
}
