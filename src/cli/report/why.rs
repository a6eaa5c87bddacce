//! Puts the reasons for a verdict into sentences.

use inarow::internals::{Terms, plural};
use inarow::{
    Board, Direction, Foul, Goal, Judgment, Player, Point, Position, Reason, Rules, Ruling, Run,
    Turn,
};

use super::dead_end::{explain_floating_stones, explain_no_move_order};
use super::judged::Judged;
use super::names::{NotationFormatter, list_points};

/// Returns a few lines that explain the verdict, each ending in a newline.
pub fn why(judged: &Judged<'_>) -> String {
    let &Judged { board, variant, judgment, forbidden, replay, .. } = judged;
    let names = judged.names();
    let game = replay.map(|replay| &replay.position);
    if let Some(reasons) = explain_foul(names, judgment, game.map(|game| game.turns().count())) {
        let preface =
            if replay.is_none() { "No game reaches this board without a foul.\n" } else { "" };
        return format!("{preface}{reasons}");
    }
    let mut text = match game {
        Some(game) => summary_of_game(game, names, judgment),
        None if variant.is_as_is() => summary_as_is(board, names, judgment),
        None => summary(board, names, judgment),
    };
    if !forbidden.is_empty() {
        let black = variant.starter_of(board, &judgment.ruling);
        text += &format!(
            "{black} would lose by a move at:\n{}",
            list_points(forbidden, |&point| names.point_name(point))
        );
    }
    text.extend(judgment.ruling.runs().iter().map(|&run| match game {
        Some(_) => span_line(names, run.player(), run.from(), run.to()),
        None => run_line(variant.rules(), &judgment.ruling, run),
    }));
    const MAX_LISTED: usize = 12;
    text.extend(judgment.goals.iter().take(MAX_LISTED).map(|goal| goal_line(names, goal)));
    if let Some(more @ 1..) = judgment.goals.len().checked_sub(MAX_LISTED) {
        text += &format!("  and {more} more\n");
    }
    text
}

/// Explains the Renju foul that ended the game, or returns `None` if there was no foul. `number` is
/// the foul's move number, if it is known.
pub fn explain_foul(
    names: NotationFormatter<'_>,
    judgment: &Judgment,
    number: Option<usize>,
) -> Option<String> {
    let Ruling::Won { winner, last_moves, .. } = &judgment.ruling else { return None };
    let player = winner.opponent();
    let point = names.point_name(*last_moves.first()?);
    let made = match judgment.foul? {
        Foul::Overline => "more than five in a row",
        Foul::DoubleFour => "more than one four",
        Foul::DoubleThree => "more than one three that can become a straight four",
    };
    let lines: String = judgment.goals.iter().map(|line| goal_line(names, line)).collect();
    let subject = match number {
        Some(number) => format!("Move {number}, at {point},"),
        None => format!("The move at {point}"),
    };
    Some(format!("{subject} is forbidden to {player}.\nIt makes {made}:\n{lines}"))
}

/// Returns the first sentences that `--explain` prints about a recorded game's verdict. For a win,
/// they name the winning move.
fn summary_of_game(game: &Position, names: NotationFormatter<'_>, judgment: &Judgment) -> String {
    match (&judgment.ruling, game.moves().last()) {
        (Ruling::Won { winner, .. }, Some(last)) => {
            let goals = winning_goals(names, judgment);
            let number = game.turns().count();
            format!(
                "{winner} has {goals}, completed by move {number}, {}.\n",
                names.location_phrase(last.to)
            )
        }
        // After a pass, the stone counts do not tell who moves, so the explanation must not rely on
        // them.
        _ if game.has_passes() => summary_as_is(game.board(), names, judgment),
        _ => summary(game.board(), names, judgment),
    }
}

/// Returns a phrase that counts the winning lines or shapes, such as `a winning line` or `2 winning
/// shapes`.
fn winning_goals(names: NotationFormatter<'_>, judgment: &Judgment) -> String {
    match (judgment.ruling.runs().len() + judgment.goals.len(), names.variant.goal_name()) {
        (1, goal) => format!("a winning {goal}"),
        (count, goal) => format!("{count} winning {goal}s"),
    }
}

