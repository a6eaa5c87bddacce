//! The grounds of a ruling, in words.

use inarow::internals::{Terms, plural};
use inarow::{
    Board, Direction, Foul, Goal, Judgment, Player, Position, Reason, Rules, Ruling, Run, Sides,
    Turn, Variant,
};

use super::names::point_name;

/// A few whole lines that give the grounds of a judgment.
pub fn why(board: &Board, variant: &Variant, judgment: &Judgment) -> String {
    let mut text = summary(board, variant, judgment);
    text.extend(
        judgment.ruling.runs().iter().map(|&run| run_line(variant.rules(), &judgment.ruling, run)),
    );
    const MAX_LISTED: usize = 12;
    text.extend(
        judgment.goals.iter().take(MAX_LISTED).map(|goal| goal_line(variant.sides(), goal)),
    );
    if let Some(more @ 1..) = judgment.goals.len().checked_sub(MAX_LISTED) {
        text += &format!("  and {more} more\n");
    }
    text
}

/// As [`why`], if a game ended on a move that Renju forbids.
pub fn why_foul(game: &Position, judgment: &Judgment) -> Option<String> {
    let (moves, sides) = (game.moves(), game.variant().sides());
    let (player, point) = (judgment.goals.first()?.player, point_name(sides, moves.last()?.to));
    let made = match judgment.foul? {
        Foul::Overline => "more than five in a row",
        Foul::DoubleFour => "more than one four",
        Foul::DoubleThree => "more than one three that can become a straight four",
    };
    let lines: String = judgment.goals.iter().map(|line| goal_line(sides, line)).collect();
    Some(format!(
        "Move {}, at {point}, is forbidden to {player}.\nIt makes {made}:\n{lines}",
        moves.len()
    ))
}

fn summary(board: &Board, variant: &Variant, Judgment { ruling, goals, .. }: &Judgment) -> String {
    let (aim, goal) = (variant.aim(), format!("winning {}", variant.goal_name()));
    let (stones, rules) = (variant.stones_in_hand(), variant.rules());
    let (m, runs, [x, o]) =
        (rules.win_length(), ruling.runs(), [Player::X, Player::O].map(|it| board.count(it)));
    let counts = format!("X has {} and O has {o}", plural(x, "stone"));
    let held = runs.len() + goals.len();
    let owner = runs
        .first()
        .map(|run| run.player())
        .or(goals.first().map(|it| it.player))
        .unwrap_or(Player::X);
    match *ruling {
        Ruling::Won { ref last_moves, .. } => {
            let lines = if held == 1 { format!("a {goal}") } else { format!("{held} {goal}s") };
            let by = match last_moves[..] {
                [stone] => {
                    format!(", completed by the move at {}", point_name(variant.sides(), stone))
                }
                _ if runs.is_empty() => String::new(),
                _ => format!(" of {}", variant.winning_lengths()),
            };
            format!("{owner} has {lines}{by}.\n{counts}, which fits {owner} moving last.\n")
        }
        Ruling::Draw if free_points(board) > 0 => {
            "This position has stood three times, with the same side to move.\n".to_owned()
        }
        Ruling::Draw => format!("The board is full, and nobody has {aim}.\n"),
        Ruling::InProgress { next, .. } => {
            let free = plural(free_points(board), "point");
            let next = if next == Turn::Either {
                "either side may move".to_owned()
            } else {
                format!("{next} moves")
            };
            let so = if stones.is_some_and(|each| x + o == 2 * each) { "and" } else { "so" };
            format!("Nobody has {aim}, with {free} free.\n{counts}, {so} {next} next.\n")
        }
        Ruling::Impossible { reason, .. } => match (reason, stones) {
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
                let all = match held {
                    2 => "both",
                    3 => "all three",
                    _ => "all",
                };
                format!("{owner} has {goal}s, and no single move completes {all} of these:\n")
            }
            (other, _) => format!("No game reaches this board: {other}.\n"),
        },
    }
}

pub fn free_points(board: &Board) -> usize {
    board.size().cells() - board.count(Player::X) - board.count(Player::O)
}

fn goal_line(sides: Sides, Goal { player, points, .. }: &Goal) -> String {
    let names: Vec<String> = points.iter().map(|&point| point_name(sides, point)).collect();
    match &names[..] {
        [first, .., last] if names.len() > 12 => format!("  {player} from {first} to {last}\n"),
        _ => format!("  {player} at {}\n", names.join(" ")),
    }
}

fn run_line(rules: Rules, ruling: &Ruling, run: Run) -> String {
    match completing(rules, ruling, run) {
        _ if run.length() == 1 => format!("  {} at {}\n", run.player(), run.from()),
        _ if matches!(ruling, Ruling::Won { .. }) && ruling.runs().len() > 1 => {
            format!("  {}\n", place(run))
        }
        Some(stones) if stones.length() == 1 => {
            format!("  {}: only {} can have come last\n", place(run), stones.from())
        }
        Some(stones) if stones == run => {
            format!("  {}: any of its {} can have come last\n", place(run), run.length())
        }
        Some(stones) => format!(
            "  {}: only {} to {} can have come last\n",
            place(run),
            stones.from(),
            stones.to()
        ),
        None => format!("  {} in {}\n", run.player(), place(run)),
    }
}

/// The stones that complete `run`, if the ruling turns on them.
pub fn completing(rules: Rules, ruling: &Ruling, run: Run) -> Option<Run> {
    let matters = matches!(
        ruling,
        Ruling::Won { .. } | Ruling::Impossible { reason: Reason::NoCommonMove, .. }
    );
    rules.completing_stones(run).filter(|_| matters)
}

fn place(run: Run) -> String {
    let (from, to) = (run.from(), run.to());
    match run.direction() {
        Direction::Row => format!("row {}, columns {}-{}", from.row, from.col, to.col),
        Direction::Column => format!("column {}, rows {}-{}", from.col, from.row, to.row),
        Direction::Diagonal | Direction::Antidiagonal => format!("diagonal {from} to {to}"),
    }
}
