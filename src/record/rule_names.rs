//! The rules that a record can name for itself.

use crate::games::rule::Rule;

/// The rules of Gomoku tournaments, each with its number in Gomocup's protocol.
const TOURNAMENT_RULES: [(Rule, &str); 4] =
    [(Rule::Freestyle, "0"), (Rule::Standard, "1"), (Rule::Caro, "9"), (Rule::Renju, "4")];

/// The rule with this name, which is in lower case.
pub(super) fn by_name(name: &str) -> Option<Rule> {
    TOURNAMENT_RULES.into_iter().map(|(rule, _)| rule).find(|rule| rule.name() == name)
}

/// The rule with this number in Gomocup's protocol.
pub(super) fn by_number(number: &str) -> Option<Rule> {
    TOURNAMENT_RULES.into_iter().find(|&(_, known)| known == number).map(|(rule, _)| rule)
}
