//! `--json`: one object a line. It is written as it goes, since a game may have a billion moves.

use std::fmt::{self, Display, Formatter, Write};

use inarow::internals::escape;
use inarow::{Player, Point, Ruling, Run};

use super::judged::{Judged, Origin};

pub fn object(judged: &Judged<'_>, with_moves: bool) -> impl Display {
    fmt::from_fn(move |f| {
        let &Judged { input, case, line, board, rules, ruling, origin } = judged;
        let (next, last_moves) = match (judged.foul(), ruling) {
            (None, Ruling::Won { last_moves, .. }) => (None, &last_moves[..]),
            (None, Ruling::InProgress { next, .. }) => (Some(next.to_string()), &[][..]),
            _ => (None, &[][..]),
        };
        let reason = judged.reason();
        write!(
            f,
            r#"{{"file":{},"case":{case},"line":{line}"#,
            string(&String::from_utf8_lossy(input.name()))
        )?;
        write!(f, r#","rows":{},"cols":{}"#, board.size().rows(), board.size().cols())?;
        write!(f, r#","win_length":{},"verdict":"{}""#, rules.win_length(), judged.verdict())?;
        write!(f, r#","x":{},"o":{}"#, board.count(Player::X), board.count(Player::O))?;
        write!(
            f,
            r#","next":{},"reason":{}"#,
            or_null(next.as_deref().map(string)),
            or_null(reason.as_deref().map(string))
        )?;
        f.write_str(r#","runs":"#)?;
        write_array(f, ruling.runs().iter().copied().map(run))?;
        f.write_str(r#","last_moves":"#)?;
        write_array(f, last_moves.iter().copied().map(point))?;
        if let Origin::Record(_) = origin {
            write!(f, r#","move":{}"#, or_null(judged.foul().map(|_| judged.next_move())))?;
        }
        if with_moves {
            f.write_str(r#","moves":"#)?;
            match rules.moves(board) {
                Some(moves) => write_array(f, moves.map(point))?,
                None => f.write_str("null")?,
            }
        }
        f.write_char('}')
    })
}

fn run(run: Run) -> impl Display {
    let (player, from, to, length) =
        (run.player(), point(run.from()), point(run.to()), run.length());
    fmt::from_fn(move |f| {
        write!(f, r#"{{"player":"{player}","from":{from},"to":{to},"length":{length}}}"#)
    })
}

fn point(Point { row, col }: Point) -> impl Display {
    fmt::from_fn(move |f| write!(f, "[{row},{col}]"))
}

fn or_null(value: Option<impl Display>) -> impl Display {
    fmt::from_fn(move |f| match &value {
        Some(value) => value.fmt(f),
        None => f.write_str("null"),
    })
}

fn write_array(f: &mut Formatter<'_>, items: impl Iterator<Item = impl Display>) -> fmt::Result {
    f.write_char('[')?;
    for (index, item) in items.enumerate() {
        write!(f, "{}{item}", if index == 0 { "" } else { "," })?;
    }
    f.write_char(']')
}

/// Escapes more than JSON asks: whatever a terminal might act on or hide.
fn string(text: &str) -> impl Display {
    let is_shown =
        |character: char| escape(character.to_string().as_bytes()).starts_with(character);
    fmt::from_fn(move |f| {
        f.write_char('"')?;
        for character in text.chars() {
            match character {
                '"' | '\\' => write!(f, "\\{character}")?,
                ' '..='~' => f.write_char(character)?,
                _ if is_shown(character) => f.write_char(character)?,
                _ => character
                    .encode_utf16(&mut [0; 2])
                    .iter()
                    .try_for_each(|unit| write!(f, "\\u{unit:04x}"))?,
            }
        }
        f.write_char('"')
    })
}
