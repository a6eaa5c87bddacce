//! What a report needs to know of a game, so that no report has to test which game it is.

use super::rule::{Arrival, Rule};
use super::variant::Variant;
use crate::grid::player::Player;
use crate::grid::run::Run;

/// The questions that the command asks a [`Variant`].
pub trait Terms {
    /// How a stone comes to its point.
    fn arrival(&self) -> Arrival;

    /// Whether a board can look right and still be one that no order of moves reaches.
    fn depends_on_move_order(&self) -> bool;

    /// How many stones each side has, if they move once they are all down.
    fn stones_in_hand(&self) -> Option<usize>;

    /// What a player tries to get, as in `exactly 5 in a row`.
    fn aim(&self) -> String;

    /// What a winner has: a `line` or a `shape`.
    fn goal_name(&self) -> &'static str;

    /// How long a winning line is, as in `5 or more`.
    fn winning_lengths(&self) -> String;

    /// Whether some moves are forbidden to the side that starts.
    fn has_fouls(&self) -> bool;

    /// Why no stone of `mover` can be taken back at a dead end.
    fn dead_end_cause(&self, mover: Player) -> String;

    /// Why no stone of `mover` can have come last, on a board with a `run` that ends the game.
    fn no_last_move_cause(&self, run: Run, mover: Player) -> String;

    /// The flags that choose this game on the command line, as a saved game names them.
    fn flags(&self) -> String;
}

impl Terms for Variant {
    fn arrival(&self) -> Arrival {
        self.rule().arrival()
    }

    fn stones_in_hand(&self) -> Option<usize> {
        self.moving().map(|_| super::morris::STONES)
    }

    fn aim(&self) -> String {
        let m = self.rules().win_length();
        match (self.winning_shape(), self.rule()) {
            (Some(shape), _) => format!("the shape {shape}"),
            (_, Rule::Standard) => format!("exactly {m} in a row"),
            (_, Rule::Caro) => format!("exactly {m} in a row with an end that is not closed"),
            (_, Rule::Renju) => "a winning five".to_owned(),
            _ => format!("{m} in a row"),
        }
    }

    fn goal_name(&self) -> &'static str {
        if self.winning_shape().is_some() { "shape" } else { "line" }
    }

    fn winning_lengths(&self) -> String {
        let m = self.rules().win_length();
        match self.rule() {
            Rule::Standard | Rule::Caro => format!("exactly {m}"),
            _ => format!("{m} or more"),
        }
    }

    fn depends_on_move_order(&self) -> bool {
        self.rule().depends_on_move_order()
    }

    fn has_fouls(&self) -> bool {
        self.rule().has_fouls()
    }

    fn dead_end_cause(&self, mover: Player) -> String {
        match self.rule() {
            Rule::Gravity => format!("no {mover} is at the top of a column"),
            Rule::Renju => format!("each {mover} would have been a forbidden move"),
            _ => format!("without any one {mover}, the board has a winning line"),
        }
    }

    fn no_last_move_cause(&self, run: Run, mover: Player) -> String {
        let owner = run.player();
        match self.rule() {
            Rule::Gravity => format!(
                "{owner} has a winning line, but it is buried.\n\
                 Each stone that could have completed it has another on top, which came later."
            ),
            Rule::Renju if owner != mover => format!(
                "{owner} has more than five in a row, which is forbidden and ends the game.\n\
                 But the counts say that {mover} moved last."
            ),
            _ => format!(
                "The counts say that {mover} moved last.\n\
                 But whichever {mover} is taken back, a line is left that had ended the game."
            ),
        }
    }

    fn flags(&self) -> String {
        let (sides, m, rule) = (self.sides(), self.rules().win_length(), self.rule());
        let game = match (self.winning_shape(), rule) {
            (Some(shape), _) => format!("--size {sides} --shape {shape}"),
            (_, Rule::Morris(_)) => format!("--rule {rule}"),
            (_, Rule::Freestyle) => format!("--size {sides} -m {m}"),
            _ => format!("--size {sides} -m {m} --rule {rule}"),
        };
        format!("{game} --first {}", self.rules().first().to_string().to_lowercase())
    }
}
