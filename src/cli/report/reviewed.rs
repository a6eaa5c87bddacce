//! Formats the findings of `replay --review` as text and as JSON.

use std::io::{self, Write};

use inarow::internals::{Terms, plural};
use inarow::{Mistake, Player, Position, Review, Suspect, WonFrom};
use serde::Serialize;

use super::json::{self, MoveJson};
use super::judged::{Detail, Judged, case_name};
use super::names::NotationFormatter;
use crate::cli::json::{AsText, ObjectWriter};

#[derive(Serialize)]
struct WonFromFields {
    player: AsText<Player>,
    #[serde(rename = "move")]
    number: usize,
}

pub fn add_fields(
    object: &mut ObjectWriter<'_, impl Write>,
    judged: &Judged<'_>,
    review: &Review,
) -> io::Result<()> {
    let to_json = |step| MoveJson(judged.variant.sides(), step);
    let won_from = review.won_from.as_ref();
    json::add_fields(object, judged, Detail::Evidence)?;
    object.add_objects("mistakes", &review.mistakes, |object, mistake| {
        object.add("move", mistake.number)?;
        object.add("before", mistake.before.as_str())?;
        object.add("after", mistake.after.as_str())?;
        object.add("better", to_json(mistake.better))
    })?;
    object.add("undecided", review.undecided)?;
    object.add_objects("suspects", &review.suspects, |object, suspect| {
        object.add("move", suspect.number)?;
        object.add("better", to_json(suspect.better))
    })?;
    object.add(
        "won_from",
        won_from.map(|win| WonFromFields { player: AsText(win.player), number: win.number }),
    )?;
    object.add(
        "winning_line",
        won_from.map(|win| Vec::from_iter(win.line.iter().copied().map(to_json))),
    )
}

/// Returns the review as text: the mistakes and suspect moves in the order of play, then the proved
/// win, then the number of undecided positions.
pub fn review_text(judged: &Judged<'_>, game: &Position, review: &Review) -> String {
    let names = judged.names();
    let input = match judged.case {
        1 => judged.input.to_string(),
        case => case_name(judged.input, case, judged.line),
    };
    let mistake = |&Mistake { number, player, played, better, before, after, .. }: &Mistake| {
        let [played, better] = [played, better].map(|step| names.move_name(step));
        (number, format!("{player} at {played}, turned {before} into {after}; {better} was better"))
    };
    let suspect = |&Suspect { number, player, played, better, .. }: &Suspect| {
        let [played, better] = [played, better].map(|step| names.move_name(step));
        // The review may have flagged the move that ended the game. Such a move lost at once, so it
        // must have been a Renju foul.
        let is_foul = game.to_move().is_none() && number == game.turns().count();
        let fault = match is_foul {
            true => "was forbidden".to_owned(),
            false => format!("allowed {} a proved win", player.opponent()),
        };
        (
            number,
            format!("{player} at {played}, {fault}; {better} may be better, as it is not refuted"),
        )
    };
    let mut remarks = Vec::from_iter(review.mistakes.iter().map(mistake));
    remarks.extend(review.suspects.iter().map(suspect));
    remarks.sort();
    let remark = |(number, text)| format!("{input}: move {number}, {text}\n");
    let mut text = String::from_iter(remarks.into_iter().map(remark));
    if let Some(won_from) = &review.won_from {
        text += &format!("{input}: {}", proved_win_text(won_from, game, names));
    }
    if review.undecided > 0 {
        // The message says that the budget was too small, except in morris, which is solved
        // instantly. A morris position is undecided only when a draw by repetition might prevent a
        // win.
        let cause =
            if judged.variant.stones_in_hand().is_some() { "" } else { " within the budget" };
        text += &format!("{input}: {} not decided{cause}\n", plural(review.undecided, "position"));
    }
    text
}

/// Returns lines that say from which move on the win is proved, followed by a winning line of play
/// if one is known.
fn proved_win_text(
    &WonFrom { player, number, ref line, .. }: &WonFrom,
    game: &Position,
    names: NotationFormatter<'_>,
) -> String {
    let starter = game.variant().starter();
    let mover = if number.is_multiple_of(2) { starter } else { starter.opponent() };
    let from = match number.checked_sub(1).and_then(|before| game.turns().nth(before)) {
        None => "from the start".to_owned(),
        Some(None) => format!("from move {number} on ({}'s pass)", mover.opponent()),
        Some(Some(step)) => {
            format!("from move {number} on ({} at {})", mover.opponent(), names.move_name(step))
        }
    };
    let line = match line.is_empty() {
        true => String::new(),
        false => format!("  A winning line:\n{}", names.move_sequence(line, mover)),
    };
    format!("{player} has a proved win {from}\n{line}")
}
