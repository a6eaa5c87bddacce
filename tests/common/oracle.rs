//! A naive freestyle judge, for use as a test oracle. It works on the board's text, and shares no
//! code with the crate.

/// A row and a column, both counted from 1.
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
    /// The board's verdict as `gen --kind` spells it, such as `x-wins`, or for an illegal board the
    /// reason, such as `both-win`.
    pub kind: &'static str,
    /// Every maximal run of either player that is long enough to win.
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

    /// Returns all maximal runs of `m` or more stones. When `m` is 1, a stone with no neighbour of
    /// its own colour counts as one run, and not as one per direction.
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

    /// Judges the board with win length `m`, assuming that X moved first.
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
            last_moves = completing_stones(&lines, m);
            match (last_moves.is_empty(), wins(b'X')) {
                (true, _) => "no-common-move",
                (false, true) => "x-wins",
                (false, false) => "o-wins",
            }
        };
        Opinion { kind, lines, last_moves }
    }
}

/// Returns the stones that can have completed all of `lines` at once. Removing any one of these
/// stones leaves no `m` in a row.
pub fn completing_stones(lines: &[Line], m: usize) -> Vec<Cell> {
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
