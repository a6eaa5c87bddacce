//! What `solve` found, as JSON and as an explanation.

use std::fmt::{self, Display, Formatter};
use std::io;

use anstyle::{AnsiColor, Style};
use inarow::internals::{Terms, plural};
use inarow::{Move, Player, Point, Position, Request, Solution, Verdict};

use super::explain::diagnostic;
use super::json::{self, Step};
use super::judged::{Detail, Judged, case_name};
use super::names::wrapped;
use super::picture::Picture;
use crate::cli::colour::Colour;
use crate::cli::json::Fields;

/// A board with what was found of it. An impossible one has no position and no solution.
pub struct Solved<'a> {
    pub judged: Judged<'a>,
    pub position: Option<&'a Position>,
    pub solution: Option<&'a Solution>,
    pub request: &'a Request,
}

pub fn word(value: Option<Verdict>) -> &'static str {
    value.map_or("UNKNOWN", Verdict::as_str)
}

fn winner(value: Verdict) -> Option<Player> {
    match value {
        Verdict::XWins => Some(Player::X),
        Verdict::OWins => Some(Player::O),
        _ => None,
    }
}

/// A puzzle of morris may be in progress, and yet have no move.
fn can_go_on(position: &Position) -> bool {
    position.legal_moves().next().is_some()
}

/// What a value means for the side to move, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prospect {
    Wins,
    Draws,
    Loses,
    Unknown,
}

impl Prospect {
    fn of(value: Option<Verdict>, mover: Player) -> Self {
        match value.map(winner) {
            Some(Some(winner)) if winner == mover => Self::Wins,
            Some(Some(_)) => Self::Loses,
            Some(None) => Self::Draws,
            None => Self::Unknown,
        }
    }

    /// Its mark, its word and its colour.
    fn look(self) -> (char, &'static str, Style) {
        match self {
            Self::Wins => ('W', "wins", AnsiColor::Green.on_default().bold()),
            Self::Draws => ('D', "draws", AnsiColor::Yellow.on_default()),
            Self::Loses => ('L', "loses", Style::new().dimmed()),
            Self::Unknown => ('?', "is not known", Style::new().dimmed()),
        }
    }
}