/// Returns the first sentences that `--explain` prints about a verdict, in a form that does not
/// rely on the numbers of stones. This form is used under `--as-is`, and after a pass.
fn summary_as_is(board: &Board, names: NotationFormatter<'_>, judgment: &Judgment) -> String {
    let aim = names.variant.aim();
    let goal = names.variant.goal_name();
    match judgment.ruling {
        Ruling::Won { winner, .. } => format!("{winner} has {aim}.\n"),
        Ruling::InProgress { next, .. } => {
            let next = match next {
                Turn::Either => "The counts do not tell who moves".to_owned(),
                _ => format!("{next} moves next"),
            };
            format!(
                "Nobody has {aim}, with {} free.\n{next}.\n",
                plural(free_point_count(board), "point")
            )
        }
        Ruling::Impossible { reason: Reason::BothWin, .. } => {
            format!("Both sides have a winning {goal}.\n")
        }
        _ => summary(board, names, judgment),
    }
}

/// Returns the first sentences that `--explain` prints about a verdict, in the usual form, which
/// argues from the numbers of stones.
fn summary(board: &Board, names: NotationFormatter<'_>, judgment: &Judgment) -> String {
    let Judgment { ruling, goals, .. } = judgment;
    let variant = names.variant;
    let aim = variant.aim();
    let goal = format!("winning {}", variant.goal_name());
    let stones_per_side = variant.stones_in_hand();
    let rules = variant.rules();
    let m = rules.win_length();
    let runs = ruling.runs();
    let [x, o] = [Player::X, Player::O].map(|player| board.count(player));
    let counts = format!("X has {} and O has {o}", plural(x, "stone"));
    let goal_count = runs.len() + goals.len();
    let owner = runs
        .first()
        .map(|run| run.player())
        .or(goals.first().map(|goal| goal.player))
        .unwrap_or(Player::X);
    match *ruling {
        Ruling::Won { ref last_moves, .. } => {
            let lines = winning_goals(names, judgment);
            let detail = match last_moves[..] {
                [stone] => format!(", completed by the move {}", names.location_phrase(stone)),
                _ if runs.is_empty() => String::new(),
                _ => format!(" of {}", variant.winning_lengths()),
            };
            format!("{owner} has {lines}{detail}.\n{counts}, which fits {owner} moving last.\n")
        }
        Ruling::Draw if free_point_count(board) > 0 => {
            "This position has stood three times, with the same side to move.\n".to_owned()
        }
        Ruling::Draw => format!("The board is full, and nobody has {aim}.\n"),
        Ruling::InProgress { next, .. } => {
            let free = plural(free_point_count(board), "point");
            // If either side may have started, equal stone counts do not imply who moves. The
            // explanation then says "and X moves next" after the counts, instead of "so X moves
            // next".
            let is_turn_open = rules.first() == Turn::Either && next != Turn::Either;
            let next = if next == Turn::Either {
                "either side may move".to_owned()
            } else {
                format!("{next} moves")
            };
            let are_all_placed = stones_per_side.is_some_and(|each| x + o == 2 * each);
            let conjunction = if are_all_placed || is_turn_open && x == o { "and" } else { "so" };
            format!("Nobody has {aim}, with {free} free.\n{counts}, {conjunction} {next} next.\n")
        }
        Ruling::Impossible { reason, .. } => match (reason, stones_per_side) {
            (Reason::TooMany(player), Some(each)) if board.count(player) > each => {
                format!("{counts}.\nEach side has only {each}.\n")
            }
            (Reason::TooMany(player), _) if rules.first().allows(player) => {
                format!("{counts}.\nTurns alternate, so {player} is never more than one ahead.\n")
            }
            (Reason::TooMany(player), _) => {
                format!("{counts}.\n{} starts, so {player} is never ahead.\n", player.opponent())
            }
            (Reason::BothWin, _) => {
                format!("Both sides have a {goal}, but the game stops at the first.\n")
            }
            (Reason::MovedAfterWin, _) => {
                format!(
                    "{owner} has a {goal}, but the game went on.\n{counts}, so {} moved last.\n",
                    owner.opponent()
                )
            }
            (Reason::RunTooLong, _) => {
                let length = runs
                    .first()
                    .map_or(format!("at least {}", 2 * m), |run| run.length().to_string());
                format!(
                    "{owner} has {length} in a row, and one move makes at most {}.\n\
                     Whichever of them came last, {m} in a row had won before it.\n",
                    2 * m - 1
                )
            }
            (Reason::NoCommonMove, _) => {
                let all = match goal_count {
                    2 => "both",
                    3 => "all three",
                    _ => "all",
                };
                format!("{owner} has {goal}s, and no single move completes {all} of these:\n")
            }
            (Reason::FloatingStone, _) => explain_floating_stones(board, judgment),
            (other, _) => match judgment.dead_end() {
                Some(dead_end) => explain_no_move_order(names, runs, dead_end),
                None => format!("No game reaches this board: {other}.\n"),
            },
        },
    }
}

