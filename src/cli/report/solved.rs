//! Formats the results of `solve` as JSON and as explanations.

use std::fmt::{self, Display, Formatter};
use std::io;

use anstyle::{AnsiColor, Style};
use inarow::internals::{Terms, plural};
use inarow::{Move, Player, Point, Position, Request, Solution, Verdict};

use super::explain::explanation;
use super::json::{self, MoveJson};
use super::judged::{Detail, Judged, case_name};
use super::names::wrap_words;
use super::picture::Picture;
use crate::cli::colour::Colour;
use crate::cli::json::ObjectWriter;

/// A judged board with the solver's result. `position` and `solution` are `None` if the board's
/// verdict is `ERROR`.
pub struct Solved<'a> {
    pub judged: Judged<'a>,
    pub position: Option<&'a Position>,
    pub solution: Option<&'a Solution>,
    pub request: &'a Request,
}

/// Returns the text of a solver's result, which is `UNKNOWN` if nothing was proved.
pub fn value_text(value: Option<Verdict>) -> &'static str {
    value.map_or("UNKNOWN", Verdict::as_str)
}

fn winner(value: Verdict) -> Option<Player> {
    match value {
        Verdict::XWins => Some(Player::X),
        Verdict::OWins => Some(Player::O),
        _ => None,
    }
}

/// Returns whether the side to move has a legal move. A morris puzzle can be in progress and yet
/// have none.
fn has_legal_move(position: &Position) -> bool {
    position.legal_moves().next().is_some()
}

/// The result of a move under best play, for the side that makes it. The variants are in the order
/// in which `--all` lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MoveOutcome {
    Wins,
    Draws,
    Loses,
    Unknown,
}

impl MoveOutcome {
    fn of(value: Option<Verdict>, mover: Player) -> Self {
        match value.map(winner) {
            Some(Some(winner)) if winner == mover => Self::Wins,
            Some(Some(_)) => Self::Loses,
            Some(None) => Self::Draws,
            None => Self::Unknown,
        }
    }

    /// Returns how `--all` shows a move with this outcome: a letter on the board such as `W`, a
    /// phrase for the legend such as "wins", and a colour.
    fn appearance(self) -> (char, &'static str, Style) {
        match self {
            Self::Wins => ('W', "wins", AnsiColor::Green.on_default().bold()),
            Self::Draws => ('D', "draws", AnsiColor::Yellow.on_default()),
            Self::Loses => ('L', "loses", Style::new().dimmed()),
            Self::Unknown => ('?', "is not known", Style::new().dimmed()),
        }
    }
}

