//! Maps the rule names and numbers that appear in game records to rules.

use crate::games::rule::Rule;

/// The rules used in Gomoku tournaments, each with its number in Gomocup's protocol.
const TOURNAMENT_RULES: [(Rule, &str); 4] =
    [(Rule::Freestyle, "0"), (Rule::Standard, "1"), (Rule::Caro, "9"), (Rule::Renju, "4")];

/// The names of Renju's opening rules. They differ only in who places the first stones, which does
/// not affect a replay, so they all mean plain Renju.
const RENJU_OPENINGS: [&str; 8] =
    ["rif", "yamaguchi", "soosyrv", "soosõrv", "taraguchi", "tarannikov", "sakata", "jonsson"];

/// Returns the tournament rule called `name`, which must be in lower case.
pub(super) fn by_name(name: &str) -> Option<Rule> {
    TOURNAMENT_RULES.into_iter().map(|(rule, _)| rule).find(|rule| rule.name() == name)
}

/// Parses the lower-cased value of SGF's `RU[]` property: a rule name, a Gomocup rule number, or a
/// Renju opening rule such as `soosyrv-8`.
pub(super) fn in_sgf(value: &str) -> Option<Rule> {
    let by_number = TOURNAMENT_RULES.into_iter().find(|&(_, number)| number == value);
    let mut words = value.split(|it: char| !it.is_alphabetic());
    let by_opening = words.any(|word| RENJU_OPENINGS.contains(&word)).then_some(Rule::Renju);
    by_name(value).or(by_number.map(|(rule, _)| rule)).or(by_opening)
}
