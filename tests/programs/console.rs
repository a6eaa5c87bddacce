//! A console Gomoku game on 15×15, with prompts and coloured boards, for testing `stress`. Each
//! argument turns on a deliberate bug, or changes the style of input or output.

use std::io::Write;

const SIDE: isize = 15;

struct Gomoku {
    cells: Vec<char>,
    arguments: Vec<String>,
}

impl Gomoku {
    fn has_argument(&self, argument: &str) -> bool {
        self.arguments.iter().any(|it| it == argument)
    }

    fn stone(&self, row: isize, col: isize) -> Option<char> {
        let cell = match (row, col) {
            _ if self.has_argument("rows-wrap") => row * SIDE + col,
            // This bug imitates Python, where a negative index counts from the end of a list.
            (..SIDE, ..SIDE) if self.has_argument("negative-index") => {
                row.rem_euclid(SIDE) * SIDE + col.rem_euclid(SIDE)
            }
            (SIDE, _) if self.has_argument("runs-off-the-bottom") => panic!("index out of range"),
            (_, 14) if self.has_argument("no-last-column") => return None,
            (0..SIDE, 0..SIDE) => row * SIDE + col,
            _ => return None,
        };
        self.cells.get(usize::try_from(cell).ok()?).copied()
    }

    fn has_won(&self, row: isize, col: isize, player: char) -> bool {
        let stones_towards = |down: isize, right: isize| {
            let stones = (1..5).map(|steps| self.stone(row + steps * down, col + steps * right));
            match self.has_argument("skips-gaps") {
                true => stones.filter(|&it| it == Some(player)).count(),
                false => stones.take_while(|&it| it == Some(player)).count(),
            }
        };
        let directions = [(0, 1), (1, 0), (1, 1), (1, -1)];
        let is_closed = |down: isize, right: isize| {
            let steps = 1 + stones_towards(down, right) as isize;
            self.stone(row + steps * down, col + steps * right)
                .is_some_and(|it| it != '.' && it != player)
        };
        let is_left_out = |&(down, right): &(isize, isize)| {
            self.has_argument("one-diagonal-is-left-out") && (down, right, row - col) == (1, 1, 1)
                || self.has_argument("wants-an-open-end")
                    && is_closed(down, right)
                    && is_closed(-down, -right)
        };
        let directions = &directions[..if self.has_argument("no-antidiagonal") { 3 } else { 4 }];
        let mut lengths = directions.iter().filter(|it| !is_left_out(it)).map(|&(down, right)| {
            match self.has_argument("looks-one-way") {
                true => 1 + stones_towards(down, right).max(stones_towards(-down, -right)),
                false => 1 + stones_towards(down, right) + stones_towards(-down, -right),
            }
        });
        match () {
            () if self.has_argument("exactly-five") => lengths.any(|length| length == 5),
            () if self.has_argument("count-is-not-reset") => {
                lengths.map(|length| length - 1).sum::<usize>() >= 4
            }
            () => lengths.any(|length| length >= 5),
        }
    }

    fn picture(&self) -> String {
        let row = |cells: &[char]| {
            cells.iter().map(|cell| format!("\x1b[1m{cell}\x1b[0m ")).collect::<String>() + "\n"
        };
        self.cells.chunks(SIDE as usize).map(row).collect()
    }

    /// Prompts `player` until a move on the board is entered. Returns `None` at the end of the
    /// input.
    fn ask(&self, player: char) -> Option<(isize, isize)> {
        let first = isize::from(!self.has_argument("from-zero"));
        loop {
            if !self.has_argument("silent") {
                print!("Player {player}, your move: ");
                std::io::stdout().flush().unwrap();
            }
            let mut line = String::new();
            if std::io::stdin().read_line(&mut line).unwrap() == 0
                && !self.has_argument("asks-for-ever")
            {
                return None;
            }
            let numbers: Vec<isize> =
                line.split_whitespace().map(|it| it.parse::<isize>().unwrap() - first).collect();
            if let [row @ 0..SIDE, col @ 0..SIDE] = numbers[..] {
                assert_eq!(self.cells[(row * SIDE + col) as usize], '.');
                return Some((row, col));
            }
        }
    }
}

fn main() {
    let mut game = Gomoku { cells: vec!['.'; 225], arguments: std::env::args().collect() };
    for player in ['X', 'O'].into_iter().cycle() {
        let Some((row, col)) = game.ask(player) else { return };
        game.cells[(row * SIDE + col) as usize] = player;
        if !game.has_argument("silent") {
            // Writing the whole board at once, instead of line by line, keeps the tests fast.
            std::io::stdout().write_all(game.picture().as_bytes()).unwrap();
        }
        let is_draw = !game.cells.contains(&'.') && !game.has_argument("no-draw");
        if game.has_won(row, col, player) && !(is_draw && game.has_argument("draw-comes-first")) {
            return println!("Player \x1b[1m{player}\x1b[0m wins!");
        }
        if is_draw {
            return println!("It is a draw.");
        }
    }
}