impl Solved<'_> {
    /// Returns the result with best play, `ERROR` for an impossible board, or `None` if nothing was
    /// proved.
    pub fn value(&self) -> Option<Verdict> {
        self.solution.map_or(Some(Verdict::Error), |solution| solution.value)
    }

    /// Returns whether the solver failed to deliver anything that was asked for: the position's
    /// value, the length of the win, a move's value, the proof, or a line of play that reaches the
    /// game's end.
    pub fn is_incomplete(&self) -> bool {
        let Some(solution) = self.solution else { return self.request.proof };
        let Some(value) = solution.value else { return true };
        self.request.shortest && winner(value).is_some() && solution.moves_to_win.is_none()
            || solution.options.iter().any(|(_, value)| value.is_none())
            || self.request.proof && solution.proof.is_none()
            || self.request.line
                && self.position_after_line().is_some_and(|end| has_legal_move(&end))
    }

    /// Returns a message that says which budget ran out before the solver had found all that was
    /// asked for. Returns `None` if the printed `ERROR` or `UNKNOWN` is explanation enough.
    pub fn incomplete_reason(&self) -> Option<String> {
        let solution = self.solution?;
        let has_value = solution.value.is_some();
        if !solution.out_of_memory {
            return has_value
                .then(|| "the budget ran out before all that was asked for".to_owned());
        }
        let lacks_proof = has_value && self.request.proof && solution.proof.is_none();
        let subject = if lacks_proof { "proof" } else { "search" };
        let may_fit_with_one_thread = lacks_proof && self.request.threads != 1;
        let hint = if may_fit_with_one_thread { "; one thread may need less" } else { "" };
        Some(format!(
            "out of memory: the {subject} needs more than --memory or the system gives{hint}"
        ))
    }

    /// Returns the position after all moves of the solution's line of play.
    fn position_after_line(&self) -> Option<Position> {
        let mut game = self.position?.clone();
        self.solution?.line.iter().try_for_each(|&step| game.play(step)).ok()?;
        Some(game)
    }

    pub fn add_fields(&self, object: &mut ObjectWriter<'_, impl io::Write>) -> io::Result<()> {
        let to_json = |step| MoveJson(self.judged.variant.sides(), step);
        let solution = self.solution;
        json::add_fields(object, &self.judged, Detail::Evidence)?;
        object.add("value", value_text(self.value()))?;
        object.add("best", solution.and_then(|solution| solution.best).map(to_json))?;
        object.add("guess", solution.and_then(|solution| solution.guess).map(to_json))?;
        object.add("nodes", solution.map_or(0, |solution| solution.nodes))?;
        if self.request.options {
            let options = solution.map_or(&[][..], |solution| &solution.options);
            object.add_objects("options", options, |object, &(option, value)| {
                object.add("move", to_json(option))?;
                object.add("value", value_text(value))
            })?;
        }
        if self.request.shortest {
            object.add("moves_to_win", solution.and_then(|solution| solution.moves_to_win))?;
        }
        Ok(())
    }

    pub fn explanation(&self, colour: Colour) -> impl Display {
        fmt::from_fn(move |f| {
            let Some((mover, solution)) =
                self.position.and_then(Position::to_move).zip(self.solution)
            else {
                return explanation(&self.judged, Detail::Evidence, colour).fmt(f);
            };
            let Judged { input, case, line, board, variant, judgment, .. } = self.judged;
            let value = colour.paint(value_text(solution.value), Style::new().bold());
            writeln!(f, "{} ({variant}): {value}", case_name(input, case, line))?;
            self.write_summary(f, mover, solution)?;
            let picture = |labels| Picture {
                labels,
                ..Picture::new(board, self.judged.names(), judgment, colour)
            };
            if self.request.options {
                self.write_options(f, mover, solution, picture)?;
            } else if solution.line.is_empty() || variant.stones_in_hand().is_some() {
                write!(f, "\n{}", picture(Vec::new()))?;
            }
            self.write_line(f, mover, solution, picture, colour)
        })
    }

    /// Returns whether every legal move ends the game at once with a win for `winner`. That happens
    /// in Renju when the side to move has only fouls left.
    fn has_only_fouls(&self, winner: Player) -> bool {
        self.position.is_some_and(|position| {
            position.legal_moves().all(|step| {
                let mut after = position.clone();
                after.play(step).is_ok() && self::winner(after.verdict()) == Some(winner)
            })
        })
    }

    fn move_name(&self, step: Move) -> String {
        self.judged.names().move_name(step)
    }

    fn write_summary(
        &self,
        f: &mut Formatter<'_>,
        mover: Player,
        solution: &Solution,
    ) -> fmt::Result {
        let Some(value) = solution.value else {
            let positions = plural(solution.nodes, "position");
            writeln!(f, "{mover} is to move. The budget ran out after {positions}.")?;
            let guess = solution.guess.map(|guess| self.move_name(guess));
            return guess
                .map_or(Ok(()), |guess| writeln!(f, "A guess, which proves nothing: {guess}."));
        };
        let Some(best) = solution.best.map(|best| self.move_name(best)) else {
            return writeln!(f, "{mover} is to move, and has no move. Neither side can win.");
        };
        let length = solution
            .moves_to_win
            .map_or(String::new(), |moves| format!(" in {}", plural(moves, "move")));
        match winner(value) {
            Some(winner) if winner == mover => {
                writeln!(f, "{mover} is to move, and wins{length} by playing {best}.")
            }
            Some(winner) if self.has_only_fouls(winner) => {
                writeln!(
                    f,
                    "{mover} is to move, but every free point is forbidden, so {winner} wins."
                )
            }
            Some(winner) => writeln!(
                f,
                "{mover} is to move, but {winner} wins{length} after any move, such as {best}."
            ),
            None => writeln!(
                f,
                "{mover} is to move, and draws by playing {best}. Neither side can force a win."
            ),
        }
    }

    /// Writes the result of every legal move, for `--all`. If the move places a stone, its result
    /// is drawn on that point of the board. If it moves a stone, in morris, it is listed below the
    /// board.
    fn write_options<'p>(
        &self,
        f: &mut Formatter<'_>,
        mover: Player,
        solution: &Solution,
        picture: impl Fn(Vec<(Point, String, Style)>) -> Picture<'p>,
    ) -> fmt::Result {
        let outcome = |&(step, value)| (step, MoveOutcome::of(value, mover));
        let mut options: Vec<(Move, MoveOutcome)> = solution.options.iter().map(outcome).collect();
        options.sort_by_key(|&(_, outcome)| outcome);
        let labels =
            options.iter().filter(|(step, _)| step.from.is_none()).map(|(step, outcome)| {
                let (mark, _, style) = outcome.appearance();
                (step.to, format!(" {mark} "), style)
            });
        write!(f, "\nWhat each move gives {mover}:\n\n{}", picture(labels.collect()))?;
        for same_outcome in options.chunk_by(|(_, a), (_, b)| a == b) {
            let (step, outcome) = same_outcome[0];
            let (mark, meaning, _) = outcome.appearance();
            match step.from {
                None => writeln!(f, "  {mark} = a move here {meaning}")?,
                Some(_) => {
                    let words = [format!("{meaning}:")]
                        .into_iter()
                        .chain(same_outcome.iter().map(|&(step, _)| self.move_name(step)));
                    wrap_words(words).try_for_each(|line| writeln!(f, "{line}"))?;
                }
            }
        }
        Ok(())
    }

    /// Writes the solution's line of play as a list of moves, and then draws the board with those
    /// moves numbered.
    fn write_line<'p>(
        &self,
        f: &mut Formatter<'_>,
        mover: Player,
        solution: &Solution,
        picture: impl Fn(Vec<(Point, String, Style)>) -> Picture<'p>,
        colour: Colour,
    ) -> fmt::Result {
        let line = &solution.line;
        if line.is_empty() {
            return Ok(());
        }
        let turns = || line.iter().zip([mover, mover.opponent()].into_iter().cycle());
        let label = |((step, player), number): ((&Move, Player), u32)| {
            let (letter, colour) =
                if player == Player::X { ('x', AnsiColor::Red) } else { ('o', AnsiColor::Cyan) };
            (step.to, format!("{:>3}", format!("{letter}{number}")), colour.on_default())
        };
        // A line of play is titled "best play" if it is the fastest win, or if the position is a
        // draw, where all moves that keep the draw are equally good.
        let is_best = solution.is_line_shortest || solution.value == Some(Verdict::Draw);
        let title = if is_best { "One line of best play" } else { "A winning line" };
        write!(f, "\n{title}:\n{}", self.judged.names().move_sequence(line, mover))?;
        // The picture normally shows each move's number on its point. That fails in morris once
        // stones move, so the final position is drawn instead.
        match self.position_after_line().filter(|_| line.iter().any(|step| step.from.is_some())) {
            Some(end) => {
                let judgment = end.judgment();
                let picture = Picture::new(end.board(), self.judged.names(), &judgment, colour);
                write!(f, "\nAt its end:\n\n{picture}")
            }
            None => write!(f, "\n{}", picture(turns().zip(1..100).map(label).collect())),
        }
    }
}
