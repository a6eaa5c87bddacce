//! Warns when a case may be judged as a different game than the user intended: the case's header
//! overrides a flag, the win length had to be assumed, or the board looks like Connect Four.

use super::case::Header;
use super::settings::Settings;
use super::warnings::{Topic, Warnings};
use crate::grid::board::Board;
use crate::grid::geometry::Size;

/// Warns if the case's `header` overrides `--size` or `-m`, or if the assumed win length may be
/// wrong. `is_pasted` is true if the case came from a pasted picture, table or array.
#[inline]
pub(super) fn report_assumptions(
    header: Header,
    is_pasted: bool,
    settings: &Settings,
    warnings: &mut Warnings,
) {
    let rows = header.size.rows();
    let cols = header.size.cols();
    let win_length = header.rules.win_length();
    let flag_win_length =
        settings.rules.filter(|_| !settings.is_win_length_implied).map(|it| it.win_length());
    let ignored_win_length = flag_win_length.filter(|&given| given != win_length);
    let is_size_ignored = settings
        .size
        .is_some_and(|size| (size, settings.box_sides) != (header.size, header.box_sides));
    if ignored_win_length.is_some() || is_size_ignored {
        warnings.warn_once(Topic::IgnoredFlag, header.place(), || {
            ignored_flags_warning(header, ignored_win_length, is_size_ignored, is_pasted)
        });
    }

    // The default win length is only a guess on a non-square board, or on a pasted board with a
    // side of 4 to 14, because many different games are played on those boards.
    let is_size_inferred = is_pasted && settings.size.is_none();
    let is_unusual = rows != cols || is_size_inferred && (4..=14).contains(&rows);
    if is_unusual
        && !header.states_win_length
        && settings.rules.is_none()
        && settings.usual_game.is_none()
        && header.box_sides.is_none()
    {
        warnings.warn_once(Topic::WinLength, header.place(), || {
            format!("{win_length} in a row is assumed to win on this {rows}×{cols} board: set that with `-m`")
        });
    }
}

/// Suggests `--rule gravity` if `board`, the first of its file, looks like Connect Four: it is 6×7,
/// its win length is 4 or unstated, and no stone has an empty cell below it.
pub(super) fn suggest_gravity(
    header: Header,
    board: &Board,
    settings: &Settings,
    warnings: &mut Warnings,
) {
    let is_win_length_assumed = !header.states_win_length && settings.rules.is_none();
    if header.sides() == Size::CONNECT_FOUR.into()
        && (header.rules.win_length() == 4 || is_win_length_assumed)
        && board.floating_stones().next().is_none()
    {
        warnings.warn_once(Topic::Gravity, header.place(), || {
            "this looks like Connect Four: use `--rule gravity` if stones fall, or else `--rule freestyle`".to_owned()
        });
    }
}

/// Returns the text of the warning that `-m`, `--size` or both are ignored, because the case's
/// `header` gives different values.
#[cold]
fn ignored_flags_warning(
    header: Header,
    ignored_win_length: Option<u64>,
    is_size_ignored: bool,
    is_pasted: bool,
) -> String {
    let sides = header.sides();
    let win_length = header.rules.win_length();
    let flags = match (ignored_win_length, is_size_ignored) {
        (Some(given), true) => format!("`--size` and `-m {given}` are"),
        (Some(given), false) => format!("`-m {given}` is"),
        (None, _) => "`--size` is".to_owned(),
    };
    let text = format!("the input says {sides:#} with {win_length} in a row, so {flags} ignored");
    let side = header.size.rows() as u64;
    let may_be_rows_and_columns =
        !is_pasted && sides.is_flat() && header.size.is_square() && side == win_length && side > 1;
    match ignored_win_length.filter(|_| may_be_rows_and_columns) {
        Some(given) => format!(
            "{text}: if `{side} {side}` means rows and columns, write `{side}x{side} {given}`"
        ),
        None => text,
    }
}
