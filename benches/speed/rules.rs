//! The benchmark's section about gravity, standard, caro and Renju, where judging a board needs a
//! search for an order of its moves.

use std::time::Instant;

use anyhow::{Result, ensure};
use inarow::internals::SeededRng;
use inarow::{
    Board, Player, Point, Position, Reason, Rule, Ruling, Size, Variant, VariantOptions, Verdict,
};

use crate::timing::medians;
use crate::{Bench, inarow};

pub fn rules(bench: &Bench) -> Result<()> {
    ordinary_boards(bench)?;
    println!();
    hard_boards(bench)
}

fn ordinary_boards(bench: &Bench) -> Result<()> {
    let rng = &mut SeededRng::new(bench.seed);
    println!(
        "| rule | boards | `ERROR` | thousand boards a second | peak MiB |\n|---|---|--:|--:|--:|"
    );
    let gravity = &game(Rule::Gravity)?;
    measure(bench, gravity, "random games", 500_000, || {
        let moves = if rng.one_in(2) { 42 } else { rng.below(30) };
        random_game(gravity, moves, rng)
    })?;
    measure(bench, gravity, "long games", 200_000, || long_game(gravity, rng.within(1..=42), rng))?;
    measure(
        bench,
        gravity,
        "random colourings of resting stones, with right counts",
        200_000,
        || random_board_without_floating_stones(rng),
    )?;
    measure(bench, gravity, "those of them that only the search settles", 100_000, || {
        loop {
            let board = random_board_without_floating_stones(rng);
            match gravity.judge(&board).ruling {
                Ruling::Impossible { reason, .. } if reason != Reason::NoMoveOrder => {}
                _ => break board,
            }
        }
    })?;
    for rule in [Rule::Standard, Rule::Caro, Rule::Renju] {
        let variant = &game(rule)?;
        measure(bench, variant, "random games", 20_000, || {
            let moves = if rng.one_in(2) { 225 } else { rng.below(100) };
            random_game(variant, moves, rng)
        })?;
        measure(bench, variant, "long games", 10_000, || {
            long_game(variant, rng.within(1..=225), rng)
        })?;
    }
    Ok(())
}

/// Generates `count` boards with `make`, times the judge on them, and prints one row of the table.
fn measure(
    bench: &Bench,
    variant: &Variant,
    name: &str,
    count: usize,
    mut make: impl FnMut() -> Board,
) -> Result<()> {
    let (rule, sides, m) = (variant.rule(), variant.sides(), variant.rules().win_length());
    let text: String = (0..count).map(|_| format!("{sides} {m}\n{}", make())).collect();
    let stem = format!("{rule}-{}", name.split([' ', ',']).take(2).collect::<String>());
    let mut job = inarow(&["--rule", rule.name()], &bench.save(&stem, text)?);
    let verdicts = String::from_utf8(job.output()?)?;
    ensure!(verdicts.lines().count() == count, "{rule}, {name}: a board is not settled");
    let errors = verdicts.matches("ERROR").count() * 100 / count;
    let peak = job.peak_memory()?;
    let [time] = medians(9, [job])?;
    println!("| {rule} | {name} | {errors}% | {:.0} | {peak:.1} |", count as f64 / time / 1e3);
    Ok(())
}

fn hard_boards(bench: &Bench) -> Result<()> {
    println!("| hard board | result | seconds | peak MiB |\n|---|---|--:|--:|");
    for (rule, m, board) in [
        (Rule::Gravity, 8, on_a_floor_of_o(6, 7)?),
        (Rule::Gravity, 51, on_a_floor_of_o(12, 12)?),
        (Rule::Gravity, 51, on_a_floor_of_o(50, 50)?),
        (Rule::Gravity, 1000, on_a_floor_of_o(4, 625)?),
        (Rule::Standard, 2, crowd_around_a_core(50, "XXXX", STANDARD_CORE)?),
        (Rule::Caro, 2, crowd_around_a_core(50, "XXXX", STANDARD_CORE)?),
        (Rule::Renju, 5, crowd_around_a_core(50, "XXX/X../X..", "XXX/XXX/XXX")?),
    ] {
        let file = bench.save("hard", format!("{} {m}\n{board}", board.size()))?;
        let mut job = inarow(&["--rule", rule.name()], &file);
        let started = Instant::now();
        let output = String::from_utf8(job.output()?)?;
        let (time, peak) = (started.elapsed().as_secs_f64(), job.sampled_peak_memory()?);
        let result = output.lines().next().unwrap_or("refused");
        println!("| {rule}, {}, m = {m} | {result} | {time:.2} | {peak:.0} |", board.size());
    }
    Ok(())
}

