//! Keeps `-h` short. It shows the flags that most people need, and `--help` shows all of them.

use clap::Arg;

/// Returns a function for `mut_args` that hides every flag from `-h`, except those whose field
/// names are in `shown`. Positional arguments always stay.
pub fn only(shown: &'static [&'static str]) -> impl FnMut(Arg) -> Arg {
    move |arg| {
        let is_shown = arg.is_positional() || shown.contains(&arg.get_id().as_str());
        arg.hide_short_help(!is_shown)
    }
}

/// Returns the text that ends `-h`: a few example commands, and a pointer to `--help`.
pub fn footer(examples: &[&str]) -> String {
    format!(
        "Examples:\n  {}\n\nUse --help to see every flag, and more examples.",
        examples.join("\n  ")
    )
}
