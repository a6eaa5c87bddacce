//! Pipes all 3^16 boards of size 4×4 through the command, and compares the number of boards with
//! each verdict against known totals.

use std::io::{BufRead, BufReader, BufWriter, Write};
use std::process::{Command, Stdio};

const BOARDS: usize = 43_046_721;

/// Judges every 4×4 board with win length `m`, and returns how many are `X WINS`, `O WINS`, `DRAW`
/// and `IN PROGRESS`.
fn totals(m: &str) -> [usize; 4] {
    let mut command = Command::new(env!("CARGO_BIN_EXE_inarow"));
    let mut child = command
        .args(["--size", "4", "-m", m])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = BufWriter::with_capacity(1 << 16, child.stdin.take().unwrap());
    let feeder = std::thread::spawn(move || {
        let rows: Vec<[u8; 5]> = (0..81)
            .map(|row| {
                [1, 3, 9, 27, 0].map(|unit| if unit == 0 { b'\n' } else { b".XO"[row / unit % 3] })
            })
            .collect();
        for board in 0..BOARDS {
            stdin
                .write_all(
                    [1, 81, 81 * 81, 81 * 81 * 81]
                        .map(|unit| rows[board / unit % 81])
                        .as_flattened(),
                )
                .unwrap();
        }
    });
    let (mut stdout, mut line, mut totals) =
        (BufReader::new(child.stdout.take().unwrap()), Vec::new(), [0; 5]);
    while stdout.read_until(b'\n', &mut line).unwrap() > 0 {
        totals[["X WINS\n", "O WINS\n", "DRAW\n", "IN PROGRESS\n", "ERROR\n"]
            .iter()
            .position(|verdict| verdict.as_bytes() == line)
            .unwrap()] += 1;
        line.clear();
    }
    feeder.join().unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(totals.iter().sum::<usize>(), BOARDS);
    *totals.first_chunk().unwrap()
}

#[test]
fn three_in_a_row() {
    assert_eq!(totals("3"), [1_522_416, 1_050_026, 18, 3_463_541]);
}

#[test]
fn four_in_a_row() {
    assert_eq!(totals("4"), [401_096, 252_940, 5_356, 9_062_619]);
}
