//! What `replay --review` found, as lines and as JSON.

use std::io::{self, Write};

use inarow::internals::{Terms, plural};
use inarow::{Mistake, Player, Position, Review, Suspect, WonFrom};
use serde::Serialize;

use super::json::{self, Step};
use super::judged::{Detail, Judged, case_name};
use super::names::Names;
use crate::cli::json::{AsText, Fields};

#[derive(Serialize)]
struct WonFromFields {
    player: AsText<Player>,
    #[serde(rename = "move")]
    number: usize,
}

pub fn add_fields(
    object: &mut Fields<'_, impl Write>,
    judged: &Judged<'_>,
    review: &Review,
) -> io::Result<()> {
    let (step, won_from) = (|step| Step(judged.variant.sides(), step), review.won_from.as_ref());
    json::add_fields(object, judged, Detail::Evidence)?;
    object.add_objects("mistakes", &review.mistakes, |object, mistake| {
        object.add("move", mistake.number)?;
        object.add("before", mistake.before.as_str())?;
        object.add("after", mistake.after.as_str())?;
        object.add("better", step(mistake.better))
    })?;
    object.add("undecided", review.undecided)?;
    object.add_objects("suspects", &review.suspects, |object, suspect| {
        object.add("move", suspect.number)?;
        object.add("better", step(suspect.better))
    })?;
    object.add(
        "won_from",
        won_from.map(|it| WonFromFields { player: AsText(it.player), number: it.number }),
    )?;
    object.add("winning_line", won_from.map(|it| Vec::from_iter(it.line.iter().copied().map(step))))
}

pub fn lines(judged: &Judged<'_>, game: &Position, review: &Review) -> String {
    let names = judged.names();
    let input = match judged.case {
        1 => judged.input.to_string(),
        case => case_name(judged.input, case, judged.line),
    };
    let mistake = |&Mistake { number, player, played, better, before, after, .. }: &Mistake| {
        let [played, better] = [played, better].map(|step| names.step(step));
        (number, format!("{player} at {played}, turned {before} into {after}; {better} was better"))
    };
    let suspect = |&Suspect { number, player, played, better, .. }: &Suspect| {
        let [played, better] = [played, better].map(|step| names.step(step));
        // Only a foul can end the game, and be a suspect.
        let is_foul = game.to_move().is_none() && number == game.turns().count();
        let fault = if is_foul { "was forbidden" } else { "allowed a proved win" };
        (number, format!("{player} at {played}, {fault}; {better} is not refuted"))
    };
    let mut remarks = Vec::from_iter(review.mistakes.iter().map(mistake));
    remarks.extend(review.suspects.iter().map(suspect));
    remarks.sort();
    let remark = |(number, text)| format!("{input}: move {number}, {text}\n");
    let mut text = String::from_iter(remarks.into_iter().map(remark));
    if let Some(won_from) = &review.won_from {
        text += &format!("{input}: {}", proved_win(won_from, game, names));
    }
    if review.undecided > 0 {
        // Morris is solved at once, but a win may be cut short by a position that has stood twice.
        let cause =
            if judged.variant.stones_in_hand().is_some() { "" } else { " within the budget" };
        text += &format!("{input}: {} not decided{cause}\n", plural(review.undecided, "position"));
    }
    text
}

/// From which move on the win is proved, and a line that wins, in whole lines.
fn proved_win(
    &WonFrom { player, number, ref line, .. }: &WonFrom,
    game: &Position,
    names: Names<'_>,
) -> String {
    let starter = game.variant().starter();
    let mover = if number.is_multiple_of(2) { starter } else { starter.opponent() };
    let from = match number.checked_sub(1).and_then(|before| game.turns().nth(before)) {
        None => "from the start".to_owned(),
        Some(None) => format!("from move {number} on ({}'s pass)", mover.opponent()),
        Some(Some(step)) => {
            format!("from move {number} on ({} at {})", mover.opponent(), names.step(step))
        }
    };
    let line = match line.is_empty() {
        true => String::new(),
        false => format!("  A winning line:\n{}", names.line(line, mover)),
    };
    format!("{player} has a proved win {from}\n{line}")
}
