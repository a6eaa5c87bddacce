//! The benchmark's section about boxes and shapes.

use anyhow::{Context, Result, ensure};
use inarow::internals::{Generator, SeededRng};
use inarow::{Board, Player, Point, Position, Rules, Sides, Variant};

use crate::timing::medians;
use crate::{Bench, inarow};

pub fn relatives(bench: &Bench) -> Result<()> {
    let generator = &mut Generator::new(bench.seed);
    println!("| input | result | peak MiB |\n|---|---|--:|");

    let qubic = Variant::in_a_row("4^3".parse()?, Rules::new(4)?);
    let mut block = String::new();
    for _ in 0..100_000 {
        let moves = if generator.rng.one_in(2) { 64 } else { generator.rng.below(30) };
        block += &format!("4x4x4 4\n{}", random_game(&qubic, moves, &mut generator.rng)?.board());
    }
    for (name, times) in [("100,000", 1), ("1,000,000", 10)] {
        let mut job = inarow(&[], &bench.save("qubic", block.repeat(times))?);
        let peak = job.peak_memory()?;
        let [time] = medians(9, [job])?;
        let speed = (block.len() * times) as f64 / time / 1e6;
        println!("| {name} Qubic boards from random games | {speed:.0} MB/s | {peak:.1} |");
    }

    // Each row alternates XX and OO, and is shifted by two cells against the row above. This fills
    // the board without any pentomino or five in a row.
    let weave = |at: Point| Some([Player::X, Player::O][(at.col + 2 * at.row) / 2 % 2]);
    let full = format!("1000 5\n{}", Board::from_fn("1000".parse()?, weave));
    let sparse = format!("1000 5\n{}", generator.random_board("1000".parse()?, [5000; 2]));
    for (name, text, verdict) in [("drawn", full, "DRAW\n"), ("1% full", sparse, "IN PROGRESS\n")] {
        let file = &bench.save("shape", text.repeat(64))?;
        let mut shaped = inarow(&["--shape", "F5"], file);
        ensure!(shaped.output()? == verdict.repeat(64).as_bytes(), "the {name} board has a goal");
        let peak = shaped.peak_memory()?;
        let [flat, shaped] = medians(21, [inarow(&[], file), shaped])?;
        println!(
            "| F5 on 64 of 1000×1000, {name} | {:.1}× the flat judge | {peak:.1} |",
            shaped / flat
        );
    }

    // In a box of side 4, every line of four has a cell with the coordinate 4. The first of the two
    // test boards below leaves all such cells empty. It therefore has no winning line, and the
    // judge has to scan all of it.
    let sides: Sides = "4^8".parse()?;
    let big = Variant::in_a_row(sides, Rules::new(4)?);
    let cornerless = |at| {
        sides.coordinates(at).all(|number| number < 4).then(|| [Player::X, Player::O][at.row % 2])
    };
    let mut boards = [
        Board::from_fn(sides.stacked(), cornerless),
        generator.random_board(sides.stacked(), [30_000; 2]),
    ];
    let surplus = boards[0].count(Player::O).saturating_sub(boards[0].count(Player::X));
    for point in Vec::from_iter(boards[0].stones(Player::O).take(surplus)) {
        boards[0].set(point, None);
    }
    for (name, board) in ["a solid 3^8", "nine tenths full"].into_iter().zip(boards) {
        let mut job = inarow(&[], &bench.save("box", format!("4^8 4\n{board}"))?);
        let peak = job.peak_memory()?;
        let [time] = medians(5, [job])?;
        println!("| 4^8, {name}: {} | {time:.3} s | {peak:.1} |", big.judge(&board).verdict());
    }
    Ok(())
}

fn random_game(variant: &Variant, moves: usize, rng: &mut SeededRng) -> Result<Position> {
    let mut game = Position::new(variant.clone());
    while game.moves().len() < moves && game.to_move().is_some() {
        let index = rng.below(game.board().size().cells() - game.moves().len());
        let step = game.legal_moves().nth(index).context("no such move")?;
        game.play(step)?;
    }
    Ok(game)
}
