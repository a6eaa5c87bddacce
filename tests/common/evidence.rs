//! Checks that the runs and moves that inarow reports for a board really prove its verdict. The
//! check works on the board's text, and does not use the crate's code for finding runs.

use super::oracle::{Cell, Grid, Line, completing_stones};

/// The verdict and evidence that inarow reports for a board, with X as the starter.
#[derive(Debug)]
pub struct Claim {
    pub verdict: String,
    pub reason: Option<String>,
    /// The runs given as evidence, each as its player, first cell, last cell and length.
    pub runs: Vec<(u8, Cell, Cell, usize)>,
    pub last_moves: Vec<Cell>,
    pub moves: Option<Vec<Cell>>,
}

pub fn verify(grid: &Grid, m: usize, claim: &Claim) {
    let opinion = grid.judge(m);
    let context = || {
        format!(
            "m = {m}, {claim:?}, on {:?}",
            grid.rows.iter().take(20).map(|row| String::from_utf8_lossy(row)).collect::<Vec<_>>()
        )
    };
    assert_eq!(claim.verdict, opinion.verdict(), "{}", context());
    assert_eq!(
        claim.reason.as_deref(),
        (claim.verdict == "ERROR").then_some(opinion.kind),
        "{}",
        context()
    );
    assert_eq!(claim.last_moves, opinion.last_moves, "{}", context());

    let whole = |run: &(u8, Cell, Cell, usize)| {
        let same = |line: &&Line| {
            (line.player, line.cells[0], line.cells[line.cells.len() - 1], line.cells.len()) == *run
        };
        opinion
            .lines
            .iter()
            .find(same)
            .unwrap_or_else(|| panic!("no such whole run: {}", context()))
            .clone()
    };
    let mut runs: Vec<Line> = claim.runs.iter().map(whole).collect();
    runs.sort();
    runs.dedup();
    assert!(runs.len() == claim.runs.len() && runs.len() <= 4, "{}", context());
    let proved = match opinion.kind {
        "x-wins" | "o-wins" => runs.len() == opinion.lines.len(),
        "both-win" => runs.len() == 2 && runs[0].player != runs[1].player,
        "moved-after-win" => runs.len() == 1,
        "run-too-long" => runs.len() == 1 && runs[0].cells.len() >= 2 * m,
        "no-common-move" => {
            let needed = |index| {
                !completing_stones(&[&runs[..index], &runs[index + 1..]].concat(), m).is_empty()
            };
            completing_stones(&runs, m).is_empty() && (0..runs.len()).all(needed)
        }
        _ => runs.is_empty(),
    };
    assert!(proved, "the runs do not prove it: {}", context());

    assert_eq!(claim.moves.is_none(), claim.verdict == "ERROR", "{}", context());
    if let Some(moves) = &claim.moves {
        let mut replayed = Grid { rows: vec![vec![b'.'; grid.rows[0].len()]; grid.rows.len()] };
        for (index, &(row, col)) in moves.iter().enumerate() {
            // Check that nobody had won before the last move. Runs only grow, so checking the
            // position just before that move covers all earlier positions too.
            assert!(
                index + 1 < moves.len() || replayed.lines(m).is_empty(),
                "an earlier win: {}",
                context()
            );
            assert_eq!(
                std::mem::replace(&mut replayed.rows[row - 1][col - 1], b"XO"[index % 2]),
                b'.'
            );
        }
        assert!(replayed.rows == grid.rows, "the moves end elsewhere: {}", context());
    }
}
