//! What `replay --review` found, as lines and as JSON.

use std::io::{self, Write};

use inarow::internals::{Terms, plural};
use inarow::{Mistake, Review};

use super::json::{self, Step};
use super::judged::{Detail, Judged, case_name};
use super::names::move_name;
use crate::cli::json::Fields;

pub fn add_fields(
    object: &mut Fields<'_, impl Write>,
    judged: &Judged<'_>,
    review: &Review,
) -> io::Result<()> {
    json::add_fields(object, judged, Detail::Evidence)?;
    object.add_objects("mistakes", &review.mistakes, |object, mistake| {
        object.add("move", mistake.number)?;
        object.add("before", mistake.before.as_str())?;
        object.add("after", mistake.after.as_str())?;
        object.add("better", Step(judged.variant.sides(), mistake.better))
    })?;
    object.add("undecided", review.undecided)
}

pub fn lines(judged: &Judged<'_>, review: &Review) -> String {
    let name = |step| move_name(judged.variant, step);
    let input = match judged.case {
        1 => judged.input.to_string(),
        case => case_name(judged.input, case, judged.line),
    };
    let mistake = |&Mistake { number, player, played, better, before, after, .. }: &Mistake| {
        format!(
            "{input}: move {number}, {player} at {}, turned {before} into {after}; {} was better\n",
            name(played),
            name(better)
        )
    };
    let mut text: String = review.mistakes.iter().map(mistake).collect();
    if review.undecided > 0 {
        // Morris is solved at once, but a win may be cut short by a position that has stood twice.
        let cause =
            if judged.variant.stones_in_hand().is_some() { "" } else { " within the budget" };
        text += &format!("{input}: {} not decided{cause}\n", plural(review.undecided, "position"));
    }
    text
}
