//! The description of a contest problem: a dialect, combined with the flags that override parts of
//! it. The generator, the validator, the checker and the shrinker all work from this description.

use super::dialect::Dialect;
use super::format::{BoardFormat, Format};
use super::generate::{Request, Sizes};
use super::layout::{Framing, Layout};
use super::words::Words;
use crate::grid::geometry::Size;
use crate::judge::rules::Rules;
use crate::read::case::Case;
use crate::read::marks::Marks;

/// The side of the board for `--layout moves` when neither `--size` nor the dialect gives one.
const GOMOKU_SIDE: usize = 15;

/// The maximum number of cells under `--layout moves`. A console program may print the board after
/// every move, so its output grows with the square of the number of cells.
const MAX_CONSOLE_CELLS: usize = 2500;

/// A contest problem: the input that a solution reads and the answers that it must print.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The dialect that the problem is based on, which supplies its limits and its way of comparing
    /// answers.
    pub dialect: &'static Dialect,
    /// The format of the input files.
    pub format: Format,
    /// The sizes, win lengths and kinds of board that an input may hold.
    pub request: Request,
    /// The answer that a solution must print for each outcome.
    pub words: Words,
}

/// The command-line settings that override parts of a dialect. A field that is `None` keeps the
/// dialect's setting.
#[derive(Clone, Default)]
pub struct Overrides {
    /// The layout given with `--layout`.
    pub layout: Option<LayoutChoice>,
    /// The marks given with `--marks`.
    pub marks: Option<Marks>,
    /// The answers given with `--words`.
    pub words: Option<Words>,
    /// The board sizes given with `--size`.
    pub sizes: Option<Sizes>,
    /// The win length given with `-m`.
    pub win_length: Option<Rules>,
    /// Whether `--from-zero` was given, so that the rows and columns of moves are numbered from 0.
    pub from_zero: bool,
}

/// The value of `--layout`.
#[derive(Clone, Copy)]
pub enum LayoutChoice {
    /// The input is boards in the given layout.
    Boards(Layout),
    /// The input is the moves of one game.
    Moves,
}

impl Problem {
    /// Builds the problem that results from applying `overrides` to `dialect`.
    ///
    /// # Errors
    ///
    /// Fails with a message for the user if the settings conflict or exceed a limit.
    pub fn new(dialect: &'static Dialect, overrides: &Overrides) -> Result<Self, String> {
        match overrides.layout.unwrap_or(LayoutChoice::Boards(dialect.layout)) {
            LayoutChoice::Boards(layout) => Self::of_boards(dialect, layout, overrides),
            LayoutChoice::Moves => Self::of_moves(dialect, overrides),
        }
    }

    fn of_boards(
        dialect: &'static Dialect,
        layout: Layout,
        overrides: &Overrides,
    ) -> Result<Self, String> {
        if overrides.from_zero {
            return Err("--from-zero is for --layout moves".to_owned());
        }
        let mut format = BoardFormat::new(layout);
        if let Some(marks) = overrides.marks.clone().or_else(|| dialect.marks()) {
            format = format.with_marks(&marks)?;
        }
        let request = match layout.has_headers {
            true => request_with_headers(dialect, overrides)?,
            false => request_without_headers(dialect.size.unwrap_or(Size::TIC_TAC_TOE), overrides)?,
        };
        let words = dialect.words_for_boards(overrides.words.as_ref())?;
        Ok(Self { dialect, format: Format::Boards(format), request, words })
    }

    fn of_moves(dialect: &'static Dialect, overrides: &Overrides) -> Result<Self, String> {
        if overrides.marks.is_some() {
            return Err("--layout moves has no board to write in --marks".to_owned());
        }
        let words = match &overrides.words {
            None => dialect.words().for_finished_games(),
            Some(words) if words.are_for_finished_games() => words.clone(),
            Some(_) => {
                return Err("under --layout moves, --words takes three answers: for a win of X, \
                            a win of O and a draw"
                    .to_owned());
            }
        };
        if words.all().all(|answer| words.all().next() == Some(answer)) {
            return Err(
                "with three equal answers, any program passes: name others with --words".to_owned()
            );
        }
        let gomoku = Size::square(GOMOKU_SIDE).map_err(|limit| limit.to_string())?;
        let request = request_without_headers(dialect.size.unwrap_or(gomoku), overrides)?;
        if request.sizes.largest().cells() > MAX_CONSOLE_CELLS {
            return Err(format!("a console game may have at most {MAX_CONSOLE_CELLS} cells"));
        }
        Ok(Self {
            dialect,
            format: Format::Moves { from_zero: overrides.from_zero },
            request,
            words,
        })
    }

    /// Returns the maximum number of cases in one input file, or `u64::MAX` if there is no limit.
    pub fn max_cases(&self) -> u64 {
        match &self.format {
            Format::Boards(format) if format.layout().framing != Framing::One => {
                self.dialect.max_cases.unwrap_or(u64::MAX)
            }
            _ => 1,
        }
    }

    /// Returns whether each case starts with an `n m` line that gives its size and win length.
    pub fn has_headers(&self) -> bool {
        matches!(&self.format, Format::Boards(format) if format.layout().has_headers)
    }

    /// Returns a message that says which of the dialect's limits `case` exceeds, or `None` if it
    /// exceeds none. A generated case can exceed a limit if the user asked for it with `--size` or
    /// `-m`.
    pub fn broken_limit(&self, case: &Case) -> Option<String> {
        let size = case.board.size();
        let m = case.rules.win_length();
        let limit = self.dialect.max_side;
        if !self.has_headers() {
            None
        } else if m > size.rows().max(size.cols()) as u64 {
            Some(format!("m, {m}, is above the size, {size}"))
        } else {
            // A board that is not square gets no warning about its size. No online judge accepts
            // such boards, so a user who asks for one is not trying to stay within a judge's
            // limits.
            (size.rows() > limit && size.is_square())
                .then(|| format!("the side, {size}, is above {limit}"))
        }
    }
}

/// Returns the sizes and win lengths that are allowed if each case starts with an `n m` header, and
/// so may have its own size and win length.
fn request_with_headers(dialect: &Dialect, overrides: &Overrides) -> Result<Request, String> {
    let name = dialect.name;
    let limit = dialect.max_side;
    let sizes = overrides.sizes.clone().or(dialect.size.map(Sizes::One));
    if sizes.is_none() && overrides.win_length.is_some_and(|it| it.win_length() > limit as u64) {
        return Err(format!("{name} takes m up to {limit}: give --size too, to go beyond it"));
    }
    let sizes = sizes.unwrap_or(Sizes::MostlySmall(limit));
    Ok(Request { win_length: overrides.win_length, ..Request::new(sizes) })
}

/// Returns the one size and the one win length that all cases share if the input has no `n m`
/// headers.
fn request_without_headers(default_size: Size, overrides: &Overrides) -> Result<Request, String> {
    let size = match overrides.sizes {
        None => default_size,
        Some(Sizes::One(size)) => size,
        Some(_) => {
            return Err(
                "without a header, all boards have one size: give --size as N or RxC".to_owned()
            );
        }
    };
    let win_length = overrides.win_length.unwrap_or(Rules::for_size(size));
    Ok(Request { win_length: Some(win_length), ..Request::new(Sizes::One(size)) })
}
