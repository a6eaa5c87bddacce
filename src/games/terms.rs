//! The facts and phrases that the command's reports need about a game, so that no report has to
//! test which game it is.

use super::rule::{Arrival, Rule};
use super::variant::Variant;
use crate::grid::player::Player;
use crate::grid::run::Run;

/// The properties of a [`Variant`] that the command uses in its output.
pub trait Terms {
    /// Returns how a move is made: by placing a stone on any empty cell, by dropping it into a
    /// column, or, as in morris, by first placing stones and later moving them.
    fn arrival(&self) -> Arrival;

    /// Returns whether judging a board of this game needs a search for an order of its moves. In
    /// such a game, a board may be impossible although its stone counts and winning runs are valid.
    fn depends_on_move_order(&self) -> bool;

    /// Returns how many stones each player has in morris, or `None` in a game whose stones never
    /// move.
    fn stones_in_hand(&self) -> Option<usize>;

    /// Returns a phrase for what a player needs in order to win, such as `exactly 5 in a row`.
    fn aim(&self) -> String;

    /// Returns the noun for a winning set of stones: `line` or `shape`.
    fn goal_name(&self) -> &'static str;

    /// Returns a phrase for the lengths of line that win, such as `5 or more`.
    fn winning_lengths(&self) -> String;

    /// Returns whether some moves are forbidden to the player who starts, as in Renju.
    fn has_fouls(&self) -> bool;

    /// Returns a clause that explains why none of `mover`'s stones can be taken back, for a
    /// `no-move-order` report.
    fn dead_end_cause(&self, mover: Player) -> String;

    /// Returns sentences that explain why none of `mover`'s stones can have been the last move, on
    /// a board where `run` has ended the game.
    fn no_last_move_cause(&self, run: Run, mover: Player) -> String;

    /// Returns the command-line flags that select this game, as they are written in a saved game.
    fn flags(&self) -> String;
}

impl Terms for Variant {
    fn arrival(&self) -> Arrival {
        self.rule().arrival()
    }

    fn stones_in_hand(&self) -> Option<usize> {
        self.moving().map(|_| super::morris::STONES_PER_PLAYER)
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
        let sides = self.sides();
        let m = self.rules().win_length();
        let rule = self.rule();
        let game = match (self.winning_shape(), rule) {
            (Some(shape), _) => format!("--size {sides} --shape {shape}"),
            (_, Rule::Morris(_)) => format!("--rule {rule}"),
            (_, Rule::Freestyle) => format!("--size {sides} -m {m}"),
            _ => format!("--size {sides} -m {m} --rule {rule}"),
        };
        format!("{game} --first {}", self.rules().first().to_string().to_lowercase())
    }
}
