//! The naive judge. It works on text and shares no code with the crate.

/// A row and a column, from 1.
pub type Cell = (usize, usize);

pub struct Grid {
    pub rows: Vec<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    pub player: u8,
    pub cells: Vec<Cell>,
}

#[derive(Debug)]
pub struct Opinion {
    /// A verdict as `gen --kind` names it, or a reason.
    pub kind: &'static str,
    /// All whole, winning runs of both players.
    pub lines: Vec<Line>,
    pub last_moves: Vec<Cell>,
}

impl Opinion {
    pub fn verdict(&self) -> &'static str {
        match self.kind {
            "x-wins" => "X WINS",
            "o-wins" => "O WINS",
            "draw" => "DRAW",
            "in-progress" => "IN PROGRESS",
            _ => "ERROR",
        }
    }
}

impl Grid {
    pub fn new(rows: impl ToString) -> Self {
        Self {
            rows: rows.to_string().split_whitespace().map(|row| row.bytes().collect()).collect(),
        }
    }

    pub fn at(&self, (row, col): Cell) -> u8 {
        let row = self.rows.get(row.wrapping_sub(1));
        row.and_then(|row| row.get(col.wrapping_sub(1))).copied().unwrap_or(b' ')
    }

    pub fn count(&self, player: u8) -> usize {
        self.rows.iter().flatten().filter(|&&cell| cell == player).count()
    }

    /// The whole runs of `m` or more. A stone with no like neighbour is one run.
    pub fn lines(&self, m: usize) -> Vec<Line> {
        let step = |(row, col): Cell, (down, right)| {
            (row.wrapping_add_signed(down), col.wrapping_add_signed(right))
        };
        let mut lines = Vec::new();
        for start in (1..=self.rows.len())
            .flat_map(|row| (1..=self.rows[0].len()).map(move |col| (row, col)))
        {
            let player = self.at(start);
            if player == b'.' {
                continue;
            }
            let mut alone = true;
            for (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
                let cells =
                    std::iter::successors(Some(start), |&cell| Some(step(cell, (down, right))));
                let cells = cells.take_while(|&cell| self.at(cell) == player);
                if self.at(step(start, (-down, -right))) == player {
                    alone = false;
                } else if let length @ 2.. = cells.clone().count() {
                    alone = false;
                    if length >= m {
                        lines.push(Line { player, cells: cells.collect() });
                    }
                }
            }
            if alone && m == 1 {
                lines.push(Line { player, cells: vec![start] });
            }
        }
        lines
    }

    /// The judgment when X starts.
    pub fn judge(&self, m: usize) -> Opinion {
        let (x, o, lines) = (self.count(b'X'), self.count(b'O'), self.lines(m));
        let wins = |player| lines.iter().any(|line| line.player == player);
        let mut last_moves = Vec::new();
        let kind = if x > o + 1 {
            "too-many-x"
        } else if o > x {
            "too-many-o"
        } else if wins(b'X') && wins(b'O') {
            "both-win"
        } else if (wins(b'X') && x == o) || (wins(b'O') && x > o) {
            "moved-after-win"
        } else if lines.iter().any(|line| line.cells.len() / 2 >= m) {
            "run-too-long"
        } else if lines.is_empty() {
            if self.count(b'.') == 0 { "draw" } else { "in-progress" }
        } else {
            last_moves = breakers(&lines, m);
            match (last_moves.is_empty(), wins(b'X')) {
                (true, _) => "no-common-move",
                (false, true) => "x-wins",
                (false, false) => "o-wins",
            }
        };
        Opinion { kind, lines, last_moves }
    }
}

/// The stones without which none of `lines` would hold `m` in a row.
pub fn breakers(lines: &[Line], m: usize) -> Vec<Cell> {
    let breaks = |stone: &Cell, line: &Line| {
        line.cells.split(|cell| cell == stone).all(|piece| piece.len() < m)
    };
    lines[0]
        .cells
        .iter()
        .copied()
        .filter(|stone| lines.iter().all(|line| breaks(stone, line)))
        .collect()
}