pub fn free_point_count(board: &Board) -> usize {
    board.size().cells() - board.count(Player::X) - board.count(Player::O)
}

/// Returns an indented line of text that lists the points of a goal. If the goal has more than 12
/// points, only its two ends are given.
fn goal_line(names: NotationFormatter<'_>, Goal { player, points, .. }: &Goal) -> String {
    match points[..] {
        [first, .., last] if points.len() > 12 => span_line(names, *player, first, last),
        _ => format!(
            "  {player} at {}\n",
            Vec::from_iter(points.iter().map(|&point| names.point_name(point))).join(" ")
        ),
    }
}

/// Returns an indented line of text that describes a straight line of stones by its two ends.
fn span_line(names: NotationFormatter<'_>, player: Player, from: Point, to: Point) -> String {
    match from == to {
        true => format!("  {player} at {}\n", names.point_name(from)),
        false => {
            format!("  {player} from {} to {}\n", names.point_name(from), names.point_name(to))
        }
    }
}

/// Returns an indented line of text that says where `run` lies on the board. If it matters to the
/// verdict, the text also says which stones of the run can have been played last.
fn run_line(rules: Rules, ruling: &Ruling, run: Run) -> String {
    if run.length() == 1 {
        return format!("  {} at {}\n", run.player(), run.from());
    }
    let last_moves: Vec<Point> = match ruling {
        Ruling::Won { .. } if ruling.runs().len() > 1 => {
            return format!("  {}\n", run_location(run));
        }
        Ruling::Won { last_moves, .. } => last_moves.clone(),
        _ => completing_stones(rules, ruling, run).into_iter().flat_map(Run::points).collect(),
    };
    let are_neighbours = |pair: &[Point]| {
        pair[0].row.abs_diff(pair[1].row).max(pair[0].col.abs_diff(pair[1].col)) == 1
    };
    let which = match &last_moves[..] {
        [] => return format!("  {} in {}\n", run.player(), run_location(run)),
        [stone] => format!("only {stone}"),
        all if all.len() == run.length() => format!("any of its {}", all.len()),
        all @ [first, .., last] if all.windows(2).all(are_neighbours) => {
            format!("only {first} to {last}")
        }
        all => format!("only {}", Vec::from_iter(all.iter().map(Point::to_string)).join(" or ")),
    };
    format!("  {}: {which} can have come last\n", run_location(run))
}

/// For a board that is an `ERROR` with the reason `no-common-move`, returns the part of `run` whose
/// stones can have been the move that completed it. Returns `None` for any other board.
pub fn completing_stones(rules: Rules, ruling: &Ruling, run: Run) -> Option<Run> {
    let matters = matches!(ruling, Ruling::Impossible { reason: Reason::NoCommonMove, .. });
    rules.completing_stones(run).filter(|_| matters)
}

fn run_location(run: Run) -> String {
    let (from, to) = (run.from(), run.to());
    match run.direction() {
        Direction::Row => format!("row {}, columns {}-{}", from.row, from.col, to.col),
        Direction::Column => format!("column {}, rows {}-{}", from.col, from.row, to.row),
        Direction::Diagonal | Direction::Antidiagonal => format!("diagonal {from} to {to}"),
    }
}
