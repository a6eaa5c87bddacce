//! Where a game starts: on the empty board, or from the board or the saved game of `--from`.

use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use inarow::internals::{Notation, is_saved_game};
use inarow::{Case, IllegalMove, Player, Position, Replay, Replays, Ruling, Turn};

use super::Args;
use super::console::check_fit;
use super::save::{FIRST_BYTES, first_bytes};
use crate::cli::cases::{Boards, Doubts};
use crate::cli::choice::Choice;
use crate::cli::input::Input;
use crate::cli::output::Output;

pub struct Start {
    pub position: Position,
    /// How many of the moves only lead to the board of `--from`. They cannot be undone.
    pub fixed_moves: usize,
    pub is_resumed: bool,
    /// The notation of a saved game that has moves.
    pub notation: Option<Notation>,
}

impl Start {
    pub fn new(args: &Args, output: &Output) -> Result<Self> {
        let choice = Choice::new(&args.game)?.with_puzzle(args.puzzle);
        let Some(input) = args.from.as_deref().map(Input) else {
            let variant = choice.on_usual_board()?;
            check_fit(variant.sides())?;
            return Ok(Self::at(Position::new(variant)));
        };
        ensure!(
            !input.is_stdin() || args.computer == Some(Turn::Either),
            "--from needs a file, since the moves come on standard input"
        );
        let mut boards = Boards::new(choice, &args.marks, Doubts::Refuse, output);
        let mut source = boards.source(input)?;
        let head = first_bytes(&mut source).map_err(|error| anyhow!("{input}: {error}"))?;
        // A terminal must not be read after its end.
        let rest = source.take(if head.len() < FIRST_BYTES { 0 } else { u64::MAX });
        let source = head.chain(rest);
        if is_saved_game(&head) {
            return Self::resume(Replays::new(source, boards.choice.options), input, args);
        }
        let case = boards.only(boards.reader(source, input)?, input, "--from")?;
        game_that_reaches(&case, &mut boards, input).map(Self::at)
    }

    fn at(position: Position) -> Self {
        Self { fixed_moves: position.moves().len(), position, is_resumed: false, notation: None }
    }

    fn resume(mut replays: Replays<impl Read>, input: Input<'_>, args: &Args) -> Result<Self> {
        ensure!(
            !args.puzzle.as_is && args.puzzle.to_move.is_none(),
            "{input}: this is a saved game, and --as-is and --to-move are for a board"
        );
        let mut next = || replays.next().transpose().map_err(|error| input.blame(error));
        let Replay { position, illegal, notation, .. } = next()?.context("there is no game")?;
        if let Some(IllegalMove { line, number, error, .. }) = illegal {
            bail!("{input}:{line}:1: move {number} cannot be played: {error}");
        }
        if let Some(Replay { line, .. }) = next()? {
            bail!("{input}:{line}:1: --from is for one game, and a second starts here");
        }
        let notation =
            (!position.moves().is_empty()).then_some(Notation { from_zero: false, ..notation });
        Ok(Self { position, fixed_moves: 0, is_resumed: true, notation })
    }
}

/// A game that has reached the board of `case`.
fn game_that_reaches(case: &Case, boards: &mut Boards<'_>, input: Input<'_>) -> Result<Position> {
    boards.needs_turn = true;
    let (variant, judgment) = boards.judge(case, input)?;
    check_fit(variant.sides())?;
    let refusal = || match variant.is_as_is() {
        true => format!("{input}:{}:1: this board is an ERROR even under --as-is", case.line),
        false => format!("{input}:{}:1: no game reaches this board", case.line),
    } + ": `inarow --explain` says why";
    let game = match variant.is_as_is() {
        true => {
            Position::from_board(case.board.clone(), variant.clone()).ok().with_context(refusal)?
        }
        false => {
            let mut game = Position::new(variant.clone());
            variant
                .moves(&case.board)
                .with_context(refusal)?
                .try_for_each(|step| game.play(step))?;
            game
        }
    };
    // The judgment has heeded `--to-move`, where it can hold.
    let mover = match judgment.ruling {
        Ruling::InProgress { next: Turn::X, .. } => Player::X,
        Ruling::InProgress { next: Turn::O, .. } => Player::O,
        _ => return Ok(game),
    };
    game.with_to_move(mover).with_context(refusal)
}
