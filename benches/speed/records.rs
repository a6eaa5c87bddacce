//! The benchmark's section about recorded games.

use anyhow::{Result, ensure};
use inarow::internals::SeededRng;
use inarow::{Game, Point};

use crate::timing::medians;
use crate::workloads::game;
use crate::{Bench, inarow};

/// Prints how many moves a second `replay` reads in each form of record, and how its memory grows
/// with the number of games.
pub fn records(bench: &Bench) -> Result<()> {
    const GAMES: usize = 10_000;
    let (mut rng, (size, rules)) = (SeededRng::new(bench.seed), game(15, 5)?);
    let (mut sgf, mut lines, mut verdicts, mut moves) =
        (String::new(), String::new(), String::new(), 0);
    let (mut pgn, mut archive) = (String::new(), String::new());
    for _ in 0..GAMES {
        let mut game = Game::new(size, rules);
        // The moves stay in the middle of the board, so that some games are won.
        while game.to_move().is_some() && game.moves().len() < 60 {
            _ = game.play(Point::new(4 + rng.below(9), 4 + rng.below(9)));
        }
        sgf += "(;FF[4]GM[4]SZ[15]";
        pgn += "[Event \"?\"]\n[GameType \"60,15\"]\n\n";
        archive += "unknown";
        for (index, (point, colour)) in game.moves().iter().zip("BW".chars().cycle()).enumerate() {
            let [x, y] = [point.col, point.row].map(|at| char::from(b'a' + at as u8 - 1));
            sgf += &format!(";{colour}[{x}{y}]C[0ms]");
            let name = format!("{x}{}", 16 - point.row);
            let number = if colour == 'B' { format!("{}. ", index / 2 + 1) } else { String::new() };
            pgn += &format!("{number}{name} ");
            archive += &format!(" {name}");
            lines += &name;
        }
        (sgf, pgn) = (sgf + ")\n", pgn + "*\n\n");
        (lines, archive) = (lines + "\n", archive + "\n");
        verdicts += &format!("{}\n", game.ruling().verdict());
        moves += 10 * game.moves().len();
    }
    println!(
        "| 100,000 games | million moves a second | peak MiB | for a tenth of them |\n|---|--:|--:|--:|"
    );
    for (name, text, flags) in [
        ("SGF", &sgf, &["replay"][..]),
        ("PGN", &pgn, &["replay", "--rule", "freestyle"]),
        ("`--lines`", &lines, &["replay", "--lines"]),
        (
            "`--lines --rule renju`, with results and spaces",
            &archive,
            &["replay", "--lines", "--rule", "renju"],
        ),
    ] {
        let mut tenth = inarow(flags, &bench.save("records", text)?);
        ensure!(
            name.contains("renju") || tenth.output()? == verdicts.as_bytes(),
            "{name} is misread"
        );
        let small_peak = tenth.peak_memory()?;
        let file = &bench.save("records", text.repeat(10))?;
        let ([time], peak) =
            (medians(5, [inarow(flags, file)])?, inarow(flags, file).peak_memory()?);
        println!("| {name} | {:.1} | {peak:.1} | {small_peak:.1} |", moves as f64 / time / 1e6);
    }
    Ok(())
}
