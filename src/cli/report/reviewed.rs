//! What `replay --review` found, as lines and as JSON.

use inarow::internals::plural;
use inarow::{Mistake, Review};
use serde::Serialize;

use super::json::{self, Step};
use super::judged::{Judged, case_name};
use super::names::move_name;

#[derive(Serialize)]
struct Object<T> {
    #[serde(flatten)]
    judged: T,
    mistakes: Vec<MistakeObject>,
    undecided: usize,
}

#[derive(Serialize)]
struct MistakeObject {
    #[serde(rename = "move")]
    number: usize,
    before: &'static str,
    after: &'static str,
    better: Step,
}

pub fn object(judged: &Judged<'_>, review: &Review) -> impl Serialize {
    let mistake = |&Mistake { number, before, after, better, .. }: &Mistake| MistakeObject {
        number,
        before: before.as_str(),
        after: after.as_str(),
        better: Step(judged.variant.sides(), better),
    };
    let mistakes = review.mistakes.iter().map(mistake).collect();
    Object { judged: json::object(judged, false), mistakes, undecided: review.undecided }
}

pub fn lines(judged: &Judged<'_>, review: &Review) -> String {
    let name = |step| move_name(judged.variant.sides(), step);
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
        let cause = if judged.variant.moving().is_some() { "" } else { " within the budget" };
        text += &format!("{input}: {} not decided{cause}\n", plural(review.undecided, "position"));
    }
    text
}