impl Solved<'_> {
    pub fn value(&self) -> Option<Verdict> {
        self.solution.map_or(Some(Verdict::Error), |solution| solution.value)
    }

    /// Whether something that was asked for is missing.
    pub fn is_incomplete(&self) -> bool {
        let Some(solution) = self.solution else { return self.request.proof };
        let Some(value) = solution.value else { return true };
        self.request.shortest && winner(value).is_some() && solution.moves_to_win.is_none()
            || solution.options.iter().any(|(_, value)| value.is_none())
            || self.request.proof && solution.proof.is_none()
            || self.request.line && self.end_of_line().is_some_and(|end| can_go_on(&end))
    }

    /// Why it is missing, unless the value says so.
    pub fn shortfall(&self) -> Option<&'static str> {
        match self.solution? {
            Solution { out_of_memory: true, value: Some(_), proof: None, .. }
                if self.request.proof =>
            {
                Some(match self.request.threads {
                    1 => "out of memory: the proof needs more than --memory or the system gives",
                    _ => {
                        "out of memory: the proof needs more than --memory or the system gives; one thread may need less"
                    }
                })
            }
            Solution { out_of_memory: true, .. } => {
                Some("out of memory: the search needs more than --memory or the system gives")
            }
            Solution { value: Some(_), .. } => {
                Some("the budget ran out before all that was asked for")
            }
            _ => None,
        }
    }

    /// The position after the solution's line.
    fn end_of_line(&self) -> Option<Position> {
        let mut game = self.position?.clone();
        self.solution?.line.iter().try_for_each(|&step| game.play(step)).ok()?;
        Some(game)
    }

    pub fn add_fields(&self, object: &mut Fields<'_, impl io::Write>) -> io::Result<()> {
        let (step, solution) = (|step| Step(self.judged.variant.sides(), step), self.solution);
        json::add_fields(object, &self.judged, Detail::Evidence)?;
        object.add("value", word(self.value()))?;
        object.add("best", solution.and_then(|it| it.best).map(step))?;
        object.add("guess", solution.and_then(|it| it.guess).map(step))?;
        object.add("nodes", solution.map_or(0, |it| it.nodes))?;
        if self.request.options {
            let options = solution.map_or(&[][..], |it| &it.options);
            object.add_objects("options", options, |object, &(option, value)| {
                object.add("move", step(option))?;
                object.add("value", word(value))
            })?;
        }
        if self.request.shortest {
            object.add("moves_to_win", solution.and_then(|it| it.moves_to_win))?;
        }
        Ok(())
    }

    pub fn explanation(&self, colour: Colour) -> impl Display {
        fmt::from_fn(move |f| {
            let Some((mover, solution)) =
                self.position.and_then(Position::to_move).zip(self.solution)
            else {
                return diagnostic(&self.judged, Detail::Evidence, colour).fmt(f);
            };
            let Judged { input, case, line, board, variant, judgment, .. } = self.judged;
            let value = colour.paint(word(solution.value), Style::new().bold());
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

    /// Whether each move of the side to move is a foul, and so ends the game with the win of `winner`.
    fn has_only_fouls(&self, winner: Player) -> bool {
        self.position.is_some_and(|position| {
            position.legal_moves().all(|step| {
                let mut after = position.clone();
                after.play(step).is_ok() && self::winner(after.verdict()) == Some(winner)
            })
        })
    }

    fn name(&self, step: Move) -> String {
        self.judged.names().step(step)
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
            let guess = solution.guess.map(|guess| self.name(guess));
            return guess.map_or(Ok(()), |it| writeln!(f, "A guess, which proves nothing: {it}."));
        };
        let Some(best) = solution.best.map(|best| self.name(best)) else {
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

    /// Each move's prospect on its point, or in a list where stones move.
    fn write_options<'p>(
        &self,
        f: &mut Formatter<'_>,
        mover: Player,
        solution: &Solution,
        picture: impl Fn(Vec<(Point, String, Style)>) -> Picture<'p>,
    ) -> fmt::Result {
        let prospect = |&(step, value)| (step, Prospect::of(value, mover));
        let mut options: Vec<(Move, Prospect)> = solution.options.iter().map(prospect).collect();
        options.sort_by_key(|&(_, prospect)| prospect);
        let labels =
            options.iter().filter(|(step, _)| step.from.is_none()).map(|(step, prospect)| {
                let (mark, _, style) = prospect.look();
                (step.to, format!(" {mark} "), style)
            });
        write!(f, "\nWhat each move gives {mover}:\n\n{}", picture(labels.collect()))?;
        for alike in options.chunk_by(|(_, a), (_, b)| a == b) {
            let (step, (mark, meaning, _)) = (alike[0].0, alike[0].1.look());
            match step.from {
                None => writeln!(f, "  {mark} = a move here {meaning}")?,
                Some(_) => {
                    let words = [format!("{meaning}:")]
                        .into_iter()
                        .chain(alike.iter().map(|&(step, _)| self.name(step)));
                    wrapped(words).try_for_each(|line| writeln!(f, "{line}"))?;
                }
            }
        }
        Ok(())
    }

    /// The moves by their numbers on the board, and in a list.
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
        // In a draw, every move that keeps the value is as good as any other.
        let is_best = solution.is_line_shortest || solution.value == Some(Verdict::Draw);
        let title = if is_best { "One line of best play" } else { "A winning line" };
        write!(f, "\n{title}:\n{}", self.judged.names().line(line, mover))?;
        // Stones that move cannot be numbered on the board.
        match self.end_of_line().filter(|_| line.iter().any(|step| step.from.is_some())) {
            Some(end) => {
                let judgment = end.judgment();
                let picture = Picture::new(end.board(), self.judged.names(), &judgment, colour);
                write!(f, "\nAt its end:\n\n{picture}")
            }
            None => write!(f, "\n{}", picture(turns().zip(1..100).map(label).collect())),
        }
    }
}
