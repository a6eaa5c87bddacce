//! Sets up the starting position of `play`: the empty board, or the board or saved game that
//! `--from` names.

use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use inarow::internals::{Notation, is_saved_game};
use inarow::{Case, IllegalMove, Player, Position, Replay, Replays, Ruling, Turn};

use super::Args;
use super::console::check_fit;
use super::save::{HEAD_LENGTH, read_head};
use crate::cli::cases::{CaseReader, DoubtfulInput};
use crate::cli::choice::GameChoice;
use crate::cli::input::Input;
use crate::cli::output::Output;

pub struct Start {
    pub position: Position,
    /// If `--from` gives a board, `play` makes up a sequence of moves that reaches it. This is the
    /// number of those moves, which cannot be undone.
    pub setup_moves: usize,
    /// Whether `--from` named a saved game.
    pub is_resumed: bool,
    /// The notation that the saved game uses. It is `None` unless a saved game with moves is
    /// resumed.
    pub notation: Option<Notation>,
}

impl Start {
    pub fn new(args: &Args, output: &Output) -> Result<Self> {
        let choice = GameChoice::new(&args.game)?.with_puzzle(args.puzzle);
        let Some(input) = args.from.as_deref().map(Input) else {
            let variant = choice.variant_on_default_board()?;
            check_fit(variant.sides())?;
            return Ok(Self::from_position(Position::new(variant)));
        };
        ensure!(
            !input.is_stdin() || args.computer == Some(Turn::Either),
            "--from needs a file, since the moves come on standard input"
        );
        let mut boards = CaseReader::new(choice, &args.marks, DoubtfulInput::Refuse, output);
        let mut source = boards.open_source(input)?;
        let head = read_head(&mut source).map_err(|error| anyhow!("{input}: {error}"))?;
        // If fewer than `HEAD_LENGTH` bytes were read, the input has ended. It must not be read
        // again, because a terminal would wait for more.
        let rest = source.take(if head.len() < HEAD_LENGTH { 0 } else { u64::MAX });
        let source = head.chain(rest);
        if is_saved_game(&head) {
            return Self::resume(Replays::new(source, boards.choice.options), input, args);
        }
        let case = boards.only_case(boards.reader(source, input)?, input, "--from")?;
        position_from_case(&case, &mut boards, input).map(Self::from_position)
    }

    fn from_position(position: Position) -> Self {
        Self { setup_moves: position.moves().len(), position, is_resumed: false, notation: None }
    }

    fn resume(mut replays: Replays<impl Read>, input: Input<'_>, args: &Args) -> Result<Self> {
        ensure!(
            !args.puzzle.as_is && args.puzzle.to_move.is_none(),
            "{input}: this is a saved game, and --as-is and --to-move are for a board"
        );
        let mut next = || replays.next().transpose().map_err(|error| input.read_error(error));
        let Replay { position, illegal, notation, .. } = next()?.context("there is no game")?;
        if let Some(IllegalMove { line, number, error, .. }) = illegal {
            bail!("{input}:{line}:1: move {number} cannot be played: {error}");
        }
        if let Some(Replay { line, .. }) = next()? {
            bail!("{input}:{line}:1: --from is for one game, and a second starts here");
        }
        let notation =
            (!position.moves().is_empty()).then_some(Notation { from_zero: false, ..notation });
        Ok(Self { position, setup_moves: 0, is_resumed: true, notation })
    }
}

/// Returns a position with the board of `case`. Unless `--as-is` is given, the position is built by
/// playing a sequence of moves that reaches the board.
fn position_from_case(
    case: &Case,
    boards: &mut CaseReader<'_>,
    input: Input<'_>,
) -> Result<Position> {
    boards.needs_turn = true;
    let (variant, judgment) = boards.judge(case, input)?;
    check_fit(variant.sides())?;
    let error_message = || match variant.is_as_is() {
        true => format!("{input}:{}:1: this board is an ERROR even under --as-is", case.line),
        false => format!("{input}:{}:1: no game reaches this board", case.line),
    } + ": `inarow --explain` says why";
    let game = match variant.is_as_is() {
        true => Position::from_board(case.board.clone(), variant.clone())
            .ok()
            .with_context(error_message)?,
        false => {
            let mut game = Position::new(variant.clone());
            variant
                .moves(&case.board)
                .with_context(error_message)?
                .try_for_each(|step| game.play(step))?;
            game
        }
    };
    // `CaseReader::judge` has already applied `--to-move`, so the side to move can be taken from
    // its result.
    let mover = match judgment.ruling {
        Ruling::InProgress { next: Turn::X, .. } => Player::X,
        Ruling::InProgress { next: Turn::O, .. } => Player::O,
        _ => return Ok(game),
    };
    game.with_to_move(mover).with_context(error_message)
}
