//! The rules that a record can name for itself.

use crate::games::rule::Rule;

/// The rules of Gomoku tournaments, each with its number in Gomocup's protocol.
const TOURNAMENT_RULES: [(Rule, &str); 4] =
    [(Rule::Freestyle, "0"), (Rule::Standard, "1"), (Rule::Caro, "9"), (Rule::Renju, "4")];

/// Renju's opening rules. They differ only in who places the first stones, which a record has settled.
const RENJU_OPENINGS: [&str; 8] =
    ["rif", "yamaguchi", "soosyrv", "soosõrv", "taraguchi", "tarannikov", "sakata", "jonsson"];

/// The rule with this name, which is in lower case.
pub(super) fn by_name(name: &str) -> Option<Rule> {
    TOURNAMENT_RULES.into_iter().map(|(rule, _)| rule).find(|rule| rule.name() == name)
}

/// The rule in SGF's `RU[]`, which is in lower case: a name, Gomocup's number, or an opening rule of Renju
/// such as `soosyrv-8`.
pub(super) fn in_sgf(value: &str) -> Option<Rule> {
    let by_number = TOURNAMENT_RULES.into_iter().find(|&(_, number)| number == value);
    let mut words = value.split(|it: char| !it.is_alphabetic());
    let by_opening = words.any(|word| RENJU_OPENINGS.contains(&word)).then_some(Rule::Renju);
    by_name(value).or(by_number.map(|(rule, _)| rule)).or(by_opening)
}