/// A pattern of stones that no game can reach under the standard rule with m = 2. It has no run of
/// exactly two stones, but taking back any stone leaves such a run, which would have ended the
/// game.
const STANDARD_CORE: &str = ".X.../..X.X/.X.X./X.X../...X.";

/// Returns the game of `rule` with its default size and win length.
fn game(rule: Rule) -> Result<Variant> {
    let mut options = VariantOptions::default();
    options.rule = Some(rule);
    Ok(options.variant()?)
}

fn random_game(variant: &Variant, moves: usize, rng: &mut SeededRng) -> Board {
    let mut game = Position::new(variant.clone());
    while game.moves().len() < moves && game.to_move().is_some() {
        let step = rng.pick(&Vec::from_iter(game.legal_moves()));
        _ = game.play(step);
    }
    game.board().clone()
}

/// Returns the board of a random game in which both players avoid ending the game while they can.
fn long_game(variant: &Variant, moves: usize, rng: &mut SeededRng) -> Board {
    let mut game = Position::new(variant.clone());
    while game.moves().len() < moves && game.to_move().is_some() {
        let mut steps = Vec::from_iter(game.legal_moves());
        loop {
            _ = game.play(steps.swap_remove(rng.below(steps.len())));
            if game.verdict() == Verdict::InProgress || steps.is_empty() {
                break;
            }
            game.undo();
        }
    }
    game.board().clone()
}

/// Returns a 6×7 board with no floating stone. The columns have random heights, and the stones
/// have random colours in numbers that a game allows.
fn random_board_without_floating_stones(rng: &mut SeededRng) -> Board {
    let heights = [(); 7].map(|()| rng.below(7));
    let total = heights.iter().sum();
    let mut colours = Vec::from_iter([Player::X, Player::O].into_iter().cycle().take(total));
    let size = Size::new(6, 7).expect("the size is in range");
    Board::from_fn(size, |at| {
        (6 - at.row < heights[at.col - 1]).then(|| colours.swap_remove(rng.below(colours.len())))
    })
}

/// Returns a full Connect Four board whose bottom row is all O, with a row of X above it and a
/// chequered pattern above that. The board is impossible, because X's first stone must be in the
/// bottom row. The judge finds that out only after trying very many move orders.
fn on_a_floor_of_o(rows: usize, cols: usize) -> Result<Board> {
    Ok(Board::from_fn(Size::new(rows, cols)?, |at| {
        let is_x = at.row == rows - 1 || at.row < rows && (at.row + at.col).is_multiple_of(2);
        Some(if is_x { Player::X } else { Player::O })
    }))
}

/// Returns an impossible board that is slow to refute. It has many copies of `pattern`, which is legal
/// only in some move orders, and one `core`, which is legal in none. Isolated O stones balance the
/// numbers of stones.
fn crowd_around_a_core(side: usize, pattern: &str, core: &str) -> Result<Board> {
    let mut board = Board::new(Size::square(side)?);
    let corners = (0..18).map(|index| (pattern, 2 + 8 * (index / 6), 2 + 8 * (index % 6)));
    for (picture, down, right) in corners.chain([(core, 27, 20)]) {
        for at in picture.parse::<Board>()?.stones(Player::X) {
            board.set(Point::new(at.row + down, at.col + right), Some(Player::X));
        }
    }
    let lone = (0..).map(|index| Point::new(side - 2 * (index / 25), 1 + 2 * (index % 25)));
    for point in lone.take(board.count(Player::X)) {
        board.set(point, Some(Player::O));
    }
    Ok(board)
}
